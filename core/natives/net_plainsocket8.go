package natives

import (
	"errors"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

// The sockets of java.net, which later releases build on those of sun.nio.ch.

// onImpl implements a native of a SocketImpl or DatagramSocketImpl. A failure's message ends by saying what failed.
func onImpl(what string, f socketNative) native {
	run := onSocketAt(call.ownDescriptor, f)
	return func(c call) (heap.Value, error) {
		if c.ownDescriptor() == closedDescriptor {
			return throw(socketException, "Socket closed")
		}
		return failedAt(what, run)(c)
	}
}

// failedAt words the exception for an errno as java.net does.
func failedAt(what string, f native) native {
	return func(c call) (heap.Value, error) {
		result, err := f(c)
		thrown := loading.AsThrow(err)
		switch {
		case thrown == nil || thrown.Class == socketTimeout || what == "":
		case thrown.Message == guestos.EINTR.Error() || thrown.Message == guestos.EBADF.Error():
			thrown.Message = "Socket closed"
		case thrown.Class == "java/net/ConnectException":
			thrown.Message += " (" + thrown.Message + ")"
		case thrown.Message != "":
			thrown.Message += " (" + what + " failed)"
		}
		return result, err
	}
}

const socketTimeout = "java/net/SocketTimeoutException"

// awaitReady waits for up to some milliseconds, unless those are 0.
func (c call) awaitReady(fd int, want guestos.Events, timeout int32, what string) error {
	if timeout > 0 && c.host.Process.Poll(c.Thread, []guestos.PollRequest{{FD: fd, Want: want}}, milliseconds(int64(timeout))) == 0 {
		return loading.Throwf(socketTimeout, "%s timed out", what)
	}
	return nil
}

func (c call) createSocket(isStream, reusesAddress bool) (heap.Value, error) {
	hasIt, err := hasIPv6(c)
	if err != nil {
		return 0, err
	}
	fd, err := c.with(throwingSocket(newSocket), hasIt, heap.Bool(isStream), heap.Bool(reusesAddress))
	if err == nil {
		c.Set(c.GetRef(c.ref(0), "fd"), "fd", fd)
	}
	return 0, err
}

// closeImpl ends the waits on a socket and, unless others still use the descriptor, closes it.
func (c call) closeImpl(deferred bool) (heap.Value, error) {
	fd := c.ownDescriptor()
	if fd == closedDescriptor {
		return 0, nil
	} else if deferred {
		return 0, c.host.Process.Revoke(fd)
	}
	c.Set(c.GetRef(c.ref(0), "fd"), "fd", heap.Int(closedDescriptor))
	return 0, errors.Join(c.host.Process.Revoke(fd), c.host.Process.Close(fd))
}

func plainSocket8() methods {
	return methods{
		"initProto": nothing,
		"socketCreate": func(c call) (heap.Value, error) {
			return c.createSocket(c.bool(1), c.GetRef(c.ref(0), "serverSocket") != heap.Null)
		},
		"socketClose0":     throwingSocket(func(c call) (heap.Value, error) { return c.closeImpl(c.bool(1)) }),
		"socketAvailable":  onImpl("", func(_ call, s *guestos.Socket) (heap.Value, error) { return heap.Int(s.Available()), nil }),
		"socketListen":     onImpl("Listen", func(c call, s *guestos.Socket) (heap.Value, error) { return 0, s.Listen(int(c.int(1))) }),
		"socketShutdown":   onImpl("", shutDownSocket),
		"socketAccept":     requiring(onImpl("Accept", acceptImpl), 1),
		"socketSetOption0": onImpl("", func(c call, s *guestos.Socket) (heap.Value, error) { return 0, c.setImplOption(s, c.bool(2), c.ref(3)) }),
		"socketGetOption":  onImpl("", getStreamOption),
		"socketBind": requiring(onImpl("Bind", func(c call, s *guestos.Socket) (heap.Value, error) {
			err := c.host.Process.Bind(s, c.socketAddress(1))
			c.SetRef(c.ref(0), "address", c.ref(1))
			c.Set(c.ref(0), "localport", heap.Int(s.Local().Port))
			return 0, err
		}), 1),
		"socketConnect": requiring(onImpl("connect", func(c call, s *guestos.Socket) (heap.Value, error) {
			if err := c.connectWithin(s, c.int(3)); err != nil {
				return 0, err
			}
			c.SetRef(c.ref(0), "address", c.ref(1))
			c.Set(c.ref(0), "port", c.args[2])
			c.Set(c.ref(0), "localport", heap.Int(s.Local().Port))
			return 0, nil
		}), 1),
		"socketSendUrgentData": onImpl("Write", func(c call, _ *guestos.Socket) (heap.Value, error) {
			return integer(c.host.Process.SendUrgent(c.Thread, c.ownDescriptor(), byte(c.int(1))))
		}),
	}
}

// connectWithin connects to the address in arguments 1 and 2. It waits for up to some milliseconds, unless those are 0.
func (c call) connectWithin(s *guestos.Socket, timeout int32) error {
	fd := c.ownDescriptor()
	file, _ := c.host.Process.File(fd) // it is the socket's
	file.SetBlocking(timeout <= 0)
	err := c.host.Process.Connect(c.Thread, fd, c.socketAddress(1))
	if file.SetBlocking(true); !errors.Is(err, guestos.EINPROGRESS) {
		return err
	}
	if err := c.awaitReady(fd, guestos.Writable, timeout, "connect"); err != nil {
		return err
	}
	return s.TakeError()
}

func acceptImpl(c call, s *guestos.Socket) (heap.Value, error) {
	listener, client := c.ownDescriptor(), c.ref(1)
	if err := c.awaitReady(listener, guestos.Readable, c.Get(c.ref(0), "timeout").Int(), "Accept"); err != nil {
		return 0, err
	}
	fd, from, err := c.host.Process.Accept(c.Thread, listener)
	if errors.Is(err, guestos.EINVAL) {
		err = guestos.EBADF // it has been closed during the wait
	}
	if err != nil {
		return 0, err
	}
	address, err := c.newInetAddress(heap.Null, from.IP)
	c.Set(c.GetRef(client, "fd"), "fd", heap.Int(fd))
	c.SetRef(client, "address", address)
	c.Set(client, "port", heap.Int(from.Port))
	c.Set(client, "localport", heap.Int(s.Local().Port))
	return 0, err
}

// The constants of java.net.SocketOptions that name no option of the system's.
const optionBindAddress, optionTimeout = 0x0f, 0x1006

// implOption returns what the constant of java.net.SocketOptions in argument 1 stands for, and whether it is only on or off.
func (c call) implOption() (option guestos.Option, isFlag bool, err error) {
	const ip, socket, tcp = 0, 1, 6
	known, found := map[int32][3]int{
		0x01: {tcp, 1, 1}, 0x03: {ip, 1, 0}, 0x04: {socket, 2, 1}, 0x08: {socket, 9, 1}, 0x12: {ip, 34, 1}, 0x20: {socket, 6, 1},
		0x80: {socket, 13, 0}, 0x1001: {socket, 7, 0}, 0x1002: {socket, 8, 0}, 0x1003: {socket, 10, 1},
	}[c.int(1)]
	if !found {
		err = loading.Throwf(socketException, "Invalid option")
	}
	return guestos.OptionOf(known[0], known[1]), known[2] == 1, err
}

func (c call) setImplOption(s *guestos.Socket, on bool, box heap.Ref) error {
	if c.int(1) == optionTimeout {
		return nil // each wait is given it
	}
	option, isFlag, err := c.implOption()
	if err != nil {
		return err
	}
	value, _ := c.Unbox(box)
	if isFlag {
		value = heap.Bool(on)
	} else if option == guestos.Linger && !on {
		value = heap.Int(-1)
	}
	return s.SetOption(option, int(value.Int()))
}

// getStreamOption returns -1 for a flag that is off.
func getStreamOption(c call, s *guestos.Socket) (heap.Value, error) {
	if c.int(1) == optionBindAddress {
		address, err := c.newInetAddress(heap.Null, s.Local().IP)
		c.SetRef(c.ref(2), "addr", address)
		return 0, err
	}
	option, isFlag, err := c.implOption()
	if isFlag && s.Option(option) == 0 {
		return heap.Int(-1), err
	}
	return heap.Int(s.Option(option)), err
}

func socketStreams8() methods {
	return methods{
		"init": nothing,
		"socketRead0": failedAt("Read", throwingSocket(throwingFor(guestos.ECONNRESET, "sun/net/ConnectionResetException", "Connection reset",
			func(c call) (heap.Value, error) {
				part, err := c.arrayPart(2)
				if err == nil {
					err = c.awaitReady(c.descriptor(1), guestos.Readable, c.int(5), "Read")
				}
				if err != nil {
					return 0, err
				}
				return integer(c.host.Process.Receive(c.Thread, c.descriptor(1), part))
			}))),
		"socketWrite0": failedAt("Write", throwingSocket(func(c call) (heap.Value, error) {
			part, err := c.arrayPart(2)
			for err == nil && len(part) > 0 {
				var count int
				count, err = c.host.Process.Send(c.Thread, c.descriptor(1), part)
				part = part[count:]
			}
			return 0, err
		})),
	}
}
