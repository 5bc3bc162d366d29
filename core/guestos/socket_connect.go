package guestos

import (
	"maps"
	"slices"
)

const maxBacklog = 4096

// Listen makes a socket take connections. As on Linux, one more than backlog can wait to be accepted.
func (s *Socket) Listen(backlog int) error {
	if s.kind != Stream || s.state != unconnected && s.state != listening {
		return EINVAL
	}
	if err := s.bindIfUnbound(); err != nil {
		return err
	}
	if s.network.isTaken(s, s.local) {
		return EADDRINUSE
	}
	s.state, s.backlog = listening, min(max(backlog, 1), maxBacklog)
	return nil
}

// Connect connects a socket. If that may not wait, it fails with EINPROGRESS, and once the socket is writable
// TakeError has the outcome. An address outside the guest gives ENETUNREACH.
func (p *Process) Connect(t Thread, fd int, to Address) error {
	s, err := p.Socket(fd)
	switch {
	case err != nil:
		return err
	case s.kind == Datagram:
		return s.associate(to)
	case s.state != unconnected:
		return EISCONN
	}
	listener, err := p.findListener(s, to)
	if err != nil {
		return err
	}
	if listener == nil {
		s.end(ECONNREFUSED)
	} else {
		s.state, s.peer, listener.callers = connecting, listener, append(listener.callers, s)
		listener.admit()
	}
	// TCP gives no verdict at once, even on loopback.
	if p.files[fd].flags&NonBlocking != 0 && (s.family != Unix || s.state == connecting) {
		return EINPROGRESS
	}
	return p.retry(t, fd, Writable, func(endpoint) error {
		if s.state == connecting {
			return EAGAIN
		}
		return s.TakeError()
	})
}

// findListener gives s the addresses of its connection, and returns the socket that listens there, or nil.
func (p *Process) findListener(s *Socket, to Address) (*Socket, error) {
	if s.family == Unix {
		at, err := p.locateExisting(AtWorkDir, to.Path, true)
		if listener := p.network.paths[at.node]; listener != nil && listener.state == listening {
			s.remote = listener.local
			return listener, nil
		}
		return nil, err
	}
	source, destination, err := p.network.route(s, to)
	if err != nil {
		return nil, err
	}
	s.local, s.remote = source, destination
	return p.network.find(Stream, destination, func(other *Socket) bool { return other.state == listening }), nil
}

// admit completes as many of a listener's connections as its queue has room for.
func (s *Socket) admit() {
	for len(s.callers) > 0 && len(s.queue) <= s.backlog {
		client, server := s.callers[0], s.network.newSocket(s.family, Stream)
		server.local, server.remote = client.remote, client.local
		server.options, server.backlog = maps.Clone(s.options), s.backlog
		join(client, server)
		s.callers, s.queue = s.callers[1:], append(s.queue, server)
		client.notify()
		s.notify()
	}
}

func join(a, b *Socket) {
	a.state, a.peer = connected, b
	b.state, b.peer = connected, a
}

// Accept returns a descriptor for a listener's next connection, and the address that it comes from.
func (p *Process) Accept(t Thread, fd int) (accepted int, from Address, err error) {
	err = p.retry(t, fd, Readable, func(e endpoint) (err error) {
		s, isSocket := e.(*Socket)
		switch {
		case !isSocket || s.state != listening:
			return EINVAL
		case len(s.queue) == 0:
			return EAGAIN
		}
		if accepted, err = p.install(s.queue[0]); err == nil {
			from, s.queue = s.queue[0].remote, s.queue[1:]
			s.admit()
		}
		return err
	})
	return accepted, from, err
}

// end breaks off a connection, or the attempt at one. What has arrived can still be read.
func (s *Socket) end(cause Errno) {
	if s.state != ended {
		s.state, s.failure = ended, cause
		s.notify()
	}
}

// hangUp tells other sockets that s is closing.
func (s *Socket) hangUp() {
	switch {
	case s.state == listening:
		for _, caller := range s.callers {
			caller.end(ECONNREFUSED)
		}
		for _, server := range s.queue {
			server.peer.end(ECONNRESET)
			server.end(0)
			server.close()
		}
		s.callers, s.queue = nil, nil
	case s.state == connecting:
		s.peer.callers = slices.DeleteFunc(s.peer.callers, func(other *Socket) bool { return other == s })
	case s.state != connected || s.kind == Datagram:
	case s.unread.Len() > 0 && !s.isPipe, s.family != Unix && s.Option(Linger) == 0:
		s.peer.reset()
	case s.family == Unix:
		s.peer.end(0)
	default:
		s.peer.readShut = true
		s.peer.notify()
	}
}

// reset is the arrival of TCP's RST. After the end of the stream, only a writer learns of it.
func (s *Socket) reset() {
	if s.readShut {
		s.end(EPIPE)
	} else {
		s.end(ECONNRESET)
	}
}
