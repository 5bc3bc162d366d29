package natives

import (
	"fmt"
	"time"

	"loaderlab/core/heap"
	"loaderlab/core/interp"
)

const (
	collectorName = "Mark and Sweep"
	memoryUsage   = "java/lang/management/MemoryUsage"
	undefined     = -1 // a size or threshold that the VM does not have
)

// memoryBeans has a pool and its manager for each end of the arena: the objects, and the raw blocks.
type memoryBeans struct{ heapPool, rawPool, collector, rawManager heap.Ref }

func (c call) memoryBeans() (*memoryBeans, error) {
	state := &c.host.management
	if state.beans != nil {
		return state.beans, nil
	}
	const pool, poolDescriptor, named = "sun/management/MemoryPoolImpl", "(Ljava/lang/String;ZJJ)V", "(Ljava/lang/String;)V"
	collector := "sun/management/GarbageCollectorImpl"
	const extended = "com/sun/management/internal/GarbageCollectorExtImpl"
	if c.Boot.Package("com/sun/management/internal") != nil {
		collector = extended
	}
	var failure error
	create := func(class, descriptor string, args ...any) (bean heap.Ref) {
		if failure == nil {
			bean, failure = c.Construct(class, descriptor, args...)
			c.Object.Keep(bean)
		}
		return bean
	}
	beans := &memoryBeans{
		heapPool:   create(pool, poolDescriptor, "Objects", true, undefined, undefined),
		rawPool:    create(pool, poolDescriptor, "Code and Native Memory", false, undefined, undefined),
		collector:  create(collector, named, collectorName),
		rawManager: create("sun/management/MemoryManagerImpl", named, "Block Allocator"),
	}
	if failure == nil && state.beans == nil { // another thread may have been faster
		state.beans = beans
	}
	return state.beans, failure
}

// listingBeans implements a native that returns an array of some of the beans, of an interface in java.lang.management.
func listingBeans(kind string, choose func(c call, beans *memoryBeans) []heap.Ref) native {
	return func(c call) (heap.Value, error) {
		beans, err := c.memoryBeans()
		if err != nil {
			return 0, err
		}
		class, err := c.BootClass("java/lang/management/" + kind)
		if err != nil {
			return 0, err
		}
		return c.NewArray(class, choose(c, beans)...).Value(), nil
	}
}

func (c call) newHeapUsage(u interp.HeapUsage) (heap.Ref, error) {
	return c.Construct(memoryUsage, "(JJJJ)V", undefined, int64(u.Used), int64(u.Committed), int64(max(c.Heap.Limit, u.Committed)))
}

// newUsage describes the objects or the raw blocks, now or at their peak.
func (c call) newUsage(ofHeap, atPeak bool) (heap.Ref, error) {
	if ofHeap {
		u, peak := c.HeapUsage(), c.Statistics.PeakHeap
		if atPeak && peak.Used > u.Used {
			u = peak
		}
		return c.newHeapUsage(u)
	}
	used, reserved := c.Heap.RawUsage()
	state := &c.host.management
	if state.peakRaw = max(state.peakRaw, used); atPeak {
		used = state.peakRaw
	}
	return c.Construct(memoryUsage, "(JJJJ)V", undefined, int64(used), int64(reserved), undefined)
}

func memoryBean() methods {
	return methods{
		"getMemoryPools0":    listingBeans("MemoryPoolMXBean", func(_ call, b *memoryBeans) []heap.Ref { return []heap.Ref{b.heapPool, b.rawPool} }),
		"getMemoryManagers0": listingBeans("MemoryManagerMXBean", func(_ call, b *memoryBeans) []heap.Ref { return []heap.Ref{b.collector, b.rawManager} }),
		"getMemoryUsage0":    func(c call) (heap.Value, error) { return object(c.newUsage(c.bool(1), false)) },
		"setVerboseGC":       action(func(c call) { c.listenToCollections(&c.host.management.verboseGC, c.bool(1)) }),
	}
}

func memoryManagerBean() methods {
	return methods{"getMemoryPools0": listingBeans("MemoryPoolMXBean", func(c call, b *memoryBeans) []heap.Ref {
		if c.ref(0) == b.collector {
			return []heap.Ref{b.heapPool}
		}
		return []heap.Ref{b.rawPool}
	})}
}

