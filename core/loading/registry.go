// Package loading loads, links and initialises classes (JVMS 5), with HotSpot's order of steps and its messages.
//
// One Java thread runs at a time, and another can run only while this package calls out through Java.
package loading

import (
	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// Thread identifies a Java thread.
type Thread int

// Java is what loading needs of the interpreter. Each method acts on the running thread.
type Java interface {
	Thread() Thread
	// Call runs exactly the given method, with one value for each parameter.
	Call(method *Method, args ...heap.Value) (heap.Value, error)
	// Throwable returns the object for a Throw, making it if it has none yet.
	Throwable(throw *Throw) heap.Ref
	Lock(object heap.Ref)
	Unlock(object heap.Ref)
	// AwaitInitialization blocks while another thread is initialising a class.
	AwaitInitialization(c *Class, by Thread)
}

// Reason says why the VM wants a class.
type Reason byte

// The reasons for which the VM asks a loader.
const (
	ForResolution Reason = iota
	ForName
	ForSuperclass
	ForInterface
	ForReflection
	ForVerification
	ForChild // a loader delegates to the boot loader
)

// Request is one demand for a class.
type Request struct {
	Loader *Loader
	Name   string
	Reason Reason
	By     string // the name of the class that needs it, if one does
}

// Observer follows what a Registry does.
type Observer interface {
	// Known reports a request that the loader's dictionary answers, so that the loader never sees it.
	Known(request Request, c *Class)
	// Asking reports a request that goes to the loader. Answered follows it.
	Asking(request Request)
	Answered(c *Class, err error)
	Defined(c *Class)
	Verifying(c *Class)
	Linked(c *Class)
	Initializing(c *Class)
	// Constrained reports that two loaders must agree on a name from now on or, unless holds, that they cannot.
	// The member that demands it is nil where a loader has broken an earlier constraint.
	Constrained(name string, a, b *Loader, member Member, holds bool)
	Unloaded(classes []*Class, loaders []*Loader)
}

// Member is a field or a method.
type Member interface {
	// QualifiedName returns its class's binary name and its own, with a dot between.
	QualifiedName() string
}

// BootFinder returns a class file for the boot loader, from a module or, for the module "", from the
// appended boot class path. The file is nil if there is none. The source tells whether it is the library's own.
type BootFinder func(module, name string) (file *classfile.File, source string, err error)

// Registry holds the loaders and classes of one VM.
type Registry struct {
	Heap     *heap.Heap
	Boot     *Loader
	Release  *Release
	Words    Wording
	Observer Observer // may be nil
	// EnablePreview admits class files that depend on preview features.
	EnablePreview bool

	// Classes that the VM itself uses.
	Object, Class, String *Class

	java                 Java
	findBoot             BootFinder
	classes              []*Class // by the heap's type ID; nil once unloaded
	primitives           map[byte]*Class
	loaders              map[heap.Ref]*Loader
	modules              map[heap.Ref]*Module
	javaBase             *Module
	constraints          map[string][]*constraint
	inProgress           []placeholder
	interned             map[string]heap.Ref
	offsets              offsets
	byteArray, charArray *Class
	bootstrapDepth       int
	lastLoader           int
	firstHash            uint64
}

// offsets caches the fields that the VM touches most.
type offsets struct {
	classType, classSize, classLoader, classModule, classModifiers uint32
	stringValue, stringCoder                                       uint32
}

// New returns a registry that holds the primitive types and the few classes without which there can be no objects.
func New(h *heap.Heap, java Java, release *Release, findBoot BootFinder) (*Registry, error) {
	r := &Registry{
		Heap: h, Release: release, java: java, findBoot: findBoot,
		primitives:  map[byte]*Class{},
		loaders:     map[heap.Ref]*Loader{},
		modules:     map[heap.Ref]*Module{},
		constraints: map[string][]*constraint{},
		interned:    map[string]heap.Ref{},
	}
	r.Boot = newLoader(heap.Null)
	r.Words, r.javaBase = release.words(r), r.Boot.Unnamed
	if release.HasModules {
		r.javaBase = &Module{Name: "java.base", Loader: r.Boot}
	}
	var err error
	if r.Object, err = r.BootClass("java/lang/Object"); err != nil {
		return nil, err
	}
	class, err := r.BootClass("java/lang/Class")
	if err != nil {
		return nil, err
	}
	r.startMirrors(class)
	if r.String, err = r.BootClass("java/lang/String"); err != nil {
		return nil, err
	}
	for _, name := range arrayInterfaces() {
		if _, err = r.BootClass(name); err != nil {
			return nil, err
		}
	}
	if r.offsets.stringValue = r.String.KnownField("value").Offset; release.compactStrings {
		r.offsets.stringCoder = r.String.KnownField("coder").Offset
	}
	for _, letter := range []byte(classfile.PrimitiveLetters) {
		r.definePrimitive(letter)
	}
	r.byteArray, r.charArray = r.ArrayOf(r.Primitive('B')), r.ArrayOf(r.Primitive('C'))
	return r, nil
}

// Classes returns every class in the order of its creation, with nil for one that was unloaded.
func (r *Registry) Classes() []*Class { return r.classes }

// Primitive returns the type of a descriptor's letter, or nil.
func (r *Registry) Primitive(letter byte) *Class { return r.primitives[letter] }

// ClassOf returns an object's class.
func (r *Registry) ClassOf(object heap.Ref) *Class { return r.ClassOfType(r.Heap.TypeOf(object)) }

// ClassOfType returns the class that a type record belongs to.
func (r *Registry) ClassOfType(t heap.Type) *Class { return r.classes[r.Heap.ID(t)] }

// Mirrored returns the class that a java.lang.Class object stands for, or nil for null.
func (r *Registry) Mirrored(mirror heap.Ref) *Class {
	if mirror == heap.Null {
		return nil
	}
	return r.ClassOfType(heap.Type(*r.Heap.U32(mirror.Field(r.offsets.classType))))
}
