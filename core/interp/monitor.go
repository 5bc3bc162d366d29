package interp

import (
	"slices"
	"unsafe"

	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/loading"
)

// To lock an object, the running thread just pushes it onto its stack of locks. Only when the thread
// is suspended, or waits, does the object get a monitor, and the header bit that sends others here.

type monitor struct {
	owner    *Thread
	entrants []*Thread
	waiters  []*Thread
}

// mostPassedOver is how often a blocked thread may lose the monitor to a running one before it is handed over.
// Always handing it over would cost a switch of threads for every lock.
const mostPassedOver = 2

func (vm *VM) monitorOf(object heap.Ref) *monitor {
	m := vm.monitors[object]
	if m == nil {
		m = &monitor{}
		vm.monitors[object] = m
		*vm.Heap.U32(object.Field(heap.HeaderOffset)) |= heap.Contended
	}
	return m
}

// Locked returns the objects that the thread has locked, in place.
func (t *Thread) Locked() []heap.Ref {
	top := t.saved.lockTop
	if t == t.current {
		top = *t.Heap.U32(op.LockTop)
	}
	return unsafe.Slice(t.Heap.RefAt(t.locks.base), t.locks.size/4)[1 : (top-t.locks.base)/4+1]
}

// Holds reports whether the running thread has locked an object.
func (t *Thread) Holds(object heap.Ref) bool { return slices.Contains(t.Locked(), object) }

func (t *Thread) publishLocks() {
	for _, object := range t.Locked() {
		if object != t.waitingOn {
			t.monitorOf(object).owner = t
		}
	}
}

// Lock enters an object's monitor.
func (t *Thread) Lock(object heap.Ref) {
	if m := t.monitors[object]; m != nil {
		t.acquire(object, m)
	}
	h := t.Heap
	if *h.U32(op.LockTop) >= *h.U32(op.LockLimit) {
		*h.U32(op.LockTop) += t.resize(&t.locks, 2*t.locks.size)
		*h.U32(op.LockLimit) = t.locks.base + t.locks.size - 4
	}
	*h.U32(op.LockTop) += 4
	*h.RefAt(*h.U32(op.LockTop)) = object
}

func (t *Thread) acquire(object heap.Ref, m *monitor) {
	if m.owner != nil && m.owner != t {
		m.entrants, t.wanted = append(m.entrants, t), object
		for t.passedOver = 0; m.owner != nil && m.owner != t; t.passedOver++ {
			t.block(statusBlocked, 0)
		}
		m.entrants, t.wanted = without(m.entrants, t), heap.Null
	}
	m.owner = t
}

func without(threads []*Thread, t *Thread) []*Thread {
	if at := slices.Index(threads, t); at == 0 {
		return threads[1:]
	} else if at > 0 {
		return slices.Delete(threads, at, at+1)
	}
	return threads
}

// Unlock leaves an object's monitor.
func (t *Thread) Unlock(object heap.Ref) error {
	locked := t.Locked()
	at := len(locked) - 1
	for at >= 0 && locked[at] != object {
		at--
	}
	if at < 0 {
		return &loading.Throw{Class: loading.IllegalMonitorStateException}
	}
	copy(locked[at:], locked[at+1:])
	*t.Heap.U32(op.LockTop) -= 4
	if m := t.monitors[object]; m != nil && !t.Holds(object) {
		t.release(object, m)
	}
	return nil
}

func (t *Thread) notOwner() error {
	return t.Words.Detailed(loading.Throwf(loading.IllegalMonitorStateException, "current thread is not owner"))
}

func (vm *VM) release(object heap.Ref, m *monitor) {
	m.owner = nil
	if len(m.entrants) > 0 {
		next := m.entrants[0]
		if vm.wake(next); next.passedOver >= mostPassedOver {
			m.owner = next
		}
	} else if len(m.waiters) == 0 {
		delete(vm.monitors, object)
		*vm.Heap.U32(object.Field(heap.HeaderOffset)) &^= heap.Contended
	}
}

// Wait does what Object.wait does. A timeout of 0 nanoseconds means none.
func (t *Thread) Wait(object heap.Ref, timeout int64) error {
	if !t.Holds(object) {
		return t.notOwner()
	}
	if err := t.takeInterrupt(""); err != nil {
		return err
	}
	m := t.monitorOf(object)
	m.waiters, t.waitingOn = append(m.waiters, t), object
	t.release(object, m)
	t.doze(statusWaiting, timeout)
	if notified := t.stopWaiting(); notified {
		return nil
	}
	return t.takeInterrupt("")
}

// stopWaiting takes back the monitor that the thread has waited on.
func (t *Thread) stopWaiting() (notified bool) {
	m := t.monitorOf(t.waitingOn)
	notified = !slices.Contains(m.waiters, t)
	m.waiters = without(m.waiters, t)
	t.acquire(t.waitingOn, m)
	t.waitingOn = heap.Null
	return notified
}

// Notify wakes the first or all of an object's waiters.
func (t *Thread) Notify(object heap.Ref, all bool) error {
	if !t.Holds(object) {
		return t.notOwner()
	}
	for m := t.monitors[object]; m != nil && len(m.waiters) > 0; {
		t.wake(m.waiters[0])
		m.waiters[0].setStatus(statusBlocked) // it needs the monitor back
		if m.waiters = m.waiters[1:]; !all {
			break
		}
	}
	return nil
}
