package loading

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// State is how far a class has come (JVMS 5.4, 5.5).
type State byte

// The states, in the order in which a class passes them.
const (
	Loaded State = iota
	Linked
	Initializing
	Initialized
	Erroneous
)

// Class is a run-time class, interface, array class or primitive type. Its identity is its name
// together with its defining loader (JVMS 5.3).
type Class struct {
	Name       string // with slashes; a descriptor for an array, a keyword for a primitive type
	Loader     *Loader
	Module     *Module
	File       *classfile.File // nil for arrays and primitive types
	Flags      classfile.Flags
	Super      *Class
	Interfaces []*Class
	Fields     []Field // the declared ones, in the file's order, then any that the VM adds
	Methods    []Method
	// StandIns are the methods that only stack traces show: see thrownInStandIn.
	StandIns  []*Method
	Component *Class // of an array
	Letter    byte   // the first letter of its descriptor
	Hidden    bool
	// Shared classes have a File that outlives the VM.
	Shared bool
	// Trusted classes may use the annotations that direct the VM.
	Trusted bool
	Source  string // where its bytes came from, if the loader said
	State   State

	Type   heap.Type
	Mirror heap.Ref // its java.lang.Class object, which also holds the static fields

	layout        heap.Layout
	fieldsEnd     uint32 // of an instance, before rounding
	mirrorSize    uint32
	staticRefs    []uint32
	allInterfaces []*Class // direct and inherited
	array         *Class
	nestHost      *Class
	nestHostFault string
	host          *Class     // of an anonymous class
	unchecked     bool       // it is an accessor that reflection has generated, which may use any member
	resolved      []any      // what constants have resolved to, or their *Failure; most never do
	resolvedAt    []uint16   // by pool index: 1 + the place in resolved, or 0
	kept          []heap.Ref // the objects that resolved constants and call sites refer to
	selected      map[*Method]*Method
	knownFields   map[string]*Field
	verified      bool
	hasConstants  bool     // its static fields have got their ConstantValues
	verifyLock    heap.Ref // held while it is being verified
	initializer   Thread
	initFailure   heap.Ref
	hashSeed      uint64
	hashed        uint64 // counts the instances that have an identity hash
}

// Field is a field of a run-time class.
type Field struct {
	*classfile.Member
	Class *Class
	// Offset is relative to an instance, or to the class's mirror for a static field.
	Offset uint32
}

// Method is a method of a run-time class.
type Method struct {
	*classfile.Member
	Class *Class
	// Record is where the interpreter keeps the method in the arena, once it has needed it.
	Record heap.Addr
}

// IsInterface reports whether the class is an interface.
func (c *Class) IsInterface() bool { return c.Flags.Has(classfile.Interface) }

// IsArray reports whether the class is an array class.
func (c *Class) IsArray() bool { return c.Component != nil }

// IsPrimitive reports whether the class stands for a primitive type or void.
func (c *Class) IsPrimitive() bool { return c.Letter != 'L' && c.Letter != '[' }

// Element returns the class without its array dimensions.
func (c *Class) Element() *Class {
	for c.Component != nil {
		c = c.Component
	}
	return c
}

// BinaryName returns what Class.getName does.
func (c *Class) BinaryName() string {
	name := classfile.Dotted(c.Name)
	if c.Element().Hidden {
		at := strings.LastIndexByte(name, hiddenSeparator)
		return name[:at] + "/" + name[at+1:]
	}
	return name
}

// Descriptor returns the field descriptor of the class.
func (c *Class) Descriptor() string {
	switch c.Letter {
	case 'L':
		return "L" + c.Name + ";"
	case '[':
		return c.Name
	}
	return string(c.Letter)
}

// Package returns the name of the class's package, with slashes.
func (c *Class) Package() string { return classfile.PackageOf(c.Element().Name) }

// InPackageOf reports whether two classes are in the same run-time package (JVMS 5.3).
func (c *Class) InPackageOf(other *Class) bool {
	return c.Loader == other.Loader && c.Package() == other.Package()
}

// Is reports whether the class is the boot loader's class of a name.
func (c *Class) Is(name string) bool { return c.Name == name && c.Loader.IsBoot() }

// Extends reports whether the class is the boot loader's class of a name, or a subclass of it.
func (c *Class) Extends(name string) bool {
	for ; c != nil; c = c.Super {
		if c.Is(name) {
			return true
		}
	}
	return false
}

// IsSubclassOf reports whether other is the class itself or one of its superclasses.
func (c *Class) IsSubclassOf(other *Class) bool {
	for ; c != nil; c = c.Super {
		if c == other {
			return true
		}
	}
	return false
}

// Supertypes returns the class itself, its superclasses and all its interfaces.
func (c *Class) Supertypes() (all []*Class) {
	for each := c; each != nil; each = each.Super {
		all = append(all, each)
	}
	return append(all, c.allInterfaces...)
}

