package explain

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// Change is an edit of a scenario that removes the cause of a failure.
type Change struct {
	Label   string              // says what it does, as a button would
	Paths   map[string][]string // the new paths of some loaders
	Release int                 // the Java release to switch to, or 0
}

// Apply makes the change.
func (c *Change) Apply(s *scenario.Scenario) {
	s.Java = cmp.Or(c.Release, s.Java)
	if _, changesApp := c.Paths[trace.App]; changesApp && s.Loader(trace.App) == nil {
		s.Loaders = append(s.Loaders, scenario.Loader{Name: trace.App})
	}
	for i, l := range s.Loaders {
		if path, changes := c.Paths[l.Name]; changes {
			s.Loaders[i].Path = path
		}
	}
}

// switchTo offers another release, if the scenario can run on it.
func (r *reader) switchTo(release int) *Change {
	if r.scenario == nil {
		return nil
	}
	switched := *r.scenario
	if switched.Java = release; switched.Validate() != nil {
		return nil
	}
	return &Change{Label: "Switch to Java " + strconv.Itoa(release), Release: release}
}

func (r *reader) title(loader string) string { return trace.LoaderTitle(loader, r.scenario.Release()) }

// declared returns a loader of the scenario whose path can be edited, or nil.
func (r *reader) declared(name string) *scenario.Loader {
	if r.scenario == nil {
		return nil
	}
	if l := r.scenario.Loader(name); l != nil {
		return l
	}
	if name == trace.App {
		return &scenario.Loader{Name: name}
	}
	return nil
}

// declaredHolder returns the first loader of the scenario that has an entry on its path, or "".
func (r *reader) declaredHolder(entry string) string {
	if r.scenario != nil {
		for _, l := range r.scenario.Loaders {
			if len(without(l.Path, entry)) < len(l.Path) {
				return l.Name
			}
		}
	}
	return ""
}

func without(path []string, entry string) []string {
	return slices.DeleteFunc(slices.Clone(path), func(each string) bool { return sameEntry(each, entry) })
}

func (r *reader) addToPath(name, entry string) *Change {
	l, entry := r.declared(name), strings.TrimSuffix(entry, "/")
	if l == nil || len(without(l.Path, entry)) < len(l.Path) {
		return nil
	}
	return &Change{Label: "Put " + entry + " on " + r.title(name), Paths: map[string][]string{name: append(slices.Clone(l.Path), entry)}}
}

func (r *reader) putFirst(name, entry string) *Change {
	l, entry := r.declared(name), strings.TrimSuffix(entry, "/")
	if l == nil {
		return nil
	}
	return &Change{Label: "Put " + entry + " first on " + r.title(name), Paths: map[string][]string{name: append([]string{entry}, without(l.Path, entry)...)}}
}

// lineage returns a loader of the scenario and its ancestors up to app, or nil if app is not among them.
func (r *reader) lineage(name string) []*scenario.Loader {
	var loaders []*scenario.Loader
	for l := r.declared(name); l != nil; l = r.declared(name) {
		if loaders = append(loaders, l); l.Name == trace.App {
			return loaders
		}
		name = cmp.Or(l.Parent, trace.App)
	}
	return nil
}

// share moves the entry that holds a class up to where two loaders meet, and takes it off the paths below.
// It offers nothing where that would lose another class, or where a loader would not go on to ask its parent.
func (r *reader) share(class, a, b string) *Change {
	left, right := r.lineage(a), r.lineage(b)
	meeting := slices.IndexFunc(left, func(l *scenario.Loader) bool {
		return slices.ContainsFunc(right, func(other *scenario.Loader) bool { return other.Name == l.Name })
	})
	if meeting < 0 {
		return nil
	}
	top, paths := left[meeting], map[string][]string{}
	kept := r.definition(class, top.Name)
	if kept == nil {
		kept = r.definition(class, a)
	}
	if kept == nil {
		return nil
	}
	entry := strings.TrimSuffix(kept.Place(), "/")
	for _, l := range slices.Concat(left[:meeting], right[:len(right)-len(left)+meeting]) {
		if l.Policy != "" && l.Policy != scenario.ParentFirst && l.Policy != scenario.ChildFirst || l.Places != nil || l.Class != "" || l.Modules != nil {
			return nil
		}
		for _, each := range l.Path {
			if !slices.ContainsFunc(r.files.copies(class), func(c member) bool { return sameEntry(c.entry, each) }) {
				continue
			}
			if !r.files.covers(entry, each) {
				return nil
			}
			if paths[l.Name] == nil {
				paths[l.Name] = l.Path
			}
			paths[l.Name] = without(paths[l.Name], each)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	if len(without(top.Path, entry)) == len(top.Path) {
		paths[top.Name] = append(slices.Clone(top.Path), entry)
	}
	return &Change{Label: "Share " + entry + " through " + top.Name, Paths: paths}
}
