package interp

import (
	"cmp"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/loading"
)

// There are no virtual tables to build when a class is linked. The loop looks a receiver's type up in one
// cache, for calls and for type tests, and these functions fill it in on a miss.

func (vm *VM) cache(c *loading.Class, key, answer uint32) {
	h, entry := vm.Heap, op.CacheSlot(uint32(c.Type), key)
	*h.U32(entry), *h.U32(entry + op.CacheKey), *h.U32(entry + op.CacheAnswer) = uint32(c.Type), key, answer
}

// selectorOf returns the key that stands for a method reference in the cache. One that names a
// subinterface has a key of its own, since the receiver must implement just that.
func (vm *VM) selectorOf(ref loading.MethodRef) uint32 {
	if ref.Named == ref.Method.Class || !ref.Named.IsInterface() {
		return vm.RecordOf(ref.Method)
	}
	if ref.HasSelected = false; vm.selectors[ref] == 0 {
		vm.selectors[ref] = vm.Heap.MustAllocRaw(8)
	}
	return vm.selectors[ref]
}

func (t *Thread) selectForCall() error {
	m, in := t.bytecode()
	ref, err := t.ResolveMethod(m.Class, uint16(in.Index), in.Op)
	if err != nil {
		return err
	}
	switch receiver := t.refIn(op.CallArgs); in.Op {
	case classfile.Invokespecial:
		return t.admitReceiver(t.ClassOf(receiver), m.Class, *ref)
	case classfile.Invokeinterface:
		return t.cacheSelection(receiver, *ref, loading.InterfaceCall)
	default:
		return t.cacheSelection(receiver, *ref, loading.VirtualCall)
	}
}

// admitReceiver lets the present instruction, an invokespecial in an interface, be used on instances of a class.
func (t *Thread) admitReceiver(c, from *loading.Class, ref loading.MethodRef) error {
	selected, err := t.SelectSpecial(from, ref)
	if err = cmp.Or(err, from.CheckReceiver(c)); err == nil {
		t.cache(c, *t.Heap.U32(t.pc() + op.CallSelector), t.RecordOf(selected))
	}
	return err
}

// selectFirst selects for the first call through a constant, which stays unfinished until one succeeds.
func (t *Thread) selectFirst(ref *loading.MethodRef) error {
	if ref.HasSelected {
		return nil
	}
	receiver := t.refIn(op.CallArgs)
	if receiver == heap.Null {
		return nullPointer()
	}
	if err := t.CheckInterfaceCall(*ref); err != nil {
		return err
	}
	err := t.cacheSelection(receiver, *ref, loading.FirstCall)
	ref.HasSelected = err == nil
	return err
}

func (t *Thread) selectForHandle() error {
	m, route := t.MethodAt(t.recordOfMember(t.refIn(op.A))), loading.VirtualCall
	if t.running().method.Name == "linkToInterface" {
		route = loading.InterfaceHandle
	}
	return t.cacheSelection(t.refIn(op.B), loading.MethodRef{Named: m.Class, Method: m}, route)
}

func (t *Thread) cacheSelection(receiver heap.Ref, ref loading.MethodRef, route loading.Route) error {
	c := t.ClassOf(receiver)
	selected, err := t.Select(c, ref, route)
	if err == nil {
		t.cache(c, t.selectorOf(ref), t.RecordOf(selected))
	}
	return err
}

func (vm *VM) cacheSubtype(c, of *loading.Class) bool {
	is := c.IsSubtypeOf(of)
	vm.cache(c, uint32(of.Type), uint32(heap.Bool(is)))
	return is
}

// testType resolves the type that the present instruction tests an object for. It returns that type if the test fails.
func (t *Thread) testType(object, wanted heap.Addr) (*loading.Class, error) {
	m, in := t.bytecode()
	c, err := t.ResolveClass(m.Class, uint16(in.Index))
	if err != nil {
		return nil, err
	}
	if t.setWord(wanted, uint32(c.Type)); t.cacheSubtype(t.ClassOf(t.refIn(object)), c) {
		return nil, nil
	}
	return c, nil
}

func (t *Thread) checkCast() error {
	to, err := t.testType(op.A, op.K)
	if to == nil {
		return err
	}
	from := t.ClassOf(t.refIn(op.A))
	if t.Watcher != nil {
		t.Watcher.CastFailed(from, to)
	}
	return t.Words.FailedCast(from, to)
}

func (t *Thread) checkArrayAccess() error {
	array, index := t.refIn(op.B), t.intIn(op.C)
	if array == heap.Null {
		return nullPointer()
	}
	if length := t.Heap.Len(array); index < 0 || int(index) >= length {
		return t.Words.BadIndex(index, length)
	}
	if c := t.ClassOf(t.refIn(op.A)); !t.cacheSubtype(c, t.ClassOf(array).Component) {
		return &loading.Throw{Class: loading.ArrayStoreException, Message: c.BinaryName()}
	}
	return nil
}
