package state

import (
	"strings"

	"loaderlab/core/trace"
)

// The verbs of the filter.
const (
	ToggleFilter Verb = "toggle-filter" // shows its fields, or hides and clears them
	SetFilter    Verb = "set-filter"    // the field Name ("class", "loader", "thread" or "kind") becomes Value
)

// Filter narrows the timeline, and playback with it. An empty field lets everything through.
type Filter struct {
	Open                        bool
	Class, Loader, Thread, Kind string
}

// Narrows reports whether any field is set.
func (f Filter) Narrows() bool { return f != Filter{Open: f.Open} }

// FilterKinds lists the values of Filter.Kind.
func FilterKinds() []string {
	kinds := []string{"definitions"}
	for _, phase := range trace.Phases() {
		kinds = append(kinds, string(phase))
	}
	return append(kinds, "resources", "errors", "output")
}

// HasName reports whether a class or resource name holds the filter's text, in any case.
func (f Filter) HasName(name string) bool {
	// Lowering the case of a million names would make enough garbage to stall the page.
	for end := len(f.Class); end <= len(name); end++ {
		if strings.EqualFold(name[end-len(f.Class):end], f.Class) {
			return true
		}
	}
	return false
}

func (f Filter) passes(e *trace.Event) bool {
	return (f.Thread == "" || f.Thread == e.Thread) &&
		(f.Loader == "" || f.Loader == e.Loader || f.Loader == e.TargetLoader || f.Loader == e.From) &&
		f.hasKind(e) && (f.HasName(e.Class+e.Resource) || f.HasName(e.Target))
}

func (f Filter) hasKind(e *trace.Event) bool {
	switch f.Kind {
	case "":
		return true
	case "definitions":
		return e.Kind == trace.Define
	case "resources":
		return e.Resource != ""
	case "errors":
		return e.Fails() || e.Kind == trace.Swallowed
	case "output":
		return e.Kind == trace.Output
	}
	return f.Kind == string(e.Phase())
}

func (f *Filter) set(field, value string) {
	switch field {
	case "class":
		f.Class = strings.TrimSpace(value)
	case "loader":
		f.Loader = value
	case "thread":
		f.Thread = value
	case "kind":
		f.Kind = value
	}
}

// sieve keeps the rows that have passed a filter, so that each event is tested once.
type sieve struct {
	filter  Filter
	showJDK bool
	tested  int
	rows    []int
}

func (p *Playback) timeline(run *Run) Timeline {
	whole := p.unfiltered(run)
	if !p.Filter.Narrows() {
		return whole
	}
	if p.sieve.filter != p.Filter || p.sieve.showJDK != p.ShowJDK {
		p.sieve = sieve{filter: p.Filter, showJDK: p.ShowJDK}
		p.sieve.sift(whole)
	} else if whole.Len()-p.sieve.tested <= siftedAtOnce {
		p.sieve.sift(whole)
	}
	return Timeline{run: run, rows: p.sieve.rows}
}

// siftedAtOnce is how many rows can be tested in about a frame. A longer timeline is filtered in turns.
const siftedAtOnce = 4000

func (v *sieve) sift(whole Timeline) {
	for end := min(whole.Len(), v.tested+siftedAtOnce); v.tested < end; v.tested++ {
		if index := whole.Index(v.tested); v.filter.passes(whole.run.Log.Event(index)) {
			v.rows = append(v.rows, index)
		}
	}
}

// Sifting reports whether the filter has yet to test some rows. Each call of Sift tests more of them.
func (s *State) Sifting() bool {
	s.Timeline()
	return s.Playback.Filter.Narrows() && s.Playback.sieve.tested < s.Playback.unfiltered(&s.Run).Len()
}

// Sift gives the filter a turn.
func (s *State) Sift() {
	if s.Sifting() {
		s.Playback.sieve.sift(s.Playback.unfiltered(&s.Run))
	}
}

func (p *Playback) unfiltered(run *Run) Timeline {
	return Timeline{run: run, rows: run.unfolded, everything: p.ShowJDK}
}

// reveal clears the filter if it hides an event that the user has asked to see.
func (p *Playback) reveal(run *Run, index int) {
	if index >= 0 && index < run.Log.Len() && !p.Filter.passes(run.Log.Event(index)) {
		p.Filter = Filter{Open: p.Filter.Open}
	}
}
