// Package lookup works out what a class name means to each loader at the current step: from the trace where
// the loader has been asked, and otherwise from its search order and the user's files.
package lookup

import (
	"slices"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/ui/state"
)

// Standing is how a loader relates to a class name.
type Standing string

// The standings.
const (
	Defined   Standing = "defined"
	Initiated Standing = "initiated" // the JVM asked it, and another loader defined the class
	Delegated Standing = "delegated" // it would get another loader's class
	Loadable  Standing = "loadable"  // it would define its own copy
	Unloaded  Standing = "unloaded"
	Hidden    Standing = "hidden"
	Unknown   Standing = "unknown" // only running a loader's own code would tell
)

// Meaning is what a name means to one loader.
type Meaning struct {
	state.Cell
	Standing Standing
	Definer  string // the loader that defined the class, or would
	Define   int    // the event that defined it, or -1
	File     string // where its bytes come from
	// Shadowed is the loader's own copy, if another loader's class wins over it.
	Shadowed string
}

// Name answers for one class name.
type Name struct {
	s       *state.State
	class   string
	answers map[string]answer
}

// answer is the definer that a request would lead to. With none, the class is missing unless it is unsure.
type answer struct {
	definer string
	unsure  bool
}

// Of looks a class name up at the current step.
func Of(s *state.State, class string) *Name {
	return &Name{s: s, class: class, answers: map[string]answer{}}
}

func (n *Name) known(loader string) trace.Knowledge {
	steps := n.s.Scenario.Steps
	return n.s.Now().Knowledge(n.class, loader, func(step int) bool {
		return step >= 1 && step <= len(steps) && steps[step-1].Do == scenario.Load
	})
}

// To returns what the name means to a loader.
func (n *Name) To(loader string) Meaning {
	found, known := n.ask(loader), n.known(loader)
	m := Meaning{Loader: loader, Class: n.class, Definer: found.definer, Define: -1}
	if at, defined := n.s.Now().Definition(n.class, found.definer); defined {
		m.Define, m.File = at, n.s.Run.Log.Event(at).Place()
	} else {
		m.File = n.ownCopy(found.definer)
	}
	switch {
	case found.unsure:
		m.Standing = Unknown
	case found.definer == "":
		m.Standing = Hidden
	case known.Unloaded:
		m.Standing = Unloaded
	case found.definer == loader && m.Define >= 0:
		m.Standing = Defined
	case found.definer == loader:
		m.Standing = Loadable
	case known.Recorded:
		m.Standing, m.Shadowed = Initiated, n.ownCopy(loader)
	default:
		m.Standing, m.Shadowed = Delegated, n.ownCopy(loader)
	}
	return m
}

func (n *Name) ask(loader string) answer {
	found, asked := n.answers[loader]
	if !asked {
		n.answers[loader] = answer{} // ends a circle of loaders that ask each other
		found = n.search(loader)
		n.answers[loader] = found
	}
	return found
}

func (n *Name) search(loader string) answer {
	known, places := n.known(loader), Places(n.s, loader)
	if known.Definer != "" || known.Missed {
		return answer{definer: known.Definer}
	}
	if places == nil {
		return answer{unsure: true}
	}
	for _, place := range places {
		var found answer
		switch {
		case !place.Covers(n.class):
		case place.Ask == scenario.FromPath:
			found = n.searchPath(loader)
		default:
			found = n.ask(Asked(n.s, loader, place))
		}
		if found != (answer{}) {
			return found
		}
	}
	return answer{}
}

func (n *Name) searchPath(loader string) answer {
	// The page has no list of the JDK's classes, but the rest of the run shows which loader has one.
	at, defined := n.s.Run.End().Definition(n.class, loader)
	inJDK := scenario.IsBuiltIn(loader) && defined && n.s.Run.Log.Event(at).JDK
	if inJDK || n.ownCopy(loader) != "" {
		return answer{definer: loader}
	}
	return answer{unsure: slices.ContainsFunc(Path(n.s, loader), func(name string) bool { return n.s.File(name) == nil })}
}

// ownCopy returns the first file of a loader's own that holds the class, or "".
func (n *Name) ownCopy(loader string) string {
	if declared := n.s.Scenario.Loader(loader); declared != nil && declared.Table[n.class] != "" {
		return declared.Table[n.class]
	}
	for _, name := range Path(n.s, loader) {
		if file := n.s.File(name); file != nil && file.Has(n.class) {
			return name
		}
	}
	return ""
}

// Places returns a loader's search order, or nil if its own code decides that.
func Places(s *state.State, loader string) []scenario.Place {
	switch declared := s.Scenario.Loader(loader); {
	case loader == trace.Bootstrap:
		return []scenario.Place{{Ask: scenario.FromPath}}
	case scenario.IsBuiltIn(loader):
		return []scenario.Place{{Ask: scenario.FromParent}, {Ask: scenario.FromPath}}
	case declared != nil:
		return declared.SearchOrder()
	}
	return nil
}

// Asked returns the loader that one of a loader's places stands for.
func Asked(s *state.State, loader string, place scenario.Place) string {
	if place.Ask == scenario.FromParent {
		return s.Scenario.ParentOf(loader)
	}
	return place.Loader
}

// Path returns a loader's path in search order, with the files that its jars' manifests bring along.
func Path(s *state.State, loader string) (path []string) {
	var add func(names []string, optional bool)
	add = func(names []string, optional bool) {
		for _, name := range names {
			file := s.File(name)
			if file == nil && optional || slices.Contains(path, name) {
				continue
			}
			if path = append(path, name); file != nil {
				add(file.ClassPath, true)
			}
		}
	}
	if declared := s.Scenario.Loader(loader); declared != nil && (loader != trace.Platform || s.TakesFiles(loader)) {
		add(declared.Path, false)
	}
	return path
}
