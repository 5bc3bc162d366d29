package natives

import (
	"errors"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func plainDatagramSocket8() methods {
	noMulticast := throwingSocket(failingWith(guestos.ENETUNREACH))
	timeToLive := guestos.OptionOf(0, 33) // IP_MULTICAST_TTL
	return renamed(methods{
		"init":  nothing,
		"join":  noMulticast,
		"leave": noMulticast,
		"datagramSocketCreate": func(c call) (heap.Value, error) {
			if _, err := c.createSocket(false, false); err != nil {
				return 0, err
			}
			s, _ := c.host.Process.Socket(c.ownDescriptor())
			return 0, s.SetOption(guestos.OptionOf(1, 6), 1) // SO_BROADCAST
		},
		"datagramSocketClose": throwingSocket(func(c call) (heap.Value, error) { return c.closeImpl(false) }),
		"dataAvailable":       onImpl("", func(_ call, s *guestos.Socket) (heap.Value, error) { return heap.Int(s.Available()), nil }),
		"getTimeToLive":       onImpl("", optionGetter(timeToLive)),
		"setTimeToLive":       onImpl("", optionSetter(timeToLive)),
		"receive0":            receiving("Receive", (*guestos.Process).ReceiveFrom),
		"peekData":            receiving("Peek", (*guestos.Process).PeekFrom),
		"send":                requiring(onImpl("sendto", sendPacket), 1),
		"bind0": requiring(onImpl("Bind", func(c call, s *guestos.Socket) (heap.Value, error) {
			err := c.host.Process.Bind(s, guestos.Address{IP: c.ip(2), Port: uint16(c.int(1))})
			c.Set(c.ref(0), "localPort", heap.Int(s.Local().Port))
			return 0, err
		}), 2),
		"connect0": requiring(onImpl("Connect", func(c call, _ *guestos.Socket) (heap.Value, error) {
			return 0, c.host.Process.Connect(c.Thread, c.ownDescriptor(), c.socketAddress(1))
		}), 1),
		"disconnect0": onImpl("", func(_ call, s *guestos.Socket) (heap.Value, error) {
			s.Disconnect()
			return 0, nil
		}),
		"socketSetOption0": onImpl("", func(c call, s *guestos.Socket) (heap.Value, error) {
			on, _ := c.Unbox(c.ref(2))
			return 0, c.setImplOption(s, on.Bool(), c.ref(2))
		}),
		"socketGetOption": onImpl("", func(c call, s *guestos.Socket) (heap.Value, error) {
			if c.int(1) == optionBindAddress {
				return object(c.newInetAddress(heap.Null, s.Local().IP))
			}
			option, isFlag, err := c.implOption()
			if err != nil {
				return 0, err
			}
			if isFlag {
				return object(c.Box(heap.Bool(s.Option(option) != 0), 'Z'))
			}
			return object(c.Box(heap.Int(s.Option(option)), 'I'))
		}),
	}, "getTTL=getTimeToLive", "setTTL=setTimeToLive")
}

// packetBytes returns, in place, as much of a DatagramPacket's buffer as one of its fields says.
func (c call) packetBytes(length string) []byte {
	packet := c.ref(1)
	return c.Heap.Bytes(c.GetRef(packet, "buf"))[c.Get(packet, "offset").Int():][:c.Get(packet, length).Int()]
}

func sendPacket(c call, s *guestos.Socket) (heap.Value, error) {
	data := c.packetBytes("length")
	c.args = []heap.Value{c.Get(c.ref(1), "address"), c.Get(c.ref(1), "port")}
	if err := c.nonNull(0); err != nil {
		return 0, err
	}
	count, err := s.SendTo(c.socketAddress(0), data)
	if errors.Is(err, guestos.EMSGSIZE) {
		return throw("java/io/IOException", "%s", guestos.EMSGSIZE.Error())
	}
	return integer(count, err)
}

type datagramReader func(p *guestos.Process, t guestos.Thread, fd int, b []byte) (int, guestos.Address, error)

// receiving implements a native that fills in a DatagramPacket, and returns the sender's port.
func receiving(what string, read datagramReader) native {
	return requiring(onImpl(what, func(c call, _ *guestos.Socket) (heap.Value, error) { return c.fillPacket(what, read) }), 1)
}

func (c call) fillPacket(what string, read datagramReader) (heap.Value, error) {
	fd, packet := c.ownDescriptor(), c.ref(1)
	if err := c.awaitReady(fd, guestos.Readable, c.Get(c.ref(0), "timeout").Int(), what); err != nil {
		return 0, err
	}
	count, from, err := read(c.host.Process, c.Thread, fd, c.packetBytes("bufLength"))
	if errors.Is(err, guestos.ECONNREFUSED) {
		return 0, c.ThrowNew("java/net/PortUnreachableException", "(Ljava/lang/String;)V", "ICMP Port Unreachable")
	} else if err != nil {
		return 0, err
	}
	address, err := c.newInetAddress(heap.Null, from.IP)
	c.SetRef(packet, "address", address)
	c.Set(packet, "port", heap.Int(from.Port))
	c.Set(packet, "length", heap.Int(count))
	return heap.Int(from.Port), err
}
