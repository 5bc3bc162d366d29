package natives

import (
	"errors"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// The natives of files return a guestos.Errno as it is. Each class of the library has its own way to
// report one, which these wrappers apply.

const ioException = "java/io/IOException"

// onErrno wraps a native so that report decides what an errno becomes.
func onErrno(f native, report func(call, guestos.Errno) (heap.Value, error)) native {
	return func(c call) (heap.Value, error) {
		result, err := f(c)
		if errno, ok := errors.AsType[guestos.Errno](err); ok {
			return report(c, errno)
		}
		return result, err
	}
}

// throwingIO makes an errno an IOException with strerror's text.
func throwingIO(f native) native {
	return onErrno(f, func(_ call, errno guestos.Errno) (heap.Value, error) { return throw(ioException, "%s", errno) })
}

// throwingUnix makes an errno a UnixException, which sun.nio.fs translates further.
func throwingUnix(f native) native {
	return onErrno(f, func(c call, errno guestos.Errno) (heap.Value, error) {
		return 0, c.ThrowNew("sun/nio/fs/UnixException", "(I)V", int(errno))
	})
}

// returningErrno makes an errno the result.
func returningErrno(f native) native {
	return onErrno(f, func(_ call, errno guestos.Errno) (heap.Value, error) { return heap.Int(errno), nil })
}

// ignoringErrno makes an errno false, 0 or null.
func ignoringErrno(f native) native {
	return onErrno(f, func(call, guestos.Errno) (heap.Value, error) { return 0, nil })
}

// failingWith implements a system call that the guest's system never performs.
func failingWith(errno guestos.Errno) native {
	return func(call) (heap.Value, error) { return 0, errno }
}

// wrapEach wraps every native of a table.
func wrapEach(wrap func(native) native, table methods) methods {
	for name, f := range table {
		table[name] = wrap(f)
	}
	return table
}
