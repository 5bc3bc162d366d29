package interp

import (
	"fmt"
	"slices"

	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/interp/translate"
	"loaderlab/core/loading"
)

// Throwable returns the object for an exception, making it if the VM has raised it.
func (t *Thread) Throwable(throw *loading.Throw) heap.Ref {
	if throw.Object != heap.Null {
		return throw.Object
	}
	object, err := t.makeThrowable(throw)
	if err != nil {
		failure := t.mustBeThrow(err)
		if failure.Object == heap.Null && failure.Class != loading.StackOverflowError {
			t.Stop(fmt.Errorf("the VM cannot throw %w: %w", throw, failure))
		}
		object = t.Throwable(failure)
	}
	if throw.Object = object; t.Watcher != nil {
		t.Watcher.Raised(t, throw)
	}
	return object
}

func (t *Thread) mustBeThrow(err error) *loading.Throw {
	throw := loading.AsThrow(err)
	if throw == nil {
		t.Stop(err)
	}
	return throw
}

func (t *Thread) makeThrowable(throw *loading.Throw) (object heap.Ref, err error) {
	switch {
	case throw.Class == loading.StackOverflowError || throw.Class == loading.OutOfMemoryError:
		return t.makeWithoutConstructor(throw)
	case throw.Wraps:
		return t.Construct(throw.Class, "(Ljava/lang/Throwable;)V", t.Throwable(throw.Cause))
	case throw.Message == "":
		object, err = t.Construct(throw.Class, "()V")
	default:
		object, err = t.Construct(throw.Class, "(Ljava/lang/String;)V", throw.Message)
	}
	if err == nil && throw.Cause != nil {
		t.SetRef(object, "cause", t.Throwable(throw.Cause))
	}
	if err == nil && throw.In != nil {
		t.addTopFrame(object, throw.In)
	}
	return object, err
}

// addTopFrame makes a throwable's stack trace start in a method that never ran.
func (t *Thread) addTopFrame(throwable heap.Ref, m *loading.Method) {
	kept := append(slices.Clone(t.Heap.Refs(t.GetRef(throwable, "backtrace"))), m.Class.Mirror)
	places := append([]int32{int32(t.RecordOf(m)), 0}, heap.Elements[int32](t.Heap, kept[0])...)
	t.setBacktrace(throwable, places, kept)
}

// makeWithoutConstructor makes the errors that say that there is no room to run one.
func (t *Thread) makeWithoutConstructor(throw *loading.Throw) (heap.Ref, error) {
	c, err := t.InitializedClass(throw.Class)
	if err != nil {
		return heap.Null, err
	}
	object := t.Heap.New(c.Type)
	if throw.Message != "" {
		t.SetRef(object, "detailMessage", t.NewString(throw.Message))
	}
	t.SetRef(object, "stackTrace", t.GetStatic(c, "UNASSIGNED_STACK").Ref())
	t.FillInStackTrace(object)
	return object, nil
}

// unwind finds the handler for an error of the present instruction (JVMS 2.10).
// It returns the exception if there is none before the entry frame.
func (t *Thread) unwind(err error) heap.Ref {
	h := t.Heap
	thrown := h.Keep(t.Throwable(t.mustBeThrow(err)))
	for ; *h.U32(t.fp() + op.FrameMethod) != 0; t.unwinding = true {
		r := t.running()
		if site := (Frame{routine: r, pc: t.pc()}).site(); site != nil && site.BCI != translate.Prologue {
			if handler := t.findHandler(r, int(site.BCI), &thrown); handler != nil {
				*h.RefAt(t.fp() + heap.Addr(r.code.Stack)) = thrown
				t.moveTo(t.fp(), r.address+handler.Offset)
				t.unwinding = false
				return heap.Null
			}
			t.abandon(r, thrown)
		}
		t.popFrame()
	}
	return thrown
}

