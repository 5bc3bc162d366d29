package verify

import "loaderlab/core/classfile"

// execute applies an instruction's rule (JVMS 4.10.1.9) to the current frame.
func (c *checker) execute(in *instruction) {
	switch op := in.Op; op {
	case classfile.AconstNull:
		c.push(null)
	case classfile.Ldc, classfile.Ldc2W:
		c.loadConstant(in)
	case classfile.Iload, classfile.Lload, classfile.Fload, classfile.Dload, classfile.Aload:
		c.push(c.readLocal(in.Index, expectedFor(localLetter(op))))
	case classfile.Istore, classfile.Lstore, classfile.Fstore, classfile.Dstore, classfile.Astore:
		c.writeLocal(in.Index, c.popWhole(expectedFor(localLetter(op))))
	case classfile.Iinc:
		c.readLocal(in.Index, integer)
	case classfile.Getstatic, classfile.Putstatic, classfile.Getfield, classfile.Putfield:
		c.accessField(in)
	case classfile.Invokevirtual, classfile.Invokespecial, classfile.Invokestatic, classfile.Invokeinterface, classfile.Invokedynamic:
		c.invoke(in)
	case classfile.New, classfile.Anewarray, classfile.Multianewarray, classfile.Checkcast, classfile.Instanceof:
		if c.expectConstant(in.Index, classTag) {
			c.useClass(in, c.classAt(uint16(in.Index)))
		}
	case classfile.Newarray:
		if primitiveArray(in.Index) == top {
			c.failCode("Illegal newarray instruction")
		}
		c.pop(integer)
		c.push(primitiveArray(in.Index))
	case classfile.Arraylength:
		if array := c.pop(anyReference); array != null && !array.isArray() {
			c.failOperandOf(op, operand{})
		}
		c.push(integer)
	case classfile.Athrow:
		c.pop(c.throwable)
	case classfile.Tableswitch, classfile.Lookupswitch:
		c.checkSwitch(in)
	default:
		c.executeFamily(in)
	}
}

func (c *checker) executeFamily(in *instruction) {
	op := in.Op
	switch letter, usesArray := arrayLetter(op); {
	case usesArray:
		c.accessArray(op, letter)
	case isShuffle(op):
		c.shuffle(op)
	case isReturn(op):
		c.leave(op)
	case op == classfile.Jsr || op == classfile.Ret || op > classfile.JsrW:
		c.failCode("Bad instruction: %02x", c.code.Bytecode[in.at])
	default:
		operands, result := op.Signature()
		for i := len(operands) - 1; i >= 0; i-- {
			c.popWhole(expectedFor(operands[i]))
		}
		if result != 'V' {
			c.pushWhole(valueOf(result))
		}
		if in.Branches() {
			c.jump(in.Index)
		}
	}
}

// expectedFor returns the type that a letter of an opcode's signature demands.
func expectedFor(letter byte) vtype {
	if letter == 'L' {
		return anyReference
	}
	return valueOf(letter)
}

func (c *checker) expectConstant(index int, tags tagSet) bool {
	if c.isConstant(index, tags) {
		return true
	}
	complaint := "Illegal type at constant pool entry %d in class %s"
	if !c.isInPool(index) {
		complaint = "Illegal constant pool index %d in class %s"
	}
	c.fail(invalidIndex(c.at, "Constant pool", index), complaint, index, c.class.BinaryName())
	return false
}

func (c *checker) loadConstant(in *instruction) {
	tags, wide := narrowTags|classTag|handleTags, in.Op == classfile.Ldc2W
	if wide {
		tags = wideTags
	}
	t := c.constantType(uint16(in.Index))
	if t.isWide() == wide {
		tags |= dynamicTag
	}
	c.expectConstant(in.Index, tags)
	c.push(t)
}

func (c *checker) useClass(in *instruction, class vtype) {
	switch in.Op {
	case classfile.New:
		if !class.isClass() {
			c.fail(c.mismatch(c.at, inPool(class, in.Index), operand{}), "Illegal new instruction")
		}
		c.push(numbered(uninitialized, in.at))
	case classfile.Anewarray:
		if c.pop(integer); class.dimensions() == maxDimensions {
			c.failCode("Illegal anewarray instruction, array has more than 255 dimensions")
			return
		}
		c.push(class.array(1))
	case classfile.Multianewarray:
		if !class.isArray() {
			c.fail(c.mismatch(c.at, inPool(class, in.Index), operand{}), "Illegal constant pool index in multianewarray instruction")
		} else if in.Value == 0 || in.Value > class.dimensions() {
			c.failCode("Illegal dimension in multianewarray instruction: %d", in.Value)
		}
		for range in.Value {
			c.pop(integer)
		}
		c.push(class)
	case classfile.Checkcast:
		c.pop(c.object)
		c.push(class)
	default:
		c.pop(c.object)
		c.push(integer)
	}
}

func (c *checker) accessArray(op classfile.Opcode, letter byte) {
	value, stores := c.object, op >= classfile.Iastore
	if letter != 'L' {
		value = valueOf(letter)
	}
	if stores {
		c.popWhole(value)
	}
	c.pop(integer)
	switch array := c.pop(anyReference); {
	case !array.holds(letter):
		c.failOperandOf(op, expectedArray(letter))
	case stores:
	case letter == 'L':
		c.push(array.component())
	default:
		c.push(value)
	}
}

// expectedArray returns what an error says that an array instruction wanted.
func expectedArray(letter byte) operand {
	switch letter {
	case 'L':
		return implied(anyReference)
	case 'B':
		return operand{}
	}
	return implied(elementOf(letter).array(1))
}

func (c *checker) shuffle(op classfile.Opcode) {
	s := shuffleOf(op)
	c.popGroup(op, s.upper)
	c.popGroup(op, s.lower)
	if c.failed() {
		return
	}
	var room [6]vtype
	stack := c.current.stack
	for _, slot := range s.apply(room[:0], stack[len(stack):len(stack)+s.upper+s.lower]) {
		c.pushSlot(slot)
	}
}

// popGroup pops up to two slots that hold whole values.
func (c *checker) popGroup(op classfile.Opcode, slots int) {
	if slots == 2 {
		if upper := c.popSlot(top); upper.isHalf() {
			c.popSlot(category2)
			return
		} else if !upper.isCategory1() {
			c.failOperandOf(op, operand{})
		}
	}
	if slots > 0 {
		c.popSlot(category1)
	}
}

func (c *checker) checkSwitch(in *instruction) {
	if c.hasBadPadding(in) {
		c.failCode("Nonzero padding byte in lookupswitch or tableswitch")
	}
	if c.pop(integer); c.isUnsorted(in) {
		c.failCode("Bad lookupswitch instruction")
	}
	for target := range in.Targets(c.code.Bytecode, in.at) {
		if c.jump(target); c.failed() {
			return
		}
	}
}

func (c *checker) leave(op classfile.Opcode) {
	if op == classfile.Return {
		if c.result != void {
			c.failCode("Method expects a return value")
		} else if c.current.thisUninitialized && c.method.Name == constructorName {
			c.failCode("Constructor must call super() or this() before return")
		}
		return
	}
	value := c.pop(expectedFor(classfile.TypeLetters[op-classfile.Ireturn]))
	if c.result == void {
		c.failOperand(inSignature(top), "Method does not expect a return value")
	} else if !c.isAssignable(value, c.result) {
		declared := c.result
		if declared == integer {
			declared = elementOf(classfile.Result(c.method.Descriptor)[0])
		}
		c.failOperand(inSignature(declared), "Bad return type")
	}
}
