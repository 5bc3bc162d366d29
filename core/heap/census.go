package heap

import (
	"iter"
	"math/bits"
)

// Survivors yields the objects that the last collection found live, in order of address.
func (h *Heap) Survivors() iter.Seq[Ref] {
	return func(yield func(Ref) bool) {
		for i, word := range h.marks {
			for ; word != 0; word &= word - 1 {
				if !yield(Ref(8 * (64*i + bits.TrailingZeros64(word)))) {
					return
				}
			}
		}
	}
}

// RawUsage returns the bytes of raw blocks that are in use, and those that have ever been.
func (h *Heap) RawUsage() (used, reserved uint32) {
	reserved = Size - h.rawBottom
	used = reserved
	for size, free := range h.rawFree {
		used -= size * uint32(len(free))
	}
	return used, reserved
}
