package interp

import (
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/loading"
)

// Thread is a Java thread. It runs as a coroutine, so Go code on it can block.
type Thread struct {
	*VM
	Java             heap.Ref // its java.lang.Thread
	ScopedValueCache heap.Ref
	IsVirtual        bool

	id         loading.Thread
	daemon     bool
	stack      block
	stackLimit uint32 // 0 for the VM's default
	locks      block  // a zero, and then each object that it has locked, once for each time
	saved      struct{ pc, fp, lockTop heap.Addr }
	locals     []heap.Ref // Heap.Locals, while another thread runs
	args       []heap.Value
	nesting    int
	once       op.Code  // if set, what to take the next instruction for
	sent       heap.Ref // an exception that another thread has thrown at it
	unwinding  bool     // an exception has come back to the call that the top frame is at

	resume func() (struct{}, bool)
	cancel func()
	pause  func(struct{}) bool

	blocked       bool
	interruptible bool
	parked        bool
	permit        bool
	deadline      int64 // 0 without a timer
	condition     func() bool
	event         eventWait
	wanted        heap.Ref // the monitor that it is blocked on
	waitingOn     heap.Ref // the monitor that it has released to wait
	passedOver    int      // how often another thread has taken the wanted monitor first
	awaitedClass  *loading.Class
	awaitedThread loading.Thread
	usage         threadUsage
}

// status is a value of Thread.threadStatus, made of JVMTI's state bits.
type status int32

const (
	statusTerminated status = 0x002
	statusRunnable   status = 0x005
	statusBlocked    status = 0x401
	statusSleeping   status = 0x0d1
	statusWaiting    status = 0x191
	statusParked     status = 0x291
	timed                   = 0x010 // added to a waiting status, it turns "indefinitely" into "with timeout"
)

func (t *Thread) setStatus(s status) {
	t.countStatus(s)
	if t.Java == heap.Null {
		return
	}
	if holder := t.ThreadFields(t.Java); holder != heap.Null {
		t.Set(holder, "threadStatus", heap.Int(s))
	}
}

func (vm *VM) newThread(object heap.Ref, stackLimit uint32) *Thread {
	vm.lastID++
	t := &Thread{VM: vm, Java: object, id: vm.lastID, stackLimit: stackLimit, stack: vm.newBlock(initialStackSize), locks: vm.newBlock(64)}
	t.saved.fp, t.saved.lockTop = t.stack.base, t.locks.base
	vm.threads = append(vm.threads, t)
	vm.byID[t.id] = t
	if t.IsVirtual = object != heap.Null && vm.ClassOf(object).Extends("java/lang/BaseVirtualThread"); !t.IsVirtual {
		vm.countStart()
	}
	return t
}

// Adopt makes an object the running thread's java.lang.Thread. It may be called again once the constructor has run.
func (t *Thread) Adopt(object heap.Ref) {
	t.Java = object
	*t.Heap.RefAt(op.CurrentThread) = object
	t.markAlive()
}

func (t *Thread) markAlive() {
	t.Set(t.Java, "eetop", heap.Long(int(t.id)))
	t.setStatus(statusRunnable)
}

// Name returns the thread's name.
func (t *Thread) Name() string {
	if t.Java == heap.Null {
		return ""
	}
	return t.Text(t.GetRef(t.Java, "name"))
}

// ThreadOf returns the live thread of a java.lang.Thread, or nil.
func (vm *VM) ThreadOf(object heap.Ref) *Thread {
	return vm.byID[loading.Thread(vm.Get(object, "eetop"))]
}

// Threads returns the live threads.
func (vm *VM) Threads() []*Thread { return vm.threads }

// Current returns the running thread.
func (vm *VM) Current() *Thread { return vm.current }

const (
	maxThreads    = 12_000
	largestStack  = 64 << 20
	smallestStack = 64 << 10
)

// StackLimit turns a requested stack size into one that the VM can honour. Zero stays zero.
func StackLimit(requested int64) uint32 {
	if requested <= 0 {
		return 0
	}
	return uint32(min(max(requested, smallestStack), largestStack))
}

// Start starts the thread of a java.lang.Thread.
func (vm *VM) Start(object heap.Ref) error {
	if len(vm.threads) >= maxThreads {
		return loading.Throwf(loading.OutOfMemoryError, "unable to create native thread: the limit is %d threads", maxThreads)
	}
	holder := vm.ThreadFields(object)
	t := vm.newThread(object, StackLimit(vm.Get(holder, "stackSize").Long()))
	t.daemon = vm.Get(holder, "daemon").Bool()
	t.markAlive()
	vm.launch(t, func() {
		_, err := t.CallVirtual(object, "run", "()V")
		t.Finish(err)
		t.retire()
	})
	return nil
}

