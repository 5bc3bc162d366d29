package loading

import (
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// Loader is the VM's side of a class loader.
type Loader struct {
	Object  heap.Ref // null for the boot loader
	Unnamed *Module
	Number  int // counts up in the order in which the VM meets loaders

	// dictionary holds the classes for which this is an initiating loader (JVMS 5.3), defined here or not.
	dictionary      map[string]*Class
	packages        map[string]*Package // of its named modules
	modules         []string            // their names
	unnamedPackages map[string]bool
	kept            []heap.Ref // mirrors and modules that live as long as the loader
	parallel        bool
	forAccessor     bool // see Release.accessorLoader
	// privileged loaders may define java.* classes and use the annotations that direct the VM.
	privileged  bool
	hiddenCount map[string]uint32
	answer      func(name string) (*Class, error)
}

// AnswerWith makes Go code stand in for a loader's loadClass, so that classes can be loaded and linked while no
// Java code of theirs runs. The boot loader looks for the library's own classes first.
func (l *Loader) AnswerWith(answer func(name string) (*Class, error)) {
	l.answer, l.parallel = answer, true
}

func newLoader(object heap.Ref) *Loader {
	l := &Loader{Object: object, dictionary: map[string]*Class{}, privileged: object == heap.Null}
	l.Unnamed = &Module{Loader: l}
	return l
}

// IsBoot reports whether this is the bootstrap loader.
func (l *Loader) IsBoot() bool { return l.Object == heap.Null }

// IsPrivileged reports whether this is the bootstrap or the platform loader.
func (l *Loader) IsPrivileged() bool { return l.privileged }

// Loaded returns the class of a name for which this is an initiating loader, or nil.
func (l *Loader) Loaded(name string) *Class { return l.dictionary[name] }

// LoaderOf returns the loader of a ClassLoader object, or the boot loader for null.
func (r *Registry) LoaderOf(object heap.Ref) *Loader {
	if object == heap.Null {
		return r.Boot
	}
	l := r.loaders[object]
	if l == nil {
		l = newLoader(object)
		r.lastLoader++
		l.Number = r.lastLoader
		l.Unnamed.Object = r.GetRef(object, "unnamedModule")
		l.parallel = r.GetRef(object, "parallelLockMap") != heap.Null
		l.privileged = r.ClassOf(object).Is(r.Release.platformLoader)
		l.forAccessor = r.ClassOf(object).Is(r.Release.accessorLoader)
		r.loaders[object] = l
	}
	return l
}

// NameAndID returns a loader's text in error messages, such as 'app' or p.MyLoader @1b6d3586.
func (r *Registry) NameAndID(l *Loader) string {
	if l.IsBoot() {
		return "'bootstrap'"
	}
	if text := r.GetRef(l.Object, "nameAndId"); text != heap.Null {
		return r.Text(text)
	}
	return r.ClassOf(l.Object).BinaryName()
}

// Whereabouts says which module and loader a class is in, as HotSpot's messages do.
func (r *Registry) Whereabouts(c *Class) string { return c.BinaryName() + " is in " + r.place(c) }

// BothWhereabouts says where two classes are, in one clause if they share a module.
func (r *Registry) BothWhereabouts(a, b *Class) string {
	if a.Module == b.Module {
		return a.BinaryName() + " and " + b.BinaryName() + " are in " + r.place(a)
	}
	return r.Whereabouts(a) + "; " + r.Whereabouts(b)
}

func (r *Registry) place(c *Class) string {
	m, module := c.Module, "unnamed module"
	if m.IsNamed() {
		module = "module " + m.Name
		ofJDK := strings.HasPrefix(m.Location, "jrt:/java.") || strings.HasPrefix(m.Location, "jrt:/jdk.")
		if m.Version != "" && !ofJDK {
			module += "@" + m.Version
		}
	}
	return module + " of loader " + r.NameAndID(c.Loader)
}

// lineage is Whereabouts with the loader's parent, as messages about constraints have it.
func (r *Registry) lineage(c *Class) string {
	const builtin = "jdk/internal/loader/BuiltinClassLoader"
	if c.Loader.IsBoot() || r.ClassOf(c.Loader.Object).Extends(builtin) {
		return r.Whereabouts(c)
	}
	return r.Whereabouts(c) + ", parent loader " + r.NameAndID(r.LoaderOf(r.GetRef(c.Loader.Object, "parent")))
}

func kindOf(c *Class) string {
	switch {
	case c.IsInterface():
		return "interface"
	case c.Flags.Has(classfile.Abstract):
		return "abstract class"
	}
	return "class"
}

// IsForAccessor reports whether reflection has made the loader for an accessor that it generated.
func (l *Loader) IsForAccessor() bool { return l.forAccessor }
