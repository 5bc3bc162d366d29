package verify

import (
	"loaderlab/core/classfile"
	"loaderlab/core/methodorder"
)

// checker verifies by type checking (JVMS 4.10.1): one pass over each method, against the frames of its stack map.
type checker struct {
	verifier
	current frame
	at      int // the offset of the current instruction
	// shownDepth is how much of the stack an error shows: as much as there was on reaching the instruction.
	shownDepth int

	stackMap   string
	frames     []frame
	frameIndex []int32 // by instruction number: one more than the index of its frame
	scratch    []vtype
}

func checkTypes(class Class) error {
	var c checker
	c.start(class)
	for _, index := range methodorder.Of(c.file) {
		if c.open(&c.file.Methods[index]) {
			c.checkMethod()
		}
	}
	return c.err
}

func (c *checker) checkMethod() {
	c.stackMap, _ = c.code.Attributes.Find(c.pool, "StackMapTable")
	if c.at = c.decode(readForChecker); c.at >= 0 {
		c.failCode("Bad instruction")
		return
	}
	c.scratch = c.arguments(c.scratch[:0])
	entry := frame{offset: -1}
	entry.setLocals(c.keep(c.scratch))
	c.checkExceptionTable()
	c.checkLocalVariableTables()
	c.readStackMap(entry)

	c.current.locals = zeroed(c.current.locals, max(int(c.code.MaxLocals), len(entry.locals)))[:0]
	c.current.stack = zeroed(c.current.stack, int(c.code.MaxStack))[:0]
	c.adopt(&entry)
	reachable, framesMet := true, 0
	in := &instruction{}
	for number := 0; number < c.count && !c.failed(); number++ {
		in.at = in.Next
		in.Instruction, _ = readForChecker(c.code.Bytecode, in.at)
		c.at, c.current.offset, c.shownDepth = in.at, in.at, len(c.current.stack)
		switch {
		case c.frameIndex[number] != 0:
			c.enter(&c.frames[framesMet], reachable)
			framesMet++
		case !reachable && framesMet < len(c.frames):
			c.fail(fault{at: c.at, reason: missingFrame}, "Expecting a stack map frame")
		case !reachable:
			c.failCode("Expecting a stack map frame")
		}
		c.step(in)
		reachable = in.FallsThrough()
	}
	if reachable {
		c.at = len(c.code.Bytecode)
		c.failCode("Control flow falls through code end")
	}
}

// step checks an instruction and the handlers that cover it, which never see the effect of a store.
func (c *checker) step(in *instruction) {
	switch {
	case in.Op == classfile.Ret && classfile.Opcode(c.code.Bytecode[in.at]) == classfile.Wide:
		c.failCode("Bad wide instruction")
	case len(c.code.Handlers) == 0:
		c.execute(in)
	case isStore(in.Op):
		c.checkHandlers(c.current.thisUninitialized)
		c.execute(in)
	default:
		thisUninitialized := c.current.thisUninitialized
		c.execute(in)
		c.checkHandlers(thisUninitialized)
	}
}

// JVMS 4.10.1.6: handlersAreLegal.
func (c *checker) checkExceptionTable() {
	for _, h := range c.code.Handlers {
		switch caught := c.caught(h); {
		case !c.startsInstruction(int(h.Start)):
			c.failFormat("Illegal exception table start_pc %d", h.Start)
		case !c.endsInstruction(int(h.End)):
			c.failFormat("Illegal exception table end_pc %d", h.End)
		case !c.startsInstruction(int(h.Target)):
			c.failFormat("Illegal exception table handler_pc %d", h.Target)
		case caught == c.throwable && h.CatchType != 0:
			c.classOf(caught) // HotSpot resolves it now, so that catching OutOfMemoryError needs no loading
		case !c.isAssignable(caught, c.throwable):
			c.fail(c.mismatch(int(h.Target), inPool(caught, int(h.CatchType)), implied(c.throwable)),
				"Catch type is not a subclass of Throwable in exception handler %d", h.Target)
		}
	}
}

