package natives

import (
	"slices"

	"loaderlab/core/heap"
	"loaderlab/core/interp"
)

const (
	ownableSynchronizer = "java/util/concurrent/locks/AbstractOwnableSynchronizer"
	threadInfo          = "java/lang/management/ThreadInfo"
)

func threadBean() methods {
	// Every tick is the program's own work, so user time is CPU time.
	work := number(func(c call) int64 { return c.workOf(c.long(0)) })
	works := action(func(c call) {
		for i, id := range heap.Elements[int64](c.Heap, c.ref(0)) {
			heap.Elements[int64](c.Heap, c.ref(1))[i] = c.workOf(id)
		}
	})
	return methods{
		"getThreads":                            liveThreads,
		"getThreadTotalCpuTime0":                work,
		"getThreadUserCpuTime0":                 work,
		"getThreadTotalCpuTime1":                works,
		"getThreadUserCpuTime1":                 works,
		"setThreadCpuTimeEnabled0":              action(func(c call) { c.host.management.ignoreCPUTime = !c.bool(0) }),
		"setThreadContentionMonitoringEnabled0": action(func(c call) { c.host.management.timeContention = c.bool(0) }),
		"resetPeakThreadCount0":                 action(func(c call) { c.Statistics.PeakThreads = len(c.platformThreads()) }),
		"findMonitorDeadlockedThreads0":         deadlockedThreads(false),
		"findDeadlockedThreads0":                deadlockedThreads(true),
		"resetContentionTimes0": action(func(c call) {
			for _, t := range c.Threads() {
				t.ResetPauseTimes()
			}
		}),
		"getThreadInfo1": func(c call) (heap.Value, error) {
			infos, err := c.threadInfos(c.ref(0), dumpOptions{maxDepth: int(c.int(1))})
			copy(c.Heap.Refs(c.ref(2)), c.Heap.Refs(infos))
			return 0, err
		},
		"dumpThreads0": func(c call) (heap.Value, error) {
			return object(c.threadInfos(c.ref(0), dumpOptions{monitors: c.bool(1), synchronizers: c.bool(2), maxDepth: int(c.int(3))}))
		},
	}
}

// threadWithID returns the live platform thread that has a Thread.threadId, or nil.
func (c call) threadWithID(id int64) *interp.Thread {
	for _, t := range c.platformThreads() {
		if c.Get(t.Java, "tid").Long() == id {
			return t
		}
	}
	return nil
}

// workOf returns a thread's CPU time, or -1 if it is not alive. The ID 0 means the running thread.
func (c call) workOf(id int64) int64 {
	if id == 0 {
		return c.Work()
	}
	if t := c.threadWithID(id); t != nil {
		return t.Work()
	}
	return -1
}

// awaitedLock returns the monitor or park blocker that a thread stands still for, and the java.lang.Thread that owns it.
func (c call) awaitedLock(t *interp.Thread) (lock, owner heap.Ref) {
	if t.IsParked() {
		if lock = c.GetRef(t.Java, "parkBlocker"); lock != heap.Null && c.ClassOf(lock).Extends(ownableSynchronizer) {
			owner = c.GetRef(lock, "exclusiveOwnerThread")
		}
		return lock, owner
	}
	if lock = t.BlockedOn(); lock == heap.Null {
		lock = t.WaitingOn()
	}
	if holder := c.MonitorOwner(lock); holder != nil {
		owner = holder.Java
	}
	return lock, owner
}

// deadlockedThreads finds the threads in each cycle of locks, and the chain by which it was first reached.
func deadlockedThreads(withSynchronizers bool) native {
	return func(c call) (heap.Value, error) {
		var deadlocked []heap.Ref
		seen := map[*interp.Thread]bool{}
		for _, t := range c.platformThreads() {
			var chain []heap.Ref
			for t != nil && !seen[t] {
				seen[t], chain = true, append(chain, t.Java)
				_, owner := c.awaitedLock(t)
				if owner != heap.Null && (t.BlockedOn() != heap.Null || withSynchronizers && t.IsParked()) {
					t = c.ThreadOf(owner)
				} else {
					t = nil
				}
			}
			if t != nil && slices.Contains(chain, t.Java) {
				deadlocked = append(deadlocked, chain...)
			}
		}
		if len(deadlocked) == 0 {
			return 0, nil
		}
		return c.NewArray(c.Boot.Loaded("java/lang/Thread"), deadlocked...).Value(), nil
	}
}

type dumpOptions struct {
	monitors, synchronizers bool
	maxDepth                int // negative for no limit
}

