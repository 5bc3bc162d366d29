package verify

import "loaderlab/core/classfile"

const (
	objectName       = "java/lang/Object"
	stringName       = "java/lang/String"
	throwableName    = "java/lang/Throwable"
	cloneableName    = "java/lang/Cloneable"
	serializableName = "java/io/Serializable"
	constructorName  = "<init>"
)

// symbol is a class that a type stands for. It is loaded only when a rule cannot do without it.
type symbol struct {
	name  string
	class Class
}

// classes numbers the classes that verification meets.
type classes struct {
	symbols []symbol
	// byName holds what each name means to the loader of the class that is being verified.
	byName map[string]vtype
	// ancestors were met as superclasses, so their names may mean something else to that loader.
	ancestors  map[Class]vtype
	constants  []vtype // by pool index
	parameters []vtype
}

func newClasses(pool *classfile.Pool) classes {
	expected := 8 + pool.Len()/16
	return classes{
		symbols: make([]symbol, 0, expected), byName: make(map[string]vtype, expected), constants: make([]vtype, pool.Len()),
	}
}

func (v *verifier) add(s symbol, byName bool) vtype {
	if len(v.symbols) > maxNumber {
		v.giveUp()
		return v.object
	}
	t := numbered(instance, len(v.symbols))
	v.symbols = append(v.symbols, s)
	if byName {
		v.byName[s.name] = t
	}
	return t
}

// named returns the type of a class's name. It loads the class only to tell it from an ancestor of that name.
func (v *verifier) named(name string) vtype {
	if t, known := v.byName[name]; known {
		return t
	}
	s := symbol{name: name}
	v.spend(len(v.ancestors))
	for ancestor := range v.ancestors {
		if ancestor.InternalName() == name {
			s.class = v.load(name)
			break
		}
	}
	if len(v.ancestors) > 0 {
		if t, same := v.ancestors[s.class]; same {
			v.byName[name] = t
			return t
		}
	}
	return v.add(s, true)
}

// ancestor returns the type of a superclass. If its name is already in use, that is loaded to compare them.
func (v *verifier) ancestor(c Class) vtype {
	if t, known := v.byName[c.InternalName()]; known && v.classOf(t) == c {
		return t
	}
	t, known := v.ancestors[c]
	if !known {
		if v.ancestors == nil {
			v.ancestors = map[Class]vtype{}
		}
		t = v.add(symbol{c.InternalName(), c}, false)
		v.ancestors[c] = t
	}
	return t
}

func (v *verifier) load(name string) Class {
	if v.failed() {
		return nil
	}
	c, err := v.class.Load(name)
	if err != nil {
		v.report(err)
		return nil
	}
	return c
}

// classOf loads the class of a type. It returns nil after a fault.
func (v *verifier) classOf(t vtype) Class {
	s := &v.symbols[t.number()]
	if s.class == nil {
		s.class = v.load(s.name)
	}
	return s.class
}

func (v *verifier) nameOf(t vtype) string { return v.symbols[t.number()].name }

// isArrayInterface reports whether a type is one of the two interfaces that arrays implement.
func (v *verifier) isArrayInterface(t vtype) bool {
	return t.isClass() && (v.nameOf(t) == cloneableName || v.nameOf(t) == serializableName)
}

func isInterface(c Class) bool { return c != nil && c.ClassFile().Flags.Has(classfile.Interface) }

// extends reports whether super is the class itself or one of its superclasses.
func (v *verifier) extends(c, super Class) bool {
	for ; c != nil && v.spend(1); c = c.Superclass() {
		if c == super {
			return true
		}
	}
	return false
}

// reference is a field or a method as an instruction names it.
type reference struct {
	class            vtype
	name, descriptor string
}

func (v *verifier) referenceAt(index int) reference {
	class, name, descriptor := v.pool.Member(uint16(index))
	return reference{v.classAt(class), name, descriptor}
}

func (r *reference) isMethod() bool { return r.descriptor != "" && r.descriptor[0] == '(' }

// isArrayClone reports a call of the one protected method that arrays make public (JLS 10.7).
func (v *verifier) isArrayClone(r *reference, receiver vtype) bool {
	return r.class == v.object && receiver.isArray() && r.name == "clone"
}

// declared returns the member of a class itself that a reference matches, or nil.
func (v *verifier) declared(c Class, r *reference) *classfile.Member {
	members := c.ClassFile().Fields
	if r.isMethod() {
		members = c.ClassFile().Methods
	}
	v.spend(len(members))
	for i := range members {
		if m := &members[i]; m.Name == r.name && m.Descriptor == r.descriptor {
			return m
		}
	}
	return nil
}

// isOwnField reports whether the verified class declares a field, which it may then set before calling super().
func (v *verifier) isOwnField(r *reference) bool {
	return r.class == v.this && v.declared(v.class, r) != nil
}

// isProtected reports whether a reference leads from a class to a protected member in another run-time package
// (JVMS 4.10.1.8). A field of an interface hides those of superclasses only if withInterfaces is set.
func (v *verifier) isProtected(c Class, r *reference, withInterfaces bool) bool {
	for ; c != nil; c = c.Superclass() {
		if m := v.declared(c, r); m != nil {
			return m.Flags.Has(classfile.Protected) && !c.SharesPackage(v.class)
		}
		if withInterfaces && v.isInInterfaces(c, r) {
			return false
		}
	}
	return false
}

func (v *verifier) isInInterfaces(c Class, r *reference) bool {
	for i := range c.ClassFile().Interfaces {
		if each := c.Superinterface(i); v.spend(1) && (v.declared(each, r) != nil || v.isInInterfaces(each, r)) {
			return true
		}
	}
	return false
}
