package classfile

import "iter"

// Instruction is one decoded instruction. The short and wide forms of loads, stores, ldc, goto and jsr
// are given as the plain form, so that users of the bytecode handle each meaning once.
type Instruction struct {
	Op Opcode
	// Index is a local variable, a pool index, a branch target, a switch's default target or newarray's type.
	Index int
	// Value is a pushed number, iinc's increment, a number of dimensions, or where a switch's table starts.
	Value int
	Next  int // the offset that follows the instruction
}

// Decode reads the instruction at an offset. It returns false for an unknown opcode or one that runs past the end.
func Decode(code string, at int) (Instruction, bool) {
	op := Opcode(code[at])
	if op > JsrW {
		return Instruction{Op: op}, false
	}
	in := Instruction{Op: op, Next: at + int(lengths[op]-'0')}
	if in.Next > len(code) {
		return in, false
	}
	switch in.Next - at {
	case 0:
		return decodeVariable(code, at)
	case 1:
		if op >= Iload0 && op <= Aload3 {
			in.Op, in.Index = Iload+(op-Iload0)/4, int(op-Iload0)%4
		} else if op >= Istore0 && op <= Astore3 {
			in.Op, in.Index = Istore+(op-Istore0)/4, int(op-Istore0)%4
		}
		return in, true
	case 2:
		in.Index, in.Value = int(code[at+1]), int(int8(code[at+1]))
		return in, true
	}
	in.Index, in.Value = int(U2(code, at+1)), int(int16(U2(code, at+1)))
	switch {
	case op == Iinc:
		in.Index, in.Value = int(code[at+1]), int(int8(code[at+2]))
	case op == LdcW:
		in.Op = Ldc
	case op == Multianewarray || op == Invokeinterface:
		in.Value = int(code[at+3])
	case op == GotoW || op == JsrW:
		in.Op, in.Index = Goto+(op-GotoW), at+int(int32(U4(code, at+1)))
	case in.Branches():
		in.Index = at + in.Value
	}
	return in, true
}

// Instructions yields the instructions of a method's code with their offsets, up to the first that cannot be read.
func (c *Code) Instructions() iter.Seq2[int, Instruction] {
	return func(yield func(int, Instruction) bool) {
		for at := 0; at < len(c.Bytecode); {
			in, ok := Decode(c.Bytecode, at)
			if !ok || in.Next <= at || !yield(at, in) {
				return
			}
			at = in.Next
		}
	}
}

func decodeVariable(code string, at int) (Instruction, bool) {
	in := Instruction{Op: Opcode(code[at])}
	r := reader{data: code, at: at + 1}
	if in.Op == Wide {
		in.Op, in.Index = Opcode(r.u1()), int(r.u2())
		if in.Op == Iinc {
			in.Value = int(int16(r.u2()))
		}
		in.Next = r.at
		widens := in.Op == Iinc || in.Op == Ret || in.Op >= Iload && in.Op <= Aload || in.Op >= Istore && in.Op <= Astore
		return in, widens && !r.short
	}
	r.bytes(-r.at & 3)
	in.Index = at + int(int32(r.u4()))
	in.Value = r.at
	if in.Op == Tableswitch {
		low, high := int(int32(r.u4())), int(int32(r.u4()))
		if high < low {
			return in, false
		}
		r.bytes(4 * (high - low + 1))
	} else {
		r.bytes(8 * int(int32(r.u4())))
	}
	in.Next = r.at
	return in, !r.short
}

// Branches reports whether Index is the target of an if, goto or jsr.
func (in Instruction) Branches() bool {
	return in.Op >= Ifeq && in.Op <= Jsr || in.Op == Ifnull || in.Op == Ifnonnull
}

// IsSwitch reports whether the instruction is a tableswitch or a lookupswitch.
func (in Instruction) IsSwitch() bool { return in.Op == Tableswitch || in.Op == Lookupswitch }

// FallsThrough reports whether the next instruction can follow this one, at once or after a subroutine.
func (in Instruction) FallsThrough() bool {
	return in.Op != Goto && in.Op != Athrow && (in.Op < Ret || in.Op > Return)
}

// Cases yields the key and the target of each case of the switch at an offset, without the default.
func (in Instruction) Cases(code string, at int) iter.Seq2[int32, int] {
	return func(yield func(int32, int) bool) {
		key := int32(U4(code, in.Value))
		for entry := in.Value + 8; entry < in.Next; entry += 4 {
			if in.Op == Lookupswitch {
				key = int32(U4(code, entry-4))
			}
			if !yield(key, at+int(int32(U4(code, entry)))) {
				return
			}
			if key++; in.Op == Lookupswitch {
				entry += 4
			}
		}
	}
}

// Targets yields every offset that the instruction at an offset names as a jump target.
func (in Instruction) Targets(code string, at int) iter.Seq[int] {
	return func(yield func(int) bool) {
		if !in.Branches() && !in.IsSwitch() || !yield(in.Index) || !in.IsSwitch() {
			return
		}
		for _, target := range in.Cases(code, at) {
			if !yield(target) {
				return
			}
		}
	}
}