// threadInfos returns a ThreadInfo[] for an array of IDs or, if that is null, for all platform threads.
func (c call) threadInfos(ids heap.Ref, options dumpOptions) (heap.Ref, error) {
	class, err := c.InitializedClass(threadInfo)
	if err == nil {
		_, err = c.InitializedClass(stackTraceElementClass)
	}
	if err != nil {
		return heap.Null, err
	}
	threads := c.platformThreads()
	if ids != heap.Null {
		threads = nil
		for _, id := range heap.Elements[int64](c.Heap, ids) {
			threads = append(threads, c.threadWithID(id))
		}
	}
	owned := map[heap.Ref][]heap.Ref{}
	if options.synchronizers {
		owned = c.synchronizersByOwner()
	}
	// All threads are described before any Java code runs, which would let them move on.
	descriptions := make([][]any, len(threads))
	for i, t := range threads {
		if t != nil {
			descriptions[i] = c.describeThread(t, options, owned[t.Java])
		}
	}
	const descriptor = "(Ljava/lang/Thread;ILjava/lang/Object;Ljava/lang/Thread;JJJJ[Ljava/lang/StackTraceElement;[Ljava/lang/Object;[I[Ljava/lang/Object;)V"
	infos := make([]heap.Ref, len(threads))
	for i, args := range descriptions {
		if args != nil && err == nil {
			infos[i], err = c.Construct(threadInfo, descriptor, args...)
		}
	}
	return c.NewArray(class, infos...), err
}

// synchronizersByOwner finds the held locks of java.util.concurrent. Only a collection can list the heap's objects.
func (c call) synchronizersByOwner() map[heap.Ref][]heap.Ref {
	c.Collect(false)
	owned := map[heap.Ref][]heap.Ref{}
	for object := range c.Heap.Survivors() {
		if c.ClassOf(object).Extends(ownableSynchronizer) {
			owner := c.GetRef(object, "exclusiveOwnerThread")
			owned[owner] = append(owned[owner], object)
		}
	}
	return owned
}

// describeThread returns the arguments of ThreadInfo's constructor.
func (c call) describeThread(t *interp.Thread, options dumpOptions, synchronizers []heap.Ref) []any {
	frames := c.newStackTrace(t, traceOptions{hidden: true, maxDepth: options.maxDepth})
	var monitors []heap.Ref
	var depths []int32
	if options.monitors {
		for _, held := range t.HeldMonitors(true) {
			if held.Depth >= c.Heap.Len(frames) {
				held.Depth = -1
			}
			monitors, depths = append(monitors, held.Object), append(depths, int32(held.Depth))
		}
	}
	timeOf := func(p interp.Pauses) int64 {
		if !c.host.management.timeContention {
			return -1
		}
		return toMilliseconds(p.Time)
	}
	lock, owner := c.awaitedLock(t)
	blocked, waited := t.Pauses()
	status := c.threadStatus(t)
	if t.IsInSystemCall() {
		const inNative = 0x400000
		status |= inNative
	}
	return []any{
		c.Heap.Keep(t.Java), status, c.Heap.Keep(lock), c.Heap.Keep(owner), blocked.Count, timeOf(blocked), waited.Count, timeOf(waited),
		frames, c.NewArray(c.Object, monitors...), c.newInts(depths...), c.NewArray(c.Object, synchronizers...),
	}
}

func (c call) threadStatus(t *interp.Thread) heap.Value {
	return c.Get(c.ThreadFields(t.Java), "threadStatus")
}

// threadSnapshot serves the thread dumps of HotSpotDiagnosticMXBean.
func threadSnapshot() methods { return methods{"create": snapshotThread} }

func snapshotThread(c call) (heap.Value, error) {
	const name = "jdk/internal/vm/ThreadSnapshot"
	snapshot, err := c.Construct(name, "()V")
	if err == nil {
		_, err = c.InitializedClass(stackTraceElementClass)
	}
	if err != nil {
		return 0, err
	}
	lockClass, err := c.InitializedClass(name + "$ThreadLock")
	t := c.ThreadOf(c.ref(0))
	if t == nil || err != nil {
		return 0, err
	}
	var locks []heap.Ref
	for _, held := range t.HeldMonitors(false) {
		lock := c.Heap.New(lockClass.Type)
		c.Set(lock, "depth", heap.Int(held.Depth))
		c.SetRef(lock, "obj", held.Object)
		locks = append(locks, lock)
	}
	const parkedFor, blockedOn, waitingOn = 0, 1, 2
	kind := waitingOn
	if t.IsParked() {
		kind = parkedFor
	} else if t.BlockedOn() != heap.Null {
		kind = blockedOn
	}
	blocker, _ := c.awaitedLock(t)
	c.Set(snapshot, "blockerTypeOrdinal", heap.Int(kind))
	c.SetRef(snapshot, "blockerObject", blocker)
	c.SetRef(snapshot, "name", c.GetRef(t.Java, "name"))
	c.Set(snapshot, "threadStatus", c.threadStatus(t))
	c.SetRef(snapshot, "stackTrace", c.newStackTrace(t, traceOptions{maxDepth: -1}))
	c.SetRef(snapshot, "locks", c.NewArray(lockClass, locks...))
	return snapshot.Value(), nil
}
