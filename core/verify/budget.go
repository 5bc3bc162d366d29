package verify

import "fmt"

// Verification can take time and space that are cubic in a method's size, so both are limited.
const (
	maxSteps = 1 << 28 // for a class
	maxSlots = 1 << 23 // in all the frames of a method
)

// budget counts the work that is left, and holds the slots of a method's frames.
type budget struct {
	steps, slots int
	chunk        []vtype
}

// spend accounts for work, and reports whether verification goes on.
func (v *verifier) spend(steps int) bool {
	if v.steps -= steps; v.steps < 0 {
		v.giveUp()
	}
	return v.err == nil
}

func (v *verifier) giveUp() {
	if !v.failed() {
		v.err = &Error{Message: fmt.Sprintf("Class %s is too complex for Loaderlab to verify", v.class.BinaryName()), final: true}
	}
}

// reserve accounts for memory that lasts until the method is done.
func (v *verifier) reserve(slots int) {
	if v.slots += slots; v.slots > maxSlots {
		v.giveUp()
	}
	v.spend(slots)
}

// keep returns a copy of slots that lasts until the method is done.
func (v *verifier) keep(slots []vtype) []vtype {
	const smallestChunk, largestChunk = 128, 1 << 16
	v.reserve(len(slots))
	if cap(v.chunk)-len(v.chunk) < len(slots) {
		v.chunk = make([]vtype, 0, len(slots)+min(smallestChunk+2*cap(v.chunk), largestChunk))
	}
	start := len(v.chunk)
	v.chunk = append(v.chunk, slots...)
	return v.chunk[start:len(v.chunk):len(v.chunk)]
}

// zeroed returns a slice of zeros, in the memory of an old one if that is large enough.
func zeroed[T any](old []T, length int) []T {
	if cap(old) < length {
		return make([]T, length, max(length, 2*cap(old), 16))
	}
	clear(old[:length])
	return old[:length]
}
