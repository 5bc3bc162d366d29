package interp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"runtime/debug"
	"slices"
	"time"

	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/loading"
)

// Work is counted in ticks: taken branches and calls. Nothing here reads the host's clock, so a program
// always gets the same schedule and the same times.
const (
	quantum        = 1 << 14 // ticks between returns from the loop
	quantaPerSlice = 8       // a thread runs so many before another gets its turn
	tickTime       = 5       // nanoseconds
	// patience is how long daemon threads' timers may be all that runs before the program counts as stuck.
	patience = int64(24 * time.Hour)
)

var errClosed = errors.New("the VM is closed")

// scheduler runs one thread at a time, in turn.
type scheduler struct {
	ctx     context.Context
	stopped error

	main, current *Thread
	threads       []*Thread
	byID          map[loading.Thread]*Thread
	lastID        loading.Thread
	runnable      []*Thread
	timers        []*Thread // by deadline, the latest first
	awaiting      []*Thread // those that have a condition

	quanta       int64
	clock        int64 // nanoseconds, as of the last return from the loop
	lastProgress int64 // when a thread that is not a daemon last ran
}

// Now returns the guest's time in nanoseconds.
func (vm *VM) Now() int64 {
	return vm.clock + (quantum-int64(int32(*vm.Heap.U32(op.Budget))))*tickTime
}

// SetTime moves the guest's clock, and its timers with it, and starts a new time slice.
func (vm *VM) SetTime(now int64) {
	for _, t := range vm.timers {
		t.deadline += now - vm.Now()
	}
	vm.clock, vm.lastProgress, vm.Statistics.turnBegan, vm.quanta = now, now, now, 0
	*vm.Heap.U32(op.Budget) = quantum
}

// stopSignal is the panic value that unwinds a thread's Go code when the VM has stopped.
type stopSignal struct{}

// Stop ends the run for a reason. It does not return.
func (t *Thread) Stop(reason error) {
	t.stopped = reason
	panic(stopSignal{})
}

// launch makes a thread runnable with a body.
func (vm *VM) launch(t *Thread, body func()) {
	t.resume, t.cancel = iter.Pull(func(pause func(struct{}) bool) {
		defer vm.contain()
		t.pause = pause
		body()
	})
	vm.runnable = append(vm.runnable, t)
}

// Inspect runs Go code that reads the guest's memory after a run, and returns an error if that is corrupt.
func (vm *VM) Inspect(read func()) (err error) {
	vm.stopped = nil
	defer func() { err = vm.stopped }()
	defer vm.contain()
	read()
	return nil
}

// contain turns a panic into the end of the run, so that the host lives on.
func (vm *VM) contain() {
	cause := recover()
	switch err, _ := cause.(error); {
	case cause == nil || vm.stopped != nil:
	case errors.Is(err, heap.ErrExhausted) || errors.Is(err, ErrCorrupt):
		vm.stopped = err
	default:
		vm.stopped = &Fault{cause, string(debug.Stack())}
	}
}

// Fault is a failure of the VM itself.
type Fault struct {
	Cause   any
	GoStack string
}

func (f *Fault) Error() string {
	return fmt.Sprintf("the VM has failed, through a fault of its own or because the program corrupted its memory: %v", f.Cause)
}

// runNext runs the next thread until it blocks or its time is up.
func (vm *VM) runNext() {
	defer vm.contain() // the reasons for which threads wait are in the guest's memory too
	for vm.wakeDue(); len(vm.runnable) == 0; vm.wakeDue() {
		if vm.stopped = vm.skipToTimer(); vm.stopped != nil {
			return
		}
	}
	t, h := vm.runnable[0], vm.Heap
	vm.countTurn()
	vm.runnable, vm.current = vm.runnable[1:], t
	vm.moveTo(t.saved.fp, t.saved.pc)
	*h.U32(op.StackLimit), *h.RefAt(op.CurrentThread) = t.stack.base+t.stack.size, t.Java
	*h.U32(op.LockTop), *h.U32(op.LockLimit) = t.saved.lockTop, t.locks.base+t.locks.size-4
	h.Locals, t.locals = t.locals, nil

	t.resume()

	vm.countTurn()
	t.saved.fp, t.saved.pc, t.saved.lockTop = vm.fp(), vm.pc(), *h.U32(op.LockTop)
	t.locals, h.Locals, vm.current = h.Locals, nil, nil
	if t.makesProgress() {
		vm.lastProgress = vm.Now()
	}
}

