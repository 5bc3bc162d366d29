package interp

import (
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
)

// This file answers what a thread dump asks about locks.

// BlockedOn returns the object whose monitor the thread waits to enter, or null.
func (t *Thread) BlockedOn() heap.Ref { return t.wanted }

// WaitingOn returns the object on which the thread is in Object.wait, or null.
func (t *Thread) WaitingOn() heap.Ref { return t.waitingOn }

// IsParked reports whether the thread is in LockSupport.park.
func (t *Thread) IsParked() bool { return t.parked }

// IsInSystemCall reports whether the thread waits for a socket or the like.
func (t *Thread) IsInSystemCall() bool { return t.event.describe != nil }

// MonitorOwner returns the thread that holds an object's monitor, or nil.
func (vm *VM) MonitorOwner(object heap.Ref) *Thread {
	if m := vm.monitors[object]; m != nil && m.owner != nil {
		return m.owner
	}
	if vm.current.Holds(object) {
		return vm.current
	}
	return nil
}

// HeldMonitor is one entry into a monitor.
type HeldMonitor struct {
	Object heap.Ref
	// Depth is the entering frame's index in a stack trace, or -1 if the VM itself took the lock.
	Depth int
}

// HeldMonitors returns the monitors that the thread holds, from the innermost on.
// The stack of locks does not say which frame took each, so that is worked out from the frames' code.
func (t *Thread) HeldMonitors(countHidden bool) []HeldMonitor {
	var held []HeldMonitor
	for _, object := range slices.Backward(t.Locked()) {
		held = append(held, HeldMonitor{object, -1})
	}
	rest, depth := held, 0
	claim := func(took func(HeldMonitor) bool) {
		if at := slices.IndexFunc(rest, took); at >= 0 {
			rest[at].Depth, rest = depth, rest[at+1:]
		}
	}
	for f := range t.Frames() {
		if f.IsHidden() && !countHidden {
			continue
		}
		inRegister := func(register uint16, object heap.Ref) bool {
			return *t.Heap.RefAt(f.fp + heap.Addr(register)) == object
		}
		for range f.synchronizedBlocks() {
			claim(func(h HeldMonitor) bool {
				return slices.ContainsFunc(f.roots(), func(register uint16) bool { return inRegister(register, h.Object) })
			})
		}
		if m := f.Method(); m.Flags.Has(classfile.Synchronized) {
			claim(func(h HeldMonitor) bool {
				return m.IsStatic() && h.Object == m.Class.Mirror || !m.IsStatic() && inRegister(op.FrameLocals, h.Object)
			})
		}
		depth++
	}
	return slices.DeleteFunc(held, func(h HeldMonitor) bool { return h.Object == t.waitingOn })
}

// synchronizedBlocks counts those that the frame is in. Each has a handler that unlocks at once (JVMS 3.14).
func (f Frame) synchronizedBlocks() int {
	m, count := f.Method(), 0
	code, _ := m.Class.File.Code(m.Member)
	for _, handler := range code.Handlers {
		if handler.CatchType != 0 || !handler.Covers(f.BCI()) {
			continue
		}
		in, ok := classfile.Decode(code.Bytecode, int(handler.Target))
		for ok && (in.Op == classfile.Astore || in.Op == classfile.Aload) {
			in, ok = classfile.Decode(code.Bytecode, in.Next)
		}
		if ok && in.Op == classfile.Monitorexit {
			count++
		}
	}
	return count
}
