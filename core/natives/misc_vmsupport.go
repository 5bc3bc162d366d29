package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func vmSupport() methods {
	return methods{
		"getVMTemporaryDirectory": refusing(loading.UnsupportedOperation, noAgents),           // where other VMs would be listed
		"initAgentProperties":     func(c call) (heap.Value, error) { return c.args[0], nil }, // no agent has set any
	}
}

// With no vector instructions, jdk.incubator.vector computes in Java.
func vectorSupport() methods {
	return methods{
		"registerNatives": nothing,
		"getMaxLaneCount": constant(heap.Int(-1)),
		"getCPUFeatures":  constantText(""),
	}
}

// The library keeps a few counters of its own in these buffers. No other process can read them.
func perf() methods {
	return methods{
		"registerNatives":  nothing,
		"highResCounter":   nanoTime,
		"highResFrequency": constant(nanosPerSecond),
		"attach0":          refusing(loading.IllegalArgumentException, noAgents),
		"createLong": func(c call) (heap.Value, error) {
			counter := c.Heap.MustAllocRaw(8)
			*c.Heap.U64(counter) = uint64(c.long(4))
			return c.directBuffer(int64(counter), 8)
		},
		"createByteArray": requiring(func(c call) (heap.Value, error) {
			size := uint32(max(c.int(5), 0))
			counter := c.Heap.MustAllocRaw(size)
			copy(c.Heap.Range(counter, size), c.Heap.Bytes(c.ref(4)))
			return c.directBuffer(int64(counter), int64(size))
		}, 1, 4),
	}
}

// RMI collects when the whole heap has gone unexamined for too long.
func rmiCollector() methods {
	return methods{"maxObjectInspectionAge": number(func(c call) int64 { return toMilliseconds(c.Now() - c.Statistics.LastCollection.At) })}
}

// The management agent insists that only its owner can read or write a file of passwords.
func agentFileSystem() methods {
	return methods{"isAccessUserOnly0": throwingIO(func(c call) (heap.Value, error) {
		file, err := c.host.Process.Lookup(guestos.AtWorkDir, c.path(0), true)
		if err != nil {
			return 0, err
		}
		return heap.Bool(file.Stat().Mode&0o066 == 0), nil
	})}
}