func (c *checker) checkLocalVariableTables() {
	const entrySize = 10
	for name, table := range c.code.Attributes.All(c.pool) {
		for at := 2; name == "LocalVariableTable" && at+entrySize <= len(table); at += entrySize {
			start, length := int(classfile.U2(table, at)), int(classfile.U2(table, at+2))
			if !c.startsInstruction(start) {
				c.failFormat("Illegal local variable table start_pc %d", start)
			} else if !c.endsInstruction(start + length) {
				c.failFormat("Illegal local variable table length %d", length)
			}
		}
	}
}

// enter goes on with a frame of the stack map, which the previous instruction must fit if it leads here.
func (c *checker) enter(mapped *frame, reachable bool) {
	if reachable {
		if why, fits := c.fit(&c.current, mapped); !fits {
			c.fail(why, "Instruction type does not match stack map")
		}
	}
	c.adopt(mapped)
}

// jump checks a branch to an offset.
func (c *checker) jump(target int) {
	const longest = 65535
	if distance := target - c.at; distance < -longest || distance > longest {
		c.fail(fault{reason: badStackMap, current: &c.current}, "Illegal target of jump or branch (bci %d + offset %d)", c.at, distance)
	}
	c.transfer(&c.current, target, "Inconsistent stackmap frames at branch target %d")
}

// transfer checks that a frame fits the stack map at a target.
func (c *checker) transfer(from *frame, target int, complaint string) {
	if !c.startsInstruction(target) || c.frameIndex[c.numberAt(target)] == 0 {
		c.fail(fault{at: c.at, reason: missingFrame}, "Expecting a stackmap frame at branch target %d", target)
	} else if why, fits := c.fit(from, &c.frames[c.frameIndex[c.numberAt(target)]-1]); !fits {
		c.fail(why, complaint, target)
	}
}

// JVMS 4.10.1.6: instructionSatisfiesHandlers.
func (c *checker) checkHandlers(thisUninitialized bool) {
	c.spend(len(c.code.Handlers))
	for _, h := range c.code.Handlers {
		if !h.Covers(c.at) || c.failed() {
			continue
		}
		thrown := frame{offset: c.at, locals: c.current.locals, thisUninitialized: thisUninitialized}
		if c.code.MaxStack == 0 {
			c.failOverflow(&thrown)
		}
		c.scratch = append(c.scratch[:0], c.caught(h))
		thrown.stack = c.scratch
		c.transfer(&thrown, int(h.Target), "Stack map does not match the one at exception handler %d")
	}
}

// fit applies frameIsAssignable (JVMS 4.10.1.4), and says why it does not hold.
func (c *checker) fit(from, to *frame) (why fault, fits bool) {
	if len(from.stack) != len(to.stack) {
		return fault{c.at, "Current frame's stack size doesn't match stackmap.", from, to}, false
	}
	c.spend(len(to.locals) + len(to.stack))
	for i, want := range to.locals {
		if have := from.local(i); have != want && !c.isAssignable(have, want) {
			return c.slotMismatch("locals", i, have, want, from, to), false
		}
	}
	for i, want := range to.stack {
		if have := from.stack[i]; !c.isAssignable(have, want) {
			return c.slotMismatch("stack", i, have, want, from, to), false
		}
	}
	if from.thisUninitialized && !to.thisUninitialized {
		return fault{to.offset, "Current frame's flags are not assignable to stack map frame's.", from, to}, false
	}
	return fault{}, true
}

// isAssignable applies JVMS 4.10.1.2.
func (c *checker) isAssignable(from, to vtype) bool {
	switch to {
	case from, top:
		return true
	case anyReference:
		return from.isReference()
	case category1:
		return from.isCategory1()
	case category2:
		return from.isWide()
	}
	return c.isJavaAssignable(from, to)
}

// isJavaAssignable loads the target first, and the source only if the target turns out to be no interface.
func (c *checker) isJavaAssignable(from, to vtype) bool {
	shared := min(from.dimensions(), to.dimensions())
	from, to = from.array(-shared), to.array(-shared)
	switch {
	case from == to:
		return true
	case !from.isInitializedRef() || !to.isInitializedRef() || to == null:
		return false
	case from == null || to == c.object:
		return true
	case to.isArray():
		return false
	}
	target := c.classOf(to)
	if from.isArray() {
		return c.isArrayInterface(to)
	}
	return isInterface(target) || c.extends(c.classOf(from), target)
}