// findHandler replaces the exception if a handler's class cannot be resolved. The new one is thrown from that handler.
func (t *Thread) findHandler(r *routine, bci int, thrown *heap.Ref) *translate.Handler {
	for i := range r.code.Handlers {
		handler := &r.code.Handlers[i]
		if !handler.Covers(bci) {
			continue
		}
		if handler.CatchType == 0 {
			if r.watched && t.Watcher != nil {
				t.Watcher.Escaping(Place{r.method, bci}, *thrown)
			}
			return handler
		}
		caught, err := t.ResolveClass(r.method.Class, handler.CatchType)
		if err != nil {
			*thrown, bci = t.Throwable(t.mustBeThrow(err)), int(handler.Target)
		} else if t.ClassOf(*thrown).IsSubclassOf(caught) {
			if t.Watcher != nil {
				t.Watcher.Caught(r.method, *thrown)
			}
			return handler
		}
	}
	return nil
}

// abandon does what a method's return would have done.
func (t *Thread) abandon(r *routine, thrown heap.Ref) {
	if r.code.Monitor != 0 {
		_ = t.Unlock(*t.Heap.RefAt(t.fp() + heap.Addr(r.code.Monitor))) // the exception in flight takes precedence
	}
	if r.watched && t.Watcher != nil {
		t.Watcher.Left(t, r.method, 0, &loading.Throw{Object: thrown})
	}
}

// MaxTraceDepth is the most lines that a stack trace has.
const MaxTraceDepth = 1024

// Place is one line of a stack trace.
type Place struct {
	Method *loading.Method
	BCI    int
}

// FillInStackTrace records the thread's visible frames in a throwable, without those that are making it. The backtrace is an
// Object[]: an int[] of method records and instruction addresses, and then the classes that must stay loaded for those to mean something.
func (t *Thread) FillInStackTrace(throwable heap.Ref) {
	places, kept := make([]int32, 0, 64), []heap.Ref{heap.Null}
	c, making, topIsHidden := t.ClassOf(throwable), true, false
	for f := range t.Frames() {
		m := f.Method()
		if making = making && (m.Name == "fillInStackTrace" || m.Name == "<init>") && c.IsSubclassOf(m.Class); making {
			continue
		}
		if f.IsHidden() {
			topIsHidden = topIsHidden || len(places) == 0
			continue
		}
		if !m.Class.Loader.IsBoot() && kept[len(kept)-1] != m.Class.Mirror {
			kept = append(kept, m.Class.Mirror)
		}
		if places = append(places, int32(m.Record), int32(f.pc)); len(places) == 2*MaxTraceDepth {
			break
		}
	}
	if topIsHidden {
		places = append(places, 0) // an odd length says so
	}
	t.setBacktrace(throwable, places, kept)
}

func (t *Thread) setBacktrace(throwable heap.Ref, places []int32, kept []heap.Ref) {
	kept[0] = t.Heap.NewArray(t.ArrayOf(t.Primitive('I')).Type, len(places))
	copy(heap.Elements[int32](t.Heap, kept[0]), places)
	t.SetRef(throwable, "backtrace", t.NewArray(t.Object, kept...))
	t.Set(throwable, "depth", heap.Int(len(places)/2))
}

// Places decodes a backtrace, and reports whether its first place is where the exception arose.
func (vm *VM) Places(backtrace heap.Ref) (places []Place, startsAtOrigin bool) {
	if backtrace == heap.Null {
		return nil, false
	}
	words := heap.Elements[int32](vm.Heap, vm.Heap.Refs(backtrace)[0])
	for i := range len(words) / 2 {
		places = append(places, vm.PlaceAt(backtrace, i))
	}
	return places, len(words)%2 == 0 && len(places) > 0
}

// PlaceAt decodes one line of a backtrace.
func (vm *VM) PlaceAt(backtrace heap.Ref, index int) Place {
	words := heap.Elements[int32](vm.Heap, vm.Heap.Refs(backtrace)[0])[2*index:]
	return Frame{routine: vm.routineAt(heap.Addr(words[0])), pc: heap.Addr(words[1])}.Place()
}
