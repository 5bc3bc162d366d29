package verify

import "slices"

// frame holds the types of the locals and of the operand stack. Locals past its last are top.
type frame struct {
	offset            int
	locals, stack     []vtype
	thisUninitialized bool
}

func (f *frame) local(index int) vtype {
	if index < len(f.locals) {
		return f.locals[index]
	}
	return top
}

func (f *frame) setLocals(locals []vtype) {
	f.locals, f.thisUninitialized = locals, slices.Contains(locals, uninitializedThis)
}

// adopt copies a frame into the current one, whose slices have room for the method's largest.
func (c *checker) adopt(f *frame) {
	now := &c.current
	c.spend(len(f.locals))
	now.locals, now.stack = append(now.locals[:0], f.locals...), append(now.stack[:0], f.stack...)
	now.thisUninitialized, c.shownDepth = f.thisUninitialized, len(f.stack)
}

func (c *checker) pushSlot(t vtype) {
	if len(c.current.stack) == int(c.code.MaxStack) {
		c.failOverflow(&c.current)
		return
	}
	c.current.stack = append(c.current.stack, t)
}

// push pushes a value of one or two slots.
func (c *checker) push(t vtype) {
	if c.pushSlot(t); t.isWide() {
		c.pushSlot(t.half())
	}
}

// pushWhole is push for an opcode's own result: unless both slots fit, an error shows neither.
func (c *checker) pushWhole(t vtype) {
	if len(c.current.stack)+t.slots() > int(c.code.MaxStack) {
		c.failOverflow(&c.current)
	}
	c.push(t)
}

// popSlot pops one slot that is assignable to a type, and returns what it held.
func (c *checker) popSlot(want vtype) vtype {
	depth := len(c.current.stack) - 1
	if depth < 0 {
		c.fail(fault{at: c.at, reason: "Attempt to pop empty stack.", current: &c.current}, "Operand stack underflow")
		return top
	}
	have := c.current.stack[depth]
	c.current.stack = c.current.stack[:depth]
	if have != want && !c.isAssignable(have, want) {
		c.failOperand(implied(want), "Bad type on operand stack")
	}
	return have
}

// pop pops a value of one or two slots.
func (c *checker) pop(want vtype) vtype {
	if want.isWide() {
		c.popSlot(want.half())
	}
	return c.popSlot(want)
}

// popWhole is pop for an opcode's own operand: if both slots are wrong, the error is about the lower.
func (c *checker) popWhole(want vtype) vtype {
	if depth := len(c.current.stack); want.isWide() && depth > 0 && (depth == 1 || c.current.stack[depth-2] != want) {
		c.current.stack = c.current.stack[:depth-1]
		return c.popSlot(want)
	}
	return c.pop(want)
}

// readLocal returns a local that is assignable to a type.
func (c *checker) readLocal(index int, want vtype) vtype {
	switch {
	case want.isWide() && index+1 >= len(c.current.locals):
		c.failLocalIndex(index, "get long/double overflows locals")
	case index >= int(c.code.MaxLocals):
		c.failLocalIndex(index, "Local variable table overflow")
	case want.isWide():
		c.expectLocal(index, want)
		c.expectLocal(index+1, want.half())
	default:
		c.expectLocal(index, want)
	}
	return c.current.local(index)
}

func (c *checker) expectLocal(index int, want vtype) {
	if have := c.current.local(index); have != want && !c.isAssignable(have, want) {
		c.fail(c.mismatch(c.at, inFrame(have, "locals", index, &c.current), implied(want)), "Bad local variable type")
	}
}

// JVMS 4.10.1.9: modifyLocalVariable. A long or double that loses one slot loses both.
func (c *checker) writeLocal(index int, t vtype) {
	last := index + t.slots() - 1
	if last >= int(c.code.MaxLocals) {
		c.failLocalIndex(index, "Local variable table overflow")
		return
	}
	locals := c.current.locals
	if known := len(locals); last >= known {
		locals = locals[:last+1]
		clear(locals[known:])
		c.spend(last - known)
		c.current.locals = locals
	}
	if locals[last].isWide() && last+1 < len(locals) {
		locals[last+1] = top
	}
	if locals[index].isHalf() && index > 0 {
		locals[index-1] = top
	}
	if locals[index] = t; t.isWide() {
		locals[last] = t.half()
	}
}

// initialize marks every copy of a new object as constructed.
func (c *checker) initialize(object, as vtype) {
	c.spend(len(c.current.locals) + len(c.current.stack))
	replace(c.current.locals, object, as)
	replace(c.current.stack, object, as)
	if object == uninitializedThis {
		c.current.thisUninitialized = false
	}
}
