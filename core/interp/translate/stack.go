package translate

import (
	"loaderlab/core/classfile"
	"loaderlab/core/interp/op"
)

// operand says where the value of one operand stack slot is: in the slot itself, in a local variable,
// in a lower slot, or nowhere yet because it is a constant.
type operand struct {
	bits     uint32
	register uint16
	constant bool
	ref      bool
}

// slots returns the stack slots of the type that a descriptor's first letter gives.
func slots(letter byte) int { return classfile.Slots(string(letter)) }

func isRef(letter byte) bool { return letter == 'L' || letter == '[' }

// home returns a stack slot's own register.
func (t *Translator) home(slot int) uint16 { return t.Stack + uint16(4*slot) }

func (t *Translator) inPlace(slot int) bool {
	return !t.stack[slot].constant && t.stack[slot].register == t.home(slot)
}

func (t *Translator) local(index int, letter byte) uint16 {
	if index+slots(letter) > int(t.Source.MaxLocals) {
		t.fail("local variable %d does not exist", index)
		return op.FrameLocals
	}
	if isRef(letter) && t.refLocals != 0 {
		return t.refLocals + uint16(4*index)
	}
	return op.FrameLocals + uint16(4*index)
}

func (t *Translator) push(o operand) {
	if len(t.stack) >= int(t.Source.MaxStack) {
		t.fail("the operand stack overflows")
	}
	t.stack = append(t.stack, o)
}

func (t *Translator) pushRegister(register uint16, letter byte) {
	for i := range slots(letter) {
		t.push(operand{register: register + uint16(4*i), ref: isRef(letter)})
	}
}

func (t *Translator) pushConstant(bits uint64, letter byte) {
	for i := range slots(letter) {
		t.push(operand{bits: uint32(bits >> (32 * i)), constant: true, ref: isRef(letter)})
	}
}

// pushResult pushes a value that an instruction is about to write, and returns its register.
func (t *Translator) pushResult(letter byte) uint16 {
	register := t.home(len(t.stack))
	t.pushRegister(register, letter)
	return register
}

// result returns the register for an instruction's result. If the next bytecode only stores it,
// that is the local variable itself, and the store is done with.
func (t *Translator) result(letter byte) uint16 {
	if next, ok := t.peek(); ok && next.Op >= classfile.Istore && next.Op <= classfile.Astore {
		stored := classfile.TypeLetters[next.Op-classfile.Istore]
		register := t.local(next.Index, stored)
		if slots(stored) == slots(letter) && !t.isBorrowed(register, slots(stored)) {
			t.next = next.Next
			return register
		}
	}
	return t.pushResult(letter)
}

// peek returns the next bytecode, if only the present one leads to it.
func (t *Translator) peek() (classfile.Instruction, bool) {
	if t.next >= len(t.blockAt) || t.blockAt[t.next] != 0 {
		return classfile.Instruction{}, false
	}
	return classfile.Decode(t.Source.Bytecode, t.next)
}

// top returns the first of the n topmost slots.
func (t *Translator) top(n int) int {
	for len(t.stack) < n {
		t.fail("the operand stack underflows")
		t.stack = append(t.stack, operand{constant: true})
	}
	return len(t.stack) - n
}

func (t *Translator) drop(n int) { t.stack = t.stack[:t.top(n)] }

// pop pops a value and returns a register that holds it.
func (t *Translator) pop(letter byte) uint16 {
	n := slots(letter)
	first := t.top(n)
	if t.stack[first].constant || n == 2 && !t.arePaired(first) {
		t.place(first, first+n)
	}
	register := t.stack[first].register
	t.drop(n)
	return register
}

// popConstant pops an int or null if it is a constant.
func (t *Translator) popConstant(fits func(int32) bool) (int32, bool) {
	o := t.stack[t.top(1)]
	if !o.constant || !fits(int32(o.bits)) {
		return 0, false
	}
	t.drop(1)
	return int32(o.bits), true
}

// arePaired reports whether a slot and the next can be moved as one.
func (t *Translator) arePaired(slot int) bool {
	low, high := t.stack[slot], t.stack[slot+1]
	return low.constant == high.constant && (low.constant || high.register == low.register+4)
}

// copySlots emits moves that copy the slots from first to before end into consecutive registers.
func (t *Translator) copySlots(to uint16, first, end int) {
	for slot := first; slot < end; slot, to = slot+1, to+4 {
		o := t.stack[slot]
		switch paired := slot+1 < end && t.arePaired(slot); {
		case !o.constant && o.register == to:
		case paired && o.constant:
			t.emitK(op.Const64, to, o.bits)
			t.emitWord(t.stack[slot+1].bits)
			slot, to = slot+1, to+4
		case paired:
			t.emit(op.Move64, to, o.register, 0)
			slot, to = slot+1, to+4
		case o.constant:
			t.emitK(op.Const32, to, o.bits)
		default:
			t.emit(op.Move32, to, o.register, 0)
		}
	}
}

// place puts the slots from first to before end into their own registers.
func (t *Translator) place(first, end int) {
	t.copySlots(t.home(first), first, end)
	for slot := first; slot < end; slot++ {
		t.stack[slot] = operand{register: t.home(slot), ref: t.stack[slot].ref}
	}
}

func (t *Translator) flush() { t.place(0, len(t.stack)) }

func (o operand) borrows(register uint16, n int) bool {
	return !o.constant && o.register >= register && o.register < register+uint16(4*n)
}

func (t *Translator) isBorrowed(register uint16, n int) bool {
	for _, o := range t.stack {
		if o.borrows(register, n) {
			return true
		}
	}
	return false
}

// release prepares for a write to a local variable, whose old value the slots below end may still need.
func (t *Translator) release(register uint16, n, end int) {
	for slot := range end {
		if t.stack[slot].borrows(register, n) {
			t.place(slot, slot+1)
		}
	}
}

func (t *Translator) store(index int, letter byte) {
	n := slots(letter)
	register, first := t.local(index, letter), t.top(n)
	t.release(register, n, first)
	t.copySlots(register, first, first+n)
	t.drop(n)
}

// duplicate copies the n topmost slots to below the next under slots.
func (t *Translator) duplicate(n, under int) {
	first, end := t.top(n+under), len(t.stack)
	if under > 0 {
		t.place(first, end)
	}
	for slot := end - n; slot < end; slot++ {
		t.push(t.stack[slot])
	}
	if under == 0 {
		return
	}
	for slot := end - 1; slot >= first; slot-- {
		t.moveSlot(slot+n, slot)
	}
	for i := range n {
		t.moveSlot(first+i, end+i)
	}
}

func (t *Translator) moveSlot(to, from int) {
	t.emit(op.Move32, t.home(to), t.home(from), 0)
	t.stack[to] = operand{register: t.home(to), ref: t.stack[from].ref}
}

func (t *Translator) swap() {
	first := t.top(2)
	t.place(first, first+2)
	t.stack = append(t.stack, operand{}) // the frame has a spare slot
	t.moveSlot(first+2, first)
	t.moveSlot(first, first+1)
	t.moveSlot(first+1, first+2)
	t.drop(1)
}
