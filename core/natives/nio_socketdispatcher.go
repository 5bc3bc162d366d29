package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func unixDispatcherMethods() methods {
	return methods{
		"init": nothing,
		"close0": throwingIO(func(c call) (heap.Value, error) {
			return c.with(closeDescriptorNumber, heap.Int(c.descriptor(0)))
		}),
		"preClose0": throwingIO(func(c call) (heap.Value, error) { return 0, c.host.Process.Revoke(c.descriptor(0)) }),
	}
}

func socketDispatcherMethods() methods {
	return dispatcherMethods(func(f native) native {
		return throwingFor(guestos.ECONNRESET, "sun/net/ConnectionResetException", "Connection reset", f)
	}, func(f native) native { return f })
}

func datagramDispatcherMethods() methods {
	table := dispatcherMethods(throwingPortUnreachable, throwingPortUnreachable)
	table["dup0"] = throwingIO(func(c call) (heap.Value, error) {
		return 0, c.host.Process.Dup2(c.descriptor(0), c.descriptor(1))
	})
	return table
}

func throwingPortUnreachable(f native) native {
	return throwingFor(guestos.ECONNREFUSED, "java/net/PortUnreachableException", "", f)
}

// dispatcherMethods are the reads and writes of a socket. Each direction has a wrapper for errnos of its own.
func dispatcherMethods(reading, writing func(native) native) methods {
	receive := func(c call, parts [][]byte) (heap.Value, error) {
		return countOrEnd(c.host.Process.Receive(c.Thread, c.descriptor(0), parts...))
	}
	send := func(c call, parts [][]byte) (heap.Value, error) {
		return integer(c.host.Process.Send(c.Thread, c.descriptor(0), parts...))
	}
	return wrapEach(func(f native) native { return throwingIO(withStatus(f)) }, methods{
		"read0":   reading(onBuffer(call.writable, receive)),
		"readv0":  reading(onBuffers(call.writable, receive)),
		"write0":  writing(onBuffer(call.readable, send)),
		"writev0": writing(onBuffers(call.readable, send)),
	})
}

type buffersNative func(c call, parts [][]byte) (heap.Value, error)

// onBuffer implements a native whose arguments 1 and 2 are the address and the length of a buffer.
func onBuffer(access memoryAccess, f buffersNative) native {
	return func(c call) (heap.Value, error) {
		memory, err := access(c, c.long(1), int64(c.int(2)))
		if err != nil {
			return 0, err
		}
		return f(c, [][]byte{memory})
	}
}

// onBuffers is onBuffer for an array of struct iovec.
func onBuffers(access memoryAccess, f buffersNative) native {
	return func(c call) (heap.Value, error) {
		var parts [][]byte
		collect := vectored(access, func(_ *guestos.File, part []byte) (int, error) {
			parts = append(parts, part)
			return len(part), nil
		})
		if _, err := collect(c, nil); err != nil {
			return 0, err
		}
		return f(c, parts)
	}
}
