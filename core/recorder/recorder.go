// Package recorder makes a trace of what a VM does. It watches the VM's own loading, and the calls
// that any loader receives, so loaders need not cooperate.
package recorder

import (
	"strconv"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// Recorder follows one VM.
type Recorder struct {
	vm   *interp.VM
	sink func(trace.Event)
	// StepFailed is set once a scenario's step has failed.
	StepFailed bool

	packages    map[string]bool   // see Start
	builtIn     []*loading.Loader // bootstrap, platform, app
	names       map[*loading.Loader]string
	retention   map[*loading.Loader][]string // the last path reported
	entryOwners map[heap.Ref]*loading.Loader // by an entry of a URLClassPath
	uses        map[string]int
	backstage   map[string]trace.Event // the births of the library's own loaders, by name
	unopened    unopenedEntry
	pending     pendingName
	activity    map[*interp.Thread]*activity
	cast        [2]*loading.Class // of the ClassCastException that the VM is about to raise
	user        *loading.Class    // for which the present step resolves a reference
}

// Start makes a booted VM report to a sink, beginning with its loaders and the classes that it has already.
// packages are those of a library without modules, each with whether it is the boot loader's.
// systemLoader is a scenario's name for a system loader of its own, or "".
func Start(vm *interp.VM, platform, app heap.Ref, packages map[string]bool, systemLoader string, sink func(trace.Event)) *Recorder {
	r := &Recorder{
		vm: vm, sink: sink, packages: packages, builtIn: []*loading.Loader{vm.Boot, vm.LoaderOf(platform), vm.LoaderOf(app)},
		retention: map[*loading.Loader][]string{}, entryOwners: map[heap.Ref]*loading.Loader{}, backstage: map[string]trace.Event{},
		names: map[*loading.Loader]string{}, uses: map[string]int{}, activity: map[*interp.Thread]*activity{},
	}
	r.uses[trace.Bootstrap]++
	sink(trace.Event{Kind: trace.LoaderBorn, Loader: trace.Bootstrap})
	r.nameOf(r.builtIn[2])
	if systemLoader != "" {
		r.nameSystemLoader(systemLoader)
	}
	for _, c := range vm.Classes() {
		if c != nil && c.File != nil && !r.isOurs(c) {
			sink(trace.Event{Kind: trace.Define, Class: text(c), Loader: r.nameOf(c.Loader), Source: sourceOr(c, "bytes from the library"), JDK: r.isJDK(c)})
		}
	}
	vm.Observer, vm.Watcher = r, r
	return r
}

// Emit adds an event, on the running thread if there is one.
func (r *Recorder) Emit(e trace.Event) {
	if len(r.backstage) > 0 && !e.JDK {
		r.placeOnStage(&e)
	}
	if t := r.vm.Current(); t != nil {
		e.Thread = classfile.Text(t.Name())
		if a := r.activity[t]; a != nil {
			e.Depth = a.depth()
		}
	}
	r.sink(e)
}

func text(c *loading.Class) string { return classfile.Text(c.BinaryName()) }

func sourceOr(c *loading.Class, otherwise string) string {
	if c.Source == "" {
		return otherwise
	}
	return classfile.Text(c.Source)
}

// knownName returns the name of a loader that the trace has announced.
func (r *Recorder) knownName(l *loading.Loader) (string, bool) {
	if l.IsBoot() {
		return trace.Bootstrap, true
	}
	name, known := r.names[l]
	return name, known
}

// nameOf returns a loader's name, announcing the loader and its parents the first time.
func (r *Recorder) nameOf(l *loading.Loader) string { return r.announce(l, false) }

// announce is nameOf for a loader that the library may have made for its own use.
func (r *Recorder) announce(l *loading.Loader, forLibrary bool) string {
	if name, known := r.knownName(l); known {
		return name
	}
	vm := r.vm
	r.names[l] = trace.Bootstrap // until it has its name, in case the program has made it its own ancestor
	class, parent := vm.ClassOf(l.Object), r.nameOf(r.loaderOf(vm.GetRef(l.Object, "parent")))
	name := classfile.Text(vm.Text(vm.GetRef(l.Object, "name")))
	if r.pending.class == text(class) {
		name, r.pending = r.pending.name, pendingName{}
	} else if name == "" {
		name = text(class)[strings.LastIndexByte(text(class), '.')+1:]
	}
	for plain := name; r.uses[name] > 0; name = plain + "#" + strconv.Itoa(r.uses[plain]) {
		r.uses[plain]++
	}
	r.uses[name]++
	r.names[l] = name
	born := trace.Event{Kind: trace.LoaderBorn, Loader: name, Parent: parent, Type: text(class), JDK: forLibrary}
	if r.Emit(born); forLibrary {
		r.backstage[name] = born
	}
	return name
}

// loaderOf takes the library's stand-in for the boot loader for the boot loader itself.
func (r *Recorder) loaderOf(object heap.Ref) *loading.Loader {
	if object != heap.Null && r.vm.ClassOf(object).Is("jdk/internal/loader/ClassLoaders$BootClassLoader") {
		return r.vm.Boot
	}
	return r.vm.LoaderOf(object)
}

// DriverLoader is the name of the loader that holds Loaderlab's own Java code.
const DriverLoader = "loaderlab-driver"

// isOurLoader reports whether a loader is machinery of Loaderlab's, which the trace leaves out.
func (r *Recorder) isOurLoader(l *loading.Loader) bool {
	if l.IsBoot() {
		return false
	}
	if class := r.vm.ClassOf(l.Object); !class.Loader.IsBoot() {
		return class.Name != "loaderlab/PolicyLoader" && r.isOurLoader(class.Loader)
	}
	return r.vm.Text(r.vm.GetRef(l.Object, "name")) == DriverLoader
}

func (r *Recorder) isOurs(c *loading.Class) bool {
	return r.isOurLoader(c.Loader) || isMarkedOurs(c)
}

// ourMark is in the name of each class that the driver defines in another's loader.
const ourMark = "$$Loaderlab"

func isMarkedOurs(c *loading.Class) bool { return strings.Contains(c.Name, ourMark) }

// isJDK reports whether a class belongs to the library, or is one that the library spins for a lambda or the like.
func (r *Recorder) isJDK(c *loading.Class) bool {
	return r.vm.IsOfLibrary(c) || c.Hidden && strings.Contains(c.Name, "$$")
}

func isSystem(m *loading.Module) bool { return strings.HasPrefix(m.Location, "jrt:") }

// isJDKName reports whether an internal name lies in one of the library's packages.
func (r *Recorder) isJDKName(name string) bool {
	for _, l := range r.builtIn {
		if p := l.Package(classfile.PackageOf(name)); p != nil {
			return isSystem(p.Module)
		}
	}
	_, known := r.packages[classfile.PackageOf(name)]
	return known
}

func (r *Recorder) isProgram(c *loading.Class) bool { return !r.isJDK(c) && !r.isOurs(c) }

// findFrame returns the innermost visible frame, after skipping some, whose class passes a test.
func (r *Recorder) findFrame(skip int, wanted func(*loading.Class) bool) (interp.Frame, bool) {
	for f := range r.vm.Current().Frames() {
		if skip--; skip < 0 && !f.IsHidden() && !f.IsReflective() && wanted(f.Method().Class) {
			return f, true
		}
	}
	return interp.Frame{}, false
}

func memberName(m loading.Member) string { return classfile.Text(m.QualifiedName()) }

// locate adds to an event where it happened.
func (r *Recorder) locate(e *trace.Event, place interp.Place) {
	m := place.Method
	e.By, e.From = memberName(m), r.nameOf(m.Class.Loader)
	e.File, e.Line = classfile.Text(m.Class.File.SourceFile()), max(m.Line(place.BCI), 0)
}

// locateInProgram adds to an event where the program's own code is, and reports whether any is running.
func (r *Recorder) locateInProgram(e *trace.Event) bool {
	f, found := r.findFrame(0, r.isProgram)
	if found {
		r.locate(e, f.Place())
	} else if r.user != nil {
		r.locateInUser(e)
	}
	return found
}

// Defined implements loading.Observer.
func (r *Recorder) Defined(c *loading.Class) {
	if r.isOurs(c) {
		return
	}
	definer := "the VM"
	if c.Source == "" {
		if f, found := r.findDefiner(); found {
			definer = memberName(f.Method())
		}
	}
	e := trace.Event{Kind: trace.Define, Class: text(c), Loader: r.nameOf(c.Loader), Source: sourceOr(c, "bytes from "+definer), JDK: r.isJDK(c)}
	r.standAt(&e, r.definingPlace(c))
	r.Emit(e)
}

// findDefiner returns the frame that has called defineClass.
func (r *Recorder) findDefiner() (interp.Frame, bool) {
	return r.findFrame(0, func(c *loading.Class) bool {
		return !c.Is("java/lang/ClassLoader") && !c.Is("java/security/SecureClassLoader") &&
			!strings.HasPrefix(c.Name, "java/lang/System$") && !strings.HasPrefix(c.Name, "java/lang/invoke/MethodHandles$")
	})
}

// Verifying implements loading.Observer.
func (r *Recorder) Verifying(c *loading.Class) { r.phase(trace.Verify, c) }

// Linked implements loading.Observer.
func (r *Recorder) Linked(c *loading.Class) { r.phase(trace.Link, c) }

func (r *Recorder) phase(kind trace.Kind, c *loading.Class) {
	if !r.isOurs(c) {
		r.Emit(trace.Event{Kind: kind, Class: text(c), Loader: r.nameOf(c.Loader), JDK: r.isJDK(c)})
	}
}

// Constrained implements loading.Observer.
func (r *Recorder) Constrained(name string, a, b *loading.Loader, member loading.Member, holds bool) {
	if r.isOurLoader(a) || r.isOurLoader(b) {
		return
	}
	e := trace.Event{
		Kind: trace.Constraint, Class: classfile.Text(classfile.Dotted(name)), Loader: r.nameOf(a), TargetLoader: r.nameOf(b),
		OK: holds, JDK: holds && r.isJDKName(name),
	}
	if member != nil {
		e.By = memberName(member)
	}
	r.Emit(e)
}

// Initializing implements loading.Observer.
func (r *Recorder) Initializing(c *loading.Class) {
	if r.isOurs(c) {
		return
	}
	e := trace.Event{Kind: trace.Initialize, Class: text(c), Loader: r.nameOf(c.Loader), JDK: r.isJDK(c)}
	if !e.JDK {
		r.locateInProgram(&e)
	}
	r.Emit(e)
}
