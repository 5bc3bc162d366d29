package loading

import (
	"loaderlab/core/classfile"
)

// resolveOnce resolves a constant on first use. JVMS 5.4.3: later attempts get the same result, or the
// same linkage error.
func resolveOnce[T any](r *Registry, in *Class, index uint16, resolve func() (T, error)) (T, error) {
	var none T
	if int(index) >= in.File.Pool.Len() {
		return none, badConstant(in, index)
	}
	if in.resolution(index) == nil {
		result, err := resolve()
		// Another thread, or this one recursively, may have finished first. The first result stands.
		if err == nil && in.resolution(index) == nil {
			in.setResolution(index, result)
		} else if in.resolution(index) == nil {
			if failure := r.rememberConstant(err, constantName(&in.File.Pool, index)); failure != nil {
				in.setResolution(index, failure)
			}
			return none, err
		}
	}
	switch known := in.resolution(index).(type) {
	case T:
		return known, nil
	case *Failure:
		return none, known.Repeat()
	}
	return none, badConstant(in, index)
}

// constantName returns what stands for a constant where its failure had no message.
func constantName(pool *classfile.Pool, index uint16) (name string) {
	switch pool.Tag(index) {
	case classfile.TagDynamic:
		_, name, _ = pool.Dynamic(index)
	case classfile.TagMethodHandle:
		_, member := pool.MethodHandle(index)
		_, name, _ = pool.Member(member)
	case classfile.TagMethodType:
		name = pool.MethodType(index)
	default:
		name = pool.ClassName(index)
	}
	return name
}

func (c *Class) resolution(index uint16) any {
	if c.resolvedAt == nil || c.resolvedAt[index] == 0 {
		return nil
	}
	return c.resolved[c.resolvedAt[index]-1]
}

func (c *Class) setResolution(index uint16, result any) {
	if c.resolvedAt == nil {
		c.resolvedAt = make([]uint16, c.File.Pool.Len())
	}
	c.resolved = append(c.resolved, result)
	c.resolvedAt[index] = uint16(len(c.resolved))
}

func badConstant(in *Class, index uint16) error {
	return Throwf(VerifyError, "Illegal type at constant pool entry %d in class %s", index, in.BinaryName())
}

// ResolveClass resolves a CONSTANT_Class (JVMS 5.4.3.1).
func (r *Registry) ResolveClass(in *Class, index uint16) (*Class, error) {
	if index == in.File.ThisIndex {
		return in, nil // which a hidden class could not find by name
	}
	return resolveOnce(r, in, index, func() (*Class, error) {
		if in.File.Pool.Tag(index) != classfile.TagClass {
			return nil, badConstant(in, index)
		}
		c, err := r.Require(Request{in.Loader, in.File.Pool.ClassName(index), ForResolution, in.Name})
		if err != nil {
			return nil, err
		}
		return c, r.CheckClassAccess(in, c)
	})
}

// ResolveField resolves a CONSTANT_Fieldref, except for ConstrainField.
func (r *Registry) ResolveField(in *Class, index uint16) (*Field, error) {
	return resolveOnce(r, in, index, func() (*Field, error) {
		class, name, descriptor := in.File.Pool.Member(index)
		named, err := r.ResolveClass(in, class)
		if err != nil {
			return nil, err
		}
		return r.LinkField(in, named, name, descriptor)
	})
}

// LinkField finds a field for a class that wants to use it (JVMS 5.4.3.2). A nil user skips all checks.
func (r *Registry) LinkField(from, named *Class, name, descriptor string) (*Field, error) {
	f := named.lookUpField(name, descriptor)
	if f == nil {
		return nil, r.Words.noSuchField(named, name, descriptor)
	}
	if from == nil {
		return f, nil
	}

	return f, r.checkMemberAccess(from, named, f.Class, f.Flags, f.Member)
}

func (c *Class) lookUpField(name, descriptor string) *Field {
	for ; c != nil; c = c.Super {
		for i := range c.DeclaredFields() {
			if f := &c.Fields[i]; f.Name == name && f.Descriptor == descriptor {
				return f
			}
		}
		for _, each := range c.Interfaces {
			if f := each.lookUpField(name, descriptor); f != nil {
				return f
			}
		}
	}
	return nil
}

// MethodRef is a resolved method reference.
type MethodRef struct {
	Named  *Class // the class that the reference names, which may only inherit the method
	Method *Method
	// HasSelected is set once a call through the constant has selected a method.
	HasSelected bool
}

