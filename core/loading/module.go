package loading

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// Module is a run-time module (JVMS 5.3.6). Each loader has one unnamed module.
type Module struct {
	Name     string // empty if unnamed
	Version  string
	Location string
	Loader   *Loader
	Object   heap.Ref

	open         bool
	reads        map[*Module]bool
	readsUnnamed bool
}

// Package is a package of a named module, with the modules that it is exported to.
type Package struct {
	Module       *Module
	toAll        bool
	toAllUnnamed bool
	to           map[*Module]bool
}

// IsNamed reports whether the module has a name.
func (m *Module) IsNamed() bool { return m.Name != "" }

// Package returns a package of one of the loader's named modules, or nil. The name has slashes.
func (l *Loader) Package(name string) *Package { return l.packages[name] }

func (r *Registry) moduleOfPackage(l *Loader, name string) *Module {
	if p := l.packages[name]; p != nil {
		return p.Module
	}
	if l.IsBoot() && r.javaBase.Object == heap.Null {
		return r.javaBase // until it is defined, there is nothing else
	}
	return l.Unnamed
}

// ModuleOf returns the module of a java.lang.Module object, or nil for null.
func (r *Registry) ModuleOf(object heap.Ref) *Module {
	if m := r.modules[object]; m != nil || object == heap.Null {
		return m
	}
	return r.LoaderOf(r.GetRef(object, "loader")).Unnamed
}

// DefineModule makes a named module known. Its packages have slashes.
func (r *Registry) DefineModule(object heap.Ref, open bool, version, location string, packages []string) error {
	name, l := r.Text(r.GetRef(object, "name")), r.LoaderOf(r.GetRef(object, "loader"))
	m := &Module{Name: name, Loader: l}
	if name == r.javaBase.Name && l.IsBoot() {
		m = r.javaBase
	}
	if err := r.checkModule(l, name, packages); err != nil {
		return err
	}
	m.Object, m.open, m.Version, m.Location = object, open, version, location
	if l.packages == nil {
		l.packages = map[string]*Package{}
	}
	for _, each := range packages {
		l.packages[each] = &Package{Module: m}
	}
	r.modules[object], l.modules = m, append(l.modules, name)
	l.kept = append(l.kept, object)
	if m == r.javaBase {
		for _, c := range r.classes {
			if c != nil && c.Module == m {
				*r.Heap.RefAt(c.Mirror.Field(r.offsets.classModule)) = object
			}
		}
	}
	return nil
}

// checkModule checks that a loader can take a module: its name and packages must be new to it.
func (r *Registry) checkModule(l *Loader, name string, packages []string) error {
	for _, each := range packages {
		if !l.privileged && strings.HasPrefix(each+"/", "java/") {
			return Throwf(IllegalArgumentException, "Class loader (instance of): %s tried to define prohibited package name: %s", r.NameAndID(l), classfile.Dotted(each))
		}
	}
	if slices.Contains(l.modules, name) {
		return Throwf(IllegalStateException, "Module %s is already defined", name)
	}
	for _, each := range packages {
		if known := l.packages[each]; known != nil {
			return Throwf(IllegalStateException, "Package %s for module %s is already in another module, %s, defined to the class loader", each, name, known.Module.Name)
		} else if l.unnamedPackages[each] {
			return Throwf(IllegalStateException, "Package %s for module %s is already in the unnamed module defined to the class loader", each, name)
		}
	}
	return nil
}

// notePackage records that a class has put its package into its loader's unnamed module, where it then stays.
func (c *Class) notePackage() {
	l := c.Loader
	if c.Module.IsNamed() || c.Shared {
		return
	}
	if l.unnamedPackages == nil {
		l.unnamedPackages = map[string]bool{}
	}
	l.unnamedPackages[c.Package()] = true
}

// AddReads lets a module read another, or for nil every unnamed module.
func (m *Module) AddReads(other *Module) {
	if other == nil {
		m.readsUnnamed = true
		return
	}
	if m.reads == nil {
		m.reads = map[*Module]bool{}
	}
	m.reads[other] = true
}

// ExportToAll exports the package without qualification.
func (p *Package) ExportToAll() { p.toAll = true }

// ExportToAllUnnamed exports the package to every unnamed module.
func (p *Package) ExportToAllUnnamed() { p.toAllUnnamed = true }

// ExportTo exports the package to one module.
func (p *Package) ExportTo(m *Module) {
	if p.to == nil {
		p.to = map[*Module]bool{}
	}
	p.to[m] = true
}

func (r *Registry) canRead(from, to *Module) bool {
	return !from.IsNamed() || to == r.javaBase || from.reads[to] || from.readsUnnamed && !to.IsNamed()
}

func isExported(c *Class, to *Module) bool {
	p := c.Loader.packages[c.Package()]
	return p == nil || p.Module.open || p.toAll || p.to[to] || p.toAllUnnamed && !to.IsNamed()
}
