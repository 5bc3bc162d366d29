package natives

import (
	"errors"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

const (
	socketException = "java/net/SocketException"
	noNetwork       = "a program in Loaderlab has no network, and reaches only its own sockets on localhost"
)

// The values of sun.nio.ch.IOStatus.
const (
	ioUnavailable = -2
	ioInterrupted = -3
)

// throwingSocket makes an errno the kind of SocketException that stands for it.
func throwingSocket(f native) native {
	return onErrno(f, func(_ call, errno guestos.Errno) (heap.Value, error) {
		switch errno {
		case guestos.ECONNREFUSED, guestos.ENOTCONN:
			return throw("java/net/ConnectException", "%s", errno)
		case guestos.EADDRINUSE, guestos.EACCES:
			return throw("java/net/BindException", "%s", errno)
		case guestos.EADDRNOTAVAIL:
			return throw("java/net/BindException", "%s: %s", errno, noNetwork)
		case guestos.ENETUNREACH:
			return throw(socketException, "%s: %s", errno, noNetwork)
		default:
			return throw(socketException, "%s", errno)
		}
	})
}

// withStatus makes the errnos that say "try again" an IOStatus. The value serves as an int or a long.
func withStatus(f native) native {
	return onErrno(f, func(_ call, errno guestos.Errno) (heap.Value, error) {
		switch errno {
		case guestos.EAGAIN, guestos.EINPROGRESS:
			return heap.Long(ioUnavailable), nil
		case guestos.EINTR:
			return heap.Long(ioInterrupted), nil
		default:
			return 0, errno
		}
	})
}

// throwingFor makes one errno an exception of its own.
func throwingFor(errno guestos.Errno, class, message string, f native) native {
	return func(c call) (heap.Value, error) {
		result, err := f(c)
		if errors.Is(err, errno) {
			return throw(class, "%s", message)
		}
		return result, err
	}
}

// integer returns a count or a descriptor. The value serves as an int or a long.
func integer(n int, err error) (heap.Value, error) { return heap.Long(n), err }

// socketNative is a native that works on an open socket.
type socketNative func(c call, s *guestos.Socket) (heap.Value, error)

// onSocket implements a static native whose first argument is a FileDescriptor.
func onSocket(f socketNative) native {
	return onSocketAt(func(c call) int { return c.descriptor(0) }, f)
}

// onSocketNumber implements a static native whose first argument is the number of a descriptor.
func onSocketNumber(f socketNative) native {
	return onSocketAt(func(c call) int { return int(c.int(0)) }, f)
}

func onSocketAt(descriptor func(call) int, f socketNative) native {
	return throwingSocket(func(c call) (heap.Value, error) {
		s, err := c.host.Process.Socket(descriptor(c))
		if err != nil {
			return 0, err
		}
		return f(c, s)
	})
}
