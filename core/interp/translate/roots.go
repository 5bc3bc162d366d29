package translate

import (
	"math/bits"
	"slices"

	bc "loaderlab/core/classfile"
	"loaderlab/core/interp/op"
)

// Roots returns the registers that hold references before a site's instruction. Those of a call's
// arguments come last and are counted, as the callee takes them over.
// It analyses the whole method, so callers keep the answer.
func (c *Code) Roots(site *Site) (registers []uint16, arguments int) {
	switch {
	case site.BCI == Prologue:
		return ParameterRoots(c.params), 0
	case c.refLocals != 0:
		for index := range c.Source.MaxLocals {
			registers = append(registers, c.refLocals+4*index)
		}
	default:
		registers = ParameterRoots(c.referenceLocals(int(site.BCI)))
	}
	var stack []uint16
	for refs := site.refs; refs != 0; refs &= refs - 1 {
		stack = append(stack, uint16(bits.TrailingZeros32(refs)))
	}
	for _, slot := range append(stack, c.deepRefs[site.Offset]...) {
		if registers = append(registers, c.Stack+4*slot); slot >= site.kept {
			arguments++
		}
	}
	return registers, arguments
}

// ParameterRoots returns the registers of the local variables that are marked as references.
func ParameterRoots(isReference []bool) []uint16 {
	var registers []uint16
	for index, is := range isReference {
		if is {
			registers = append(registers, op.FrameLocals+uint16(4*index))
		}
	}
	return registers
}

// referenceLocals finds the local variables that hold a reference on every path to an instruction.
// As in HotSpot's interpreter, one that will never be read again still counts.
func (c *Code) referenceLocals(wanted int) []bool {
	code := c.Source.Bytecode
	entry := make([]bool, c.Source.MaxLocals)
	copy(entry, c.params)
	states, work := map[int][]bool{0: entry}, []int{0}
	merge := func(bci int, state []bool) {
		known, seen := states[bci]
		if !seen {
			states[bci], work = state, append(work, bci)
			return
		}
		for index := range known {
			if known[index] && !state[index] {
				known = slices.Clone(known) // states are shared until they differ
				known[index] = false
				states[bci], work = known, append(work, bci)
			}
		}
	}
	for len(work) > 0 {
		bci := work[len(work)-1]
		work = work[:len(work)-1]
		state := states[bci]
		for _, h := range c.Handlers {
			if h.Covers(bci) {
				merge(int(h.Target), state)
			}
		}
		in, _ := bc.Decode(code, bci)
		if in.Op >= bc.Istore && in.Op <= bc.Astore {
			state = slices.Clone(state)
			for i := range slots(bc.TypeLetters[in.Op-bc.Istore]) {
				state[in.Index+i] = in.Op == bc.Astore
			}
		}
		for target := range in.Targets(code, bci) {
			merge(target, state)
		}
		if in.FallsThrough() {
			merge(in.Next, state)
		}
	}
	return states[wanted]
}
