package interp

import (
	"slices"

	"loaderlab/core/loading"
)

const (
	maxClassSpace  = 256 << 20
	minClassBudget = 32 << 20 // defined between collections, at least
	classOverhead  = 2 << 10  // about what the VM keeps of a class besides its file
)

// classSpace accounts for the classes that a program defines. They live in Go's memory, so the heap's limit does not
// bound them, and its collector would never notice that they pile up.
type classSpace struct {
	sizes      map[*loading.Class]int
	used, live int // bytes now, and after the last collection
}

// DefineClass defines a class from a copy of the guest's bytes, if unloading can make room for it.
func (vm *VM) DefineClass(data []byte, d loading.Definition) (*loading.Class, error) {
	space, size := &vm.classSpace, len(data)+classOverhead
	if space.used+size > min(space.live+max(space.live, minClassBudget), maxClassSpace) {
		if !vm.collectUntil(func() bool { return space.used+size <= maxClassSpace }) {
			return nil, &loading.Throw{Class: loading.OutOfMemoryError, Message: "Metaspace"}
		}
	}
	c, err := vm.Define(slices.Clone(data), d)
	if err == nil {
		space.sizes[c] = size
		space.used += size
	}
	return c, err
}

func (s *classSpace) release(unloaded []*loading.Class) {
	for _, c := range unloaded {
		s.used -= s.sizes[c]
		delete(s.sizes, c)
	}
	s.live = s.used
}
