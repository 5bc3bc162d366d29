package scenario

// Policy names a preset list of places that a loader asks.
type Policy string

// The presets.
const (
	ParentFirst Policy = "parent-first"
	ChildFirst  Policy = "child-first"
)

// Policies lists the presets, the default first.
func Policies() []Policy { return []Policy{ParentFirst, ChildFirst} }

// Source is whom a Place asks.
type Source string

// The sources.
const (
	FromParent Source = "parent"
	FromPath   Source = "path" // the loader's own
)

// Place is somewhere to look for a class or a resource. Only and Except are prefixes of names, such
// as "java.", and limit the names for which it is asked.
type Place struct {
	Ask          Source
	Only, Except []string
}

// Places returns the places in the order in which they are asked, and nil for an unknown policy.
func (p Policy) Places() []Place {
	switch p {
	case ParentFirst, "":
		return []Place{{Ask: FromParent}, {Ask: FromPath}}
	case ChildFirst:
		// Only the JDK's loaders may define classes in java.*.
		return []Place{{Ask: FromPath, Except: []string{"java."}}, {Ask: FromParent}}
	}
	return nil
}
