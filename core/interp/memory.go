package interp

import (
	"maps"
	"math"

	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/interp/translate"
	"loaderlab/core/loading"
)

func (t *Thread) allocate(code op.Code) error {
	var object heap.Ref
	var err error
	size := heap.Addr(op.Short)
	switch code {
	case op.New:
		object, err = t.Allocate(t.ClassOfType(heap.Type(*t.Heap.U32(t.pc() + op.K))))
	case op.NewArray:
		size = op.Long
		object, err = t.AllocateArray(t.ClassOfType(heap.Type(*t.Heap.U32(t.pc() + op.X))), t.intIn(op.B))
	default:
		m, in := t.bytecode()
		var c *loading.Class
		if c, err = t.ResolveClass(m.Class, uint16(in.Index)); err != nil {
			return err
		}
		lengths := make([]int32, in.Value)
		for i := range lengths {
			lengths[i] = int32(*t.Heap.U32(t.register(op.B) + heap.Addr(4*i)))
		}
		object, err = t.AllocateArrays(c, lengths)
	}
	if err == nil {
		*t.Heap.RefAt(t.register(op.A)) = object
		t.advance(size)
	}
	return err
}

// makeRoom collects as needed for an allocation on the guest's behalf.
func (vm *VM) makeRoom(size uint64) error {
	h := vm.Heap
	if !h.WantsCollection() && h.MakeRoom(size) || vm.collectUntil(func() bool { return h.MakeRoom(size) }) {
		return nil
	}
	return &loading.Throw{Class: loading.OutOfMemoryError, Message: "Java heap space"}
}

// collectUntil collects, and gives up soft references only if that is not enough.
func (vm *VM) collectUntil(hasRoom func() bool) bool {
	for _, clearSoft := range []bool{false, true} {
		if vm.Collect(clearSoft); hasRoom() {
			return true
		}
	}
	return false
}

// Allocate makes an instance within the guest's limit.
func (vm *VM) Allocate(c *loading.Class) (heap.Ref, error) {
	if err := vm.makeRoom(uint64(*vm.Heap.U32(heap.Addr(c.Type) + heap.TypeSize))); err != nil {
		return heap.Null, err
	}
	return vm.Heap.New(c.Type), nil
}

// CheckLengths refuses the first length of an array that is negative.
func (vm *VM) CheckLengths(lengths ...int32) error {
	for _, length := range lengths {
		if length < 0 {
			return vm.Words.Detailed(loading.Throwf(loading.NegativeArraySizeException, "%d", length))
		}
	}
	return nil
}

// AllocateArray makes an array within the guest's limit.
func (vm *VM) AllocateArray(c *loading.Class, length int32) (heap.Ref, error) {
	if err := vm.CheckLengths(length); err != nil {
		return heap.Null, err
	}
	if length > math.MaxInt32-2 {
		return heap.Null, &loading.Throw{Class: loading.OutOfMemoryError, Message: "Requested array size exceeds VM limit"}
	}
	if err := vm.makeRoom(vm.Heap.ArraySize(c.Type, int(length))); err != nil {
		return heap.Null, err
	}
	return vm.Heap.NewArray(c.Type, int(length)), nil
}

// AllocateArrays makes an array of arrays, as deep as there are lengths.
func (vm *VM) AllocateArrays(c *loading.Class, lengths []int32) (heap.Ref, error) {
	if err := vm.CheckLengths(lengths...); err != nil {
		return heap.Null, err
	}
	h := vm.Heap
	array, err := vm.AllocateArray(c, lengths[0])
	for i, mark := 0, len(h.Locals); len(lengths) > 1 && err == nil && i < int(lengths[0]); i++ {
		h.Refs(array)[i], err = vm.AllocateArrays(c.Component, lengths[1:])
		h.Locals = h.Locals[:mark]
	}
	return array, err
}

// Collect frees dead objects, unloads dead classes, and hands cleared references to the Reference Handler.
func (vm *VM) Collect(clearSoft bool) {
	before := vm.HeapUsage()
	due := vm.Heap.Collect(vm.visitRoots, clearSoft)
	unloaded := vm.Unload()
	vm.classSpace.release(unloaded)
	if vm.countCollection(before, unloaded); len(unloaded) > 0 {
		for _, c := range unloaded {
			vm.forget(c)
		}
		maps.DeleteFunc(vm.selectors, func(ref loading.MethodRef, _ uint32) bool { return !vm.Heap.IsLive(ref.Named.Mirror) })
	}
	for _, reference := range due {
		vm.SetRef(reference, "discovered", vm.pending)
		vm.pending = reference
	}
}

// PendingReferences points to the first of the references that wait to be enqueued, chained by their field "discovered".
func (vm *VM) PendingReferences() *heap.Ref { return &vm.pending }

func (vm *VM) visitRoots(visit func(heap.Ref)) {
	vm.VisitRoots(visit)
	visit(vm.pending)
	for _, t := range vm.threads {
		visit(t.Java)
		visit(t.ScopedValueCache)
		visit(t.sent)
		for _, objects := range [][]heap.Ref{t.locals, t.Locked()} {
			for _, object := range objects {
				visit(object)
			}
		}
		for f := range t.Frames() {
			visit(f.Method().Class.Mirror)
			for _, register := range f.roots() {
				visit(*vm.Heap.RefAt(f.fp + heap.Addr(register)))
			}
		}
	}
}

// roots lists the registers that hold references at one site. The last few are a call's arguments.
type roots struct {
	registers []uint16
	arguments int
}

func (f Frame) roots() []uint16 {
	r, site := f.routine, f.site()
	if site == nil {
		return translate.ParameterRoots(translate.ReferenceParameters(r.method.Member))
	}
	known, found := r.roots[site.Offset]
	if !found {
		if r.roots == nil {
			r.roots = map[uint32]roots{}
		}
		known.registers, known.arguments = r.code.Roots(site)
		r.roots[site.Offset] = known
	}
	if f.handedOver {
		return known.registers[:len(known.registers)-known.arguments]
	}
	return known.registers
}
