package interp

import (
	"fmt"
	"reflect"
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/interp/translate"
	"loaderlab/core/loading"
	"loaderlab/core/snapshot"
)

// Checkpoint is a state that a VM can be put back into, which is far quicker than booting another.
type Checkpoint struct {
	vm     *VM
	values *snapshot.Snapshot
	memory heap.Image
}

// Checkpoint saves the VM between two runs, together with its host's state, apart from the types that
// isShared names. Every thread but the main one must be blocked in a native that it can simply call again.
func (vm *VM) Checkpoint(host any, isShared func(reflect.Type) bool) (*Checkpoint, error) {
	for _, t := range vm.threads {
		if t != vm.main && (!t.blocked || t.nesting != 1 || *vm.Heap.U16(t.saved.pc) != op.Native) {
			return nil, fmt.Errorf("thread %q is not at rest", t.Name())
		}
	}
	outlivers := []reflect.Type{
		reflect.TypeFor[heap.Arena](), reflect.TypeFor[Translations](), reflect.TypeFor[translate.Code](),
		reflect.TypeFor[classfile.File](), reflect.TypeFor[classfile.Member](),
	}
	vm.ctx = nil
	values := snapshot.Take(func(t reflect.Type) bool { return slices.Contains(outlivers, t) || isShared(t) }, vm, host)
	return &Checkpoint{vm, values, vm.Heap.Save()}, nil
}

// Restore brings the VM back to life as it was. It must be closed, and no other VM may be using the arena.
func (c *Checkpoint) Restore() {
	vm := c.vm
	c.values.Restore()
	vm.Heap.Restore(c.memory)
	vm.timers, vm.awaiting = nil, nil
	for _, t := range vm.threads {
		if t != vm.main {
			vm.launch(t, t.revive)
		}
	}
}

// revive stands in for the Go stack that a thread had at a checkpoint: it calls the native again.
func (t *Thread) revive() {
	t.blocked, t.interruptible, t.parked, t.deadline, t.args = false, false, false, 0, nil
	if t.waitingOn != heap.Null {
		t.stopWaiting()
	}
	var err error
	if thrown := t.execute(); thrown != heap.Null {
		err = &loading.Throw{Object: t.Heap.Keep(thrown)}
	}
	t.leaveEntry(t.fp())
	t.Finish(err)
	t.retire()
}
