package diagnose

import (
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/library"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// jdk finds the library's own classes, with no Java code running.
type jdk struct {
	w        *world
	packages library.Packages // of a library without modules
	upper    []*loading.Loader
	absent   map[string]bool
}

func newJDK(w *world) (*jdk, error) {
	packages, err := w.Library.Packages()
	j := &jdk{w, packages, []*loading.Loader{w.LoaderOf(w.Platform), w.LoaderOf(w.App)}, map[string]bool{}}
	if app := w.arrangement.Loader(trace.App); len(app.Search) > 0 {
		main := app.Search[0].Manifest.Main
		for grant := range strings.FieldsSeq(main["add-exports"] + " " + main["add-opens"]) {
			_, name, _ := strings.Cut(grant, "/")
			if _, p := j.owner(classfile.Slashed(name)); p != nil {
				p.ExportToAllUnnamed()
			}
		}
	}
	return j, err
}

// owner returns the built-in loader that has a package, if one does, and the package if it is in a module.
func (j *jdk) owner(name string) (*loading.Loader, *loading.Package) {
	if isBoot, isKnown := j.packages[name]; isKnown && isBoot {
		return j.w.Boot, nil
	} else if isKnown {
		return j.upper[0], nil
	} else if p := j.w.Boot.Package(name); p != nil {
		return j.w.Boot, p
	}
	for _, l := range j.upper {
		if p := l.Package(name); p != nil {
			return l, p
		}
	}
	return nil, nil
}

// has is a classpath.JDK.
func (j *jdk) has(loader, name string) (has, isModular bool) {
	owner, p := j.owner(classfile.PackageOf(name))
	if owner == nil || loader == trace.Bootstrap && !owner.IsBoot() {
		return false, false
	}
	// The boot loader has looked for its own classes by the time that it turns to its path.
	if j.absent[name] || owner.IsBoot() && j.w.isAsking(owner, name) {
		return false, p != nil
	}
	c, err := j.class(name)
	if err != nil && loading.AsThrow(err) == nil {
		j.w.fatal = err
	}
	if has = c != nil && !j.w.isUsers(c); !has {
		j.absent[name] = true
	}
	return has, p != nil
}

func (w *world) isAsking(l *loading.Loader, name string) bool {
	return len(w.requests) > 0 && w.requests[len(w.requests)-1].Loader == l && w.requests[len(w.requests)-1].Name == name
}

func (j *jdk) class(name string) (*loading.Class, error) {
	owner, p := j.owner(classfile.PackageOf(name))
	if c := owner.Loaded(name); c != nil {
		return c, nil
	} else if owner.IsBoot() {
		last := j.w.last
		defer func() { j.w.last = last }() // a miss here is no failure yet
		return j.w.Load(loading.Request{Loader: owner, Name: name})
	}
	data, err := j.read(p, name)
	if data == nil {
		return nil, err
	}
	return j.w.Define(data, loading.Definition{Loader: owner, Name: name, Source: j.w.Release.LibrarySource()})
}

func (j *jdk) read(p *loading.Package, name string) ([]byte, error) {
	if p != nil {
		return j.w.Library.Class(p.Module.Name, name)
	}
	for _, file := range j.w.Library.Files() {
		if !strings.HasPrefix(file.Name, library.ExtensionFolder) {
			continue
		}
		jar, err := j.w.Library.Jar(file.Name)
		var data []byte
		if jar != nil {
			data, err = jar.ReadFile(name + ".class")
		}
		if data != nil || err != nil {
			return data, err
		}
	}
	return nil, nil
}