func memoryPoolBean() methods {
	isHeap := func(c call) bool { return c.Get(c.ref(0), "isHeap").Bool() }
	return methods{
		"getUsage0":     func(c call) (heap.Value, error) { return object(c.newUsage(isHeap(c), false)) },
		"getPeakUsage0": func(c call) (heap.Value, error) { return object(c.newUsage(isHeap(c), true)) },
		"getCollectionUsage0": func(c call) (heap.Value, error) {
			if !isHeap(c) {
				return 0, nil
			}
			return object(c.newHeapUsage(c.Statistics.LastCollection.After))
		},
		"resetPeakUsage0": action(func(c call) {
			if isHeap(c) {
				c.Statistics.PeakHeap = interp.HeapUsage{}
			} else {
				c.host.management.peakRaw = 0
			}
		}),
		"getMemoryManagers0": listingBeans("MemoryManagerMXBean", func(c call, b *memoryBeans) []heap.Ref {
			if isHeap(c) {
				return []heap.Ref{b.collector}
			}
			return []heap.Ref{b.rawManager}
		}),
	}
}

func collectorBean() methods {
	return methods{
		"getCollectionCount": number(func(c call) int64 { return c.Statistics.LastCollection.Number }),
		"getCollectionTime":  constant(0), // the guest's clock stands still during a collection
	}
}

// The collector has no attributes beyond the standard ones.
func gcInfoBuilder() methods {
	return methods{"getNumGcExtAttributes": constant(0), "fillGcAttributeInfo": nothing, "getLastGcInfo0": lastGCInfo}
}

func lastGCInfo(c call) (heap.Value, error) {
	last := c.Statistics.LastCollection
	if last.Number == 0 {
		return 0, nil
	}
	for i, u := range []interp.HeapUsage{last.Before, last.After} {
		objects, err := c.newHeapUsage(u)
		if err != nil {
			return 0, err
		}
		raw, err := c.newUsage(false, false)
		if err != nil {
			return 0, err
		}
		copy(c.Heap.Refs(c.ref(5+i)), []heap.Ref{objects, raw})
	}
	descriptor := "(L" + c.ownClass().Name + ";JJJ[L" + memoryUsage + ";[L" + memoryUsage + ";[Ljava/lang/Object;)V"
	at := toMilliseconds(last.At)
	return object(c.Construct("com/sun/management/GcInfo", descriptor, c.ref(0), last.Number, at, at, c.ref(5), c.ref(6), c.ref(3)))
}

func collectorNotifications() methods {
	return methods{"setNotificationEnabled": action(func(c call) { c.listenToCollections(&c.host.management.notifyGC, c.bool(2)) })}
}

// listenToCollections turns one way of announcing collections on or off, from the next collection on.
func (c call) listenToCollections(way *bool, on bool) {
	*way, c.host.management.announced = on, c.Statistics.LastCollection.Number
}

func (c call) hasCollectionToAnnounce() bool {
	state := &c.host.management
	return (state.verboseGC || state.notifyGC) && state.announced < c.Statistics.LastCollection.Number
}

// announceCollection tells of the last collection. The Reference Handler does this, as it runs after each anyway.
func (c call) announceCollection() error {
	state, last := &c.host.management, c.Statistics.LastCollection
	state.announced = last.Number
	cause := "Allocation Failure"
	if last.Number == state.requested {
		cause = "System.gc()"
	}
	if stdout, err := c.host.Process.File(1); err == nil && state.verboseGC {
		// A failure to write shows in the program's own output, if anywhere.
		_, _ = fmt.Fprintf(stdout, "[%.3fs][info][gc] GC(%d) Pause Full (%s) %dM->%dM(%dM)\n",
			time.Duration(last.At).Seconds(), last.Number-1, cause, last.Before.Used>>20, last.After.Used>>20, last.After.Committed>>20)
	}
	if !state.notifyGC {
		return nil
	}
	const text, gcInfo = "Ljava/lang/String;", "Lcom/sun/management/GcInfo;"
	info, err := c.CallVirtual(state.beans.collector, "getLastGcInfo", "()"+gcInfo)
	if err == nil {
		_, err = c.CallVirtual(state.beans.collector, "createGCNotification", "(J"+text+text+text+gcInfo+")V",
			toMilliseconds(WallTime(last.At)), collectorName, "end of major GC", cause, info)
	}
	if c.ThrownClass(err) != nil {
		return nil // a listener's exception must not end the Reference Handler
	}
	return err
}
