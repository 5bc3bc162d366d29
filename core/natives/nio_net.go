package natives

import (
	"math"
	"time"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func netMethods() methods {
	yes, no := constant(heap.Bool(true)), constant(heap.Bool(false))
	noMulticast := throwingSocket(failingWith(guestos.ENETUNREACH))
	local := func(s *guestos.Socket) (guestos.Address, error) { return s.Local(), nil }
	return methods{
		"initIDs":                                nothing,
		"isIPv6Available0":                       hasIPv6,
		"isReusePortAvailable0":                  yes,
		"isExclusiveBindAvailable":               constant(heap.Int(-1)),
		"shouldShutdownWriteBeforeClose0":        no,
		"shouldSetBothIPv4AndIPv6Options0":       yes,
		"canIPv6SocketJoinIPv4Group0":            yes,
		"canJoin6WithIPv4Group0":                 no,
		"canUseIPv6OptionsWithIPv4LocalAddress0": yes,

		"pollinValue":   constant(heap.Int(int(guestos.Readable))),
		"polloutValue":  constant(heap.Int(int(guestos.Writable))),
		"pollconnValue": constant(heap.Int(int(guestos.Writable))),
		"pollerrValue":  constant(heap.Int(int(guestos.Failed))),
		"pollhupValue":  constant(heap.Int(int(guestos.HungUp))),
		"pollnvalValue": constant(heap.Int(int(guestos.Invalid))),

		"socket0":  throwingSocket(newSocket),
		"accept":   accepting(call.newInetSocketAddress),
		"shutdown": onSocket(shutDownSocket),
		"poll": func(c call) (heap.Value, error) {
			return heap.Int(int(c.pollOne(guestos.Events(c.int(1)), c.long(2)))), nil
		},
		"pollConnect":       throwingSocket(pollConnect),
		"localPort":         portOf(local),
		"localInetAddress":  inetAddressOf(local),
		"remotePort":        portOf((*guestos.Socket).Remote),
		"remoteInetAddress": inetAddressOf((*guestos.Socket).Remote),
		"available":         onSocket(func(_ call, s *guestos.Socket) (heap.Value, error) { return heap.Int(s.Available()), nil }),
		"listen":            onSocket(func(c call, s *guestos.Socket) (heap.Value, error) { return 0, s.Listen(int(c.int(1))) }),
		"discardOOB":        no, // urgent data that is not in line was dropped when it arrived
		"bind0": requiring(onSocket(func(c call, s *guestos.Socket) (heap.Value, error) {
			return 0, c.host.Process.Bind(s, c.socketAddress(3))
		}), 3),
		"connect0": requiring(throwingSocket(withStatus(func(c call) (heap.Value, error) {
			return heap.Int(1), c.host.Process.Connect(c.Thread, c.descriptor(1), c.socketAddress(2))
		})), 2),
		"sendOOB": throwingIO(withStatus(func(c call) (heap.Value, error) {
			return integer(c.host.Process.SendUrgent(c.Thread, c.descriptor(0), byte(c.int(1))))
		})),
		"getIntOption0": onSocket(func(c call, s *guestos.Socket) (heap.Value, error) {
			return heap.Int(s.Option(c.socketOption(2))), nil
		}),
		"setIntOption0": onSocket(func(c call, s *guestos.Socket) (heap.Value, error) {
			return 0, s.SetOption(c.socketOption(2), int(c.int(4)))
		}),

		"getInterface4":   onSocket(optionGetter(guestos.MulticastInterface4)),
		"setInterface4":   onSocket(optionSetter(guestos.MulticastInterface4)),
		"getInterface6":   onSocket(optionGetter(guestos.MulticastInterface6)),
		"setInterface6":   onSocket(optionSetter(guestos.MulticastInterface6)),
		"joinOrDrop4":     noMulticast,
		"joinOrDrop6":     noMulticast,
		"blockOrUnblock4": noMulticast,
		"blockOrUnblock6": noMulticast,
	}
}

// socketAddress returns what an InetAddress and a port name, from argument i on.
func (c call) socketAddress(i int) guestos.Address {
	return guestos.Address{IP: c.ip(i), Port: uint16(c.int(i + 1))}
}

// socketOption returns what a level and a name stand for, from argument i on.
func (c call) socketOption(i int) guestos.Option {
	return guestos.OptionOf(int(c.int(i)), int(c.int(i+1)))
}

func (c call) newInetSocketAddress(a guestos.Address) (heap.Ref, error) {
	address, err := c.newInetAddress(heap.Null, a.IP)
	if err != nil {
		return heap.Null, err
	}
	return c.Construct("java/net/InetSocketAddress", "(Ljava/net/InetAddress;I)V", address, int(a.Port))
}

func newSocket(c call) (heap.Value, error) {
	kind := guestos.Datagram
	if c.bool(1) {
		kind = guestos.Stream
	}
	fd, err := c.host.Process.NewSocket(ipFamily(c.bool(0)), kind)
	if err == nil && c.bool(2) {
		s, _ := c.host.Process.Socket(fd)
		err = s.SetOption(guestos.ReuseAddress, 1)
	}
	return integer(fd, err)
}

// accepting implements accept, whose arguments are the listener, a FileDescriptor to fill in, and an array for
// the client's address.
func accepting(newAddress func(call, guestos.Address) (heap.Ref, error)) native {
	return requiring(throwingIO(withStatus(func(c call) (heap.Value, error) {
		fd, from, err := c.host.Process.Accept(c.Thread, c.descriptor(0))
		if err != nil {
			return 0, err
		}
		c.Set(c.ref(1), "fd", heap.Int(fd))
		address, err := newAddress(c, from)
		copy(c.Heap.Refs(c.ref(2)), []heap.Ref{address})
		return heap.Int(1), err
	})), 1, 2)
}

func shutDownSocket(c call, s *guestos.Socket) (heap.Value, error) {
	const onlyReading, onlyWriting = 0, 1
	_ = s.Shutdown(c.int(1) != onlyWriting, c.int(1) != onlyReading) // Java does not hear that the connection is gone
	return 0, nil
}

func portOf(end func(*guestos.Socket) (guestos.Address, error)) native {
	return onSocket(func(_ call, s *guestos.Socket) (heap.Value, error) {
		a, err := end(s)
		return heap.Int(int(a.Port)), err
	})
}

func inetAddressOf(end func(*guestos.Socket) (guestos.Address, error)) native {
	return onSocket(func(c call, s *guestos.Socket) (heap.Value, error) {
		a, err := end(s)
		if err != nil {
			return 0, err
		}
		return object(c.newInetAddress(heap.Null, a.IP))
	})
}

// pollTimeout turns milliseconds into nanoseconds. As in poll(2), they are at most an int.
func pollTimeout(milliseconds int64) int64 {
	return min(max(milliseconds, guestos.Forever), math.MaxInt32) * int64(time.Millisecond)
}

// pollOne waits for events on the FileDescriptor that is the first argument.
func (c call) pollOne(want guestos.Events, milliseconds int64) guestos.Events {
	requests := []guestos.PollRequest{{FD: c.descriptor(0), Want: want}}
	c.host.Process.Poll(c.Thread, requests, pollTimeout(milliseconds))
	return requests[0].Got
}

func pollConnect(c call) (heap.Value, error) {
	if c.pollOne(guestos.Writable, c.long(1)) == 0 {
		return heap.Bool(false), nil
	}
	return onSocket(func(_ call, s *guestos.Socket) (heap.Value, error) {
		if err := s.TakeError(); err != nil {
			return 0, err
		}
		_, err := s.Remote()
		return heap.Bool(true), err
	})(c)
}

func asynchronousSocketChannelMethods() methods {
	return methods{
		"checkConnect": onSocketNumber(func(_ call, s *guestos.Socket) (heap.Value, error) { return 0, s.TakeError() }),
	}
}
