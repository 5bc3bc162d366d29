package verify

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
)

// checkStatically applies the static constraints (JVMS 4.9.1) to all of a method's code, reachable or not.
func (n *inferrer) checkStatically() {
	code := n.code.Bytecode
	switch at := n.decode(classfile.Decode); {
	case code == "":
		n.fail("Empty code")
	case at >= 0 && isCutShort(code, at):
		n.fail("Code stops in the middle of instruction  starting at offset %d", at)
	case at >= 0:
		n.fail("Illegal instruction found at offset %d", at)
	}
	n.instructions, n.nodes = zeroed(n.instructions, n.count), zeroed(n.nodes, n.count)
	for number, at := 0, 0; number < n.count && !n.failed(); number++ {
		in, _ := classfile.Decode(code, at)
		n.instructions[number], at = instruction{in, at}, in.Next
		n.checkOperands(&n.instructions[number], &n.nodes[number])
	}
	if len(n.code.Handlers) > 0 && n.code.MaxStack == 0 {
		n.fail("Stack size too large")
	}
	slices.Reverse(n.code.Handlers) // HotSpot takes them last first, here and when it merges
	for _, h := range n.code.Handlers {
		switch {
		case h.Start >= h.End || !n.startsInstruction(int(h.Start)) || !n.endsInstruction(int(h.End)):
			n.failFormat("Illegal exception table range")
		case h.Target == 0 || !n.startsInstruction(int(h.Target)):
			n.failFormat("Illegal exception table handler")
		case h.CatchType != 0 && n.expectConstant(int(h.CatchType), classTag) && !n.isThrowable(n.caught(h)):
			n.fail("catch_type not a subclass of Throwable")
		}
	}
}

// isThrowable takes an array type for a class like any other, and so loads its element.
func (n *inferrer) isThrowable(caught vtype) bool {
	if !caught.isArray() {
		return n.isAssignable(caught, n.throwable)
	}
	if n.classOf(n.throwable); caught.element().isClass() {
		n.classOf(caught.element())
	}
	return false
}

func (n *inferrer) expectConstant(index int, tags tagSet) bool {
	if !n.isInPool(index) {
		n.fail("Illegal constant pool index")
	} else if !n.isConstant(index, tags) {
		n.fail("Illegal type in constant pool")
	}
	return !n.failed()
}

func (n *inferrer) checkOperands(in *instruction, node *node) {
	switch op := in.Op; {
	case in.Branches() && !n.startsInstruction(in.Index):
		n.fail("Illegal target of jump or branch")
	case in.IsSwitch():
		n.checkSwitch(in)
	case op == classfile.Ldc && n.file.Major < firstWithClassConstants:
		n.expectConstant(in.Index, narrowTags)
	case op == classfile.Ldc:
		n.expectConstant(in.Index, narrowTags|classTag)
	case op == classfile.Ldc2W:
		n.expectConstant(in.Index, wideTags)
	case op >= classfile.Getstatic && op <= classfile.Putfield:
		if n.expectConstant(in.Index, fieldTag) && op >= classfile.Getfield {
			node.protected = n.isInheritedProtected(n.referenceAt(in.Index))
		}
	case op >= classfile.Invokevirtual && op <= classfile.Invokeinterface:
		n.checkCall(in, node)
	case op == classfile.Invokedynamic:
		n.fail("invokedynamic bytecode is not supported in this class file version")
	case op == classfile.New || op == classfile.Anewarray || op == classfile.Multianewarray ||
		op == classfile.Checkcast || op == classfile.Instanceof:
		if n.expectConstant(in.Index, classTag) {
			n.checkClassOperand(in, n.classAt(uint16(in.Index)))
		}
	case op == classfile.Newarray && primitiveArray(in.Index) == top:
		n.fail("Bad type passed to newarray")
	case localSlots(op) > 0 && in.Index+localSlots(op) > int(n.code.MaxLocals):
		n.fail("Illegal local variable number")
	}
}

// localSlots returns how many locals an instruction reads or writes.
func localSlots(op classfile.Opcode) int {
	switch {
	case isLoad(op) || isStore(op):
		return valueOf(localLetter(op)).slots()
	case op == classfile.Iinc || op == classfile.Ret:
		return 1
	}
	return 0
}

func (n *inferrer) checkSwitch(in *instruction) {
	switch {
	case n.hasBadPadding(in):
		n.fail("Non zero padding bytes in switch")
	case n.isUnsorted(in):
		n.fail("Unsorted lookup switch")
	case !n.startsInstruction(in.Index):
		n.fail("Illegal default target in switch")
	}
	for _, target := range in.Cases(n.code.Bytecode, in.at) {
		if !n.startsInstruction(target) {
			n.fail("Illegal branch in tableswitch")
		}
	}
}

func (n *inferrer) checkClassOperand(in *instruction, class vtype) {
	switch {
	case class == top:
		n.fail("Illegal type")
	case in.Op == classfile.Anewarray && class.dimensions() == maxDimensions:
		n.fail("Array with too many dimensions")
	case in.Op == classfile.New && class.isArray():
		n.fail("Illegal creation of multi-dimensional array")
	case in.Op == classfile.Multianewarray && (in.Value == 0 || in.Value > class.dimensions()):
		n.fail("Illegal dimension argument")
	}
}

func (n *inferrer) checkCall(in *instruction, node *node) {
	tags := methodTag
	if in.Op == classfile.Invokeinterface {
		tags = interfaceMethodTag
	}
	if !n.expectConstant(in.Index, tags) {
		return
	}
	method, special := n.referenceAt(in.Index), in.Op == classfile.Invokespecial
	switch constructs := method.name == constructorName; {
	case constructs && !special:
		n.fail("Must call initializers using invokespecial")
	case !constructs && strings.HasPrefix(method.name, "<"):
		n.fail("Illegal call to internal method")
	case !constructs && special && method.class != n.this && !slices.Contains(n.superclasses, method.class):
		n.fail("Illegal use of nonvirtual function call")
	case special || in.Op == classfile.Invokevirtual:
		node.protected = n.isInheritedProtected(method)
	case in.Op == classfile.Invokestatic:
	case in.Value != 1+classfile.ParameterSlots(method.descriptor):
		n.fail("Inconsistent args_size for invokeinterface")
	case n.code.Bytecode[in.at+4] != 0:
		n.fail("Fourth operand byte of invokeinterface must be zero")
	}
}

func (n *inferrer) isInheritedProtected(member reference) bool {
	n.spend(len(n.superclasses))
	return slices.Contains(n.superclasses, member.class) && n.isProtected(n.classOf(member.class), &member, false)
}
