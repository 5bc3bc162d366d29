package verify

import (
	"slices"

	"loaderlab/core/classfile"
)

// execute models the effect of an instruction on the next state (JVMS 4.10.2.2). All of its operands are
// popped, and their rough kinds checked, before any class is loaded to compare them.
func (n *inferrer) execute(in *instruction, node *node) {
	op := in.Op
	switch letter, usesArray := arrayLetter(op); {
	case localSlots(op) > 0:
		n.accessLocal(in)
	case usesArray:
		n.accessArray(op, letter)
	case isShuffle(op):
		n.shuffle(op)
	case isReturn(op):
		n.leave(op)
	case op >= classfile.Getstatic && op <= classfile.Putfield:
		n.accessField(in, node.protected)
	case op >= classfile.Invokevirtual && op <= classfile.Invokeinterface:
		n.invoke(in, node.protected)
	default:
		n.executeOther(in)
	}
}

func (n *inferrer) executeOther(in *instruction) {
	switch index := uint16(in.Index); in.Op {
	case classfile.AconstNull:
		n.push(null)
	case classfile.Ldc, classfile.Ldc2W:
		n.push(n.constantType(index))
	case classfile.Jsr:
		n.enterSubroutine(in.Index)
	case classfile.New:
		made := numbered(uninitialized, in.at)
		if slices.Contains(n.next.stack, made) {
			n.fail("Uninitialized object on stack at creating point")
		}
		n.replaceLocals(made, top)
		n.push(made)
	case classfile.Newarray:
		n.pop(integer)
		n.push(primitiveArray(in.Index))
	case classfile.Anewarray:
		n.pop(integer)
		n.push(n.classAt(index).array(1))
	case classfile.Multianewarray:
		for range in.Value {
			n.pop(integer)
		}
		n.push(n.classAt(index))
	case classfile.Checkcast:
		n.pop(n.object)
		n.push(n.classAt(index))
	case classfile.Arraylength:
		array := n.popSlot()
		n.expect(array == null || array.isArray(), "array")
		n.push(integer)
	case classfile.Athrow:
		thrown := n.popSlot()
		n.expect(thrown == null || thrown.isClass(), "object")
		n.require(thrown, n.throwable, "Can only throw Throwable objects")
	case classfile.Ifnull, classfile.Ifnonnull:
		n.expect(n.popSlot().isReference(), anObject)
	default:
		operands, result := in.Op.Signature()
		for i := len(operands) - 1; i >= 0; i-- {
			n.pop(n.typeOfLetter(operands[i]))
		}
		n.push(valueOf(result))
	}
}

func (n *inferrer) typeOfLetter(letter byte) vtype {
	if letter == 'L' {
		return n.object
	}
	return valueOf(letter)
}

func (n *inferrer) push(t vtype) {
	if t != void {
		n.next.stack = appendSlots(n.next.stack, t)
	}
}

func (n *inferrer) popSlot() vtype {
	t, depth := top, len(n.next.stack)-1
	if depth < 0 {
		n.fail("Unable to pop operand off an empty stack")
	} else {
		t, n.next.stack = n.next.stack[depth], n.next.stack[:depth]
	}
	n.operands = append(n.operands, t)
	return t
}

const anObject = "object/array"

func (n *inferrer) expect(found bool, what string) {
	if !found {
		n.fail("Expecting to find %s on stack", what)
	}
}

// pop pops a value of a primitive type or, for any reference type, of any initialised one.
func (n *inferrer) pop(want vtype) vtype {
	switch have := n.popSlot(); want {
	case integer:
		n.expect(have == want, "integer")
	case float:
		n.expect(have == want, "float")
	case long:
		n.expect(have == longHalf, "long")
		n.popSlot()
	case double:
		n.expect(have == doubleHalf, "double")
		n.popSlot()
	default:
		n.expect(have.isInitializedRef(), anObject)
		return have
	}
	return want
}

func (n *inferrer) require(have, want vtype, complaint string) {
	if !n.isAssignable(have, want) {
		n.fail("%s", complaint)
	}
}

func (n *inferrer) accessLocal(in *instruction) {
	switch op := in.Op; {
	case op == classfile.Astore:
		value := n.popSlot()
		n.expect(value.isReference() || value.kind() == returnAddress, anObject)
		n.writeLocal(in.Index, value)
	case isStore(op):
		n.writeLocal(in.Index, n.pop(valueOf(localLetter(op))))
	case op == classfile.Iinc:
		n.readLocal(in.Index, integer)
	case op == classfile.Ret:
		n.readLocal(in.Index, returnAddress)
	default:
		n.push(n.readLocal(in.Index, expectedFor(localLetter(op))))
	}
	for slot := range localSlots(in.Op) {
		n.touch(in.Index + slot)
	}
}

func (n *inferrer) readLocal(index int, want vtype) vtype {
	switch locals := n.next.locals; {
	case want.isWide() && index+1 >= len(locals):
		n.fail("Accessing value from uninitialized register pair %d/%d", index, index+1)
	case want.isWide() && (locals[index] != want || locals[index+1] != want.half()):
		n.fail("Register pair %d/%d contains wrong type", index, index+1)
	case index >= len(locals):
		n.fail("Accessing value from uninitialized register %d", index)
	case locals[index].kind() == returnAddress && want != returnAddress:
		n.fail("Cannot load return address from register %d", index)
	case locals[index] == want, locals[index].kind() == returnAddress, want == anyReference && locals[index].isReference():
		return locals[index]
	default:
		n.fail("Register %d contains wrong type", index)
	}
	return top
}