// IsSubtypeOf reports whether an instance of the class passes a checkcast to other (JVMS 6.5).
func (c *Class) IsSubtypeOf(other *Class) bool {
	switch {
	case c == other:
		return true
	case other.IsInterface():
		return slices.Contains(c.allInterfaces, other)
	case other.IsArray():
		return c.IsArray() && c.Component.IsSubtypeOf(other.Component)
	}
	return c.IsSubclassOf(other)
}

// DeclaredFields returns the fields that the class file declares.
func (c *Class) DeclaredFields() []Field {
	if c.File == nil {
		return nil
	}
	return c.Fields[:len(c.File.Fields)]
}

// DeclaredMethod returns the class's own method of a name and descriptor, or nil.
func (c *Class) DeclaredMethod(name, descriptor string) *Method {
	if c.File == nil {
		return nil
	}
	for i := range c.File.Methods {
		if m := &c.File.Methods[i]; len(m.Descriptor) == len(descriptor) && m.Name == name && m.Descriptor == descriptor {
			return &c.Methods[i]
		}
	}
	return nil
}

// Keep makes an object live as long as the class.
func (c *Class) Keep(object heap.Ref) { c.kept = append(c.kept, object) }

// Modifiers returns what Class.getModifiers does: a nested class has the flags of its InnerClasses entry.
func (c *Class) Modifiers() classfile.Flags {
	if c.IsArray() {
		const access = classfile.Public | classfile.Private | classfile.Protected
		return c.Element().Modifiers()&access | classfile.Abstract | classfile.Final
	}
	if entry, nested := c.InnerClassEntry(); nested {
		return entry.Flags &^ (classfile.Super | classfile.Module)
	}
	return c.Flags &^ classfile.Super
}

// InnerClassEntry returns the entry that a nested class has for itself in its InnerClasses attribute.
func (c *Class) InnerClassEntry() (classfile.InnerClass, bool) {
	if c.File != nil {
		for entry := range c.File.InnerClasses() {
			if c.File.Pool.ClassName(entry.Inner) == c.File.Name {
				return entry, true
			}
		}
	}
	return classfile.InnerClass{}, false
}

// IsRecord reports whether the class is a record class.
func (c *Class) IsRecord() bool {
	if c.Super == nil || !c.Super.Is("java/lang/Record") || !c.Flags.Has(classfile.Final) {
		return false
	}
	_, isRecord := c.File.RecordComponents()
	return isRecord
}

// QualifiedName implements Member.
func (f *Field) QualifiedName() string { return f.Class.BinaryName() + "." + f.Name }

// QualifiedName implements Member.
func (m *Method) QualifiedName() string { return m.Class.BinaryName() + "." + m.Name }

// IsStatic reports whether the field is static.
func (f *Field) IsStatic() bool { return f.Flags.Has(classfile.Static) }

// In returns the field's address within an object, which a static field ignores.
func (f *Field) In(object heap.Ref) heap.Addr {
	if f.IsStatic() {
		object = f.Class.Mirror
	}
	return object.Field(f.Offset)
}

// IsTrustedFinal reports whether not even reflection may write the field.
func (f *Field) IsTrustedFinal() bool {
	return f.Flags.Has(classfile.Final) && (f.IsStatic() || f.Class.Hidden || f.Class.IsRecord())
}

// IsStatic reports whether the method is static.
func (m *Method) IsStatic() bool { return m.Flags.Has(classfile.Static) }

// IsAbstract reports whether the method is abstract.
func (m *Method) IsAbstract() bool { return m.Flags.Has(classfile.Abstract) }

// IsFinal reports whether no other method can be selected in place of this one.
func (m *Method) IsFinal() bool {
	return m.Flags.Has(classfile.Final|classfile.Private|classfile.Static) || m.Class.Flags.Has(classfile.Final) || m.Name == "<init>"
}

// Has reports whether the method carries one of the annotations that direct the VM.
func (m *Method) Has(annotation string) bool {
	return m.Class.Trusted && m.Attributes.HasAnnotation(&m.Class.File.Pool, annotation)
}

// Line returns the source line of an instruction, -1 if it is unknown, or -2 in a native method.
func (m *Method) Line(bci int) int {
	code, found := m.Class.File.Code(m.Member)
	if m.Flags.Has(classfile.Native) {
		return -2
	} else if !found {
		return -1
	}
	return code.Line(&m.Class.File.Pool, bci)
}

// String spells the method as HotSpot's messages do, as in "void p.C.m(int)".
func (m *Method) String() string { return SpellMethod(m.Class, m.Name, m.Descriptor) }

// SpellMethod spells a method that a class may or may not have.
func SpellMethod(c *Class, name, descriptor string) string {
	return spellMethod(c.BinaryName()+"."+name, descriptor)
}

func spellMethod(name, descriptor string) string {
	return classfile.SourceType(classfile.Result(descriptor)) + " " + name + "(" + classfile.SourceParameters(descriptor) + ")"
}
