package nullcause

import (
	"slices"

	bc "loaderlab/core/classfile"
)

// unknown is the source of a slot that more than one instruction can have filled.
const unknown = -1

// state is what is known before an instruction.
type state struct {
	sources []int  // for each stack slot, the offset of the instruction that pushed it
	written uint64 // the local variables that may have been stored to
}

func (s *state) wasWritten(local int) bool { return local >= 64 || s.written&(1<<local) != 0 }

type analysis struct {
	pool   *bc.Pool
	method *bc.Member
	code   bc.Code
	states map[int]*state
}

func (a *analysis) at(bci int) bc.Instruction {
	in, _ := bc.Decode(a.code.Bytecode, bci)
	return in
}

// traceSources sweeps through the code until it has reached an instruction. Like HotSpot, it stops
// there and does not look for a fixed point.
func (a *analysis) traceSources(wanted int) {
	a.states = map[int]*state{0: {}}
	for _, h := range a.code.Handlers {
		a.states[int(h.Target)] = &state{sources: []int{int(h.Target)}}
	}
	for known := 0; known < len(a.states); {
		known = len(a.states)
		for bci := 0; bci < len(a.code.Bytecode); bci = max(a.at(bci).Next, bci+1) {
			if a.states[bci] == nil {
				continue
			}
			if bci == wanted {
				return
			}
			a.step(bci)
		}
	}
}

func (a *analysis) step(bci int) {
	in, before := a.at(bci), a.states[bci]
	after := state{slices.Clone(before.sources), before.written}
	depth := len(after.sources)
	switch op := in.Op; {
	case op >= bc.Dup && op <= bc.Dup2X2:
		n, under := int(op-bc.Dup)/3+1, int(op-bc.Dup)%3
		after.sources = slices.Insert(after.sources, depth-n-under, before.sources[depth-n:]...)
	case op == bc.Swap:
		slices.Reverse(after.sources[depth-2:])
	default:
		popped, pushed := a.effect(in)
		after.sources = append(after.sources[:depth-popped], slices.Repeat([]int{bci}, pushed)...)
		if op >= bc.Istore && op <= bc.Astore {
			after.written |= (1<<popped - 1) << in.Index
		}
	}
	for target := range in.Targets(a.code.Bytecode, bci) {
		a.merge(target, after)
	}
	if in.Op == bc.Jsr {
		a.merge(in.Next, *before)
	} else if in.FallsThrough() {
		a.merge(in.Next, after)
	}
}

func (a *analysis) merge(bci int, s state) {
	known := a.states[bci]
	if known == nil {
		a.states[bci] = &state{slices.Clone(s.sources), s.written}
		return
	}
	known.written |= s.written
	for i := range min(len(known.sources), len(s.sources)) {
		if known.sources[i] != s.sources[i] {
			known.sources[i] = unknown
		}
	}
}

// effect returns the stack slots that an instruction other than a dup or swap pops and pushes.
// A checkcast leaves its operand's source in place.
func (a *analysis) effect(in bc.Instruction) (popped, pushed int) {
	_, _, descriptor := a.pool.Member(uint16(in.Index))
	switch in.Op {
	case bc.Getstatic:
		return 0, bc.Slots(descriptor)
	case bc.Putstatic:
		return bc.Slots(descriptor), 0
	case bc.Getfield:
		return 1, bc.Slots(descriptor)
	case bc.Putfield:
		return 1 + bc.Slots(descriptor), 0
	case bc.Invokedynamic:
		_, _, descriptor = a.pool.Dynamic(uint16(in.Index))
		fallthrough
	case bc.Invokestatic:
		return bc.ParameterSlots(descriptor), bc.Slots(bc.Result(descriptor))
	case bc.Invokevirtual, bc.Invokespecial, bc.Invokeinterface:
		return 1 + bc.ParameterSlots(descriptor), bc.Slots(bc.Result(descriptor))
	case bc.Multianewarray:
		return in.Value, 1
	case bc.Checkcast:
		return 0, 0
	}
	operands, result := in.Op.Signature()
	for _, letter := range operands {
		popped += bc.Slots(string(letter))
	}
	return popped, bc.Slots(string(result))
}