// ResolveMethod resolves the CONSTANT_Methodref or CONSTANT_InterfaceMethodref of an invoke instruction.
func (r *Registry) ResolveMethod(in *Class, index uint16, instruction classfile.Opcode) (*MethodRef, error) {
	return resolveOnce(r, in, index, func() (*MethodRef, error) {
		class, _, _ := in.File.Pool.Member(index)
		named, err := r.ResolveClass(in, class)
		if err != nil {
			return nil, err
		}
		m, err := r.LinkMethodConstant(in, index, named, instruction)
		return &MethodRef{Named: named, Method: m}, err
	})
}

// LinkMethodConstant is LinkMethod for a constant whose class has been resolved.
func (r *Registry) LinkMethodConstant(in *Class, index uint16, named *Class, instruction classfile.Opcode) (*Method, error) {
	_, name, descriptor := in.File.Pool.Member(index)
	dispatches := instruction == classfile.Invokevirtual || instruction == classfile.Invokeinterface
	if isInterface := named.IsInterface(); r.Release.checksMethodTags && !dispatches && isInterface != (in.File.Pool.Tag(index) == classfile.TagInterfaceMethodref) {
		tag := "Methodref"
		if isInterface {
			tag = "InterfaceMethodref"
		}
		return nil, Throwf(IncompatibleClassChangeError, "Method '%s' must be %s constant", SpellMethod(named, name, descriptor), tag)
	}
	return r.LinkMethod(in, named, name, descriptor, instruction)
}

// LinkMethod finds a method for a class that wants to call it with an instruction (JVMS 5.4.3.3, 5.4.3.4).
// A nil caller skips the checks of access and of loader constraints.
func (r *Registry) LinkMethod(from, named *Class, name, descriptor string, instruction classfile.Opcode) (*Method, error) {
	switch {
	case instruction == classfile.Invokeinterface && !named.IsInterface():
		return nil, Throwf(IncompatibleClassChangeError, "Found class %s, but interface was expected", named.BinaryName())
	case instruction == classfile.Invokevirtual && named.IsInterface():
		return nil, Throwf(IncompatibleClassChangeError, "Found interface %s, but class was expected", named.BinaryName())
	}
	m := named.LookUpMethod(name, descriptor)
	if m == nil {
		m = named.SignaturePolymorphic(name)
	}
	if m == nil {
		return nil, r.Words.NoSuchMethod(named, name, descriptor)
	}
	if name == "<init>" && m.Class != named {
		return nil, r.Words.inheritedConstructor(named, name, descriptor)
	}
	if from == nil {
		return m, nil
	}
	flags := m.Flags
	if named.IsArray() && name == "clone" {
		flags = classfile.Public // JLS 10.7
	}
	if err := r.checkMemberAccess(from, named, m.Class, flags, m.Member); err != nil {
		return nil, err
	}
	return m, r.constrainMethod(from, named, m)
}

// LookUpMethod finds a method in a class, its superclasses and then its interfaces, or returns nil.
func (c *Class) LookUpMethod(name, descriptor string) *Method {
	for each := c; each != nil; each = each.Super {
		m := each.DeclaredMethod(name, descriptor)
		// An interface has only Object's public instance methods.
		if m != nil && (each == c || !c.IsInterface() || m.Flags.Has(classfile.Public) && !m.IsStatic()) {
			return m
		}
	}
	return c.interfaceMethod(name, descriptor)
}

// interfaceMethod returns the one default method that a class inherits, else any abstract one, or nil.
func (c *Class) interfaceMethod(name, descriptor string) *Method {
	candidates := c.maximallySpecific(name, descriptor)
	if defaults := withCode(candidates); len(defaults) == 1 {
		return defaults[0]
	} else if len(candidates) > 0 {
		return candidates[0]
	}
	return nil
}

// SignaturePolymorphic returns the class's method of a name if it takes any descriptor (JVMS 2.9.3), or nil.
func (c *Class) SignaturePolymorphic(name string) *Method {
	if !c.Is("java/lang/invoke/MethodHandle") && !c.Is("java/lang/invoke/VarHandle") {
		return nil
	}
	for i := range c.Methods {
		if m := &c.Methods[i]; m.Name == name && m.Flags.Has(classfile.Native) && m.Flags.Has(classfile.Varargs) {
			return m
		}
	}
	return nil
}
