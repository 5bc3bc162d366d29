package natives

import (
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
)

func thread() methods {
	return methods{
		"registerNatives":                nothing,
		"ensureMaterializedForStackWalk": nothing,
		"setPriority0":                   setPriority,
		"setNativeName":                  nothing,
		"clearInterruptEvent":            nothing,
		"getNextThreadIdOffset":          threadIDCounter,
		"findScopedValueBindings":        findScopedValueBindings,
		"start0":                         func(c call) (heap.Value, error) { return 0, c.Start(c.ref(0)) },
		"sleepNanos0":                    func(c call) (heap.Value, error) { return 0, c.Sleep(c.long(0)) },
		"holdsLock":                      requiring(func(c call) (heap.Value, error) { return heap.Bool(c.Holds(c.ref(0))), nil }, 0),
		"scopedValueCache":               func(c call) (heap.Value, error) { return c.ScopedValueCache.Value(), nil },
		"getStackTrace0":                 func(c call) (heap.Value, error) { return object(c.stackTraceOf(c.ref(0))) },
		"dumpThreads":                    dumpThreads,
		"getThreads":                     liveThreads,
		"getAllThreads":                  liveThreads,
		"setScopedValueCache": func(c call) (heap.Value, error) {
			c.ScopedValueCache = c.ref(0)
			return 0, nil
		},
		"yield0": func(c call) (heap.Value, error) {
			c.Yield()
			return 0, nil
		},
		"interrupt0": func(c call) (heap.Value, error) {
			if t := c.ThreadOf(c.ref(0)); t != nil {
				t.Interrupt()
			}
			return 0, nil
		},
	}
}

// setPriority records a priority. The scheduler gives every thread the same turn.
func setPriority(c call) (heap.Value, error) {
	c.Set(c.ThreadFields(c.ref(0)), "priority", c.args[1])
	return 0, nil
}

func threadIDCounter(c call) (heap.Value, error) {
	const afterMain = 4
	state := &c.host.runtime
	if state.threadIDs == 0 {
		state.threadIDs = int64(c.Heap.MustAllocRaw(8))
		*c.Heap.U64(heap.Addr(state.threadIDs)) = afterMain
	}
	return heap.Long(state.threadIDs), nil
}

// findScopedValueBindings recovers the innermost bindings, which are the first argument of a runWith method.
func findScopedValueBindings(c call) (heap.Value, error) {
	for f := range c.Frames() {
		m := f.Method()
		if m.Name == "runWith" && (m.Class.Is("java/lang/Thread") || m.Class.Is("java/lang/ScopedValue$Carrier")) {
			return c.Arguments(f)[1], nil
		}
	}
	return 0, nil
}

// platformThreads returns the live threads that are not virtual.
func (c call) platformThreads() []*interp.Thread {
	var threads []*interp.Thread
	for _, t := range c.Threads() {
		if c.ThreadOf(t.Java) != nil && !c.ClassOf(t.Java).Extends("java/lang/BaseVirtualThread") {
			threads = append(threads, t)
		}
	}
	return threads
}

func liveThreads(c call) (heap.Value, error) {
	var threads []heap.Ref
	for _, t := range c.platformThreads() {
		threads = append(threads, t.Java)
	}
	return c.NewArray(c.Boot.Loaded("java/lang/Thread"), threads...).Value(), nil
}

const stackTraceElementClass = "java/lang/StackTraceElement"

// stackTraceOf returns a thread's StackTraceElement[], or null if it is not alive.
func (c call) stackTraceOf(thread heap.Ref) (heap.Ref, error) {
	_, err := c.InitializedClass(stackTraceElementClass)
	t := c.ThreadOf(thread)
	if t == nil || err != nil {
		return heap.Null, err
	}
	return c.newStackTrace(c.stackElements(t)), nil
}

// stackElements describes a thread's frames. Like newStackTrace, it needs StackTraceElement to be initialised.
func (c call) stackElements(t *interp.Thread) []heap.Ref {
	backtrace, depth := t.Backtrace(func(*loading.Method) bool { return false })
	elements := make([]heap.Ref, depth)
	for i := range elements {
		elements[i] = c.Heap.New(c.Boot.Loaded(stackTraceElementClass).Type)
	}
	c.describePlaces(elements, backtrace)
	return elements
}

func (c call) newStackTrace(elements []heap.Ref) heap.Ref {
	return c.NewArray(c.Boot.Loaded(stackTraceElementClass), elements...)
}

func dumpThreads(c call) (heap.Value, error) {
	element, err := c.InitializedClass(stackTraceElementClass)
	var traces []heap.Ref
	for _, thread := range c.Heap.Refs(c.ref(0)) {
		if err != nil {
			break
		}
		var trace heap.Ref
		trace, err = c.stackTraceOf(thread)
		traces = append(traces, trace)
	}
	if err != nil {
		return 0, err
	}
	return c.NewArray(c.ArrayOf(element), traces...).Value(), nil
}
