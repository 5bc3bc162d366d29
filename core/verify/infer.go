package verify

import (
	"fmt"
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/methodorder"
)

// inferrer verifies by type inference (JVMS 4.10.2): it merges types along every path until nothing changes.
// Merging loads classes, so it keeps a state for each instruction, and visits them in HotSpot's order.
type inferrer struct {
	verifier
	super        vtype
	superclasses []vtype
	instructions []instruction
	nodes        []node // by instruction number

	next     state   // what the current instruction leaves behind; its stack is scratch
	operands []vtype // the slots that the current instruction has popped
	scratch  []vtype
	targets  []int
}

// state is what is known before an instruction. Its slices are shared and never change.
type state struct {
	locals, stack []vtype
	subroutines   []subroutine // those that are under way, the innermost last
	constructed   bool         // on every path, super() or this() has returned
	abandoned     bool         // on some path, it has thrown
}

type node struct {
	state
	reached, changed bool
	protected        bool  // the instruction uses a superclass's protected member from another package
	returnsBy        int32 // for jsr, one more than the number of its ret
}

func inferTypes(class Class) error {
	var n inferrer
	n.start(class)
	for _, name := range [...]string{stringName, cloneableName, serializableName} {
		n.named(name)
	}
	// This verifier sees classes as reflection does, in which an interface has no superclass.
	if super := class.Superclass(); super != nil && !isInterface(class) {
		n.super = n.ancestor(super)
		n.byName[super.InternalName()] = n.super
		for ; super != nil; super = super.Superclass() {
			n.superclasses = append(n.superclasses, n.ancestor(super))
		}
	}
	for _, index := range slices.Backward(methodorder.Of(n.file)) {
		if n.open(&n.file.Methods[index]) {
			n.inferMethod()
		}
	}
	return n.err
}

func (n *inferrer) fail(format string, args ...any) {
	if !n.failed() {
		n.err = &Error{Message: n.locate(fmt.Sprintf(format, args...))}
	}
}

func (n *inferrer) failFormat(complaint string) {
	n.report(&Error{Malformed: true, Message: n.locate(complaint)})
}

func (n *inferrer) locate(complaint string) string {
	message := fmt.Sprintf("(class: %s, method: %s signature: %s) %s", n.class.InternalName(), n.method.Name, n.method.Descriptor, complaint)
	// HotSpot's buffer for the message has a fixed size.
	const room = 1023
	return message[:min(len(message), room+len(n.class.InternalName()))]
}

func (n *inferrer) inferMethod() {
	if n.checkStatically(); n.failed() {
		return
	}
	n.scratch = n.arguments(n.scratch[:0])
	entry := &n.nodes[0]
	entry.locals, entry.reached, entry.changed = n.keep(n.scratch), true, true
	entry.constructed = !slices.Contains(entry.locals, uninitializedThis)
	for again := true; again && n.spend(len(n.nodes)); {
		again = false
		for number := 0; number < len(n.nodes) && !n.failed(); number++ {
			if n.nodes[number].changed {
				n.nodes[number].changed, again = false, true
				n.visit(number)
			}
		}
	}
}

func (n *inferrer) visit(number int) {
	in, before := &n.instructions[number], &n.nodes[number]
	stack := append(n.next.stack[:0], before.stack...)
	n.next, n.operands = before.state, n.operands[:0]
	n.next.stack = stack
	n.spend(1 + len(stack) + len(n.code.Handlers))
	if n.execute(in, before); len(n.next.stack) > int(n.code.MaxStack) {
		n.fail("Stack size too large")
	}
	if n.failed() {
		return
	}
	after := n.next
	if depth := len(after.stack); depth <= len(before.stack) && slices.Equal(after.stack, before.stack[:depth]) {
		after.stack = before.stack[:depth]
	} else {
		after.stack = n.keep(after.stack)
	}
	if in.Op == classfile.Jsr && before.returnsBy != 0 {
		n.nodes[before.returnsBy-1].changed = true
	}
	for _, h := range n.code.Handlers {
		if h.Covers(in.at) && !n.failed() {
			n.flowToHandler(in, h, before, &after)
		}
	}
	n.flowOn(number, after)
}

// flowToHandler merges the locals from before an instruction. A constructor may also throw after it has
// initialised its object.
func (n *inferrer) flowToHandler(in *instruction, h classfile.Handler, before *node, after *state) {
	thrown, target := before.state, n.numberAt(int(h.Target))
	if thrown.stack = n.nodes[target].stack; len(thrown.stack) != 1 || thrown.stack[0] != n.caught(h) {
		thrown.stack = n.keep([]vtype{n.caught(h)})
	}
	if in.Op == classfile.Jsr || in.Op == classfile.Ret {
		thrown.locals = n.withoutNewObjects(thrown.locals)
	}
	if in.Op == classfile.Invokespecial && n.operands[len(n.operands)-1].isUninitialized() {
		thrown.abandoned = thrown.abandoned || n.operands[len(n.operands)-1] == uninitializedThis
		n.flow(target, &thrown)
		thrown.locals, thrown.subroutines = after.locals, after.subroutines
	}
	n.flow(target, &thrown)
}

// flowOn merges the state after an instruction into those that can follow it.
func (n *inferrer) flowOn(number int, after state) {
	in := &n.instructions[number]
	switch {
	case in.Op == classfile.Jsr || in.Op == classfile.Ret:
		after.locals, after.stack = n.withoutNewObjects(after.locals), n.withoutNewObjects(after.stack)
	case in.FallsThrough() && n.hasSuccessor(number):
		n.flow(number+1, &after)
	}
	switch {
	case in.Op == classfile.Ret:
		n.returnFromSubroutine(number, &after)
	case in.IsSwitch():
		n.targets = slices.AppendSeq(n.targets[:0], in.Targets(n.code.Bytecode, in.at))
		for _, target := range slices.Backward(n.targets) {
			n.flow(n.numberAt(target), &after)
		}
	case in.Branches():
		n.flow(n.numberAt(in.Index), &after)
	}
}

func (n *inferrer) hasSuccessor(number int) bool {
	if number+1 == len(n.nodes) {
		n.fail("Falling off the end of the code")
	}
	return !n.failed()
}
