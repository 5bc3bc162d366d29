package diagnose

import (
	"path"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
)

// Where finds every copy of a class or resource, and the one that each loader gets.
func Where(request Request, name string, lend Lender) (*Sighting, error) {
	if err := request.Scenario.Validate(); err != nil {
		return nil, err
	}
	a := classpath.Arrange(request.Files, request.Scenario)
	strays := newMisplaced(a)
	s := &Sighting{Name: name, File: fileFor(a, strays, name)}
	copyOf := func(m *classpath.Member, e *classpath.Entry, file string) Copy {
		found := Copy{Jar: e.Path, File: file, Version: m.Entry.Version(), Checksum: m.Checksum()}
		for _, l := range a.Holders(e) {
			found.Loaders = append(found.Loaders, l.Name)
		}
		return found
	}
	for _, m := range a.Copies(s.File) {
		s.Copies = append(s.Copies, copyOf(m, m.Entry, m.File()))
	}
	for _, each := range strays.near(s.File) {
		if len(s.NearMisses) < MaxOthers {
			s.NearMisses = append(s.NearMisses, copyOf(each.member, each.entry, each.file))
		}
	}
	return s, lend(func(vm VM) error {
		w, err := newWorld(a, vm)
		if err != nil {
			return err
		}
		for _, l := range a.Loaders {
			s.Winners = append(s.Winners, winnerOf(l, s.File))
		}
		return w.fatal
	})
}

func winnerOf(l *classpath.Loader, file string) Winner {
	found := l.Find(file)
	winner := Winner{Loader: l.Name, Provided: found.Provided, Guessed: found.Guessed}
	if found.Loader != nil {
		winner.Definer = found.Loader.Name
	}
	if found.Member != nil {
		winner.Jar = found.Member.Entry.Path
	}
	return winner
}

// fileFor takes a name for a resource's if there is one such, or if it cannot be a class's.
func fileFor(a *classpath.Arrangement, strays *misplaced, name string) string {
	name = strings.TrimPrefix(strings.TrimSpace(name), "/")
	class := classfile.Slashed(strings.TrimSuffix(name, ".class")) + ".class"
	switch {
	case len(a.Copies(name)) > 0:
		return name
	case len(a.Copies(class)) > 0 || path.Ext(name) == ".class" || isClassName(classfile.Dotted(name)) && !strings.HasPrefix(name, "META-INF/"):
		return class
	case len(strays.near(name)) == 0 && len(strays.near(class)) > 0:
		return class
	}
	return name
}
