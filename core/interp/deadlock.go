package interp

import (
	"fmt"
	"slices"
	"strings"

	"loaderlab/core/heap"
)

// Deadlock ends a run in which no thread can ever run again.
type Deadlock struct {
	// Waits says what each thread of a cycle waits for or, without a cycle, each that keeps the program alive.
	Waits   []string
	IsCycle bool
	Locks   []heap.Ref // the monitors in a cycle
}

func (d *Deadlock) Error() string {
	if d.IsCycle {
		return "deadlock: " + strings.Join(d.Waits, "; ")
	}
	return "the program would wait for ever: " + strings.Join(d.Waits, "; ")
}

// Cycle returns threads that wait for each other without a timeout, or nil.
func (vm *VM) Cycle() *Deadlock {
	for _, t := range vm.threads {
		var chain []*Thread
		for ; t != nil && t.blocked && t.deadline == 0 && !slices.Contains(chain, t); t, _ = t.obstacle() {
			chain = append(chain, t)
		}
		if at := slices.Index(chain, t); at >= 0 {
			deadlock := &Deadlock{Waits: describeWaits(chain[at:]), IsCycle: true}
			for _, each := range chain[at:] {
				if each.wanted != heap.Null {
					deadlock.Locks = append(deadlock.Locks, each.wanted)
				}
			}
			return deadlock
		}
	}
	return nil
}

func (vm *VM) deadlock() error {
	if cycle := vm.Cycle(); cycle != nil {
		return cycle
	}
	stuck := slices.DeleteFunc(slices.Clone(vm.threads), func(t *Thread) bool { return t.daemon })
	return &Deadlock{Waits: describeWaits(stuck)}
}

func describeWaits(threads []*Thread) []string {
	waits := make([]string, len(threads))
	for i, t := range threads {
		_, what := t.obstacle()
		waits[i] = fmt.Sprintf("thread %q waits %s", t.Name(), what)
	}
	return waits
}

// obstacle says what a blocked thread waits for, and which thread has it, if that is known.
func (t *Thread) obstacle() (*Thread, string) {
	switch {
	case t.wanted != heap.Null:
		owner := t.monitors[t.wanted].owner
		if owner == nil {
			return nil, "for its turn at a lock"
		}
		return owner, fmt.Sprintf("to lock a %s that %q holds", t.ClassOf(t.wanted).BinaryName(), owner.Name())
	case t.awaitedClass != nil:
		owner := t.byID[t.awaitedThread]
		return owner, fmt.Sprintf("for %q to initialise %s", owner.Name(), t.awaitedClass.BinaryName())
	case t.waitingOn != heap.Null && t.ClassOf(t.waitingOn).Extends("java/lang/Thread") && t.ThreadOf(t.waitingOn) != nil:
		return t.ThreadOf(t.waitingOn), fmt.Sprintf("for %q to end", t.ThreadOf(t.waitingOn).Name())
	case t.waitingOn != heap.Null:
		return nil, "to be notified on a " + t.ClassOf(t.waitingOn).BinaryName()
	case t.event.describe != nil:
		return nil, t.event.describe()
	case t.parked:
		lock := t.GetRef(t.Java, "parkBlocker")
		if lock != heap.Null && t.ClassOf(lock).Extends("java/util/concurrent/locks/AbstractOwnableSynchronizer") {
			if owner := t.GetRef(lock, "exclusiveOwnerThread"); owner != heap.Null && t.ThreadOf(owner) != nil {
				return t.ThreadOf(owner), fmt.Sprintf("for a %s that %q holds", t.ClassOf(lock).BinaryName(), t.ThreadOf(owner).Name())
			}
		}
		return nil, "to be unparked"
	}
	return nil, "for an event"
}