// Finish ends the thread as far as Java can see, after its code has returned or thrown.
func (t *Thread) Finish(err error) {
	if err != nil {
		if thrown := t.callOwn("dispatchUncaughtException", "(Ljava/lang/Throwable;)V", t.Throwable(t.mustBeThrow(err)).Value()); thrown != nil {
			t.config.Warn("\nException: " + thrown.BinaryName() + ` thrown from the UncaughtExceptionHandler in thread "` + classfile.Text(t.Name()) + "\"\n")
		}
	}
	t.callOwn("exit", "()V") // as in HotSpot, what it throws is dropped
	t.Lock(t.Java)
	t.setStatus(statusTerminated)
	t.Set(t.Java, "eetop", 0)
	_, _ = t.Notify(t.Java, true), t.Unlock(t.Java) // it holds the lock
}

// callOwn calls a method of java.lang.Thread itself, whatever a subclass declares. It returns the class of what that throws, or nil.
func (t *Thread) callOwn(name, descriptor string, args ...heap.Value) *loading.Class {
	m := t.Boot.Loaded("java/lang/Thread").DeclaredMethod(name, descriptor)
	if _, err := t.Call(m, append([]heap.Value{t.Java.Value()}, args...)...); err != nil {
		return t.ClassOf(t.Throwable(t.mustBeThrow(err)))
	}
	return nil
}

func (t *Thread) retire() {
	t.threads = slices.DeleteFunc(t.threads, func(other *Thread) bool { return other == t })
	delete(t.byID, t.id)
	if !t.IsVirtual {
		t.Statistics.liveThreads--
	}
	*t.Heap.U32(op.LockTop) = t.locks.base
	t.Heap.FreeRaw(t.stack.base, t.stack.size)
	t.Heap.FreeRaw(t.locks.base, t.locks.size)
}

// AwaitOthers blocks until every other thread that is not a daemon has ended.
func (t *Thread) AwaitOthers() {
	t.daemon = true // it does not keep the program alive
	t.Await(func() bool {
		return !slices.ContainsFunc(t.threads, func(other *Thread) bool { return !other.daemon })
	})
	t.daemon = false
}

// Interrupt wakes the thread, whose field "interrupted" the library has set.
func (t *Thread) Interrupt() {
	if t.permit = true; t.interruptible {
		t.wake(t)
	}
}

// ThrowAt makes the thread throw an exception soon, wherever it is, as Java 8's Thread.stop does.
func (t *Thread) ThrowAt(throwable heap.Ref) {
	if t.sent = throwable; t.interruptible {
		t.wake(t)
	}
}

// takeSent returns the exception of ThrowAt, if there is one, and otherwise the given outcome.
func (t *Thread) takeSent(err error) error {
	if t.sent == heap.Null || err != nil && loading.AsThrow(err) == nil {
		return err
	}
	defer func() { t.sent = heap.Null }()
	return &loading.Throw{Object: t.Heap.Keep(t.sent)}
}

// takeInterrupt clears the thread's interrupt status, and returns an InterruptedException if it was set.
func (t *Thread) takeInterrupt(message string) error {
	if !t.Get(t.Java, "interrupted").Bool() {
		return nil
	}
	t.Set(t.Java, "interrupted", 0)
	return &loading.Throw{Class: loading.InterruptedException, Message: message}
}

// doze blocks until the thread is woken or interrupted, or for a number of nanoseconds if that is positive.
func (t *Thread) doze(s status, timeout int64) {
	if timeout > 0 {
		s += timed
	}
	if t.sent == heap.Null {
		t.interruptible = true
		t.block(s, timeout)
		t.interruptible = false
	}
}

// Sleep does what Thread.sleep does.
func (t *Thread) Sleep(nanoseconds int64) error {
	const message = "sleep interrupted"
	if err := t.takeInterrupt(message); err != nil {
		return err
	}
	t.doze(statusSleeping, max(nanoseconds, 1))
	return t.takeInterrupt(message)
}

// Park does what LockSupport.park does. A timeout of 0 means none, and a negative one has passed.
func (t *Thread) Park(timeout int64) {
	if !t.permit && timeout >= 0 && !t.Get(t.Java, "interrupted").Bool() {
		t.parked = true
		t.doze(statusParked, timeout)
		t.parked = false
	}
	t.permit = false
}

// Unpark does what LockSupport.unpark does.
func (t *Thread) Unpark() {
	if t.permit = true; t.parked {
		t.wake(t)
	}
}
