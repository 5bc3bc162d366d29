package verify

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
)

func (c *checker) accessField(in *instruction) {
	if !c.expectConstant(in.Index, fieldTag) {
		return
	}
	field := c.referenceAt(in.Index)
	if in.Op >= classfile.Getfield && !field.class.isClass() {
		c.fail(c.mismatch(c.at, inPool(field.class, in.Index), operand{}),
			"Expecting reference to class in class %s at constant pool index %d", c.class.BinaryName(), in.Index)
	}
	switch value := c.typeOf(field.descriptor); in.Op {
	case classfile.Getstatic:
		c.push(value)
	case classfile.Putstatic:
		c.pop(value)
	case classfile.Getfield:
		c.checkProtected(in.Op, &field, c.pop(field.class))
		c.push(value)
	default:
		c.pop(value)
		object := c.popSlot(top)
		if object == uninitializedThis && c.isOwnField(&field) {
			object = c.this
		}
		if !c.isAssignable(object, field.class) {
			c.failOperand(inPool(field.class, in.Index), "Bad type on operand stack in putfield")
		}
		c.checkProtected(in.Op, &field, object)
	}
}

// JVMS 4.10.1.8: a superclass's protected member from another package may be used only on this class's own objects.
func (c *checker) checkProtected(op classfile.Opcode, member *reference, object vtype) {
	if object == c.this {
		return
	}
	super := c.loadIfSuperclass(member.class)
	if super == nil || !c.extends(c.class, super) || !c.isProtected(super, member, !member.isMethod()) {
		return
	}
	if !c.isArrayClone(member, object) && !c.isOwnObject(object) {
		c.failOperand(implied(c.this), "Bad access to protected data in "+Mnemonic(op))
	}
}

// isOwnObject is isAssignable to the verified class, but an interface does not pass for Object.
func (c *checker) isOwnObject(object vtype) bool {
	if object == c.object && isInterface(c.class) {
		c.classOf(object)
		return false
	}
	return c.isAssignable(object, c.this)
}

// loadIfSuperclass loads a class if one of the verified class's superclasses has its name, or else returns nil.
func (c *checker) loadIfSuperclass(t vtype) Class {
	if !t.isClass() || t == c.this {
		return nil
	}
	name := c.nameOf(t)
	for super := c.class.Superclass(); super != nil && c.spend(1); super = super.Superclass() {
		if super.InternalName() == name {
			return c.classOf(t)
		}
	}
	return nil
}

func (c *checker) callableBy(op classfile.Opcode) tagSet {
	switch {
	case op == classfile.Invokedynamic:
		return callSiteTag
	case op == classfile.Invokeinterface:
		return interfaceMethodTag
	case op == classfile.Invokevirtual || c.file.Major < firstWithInterfaceCalls:
		return methodTag
	}
	return methodTag | interfaceMethodTag
}

func (c *checker) invoke(in *instruction) {
	if !c.expectConstant(in.Index, c.callableBy(in.Op)) {
		return
	}
	var method reference
	if in.Op == classfile.Invokedynamic {
		_, method.name, method.descriptor = c.pool.Dynamic(uint16(in.Index))
	} else {
		method = c.referenceAt(in.Index)
	}
	c.checkCall(in, &method)
	for _, parameter := range slices.Backward(c.parameterTypes(method.descriptor)) {
		c.pop(parameter)
	}
	switch {
	case method.name == constructorName:
		c.construct(in, &method)
	case in.Op == classfile.Invokespecial:
		c.pop(c.this)
	case in.Op == classfile.Invokevirtual:
		c.checkProtected(in.Op, &method, c.pop(method.class))
	case in.Op == classfile.Invokeinterface:
		c.pop(method.class)
	}
	if result := c.typeOf(classfile.Result(method.descriptor)); result != void {
		if method.name == constructorName {
			c.failCode("Return type must be void in <init> method")
		}
		c.push(result)
	}
}

// checkCall applies the static constraints on an invoke instruction (JVMS 4.9.1).
func (c *checker) checkCall(in *instruction, method *reference) {
	code := c.code.Bytecode
	switch {
	case in.Op == classfile.Invokeinterface && in.Value != 1+classfile.ParameterSlots(method.descriptor):
		c.failCode("Inconsistent args count operand in invokeinterface")
	case in.Op == classfile.Invokeinterface && code[in.at+4] != 0:
		c.failCode("Fourth operand byte of invokeinterface must be zero")
	case in.Op == classfile.Invokedynamic && classfile.U2(code, in.at+3) != 0:
		c.failCode("Third and fourth operand bytes of invokedynamic must be zero")
	case in.Op == classfile.Invokespecial && method.name == constructorName:
	case strings.HasPrefix(method.name, "<"):
		c.failCode("Illegal call to internal method")
	case in.Op != classfile.Invokespecial || c.isThisOrSuper(method.class):
	case method.class.isClass() && slices.Contains(c.file.Interfaces, c.nameOf(method.class)):
	case !c.isAssignable(c.this, method.class):
		c.failCode("Bad invokespecial instruction: current class isn't assignable to reference class.")
	case method.class.isClass() && method.class != c.object && isInterface(c.classOf(method.class)):
		c.failCode("Bad invokespecial instruction: interface method to invoke is not in a direct superinterface.")
	}
}

func (c *checker) isThisOrSuper(t vtype) bool {
	return t == c.this || t.isClass() && c.nameOf(t) == c.file.SuperName
}

// construct checks a call of <init>. Handlers must accept the object both before the call and after it.
func (c *checker) construct(in *instruction, constructor *reference) {
	object, class := c.pop(anyReference), constructor.class
	switch {
	case object == uninitializedThis:
		if !c.isThisOrSuper(class) {
			c.fail(c.mismatch(c.at, implied(class), implied(c.this)), "Bad <init> method call")
		}
		class = c.this
	case object.kind() == uninitialized:
		c.checkNewObject(in, constructor, object)
	default:
		c.failOperand(operand{}, "Bad operand type when invoking <init>")
	}
	c.checkHandlers(c.current.thisUninitialized || object == uninitializedThis)
	c.initialize(object, class)
	if object == uninitializedThis {
		c.checkHandlers(true)
	}
}

func (c *checker) checkNewObject(in *instruction, constructor *reference, object vtype) {
	index := int(classfile.U2(c.code.Bytecode, object.number()+1))
	if !c.expectConstant(index, classTag) {
		return
	}
	made := c.classAt(uint16(index))
	if made != constructor.class {
		c.fail(c.mismatch(c.at, inPool(made, index), inPool(constructor.class, in.Index)), "Call to wrong <init> method")
	} else if c.isProtected(c.loadIfSuperclass(made), constructor, false) && !c.isOwnObject(made) {
		c.fail(c.mismatch(c.at, inPool(made, index), implied(c.this)), "Bad access to protected <init> method")
	}
}
