package trace

// Phase is a stage in the life of a class (JVMS 5.3 to 5.5).
type Phase string

// The phases. Verification, preparation and resolution together are linking.
const (
	Loading      Phase = "loading"
	Verifying    Phase = "verification"
	Preparing    Phase = "preparation"
	Resolving    Phase = "resolution"
	Initializing Phase = "initialisation"
)

// Phases lists the phases in the order of the specification.
func Phases() []Phase { return []Phase{Loading, Verifying, Preparing, Resolving, Initializing} }

// Phase returns the phase that the event belongs to, or "". A request that verification or resolution
// makes is part of that phase, and what the loader then does is loading.
func (e *Event) Phase() Phase {
	switch {
	case e.Kind == Verify || e.Why == Verification:
		return Verifying
	case e.Kind == Link:
		return Preparing
	case e.Kind == Initialize:
		return Initializing
	case e.Why == Resolution:
		return Resolving
	case e.Kind.Opens(), e.Kind.Closes(), e.Kind == CacheHit, e.Kind == CacheMiss, e.Kind == Find, e.Kind == Define,
		e.Kind == Search && e.Class != "":
		return Loading
	}
	return ""
}

// Fails reports whether the event tells of something that went wrong. A miss is routine, and does not.
func (e *Event) Fails() bool {
	return e.Kind == Error || e.Kind == Failed || !e.OK && (e.Kind == StepEnd || e.Kind == Constraint) || e.Kind == Exit && e.Message != ""
}
