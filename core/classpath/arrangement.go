package classpath

import (
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// JDK says what one of the built-in loaders has of its own for a class, named with slashes.
// Where the package belongs to a module, no path is searched after it.
type JDK func(loader, class string) (has, isModular bool)

// Arrangement is a scenario's loaders with their paths opened.
type Arrangement struct {
	Loaders []*Loader // the built-in ones first
	Entries []*Entry
	Release int
	// JDK must be set before a class is looked for.
	JDK JDK

	byName   map[string]*Loader
	byPath   map[string]*Entry
	copies   map[string][]*Member
	packages map[string][]*Entry // made on first need
}

// Loader is one loader of an Arrangement.
type Loader struct {
	scenario.Loader
	// Search is its Path, opened, with what manifests add to it.
	Search []*Entry
	// Guessed is set if it has code of its own, for which parent delegation stands in here.
	Guessed bool

	arrangement *Arrangement
	places      []place
	asked       []*Loader
	rank        map[*Entry]int
	table       map[string]*Member
	provides    []string // those of Provides that the path does not supply
}

// place is a scenario.Place with its loader looked up. That is nil for the loader's own path.
type place struct {
	scenario.Place
	loader *Loader
}

// Arrange opens every path of a valid scenario, for its target release.
func Arrange(files *guestos.FS, s *scenario.Scenario) *Arrangement {
	a := &Arrangement{Release: s.TargetRelease(), byName: map[string]*Loader{}, byPath: map[string]*Entry{}}
	for _, declared := range slices.Concat([]scenario.Loader{{Name: trace.Bootstrap}, {Name: trace.Platform}, {Name: trace.App}}, s.Loaders) {
		if a.byName[declared.Name] == nil {
			a.byName[declared.Name] = &Loader{arrangement: a, rank: map[*Entry]int{}, table: map[string]*Member{}}
			a.Loaders = append(a.Loaders, a.byName[declared.Name])
		}
		a.byName[declared.Name].Loader = declared
	}
	o := opener{a, files, s, new(inflater)}
	for _, l := range a.Loaders {
		o.openPath(l)
		l.Parent = s.ParentOf(l.Name)
		l.connect()
	}
	count := 0
	for _, e := range a.Entries {
		count += len(e.Members)
	}
	a.copies = make(map[string][]*Member, count)
	for _, e := range a.Entries {
		for i, m := range e.Members {
			if others := a.copies[m.Name]; others != nil {
				a.copies[m.Name] = append(others, m)
			} else {
				a.copies[m.Name] = e.Members[i : i+1 : i+1]
			}
		}
	}
	return a
}

type opener struct {
	*Arrangement
	files    *guestos.FS
	scenario *scenario.Scenario
	inflater *inflater
}

func (o opener) openPath(l *Loader) {
	if l.Name == trace.Platform && o.Release > scenario.OldestTarget {
		return // only the extension loader has a path
	}
	for _, name := range l.Path {
		for address, folder := range o.scenario.Serve {
			if rest, isServed := strings.CutPrefix(name, address); isServed {
				name = path.Join(folder, rest)
			}
		}
		o.append(l, name)
	}
	for _, class := range slices.Sorted(maps.Keys(l.Table)) {
		e := &Entry{Path: l.Table[class]}
		if e.Data, e.Err = o.files.View(e.Path); e.Err == nil {
			e.Members = []*Member{{Entry: e, Name: classfile.Slashed(class) + ".class"}}
			l.table[e.Members[0].Name] = e.Members[0]
		}
		o.Entries = append(o.Entries, e)
	}
	l.provides = slices.DeleteFunc(slices.Clone(l.Provides), func(scope string) bool {
		return slices.ContainsFunc(l.Search, func(e *Entry) bool { return e.supplies(scope) })
	})
}

func (e *Entry) supplies(scope string) bool {
	folder := classfile.Slashed(scope) + "/"
	return slices.ContainsFunc(e.Members, func(m *Member) bool { return strings.HasPrefix(m.Name, folder) && m.Class() != "" })
}

// append adds an entry, and straight after it those of its Class-Path that exist.
func (o opener) append(l *Loader, name string) {
	key, err := o.files.Realpath(name)
	if err != nil {
		key = name
	}
	usesJarFile := l.Name != trace.Bootstrap && l.Kind() != scenario.Layer
	e := o.byPath[key]
	if e == nil {
		e = open(o.files, name, o.Release, o.inflater)
		if err := e.refusal(); err != nil && e.Err == nil && usesJarFile {
			data, _ := o.files.View(name) // it has just been listed
			e = &Entry{Path: name, Data: data, Err: err}
		}
		o.byPath[key], o.Entries = e, append(o.Entries, e)
	}
	if _, isOnPath := l.rank[e]; isOnPath {
		return
	}
	l.rank[e], l.Search = len(l.Search), append(l.Search, e)
	if !usesJarFile {
		return
	}
	for reference, isFolder := range ReferencesByKind(e.Path, e.Manifest.Main["class-path"]) {
		if stat, err := o.files.Stat(reference); err == nil && stat.Mode.IsDir() == isFolder {
			o.append(l, reference)
		}
	}
}

func (l *Loader) connect() {
	order := l.SearchOrder()
	if l.Guessed = order == nil; l.Kind() == scenario.Layer {
		order = (&scenario.Loader{Policy: scenario.ChildFirst}).SearchOrder()
	} else if l.Guessed {
		order = new(scenario.Loader).SearchOrder()
	}
	for _, each := range order {
		switch a := l.arrangement; {
		case each.Ask == scenario.FromPath:
			l.places = append(l.places, place{Place: each})
		case each.Ask == scenario.FromLoader:
			l.places = append(l.places, place{each, a.byName[each.Loader]})
		case l.Parent != "":
			l.places = append(l.places, place{each, a.byName[l.Parent]})
		}
	}
}

// Loader returns the loader of a name, or nil.
func (a *Arrangement) Loader(name string) *Loader { return a.byName[name] }

// Copies returns every file of a name, on any loader's path.
func (a *Arrangement) Copies(file string) []*Member { return a.copies[file] }

// WithPackage returns the entries that have classes in or below a package, named with slashes.
func (a *Arrangement) WithPackage(pkg string) []*Entry {
	if a.packages == nil {
		a.packages = map[string][]*Entry{}
		for _, e := range a.Entries {
			for _, m := range e.Members {
				for p := classfile.PackageOf(m.Class()); p != ""; p = classfile.PackageOf(p) {
					if known := a.packages[p]; len(known) > 0 && known[len(known)-1] == e {
						break
					}
					a.packages[p] = append(a.packages[p], e)
				}
			}
		}
	}
	return a.packages[pkg]
}

// Sees reports whether the loader, or one that it can ask, holds an entry.
func (l *Loader) Sees(e *Entry) bool {
	return l.Holds(e) || slices.ContainsFunc(l.Asked(), func(other *Loader) bool { return other.Holds(e) })
}

// Holders returns the loaders that have an entry on their path.
func (a *Arrangement) Holders(e *Entry) []*Loader {
	return slices.DeleteFunc(slices.Clone(a.Loaders), func(l *Loader) bool { return !l.Holds(e) })
}

// Holds reports whether an entry is on the loader's own path, or is a file of its table.
func (l *Loader) Holds(e *Entry) bool {
	_, isOnPath := l.rank[e]
	return isOnPath || len(e.Members) == 1 && l.table[e.Members[0].Name] == e.Members[0]
}

// Asked returns the loaders that this one can pass a request on to, directly or not, nearest first.
func (l *Loader) Asked() []*Loader {
	if l.asked != nil {
		return l.asked
	}
	all, seen := []*Loader{l}, map[*Loader]bool{l: true}
	for i := 0; i < len(all); i++ {
		for _, p := range all[i].places {
			if p.loader != nil && !seen[p.loader] {
				all, seen[p.loader] = append(all, p.loader), true
			}
		}
	}
	l.asked = slices.Clip(all[1:])
	return l.asked
}
