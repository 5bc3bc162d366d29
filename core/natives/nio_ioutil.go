package natives

import (
	"math"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func ioUtilMethods() methods {
	return methods{
		"initIDs":   nothing,
		"fdLimit":   constant(heap.Int(guestos.MaxOpen)),
		"iovMax":    constant(heap.Int(1024)),
		"writevMax": constant(heap.Long(math.MaxInt32)),
		"fdVal":     func(c call) (heap.Value, error) { return heap.Int(c.descriptorNumber(c.ref(0))), nil },
		"setfdVal": requiring(func(c call) (heap.Value, error) {
			c.Set(c.ref(0), "fd", c.args[1])
			return 0, nil
		}, 0),
	}
}

// The library signals a thread to get it out of a system call. No other thread runs during one of ours.
func nativeThreadMethods() methods {
	return methods{
		"init":                   nothing,
		"signal0":                nothing,
		"supportPendingSignals0": constant(heap.Bool(true)),
		"current0":               func(c call) (heap.Value, error) { return heap.Long(int64(c.Java)), nil },
	}
}

func fileKeyMethods() methods {
	return methods{
		"init": onDescriptor(func(c call, file *guestos.File) (heap.Value, error) {
			stat := file.Stat()
			copy(heap.Elements[int64](c.Heap, c.ref(1)), []int64{stat.Device, stat.Inode})
			return 0, nil
		}),
	}
}