func (n *inferrer) writeLocal(index int, t vtype) {
	var room [2]vtype
	value, locals := appendSlots(room[:0], t), n.next.locals
	end := index + len(value)
	if end <= len(locals) && slices.Equal(locals[index:end], value) {
		return
	}
	n.scratch = zeroed(n.scratch, max(end, len(locals)))
	copy(n.scratch, locals)
	copy(n.scratch[index:], value)
	n.next.locals = n.keep(n.scratch)
}

func (n *inferrer) replaceLocals(from, to vtype) {
	if n.spend(len(n.next.locals)); !slices.Contains(n.next.locals, from) {
		return
	}
	n.next.locals = n.keep(n.next.locals)
	for i, t := range n.next.locals {
		if t == from {
			n.next.locals[i] = to
			n.touch(i)
		}
	}
}

func (n *inferrer) accessArray(op classfile.Opcode, letter byte) {
	stores := op >= classfile.Iastore
	if stores {
		n.pop(n.typeOfLetter(letter))
	}
	n.pop(integer)
	switch array := n.popSlot(); {
	case array.holds(letter) && stores:
	case array.holds(letter) && letter == 'L':
		n.push(array.component())
	case array.holds(letter):
		n.push(valueOf(letter))
	case letter == 'L':
		n.expect(false, "array of objects or arrays")
	case letter == 'B':
		n.expect(false, "array of bytes or Booleans")
	default:
		n.expect(false, "array of "+classfile.PrimitiveName(letter)+"s")
	}
}

func (n *inferrer) shuffle(op classfile.Opcode) {
	s := shuffleOf(op)
	for _, slots := range [...]int{s.upper, s.lower} {
		lowest := top
		for range slots {
			lowest = n.popSlot()
		}
		if lowest.isHalf() {
			n.fail("Attempt to split long or double on the stack")
		}
	}
	slices.Reverse(n.operands)
	n.next.stack = s.apply(n.next.stack, n.operands)
}

func (n *inferrer) leave(op classfile.Opcode) {
	if op == classfile.Return && !n.next.constructed {
		n.fail("Constructor must call super() or this()")
	} else if n.next.abandoned {
		n.fail("Cannot return normally")
	}
	value := void
	if op != classfile.Return {
		value = n.pop(n.typeOfLetter(classfile.TypeLetters[op-classfile.Ireturn]))
	}
	n.require(value, n.result, "Wrong return type in function")
}

const badProtectedAccess = "Bad access to protected data"

func (n *inferrer) accessField(in *instruction, protected bool) {
	_, _, descriptor := n.pool.Member(uint16(in.Index))
	puts, value := in.Op == classfile.Putfield || in.Op == classfile.Putstatic, top
	if puts {
		value = n.popForField(in, n.typeOf(descriptor))
	}
	if in.Op >= classfile.Getfield {
		object, field := n.popForField(in, n.object), n.referenceAt(in.Index)
		if n.require(object, field.class, "Incompatible type for getting or setting field"); protected {
			n.require(object, n.this, badProtectedAccess)
		}
	}
	if puts {
		n.require(value, n.typeOf(descriptor), "Bad type in putfield/putstatic")
	} else {
		n.push(n.typeOf(descriptor))
	}
}

// popForField lets uninitializedThis pass for either operand of a putfield to one of the class's own fields.
func (n *inferrer) popForField(in *instruction, want vtype) vtype {
	if last := len(n.next.stack) - 1; in.Op == classfile.Putfield && last >= 0 && n.next.stack[last] == uninitializedThis {
		if field := n.referenceAt(in.Index); n.isOwnField(&field) {
			n.next.stack[last] = n.this
		}
	}
	return n.pop(want)
}

func (n *inferrer) invoke(in *instruction, protected bool) {
	method := n.referenceAt(in.Index)
	parameters := n.parameterTypes(method.descriptor)
	const mostOperands = 255
	if count := len(parameters); count > mostOperands || count == mostOperands && in.Op != classfile.Invokestatic {
		n.fail("Signature %s has too many arguments", method.descriptor)
	}
	for _, parameter := range slices.Backward(parameters) {
		n.pop(parameter)
	}
	arguments := n.operands
	if method.name == constructorName {
		n.construct(&method, protected)
	} else if in.Op != classfile.Invokestatic {
		n.checkReceiver(in.Op, &method, protected)
	}
	for _, parameter := range parameters {
		n.require(arguments[len(arguments)-1], parameter, "Incompatible argument to function")
		arguments = arguments[:len(arguments)-parameter.slots()]
	}
	n.push(n.typeOf(classfile.Result(method.descriptor)))
}

func (n *inferrer) checkReceiver(op classfile.Opcode, method *reference, protected bool) {
	object := n.pop(n.object)
	n.require(object, method.class, "Incompatible object argument for function call")
	if op == classfile.Invokespecial {
		n.require(object, n.this, "Incompatible object argument for invokespecial")
	}
	if protected && !n.isAssignable(object, n.this) && !n.isArrayClone(method, object) {
		n.fail(badProtectedAccess)
	}
}

// JVMS 4.10.2.4: instance initialisation.
func (n *inferrer) construct(constructor *reference, protected bool) {
	const wrongConstructor = "Call to wrong initialization method"
	object, class := n.popSlot(), n.this
	switch {
	case object == uninitializedThis:
		if constructor.class != n.this && constructor.class != n.super {
			n.fail(wrongConstructor)
		}
		n.next.constructed = true
	case object.kind() == uninitialized:
		if class = n.classAt(classfile.U2(n.code.Bytecode, object.number()+1)); class != constructor.class {
			n.fail(wrongConstructor)
		} else if protected {
			n.fail(badProtectedAccess)
		}
	default:
		n.expect(false, "uninitialized object")
	}
	n.replaceLocals(object, class)
	replace(n.next.stack, object, class)
}
