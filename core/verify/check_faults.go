package verify

import (
	"fmt"

	"loaderlab/core/classfile"
)

// fault holds what the type checker says under "Exception Details".
type fault struct {
	at              int
	reason          string
	current, mapped *frame // may be nil
}

const (
	missingFrame = "Expected stackmap frame at this location."
	badStackMap  = "Invalid stackmap specification."
)

// operand is a type that an error names, with where it came from. The zero value is none.
type operand struct {
	present bool
	vtype   vtype
	origin  string
	frame   *frame
}

func implied(t vtype) operand { return operand{present: true, vtype: t} }

func inSignature(t vtype) operand { return operand{true, t, " (from method signature)", nil} }

func inPool(t vtype, index int) operand {
	return operand{true, t, fmt.Sprintf(" (constant pool %d)", index), nil}
}

func inFrame(t vtype, part string, index int, f *frame) operand {
	return operand{true, t, fmt.Sprintf(" (current frame, %s[%d])", part, index), f}
}

func (c *checker) mismatch(at int, have, want operand) fault {
	reason := "Invalid type: " + c.spell(have.vtype) + have.origin
	if want.present {
		reason = "Type " + c.spell(have.vtype) + have.origin + " is not assignable to " + c.spell(want.vtype) + want.origin
	}
	return fault{at, reason, have.frame, want.frame}
}

func (c *checker) slotMismatch(part string, index int, have, want vtype, from, to *frame) fault {
	mapped := operand{true, want, fmt.Sprintf(" (stack map, %s[%d])", part, index), to}
	return c.mismatch(to.offset, inFrame(have, part, index, from), mapped)
}

func invalidIndex(at int, of string, index int) fault {
	return fault{at: at, reason: fmt.Sprintf("%s index %d is invalid", of, index)}
}

func (c *checker) fail(why fault, format string, args ...any) {
	if !c.failed() {
		c.err = &Error{Message: fmt.Sprintf(format, args...) + c.details(why)}
	}
}

func (c *checker) failCode(format string, args ...any) {
	c.fail(fault{at: c.at, reason: "Error exists in the bytecode"}, format, args...)
}

// failOperand complains about the slot that was popped last.
func (c *checker) failOperand(want operand, complaint string) {
	if !c.failed() {
		depth := len(c.current.stack)
		have := inFrame(c.current.stack[:depth+1][depth], "stack", depth, &c.current)
		c.fail(c.mismatch(c.at, have, want), "%s", complaint)
	}
}

func (c *checker) failOperandOf(op classfile.Opcode, want operand) {
	c.failOperand(want, "Bad type on operand stack in "+Mnemonic(op))
}

func (c *checker) failOverflow(f *frame) {
	c.fail(fault{at: c.at, reason: "Exceeded max stack size.", current: f}, "Operand stack overflow")
}

func (c *checker) failLocalIndex(index int, complaint string) {
	c.fail(invalidIndex(c.at, "Local", index), "%s", complaint)
}

func (c *checker) failFormat(format string, args ...any) {
	if c.failed() {
		return
	}
	m := c.method
	c.err = &Error{Malformed: true, Message: fmt.Sprintf(format, args...) + fmt.Sprintf(" in method '%s %s.%s(%s)'",
		classfile.SourceType(classfile.Result(m.Descriptor)), c.class.BinaryName(), m.Name, classfile.SourceParameters(m.Descriptor))}
}
