package natives

import (
	"errors"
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
		"fdVal":     func(c call) (heap.Value, error) { return heap.Int(c.descriptor(0)), nil },
		"setfdVal": requiring(func(c call) (heap.Value, error) {
			c.Set(c.ref(0), "fd", c.args[1])
			return 0, nil
		}, 0),
		"makePipe": throwingIO(makePipe),
		"drain":    throwingIO(drain),
		"drain1": throwingIO(withStatus(func(c call) (heap.Value, error) {
			count, err := c.host.Process.Receive(c.Thread, int(c.int(0)), make([]byte, 1))
			if errors.Is(err, guestos.EAGAIN) {
				return heap.Int(0), nil
			}
			return integer(count, err)
		})),
		"write1": throwingIO(withStatus(func(c call) (heap.Value, error) {
			return integer(c.host.Process.Send(c.Thread, int(c.int(0)), []byte{byte(c.int(1))}))
		})),
		"configureBlocking": onDescriptor(func(c call, file *guestos.File) (heap.Value, error) {
			file.SetBlocking(c.bool(1))
			return 0, nil
		}),
	}
}

// makePipe returns the descriptor for reading in the high half of a long, and the one for writing in the low half.
func makePipe(c call) (heap.Value, error) {
	reader, writer, err := c.host.Process.Pipe()
	if err != nil {
		return 0, err
	}
	for _, fd := range []int{reader, writer} {
		file, _ := c.host.Process.File(fd)
		file.SetBlocking(c.bool(0))
	}
	return heap.Long(int64(reader)<<32 | int64(writer)), nil
}

// drain empties a non-blocking descriptor, and returns whether it held anything.
func drain(c call) (heap.Value, error) {
	var buffer [16]byte
	for held := false; ; held = true {
		count, err := c.host.Process.Receive(c.Thread, int(c.int(0)), buffer[:])
		if errors.Is(err, guestos.EAGAIN) {
			return heap.Bool(held), nil
		}
		if count < len(buffer) {
			return heap.Bool(held || count > 0), err
		}
	}
}

// The library signals a thread to get it out of a system call. It also revokes the descriptor, which
// is enough to end one of ours.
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
