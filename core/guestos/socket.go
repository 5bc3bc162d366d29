package guestos

import (
	"bytes"
	"net/netip"
	"strconv"
)

// Family is a socket's kind of address, with Linux's values.
type Family int

// An IPv6 socket also takes IPv4 addresses.
const (
	Unix Family = 1
	IPv4 Family = 2
	IPv6 Family = 10
)

func (f Family) wildcard() netip.Addr {
	if f == IPv6 {
		return netip.IPv6Unspecified()
	}
	return netip.IPv4Unspecified()
}

// SocketKind says whether a socket carries a stream, as TCP does, or datagrams, as UDP does.
type SocketKind int

// The kinds.
const (
	Stream SocketKind = iota
	Datagram
)

type socketState uint8

const (
	unconnected socketState = iota
	listening
	connecting // the listener's backlog is full
	connected
	ended // refused, reset or closed
)

// Socket is a socket, or an end of a pipe.
type Socket struct {
	watchers
	network       *network
	family        Family
	kind          SocketKind
	state         socketState
	local, remote Address
	boundIP       netip.Addr // local.IP before connecting narrowed it
	file          *node      // of a bound Unix-domain socket
	options       map[Option]int
	failure       Errno // what the next call reports

	backlog int
	queue   []*Socket // connections that have not been accepted
	callers []*Socket // sockets that wait for room in the queue

	peer                *Socket // the other end or, while connecting, the listener
	unread              bytes.Buffer
	readShut, writeShut bool
	isPipe              bool

	datagrams     []datagram
	datagramBytes int
}

func (n *network) newSocket(family Family, kind SocketKind) *Socket {
	return &Socket{network: n, family: family, kind: kind, local: Address{IP: family.wildcard()}}
}

// NewSocket returns the descriptor of a new socket.
func (p *Process) NewSocket(family Family, kind SocketKind) (int, error) {
	return p.install(p.network.newSocket(family, kind))
}

// Socket returns the socket that a descriptor has open.
func (p *Process) Socket(fd int) (*Socket, error) { return endpointAt[*Socket](p, fd, ENOTSOCK) }

// Family returns the socket's kind of address.
func (s *Socket) Family() Family { return s.family }

// Local returns the socket's own address.
func (s *Socket) Local() Address { return s.local }

// Remote returns the address that the socket is connected to.
func (s *Socket) Remote() (Address, error) {
	if s.state != connected {
		return Address{}, ENOTCONN
	}
	return s.remote, nil
}

// TakeError returns and clears the failure that no call has reported yet, as SO_ERROR does.
func (s *Socket) TakeError() error {
	if s.failure == 0 {
		return nil
	}
	failure := s.failure
	s.failure = 0
	return failure
}

// Available returns how many bytes one read can return without waiting.
func (s *Socket) Available() int {
	if len(s.datagrams) > 0 {
		return len(s.datagrams[0].data)
	}
	return s.unread.Len()
}

// Bind gives a socket its address. Any port may be had, and 0 asks for a free one.
func (p *Process) Bind(s *Socket, at Address) error {
	switch {
	case s.local.Port != 0 || s.local.Path != "":
		return EINVAL
	case s.family == Unix:
		return p.bindPath(s, at.Path)
	}
	return p.network.bindPort(s, at)
}

func (s *Socket) bindIfUnbound() error {
	if s.family == Unix || s.local.Port != 0 {
		return nil
	}
	return s.network.bindPort(s, s.local)
}

func (s *Socket) read(parts [][]byte) (int, error) {
	if s.kind == Datagram {
		count, _, err := s.takeDatagram(parts)
		return count, err
	}
	return s.readStream(parts)
}

func (s *Socket) write(parts [][]byte) (int, error) {
	switch {
	case s.kind == Stream:
		return s.writeStream(parts)
	case s.state != connected:
		return 0, ENOTCONN
	}
	return s.SendTo(s.remote, parts...)
}

func (s *Socket) ready() Events {
	var events Events
	if s.failure != 0 {
		events |= Failed
	}
	if s.unread.Len() > 0 || len(s.queue) > 0 || len(s.datagrams) > 0 || s.readShut {
		events |= Readable
	}
	switch {
	case s.kind == Datagram:
		events |= Writable
	case s.state == ended || s.readShut && s.writeShut:
		events |= Readable | Writable | HungUp
	case s.state == unconnected:
		events |= Writable | HungUp
	case s.state == connected && (s.writeShut || s.peer.state == ended || s.room() > 0):
		events |= Writable
	}
	return events
}

func (s *Socket) close() {
	s.network.unbind(s)
	s.hangUp()
	s.network.buffered -= s.unread.Len() + s.datagramBytes
	s.state, s.unread, s.datagrams, s.datagramBytes = ended, bytes.Buffer{}, nil, 0
	s.notify()
}

func (s *Socket) describe(want Events) string {
	name := func(a Address) string {
		switch {
		case s.isPipe:
			return "a pipe"
		case s.family != Unix:
			return "port " + strconv.Itoa(int(a.Port))
		case a.Path == "":
			return "a Unix-domain socket"
		}
		return "the socket " + a.Path
	}
	switch {
	case s.state == listening:
		return "a connection on " + name(s.local)
	case s.state == connecting:
		return name(s.remote) + " to accept its connection"
	case s.kind == Datagram:
		return "a datagram on " + name(s.local)
	case want&Readable == 0:
		return "room to write to " + name(s.remote)
	case s.backlog > 0: // inherited from the listener, whose port says more than the client's
		return "data from a client of " + name(s.local)
	}
	return "data from " + name(s.remote)
}
