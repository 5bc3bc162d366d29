// Package interp runs Java methods and threads. It feeds translated code to the loop, and does
// whatever the loop leaves to Go: resolution, natives, exceptions, collection and scheduling.
package interp

import (
	"context"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/interp/translate"
	"loaderlab/core/loading"
)

// Native implements a method in Go. It gets one value for the receiver, if any, and for each parameter.
// An error that is not a *loading.Throw ends the run.
type Native func(t *Thread, args []heap.Value) (heap.Value, error)

// Watcher follows calls of chosen methods, and the failures that the VM raises.
type Watcher interface {
	Entered(t *Thread, m *loading.Method, args []heap.Value)
	// Left follows each Entered, with the method's result or exception.
	Left(t *Thread, m *loading.Method, result heap.Value, err error)
	// Raised reports an exception that the VM has made. CastFailed precedes it for a failed checkcast.
	Raised(t *Thread, throw *loading.Throw)
	CastFailed(from, to *loading.Class)
	// Caught reports that the running method is about to handle an exception, other than in a finally block.
	Caught(m *loading.Method, thrown heap.Ref)
	// Escaping says where in a watched method an exception arose, as a finally or synchronized block takes it.
	Escaping(from Place, thrown heap.Ref)
}

// Config holds what a VM needs from outside.
type Config struct {
	Arena    *heap.Arena
	Release  *loading.Release
	FindBoot loading.BootFinder
	// FindNative returns the Go implementation of a library method, or nil. It may replace bytecode.
	FindNative func(m *loading.Method) Native
	// WhyMissing says why a native method of the library has no implementation, if it knows.
	WhyMissing func(m *loading.Method) string
	// Warn writes a message of the VM's own to the guest's standard error.
	Warn func(text string)
	// Watches chooses the methods to tell the Watcher of. Its answer for a library method must never change.
	Watches      func(m *loading.Method) bool
	Translations *Translations
}

// Translations holds the library's translated methods for one VM after another.
type Translations struct {
	translator translate.Translator
	library    map[*classfile.Member]*translate.Code
}

// NewTranslations returns an empty set of translations.
func NewTranslations() *Translations {
	return &Translations{library: map[*classfile.Member]*translate.Code{}}
}

// VM is one Java virtual machine.
type VM struct {
	*loading.Registry
	Watcher Watcher // may be nil
	Pulse   func()  // if set, it is called about once per million instructions
	// StackSize is the default limit of a thread's stack, in bytes.
	StackSize  uint32
	Statistics Statistics

	config      Config
	routines    []*routine // by the ID in a method record; nil once unloaded
	selectors   map[loading.MethodRef]uint32
	polymorphic map[string]*loading.Method
	siteErrors  map[heap.Addr]*loading.Failure // of call sites that failed to link
	stubs       stubs
	classSpace  classSpace
	monitors    map[heap.Ref]*monitor
	pending     heap.Ref // the references that wait for the Reference Handler
	scheduler
}

const defaultStackSize = 1 << 20

// New returns a VM that has run no Java code yet. Close must follow.
func New(config Config) (*VM, error) {
	h := heap.New(config.Arena)
	vm := &VM{
		config: config, StackSize: defaultStackSize,
		selectors:   map[loading.MethodRef]uint32{},
		polymorphic: map[string]*loading.Method{},
		siteErrors:  map[heap.Addr]*loading.Failure{},
		monitors:    map[heap.Ref]*monitor{},
		classSpace:  classSpace{sizes: map[*loading.Class]int{}},
	}
	vm.byID = map[loading.Thread]*Thread{}
	var err error
	if vm.Registry, err = loading.New(h, java{vm}, config.Release, config.FindBoot); err != nil {
		h.Close()
		return nil, err
	}
	vm.writeStubs()
	*h.U32(op.Budget) = quantum
	vm.main = vm.newThread(heap.Null, 0)
	return vm, nil
}

// Run runs a function on the main thread, and the other threads beside it, until it returns.
// It returns the function's error, or why the VM stopped; a stopped VM can only be closed.
func (vm *VM) Run(ctx context.Context, body func(t *Thread) error) error {
	var result error
	finished := false
	vm.ctx, vm.main.locals = ctx, nil
	vm.launch(vm.main, func() {
		result, finished = body(vm.main), true
	})
	for !finished && vm.stopped == nil {
		vm.runNext()
	}
	if vm.stopped != nil {
		return vm.stopped
	}
	return result
}

// Close ends every thread and leaves the arena ready for another VM.
func (vm *VM) Close() {
	vm.stopped = errClosed
	for _, t := range append([]*Thread{vm.main}, vm.threads...) {
		if t.cancel != nil {
			t.cancel()
		}
	}
	vm.Heap.Close()
}

// java gives package loading the running thread.
type java struct{ vm *VM }

func (j java) Thread() loading.Thread {
	if j.vm.current == nil {
		return 0
	}
	return j.vm.current.id
}

func (j java) Call(m *loading.Method, args ...heap.Value) (heap.Value, error) {
	return j.vm.current.Call(m, args...)
}

func (j java) Throwable(throw *loading.Throw) heap.Ref { return j.vm.current.Throwable(throw) }
func (j java) Lock(object heap.Ref)                    { j.vm.current.Lock(object) }

func (j java) Unlock(object heap.Ref) {
	if j.vm.stopped == nil {
		_ = j.vm.current.Unlock(object) // loading holds the lock that it releases
	}
}

func (j java) AwaitInitialization(c *loading.Class, by loading.Thread) {
	t := j.vm.current
	t.awaitedClass, t.awaitedThread = c, by
	t.Await(func() bool { return c.State != loading.Initializing })
	t.awaitedClass = nil
}