// skipToTimer moves time on when every thread waits, or says why nothing can ever run again.
func (vm *VM) skipToTimer() error {
	if err := vm.ctx.Err(); err != nil {
		return err
	}
	if len(vm.timers) == 0 || vm.Now()-vm.lastProgress > patience && !slices.ContainsFunc(vm.timers, (*Thread).makesProgress) {
		return vm.deadlock()
	}
	vm.clock += vm.timers[len(vm.timers)-1].deadline - vm.Now()
	return nil
}

func (vm *VM) wakeDue() {
	for len(vm.timers) > 0 && vm.timers[len(vm.timers)-1].deadline <= vm.Now() {
		vm.wake(vm.timers[len(vm.timers)-1])
	}
	vm.awaiting = slices.DeleteFunc(vm.awaiting, func(t *Thread) bool {
		met := t.condition()
		if met {
			vm.wake(t)
		}
		return met
	})
}

// timerIndex returns where a thread's timer is, or belongs.
func (vm *VM) timerIndex(t *Thread) int {
	at, _ := slices.BinarySearchFunc(vm.timers, t, func(a, b *Thread) int {
		return cmp.Or(cmp.Compare(b.deadline, a.deadline), cmp.Compare(b.id, a.id))
	})
	return at
}

func (vm *VM) wake(t *Thread) {
	if !t.blocked {
		return
	}
	if t.deadline != 0 {
		at := vm.timerIndex(t)
		vm.timers = slices.Delete(vm.timers, at, at+1)
	}
	t.blocked, t.deadline = false, 0
	vm.runnable = append(vm.runnable, t)
}

// block suspends the thread until it is woken, or for a number of nanoseconds if that is positive.
func (t *Thread) block(s status, timeout int64) {
	// A timer that would overflow the clock is as good as none.
	if t.blocked = true; timeout > 0 && timeout < math.MaxInt64/2-t.Now() {
		t.deadline = t.Now() + timeout
		t.timers = slices.Insert(t.timers, t.timerIndex(t), t)
	}
	t.setStatus(s)
	t.suspend()
	t.setStatus(statusRunnable)
}

func (t *Thread) suspend() {
	t.publishLocks()
	if !t.pause(struct{}{}) {
		panic(stopSignal{})
	}
}

// Await blocks until a condition holds. The condition is tested whenever the threads take turns.
func (t *Thread) Await(condition func() bool) {
	for t.condition = condition; !condition(); {
		t.awaiting = append(t.awaiting, t)
		t.block(statusRunnable, 0)
	}
}

// Yield lets the other runnable threads run first.
func (t *Thread) Yield() {
	if t.wakeDue(); len(t.runnable) > 0 {
		t.runnable = append(t.runnable, t)
		t.suspend()
	}
}

// tick counts a jump that the loop has not made itself.
func (t *Thread) tick() {
	budget := t.Heap.U32(op.Budget)
	if *budget--; int32(*budget) <= 0 {
		t.poll()
	}
}

// poll is called whenever the loop has used up its budget.
func (t *Thread) poll() {
	t.clock = t.Now()
	*t.Heap.U32(op.Budget) = quantum
	if t.Heap.WantsCollection() {
		t.Collect(false)
	}
	if t.quanta++; t.quanta%quantaPerSlice != 0 {
		return
	}
	if t.Pulse != nil {
		t.Pulse()
	}
	if err := t.ctx.Err(); err != nil {
		t.Stop(err)
	}
	t.Yield()
}
