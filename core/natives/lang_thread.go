package natives

import (
	"loaderlab/core/heap"
	"loaderlab/core/interp"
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
		"getStackTrace0": func(c call) (heap.Value, error) {
			return object(c.stackTraceOf(c.ref(0), traceOptions{maxDepth: interp.MaxTraceDepth}))
		},
		"dumpThreads":   dumpThreads,
		"getThreads":    liveThreads,
		"getAllThreads": liveThreads,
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
		if c.ThreadOf(t.Java) != nil && !t.IsVirtual {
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

// traceOptions choose the frames of a thread's stack trace.
type traceOptions struct {
	hidden   bool
	maxDepth int // negative for no limit
}

// stackTraceOf returns a thread's StackTraceElement[], or null if it is not alive.
func (c call) stackTraceOf(thread heap.Ref, options traceOptions) (heap.Ref, error) {
	_, err := c.InitializedClass(stackTraceElementClass)
	t := c.ThreadOf(thread)
	if t == nil || err != nil {
		return heap.Null, err
	}
	return c.newStackTrace(t, options), nil
}

// newStackTrace describes a thread's frames. It needs StackTraceElement to be initialised.
func (c call) newStackTrace(t *interp.Thread, options traceOptions) heap.Ref {
	class := c.Boot.Loaded(stackTraceElementClass)
	var elements []heap.Ref
	for f := range t.Frames() {
		if len(elements) == options.maxDepth {
			break
		}
		if options.hidden || !f.IsHidden() {
			elements = append(elements, c.Heap.New(class.Type))
			c.describePlace(elements[len(elements)-1], f.Place())
		}
	}
	return c.NewArray(class, elements...)
}

func dumpThreads(c call) (heap.Value, error) {
	var traces []heap.Ref
	for _, thread := range c.Heap.Refs(c.ref(0)) {
		trace, err := c.stackTraceOf(thread, traceOptions{hidden: true, maxDepth: -1})
		if err != nil {
			return 0, err
		}
		traces = append(traces, trace)
	}
	return c.NewArray(c.ArrayOf(c.Boot.Loaded(stackTraceElementClass)), traces...).Value(), nil
}
