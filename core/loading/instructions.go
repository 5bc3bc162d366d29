package loading

import "loaderlab/core/classfile"

// This file holds the linking exceptions of JVMS 6.5: what an instruction demands of a reference that has resolved.

// CheckInstantiable checks that the instruction new can be used on the class.
func (c *Class) CheckInstantiable() error {
	if c.Flags.Has(classfile.Abstract | classfile.Interface) {
		return &Throw{Class: InstantiationError, Message: c.BinaryName()}
	}
	return nil
}

// CheckFieldUse checks that an instruction of a method may read or write a field that it has resolved.
func (r *Registry) CheckFieldUse(m *Method, in classfile.Instruction, f *Field) error {
	static, writes := in.Op <= classfile.Putstatic, in.Op == classfile.Putstatic || in.Op == classfile.Putfield
	kind, initializer := "non-static", "<init>"
	if static {
		kind, initializer = "static", "<clinit>"
	}
	name := func() string {
		class, _, _ := m.Class.File.Pool.Member(uint16(in.Index))
		return classfile.Dotted(m.Class.File.Pool.ClassName(class)) + "." + f.Name
	}
	const firstWithStrictFinals = 53
	switch {
	case f.IsStatic() != static:
		return Throwf(IncompatibleClassChangeError, "Expected %s field %s", kind, name())
	case !writes || !f.Flags.Has(classfile.Final):
	case f.Class != m.Class:
		return r.Words.Detailed(Throwf(IllegalAccessError,
			"Update to %s final field %s attempted from a different class (%s) than the field's declaring class", kind, name(), m.Class.BinaryName()))
	case m.Name != initializer && m.Class.File.Major >= firstWithStrictFinals:
		return Throwf(IllegalAccessError,
			"Update to %s final field %s attempted from a different method (%s) than the initializer method %s ", kind, name(), m.Name, initializer)
	}
	return nil
}

// ChecksReceiverOf reports whether the class's invokespecial of a method needs CheckReceiver, as the verifier takes
// any object for an instance of an interface.
func (c *Class) ChecksReceiverOf(m *Method) bool {
	return c.IsInterface() && !c.Shared && m.Name != "<init>"
}

// CheckReceiver checks that an interface uses invokespecial only on its own instances.
func (c *Class) CheckReceiver(receiver *Class) error {
	if receiver.IsSubtypeOf(c) {
		return nil
	}
	return Throwf(IllegalAccessError, "Receiver class %s must be the current class or a subtype of interface %s", receiver.BinaryName(), c.BinaryName())
}

// CheckCallKind checks that a method is static just if the instruction that calls it is invokestatic (JVMS 6.5).
func (r *Registry) CheckCallKind(instruction classfile.Opcode, ref MethodRef) error {
	expected := "Expected instance not static"
	switch m := ref.Method; {
	case m.IsStatic() == (instruction == classfile.Invokestatic):
		return nil
	case instruction == classfile.Invokestatic:
		expected = "Expected static"
	case instruction != classfile.Invokeinterface:
		expected = "Expecting non-static"
	}
	return r.Words.wrongCallKind(expected, ref.Named.holderOf(ref.Method), ref.Method)
}
