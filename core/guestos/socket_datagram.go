package guestos

import "slices"

const (
	largestDatagram4 = 65_507
	largestDatagram6 = 65_527
	// datagramCost is what a datagram takes of a buffer besides its data, so that empty ones are bounded too.
	datagramCost = 512
)

type datagram struct {
	from Address
	data []byte
}

// associate makes a datagram socket send to one address, and receive only from there.
func (s *Socket) associate(to Address) error {
	source, destination, err := s.network.route(s, to)
	if err == nil {
		s.state, s.local, s.remote = connected, source, destination
	}
	return err
}

// Disconnect undoes Connect on a datagram socket.
func (s *Socket) Disconnect() {
	if s.kind == Datagram && s.state == connected {
		s.state, s.local.IP, s.remote = unconnected, s.boundIP, Address{}
	}
}

// SendTo sends the parts as one datagram. It never waits: a receiver whose buffer is full loses the datagram.
func (s *Socket) SendTo(to Address, parts ...[]byte) (int, error) {
	if s.kind != Datagram {
		return 0, EPIPE
	}
	from, to, err := s.network.route(s, to)
	if err != nil {
		return 0, err
	}
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	switch {
	case size > largestDatagram6 || size > largestDatagram4 && to.IP.Is4():
		return 0, EMSGSIZE
	case s.failure != 0:
		return 0, s.TakeError()
	}
	receiver := s.network.find(Datagram, to, func(other *Socket) bool { return other.state != connected || other.remote == from })
	if receiver != nil {
		receiver.deliver(datagram{from, slices.Concat(parts...)})
	} else if s.state == connected {
		s.failure = ECONNREFUSED
		s.notify()
	}
	return size, nil
}

func (s *Socket) deliver(d datagram) {
	if s.datagramBytes >= 2*s.Option(ReceiveBuffer) || s.network.buffered >= maxBuffered {
		return
	}
	s.datagrams = append(s.datagrams, d)
	s.holdDatagramBytes(len(d.data) + datagramCost)
	s.notify()
}

func (s *Socket) holdDatagramBytes(more int) {
	s.datagramBytes += more
	s.network.buffered += more
}

func (s *Socket) takeDatagram(parts [][]byte) (int, Address, error) {
	count, from, err := s.peekDatagram(parts)
	if err == nil {
		s.holdDatagramBytes(-len(s.datagrams[0].data) - datagramCost)
		s.datagrams[0], s.datagrams = datagram{}, s.datagrams[1:]
	}
	return count, from, err
}

func (s *Socket) peekDatagram(parts [][]byte) (int, Address, error) {
	switch {
	case s.failure != 0:
		return 0, Address{}, s.TakeError()
	case len(s.datagrams) == 0:
		return 0, Address{}, EAGAIN
	}
	d := s.datagrams[0]
	return scatter(parts, d.data), d.from, nil
}

// ReceiveFrom takes the next datagram, and drops what does not fit into b.
func (p *Process) ReceiveFrom(t Thread, fd int, b []byte) (int, Address, error) {
	return p.readDatagram(t, fd, b, (*Socket).takeDatagram)
}

// PeekFrom is ReceiveFrom that leaves the datagram where it is.
func (p *Process) PeekFrom(t Thread, fd int, b []byte) (int, Address, error) {
	return p.readDatagram(t, fd, b, (*Socket).peekDatagram)
}

func (p *Process) readDatagram(t Thread, fd int, b []byte, read func(*Socket, [][]byte) (int, Address, error)) (count int, from Address, err error) {
	err = p.retry(t, fd, Readable, func(e endpoint) (err error) {
		s, isSocket := e.(*Socket)
		if !isSocket || s.kind != Datagram {
			return EINTR // it has been revoked
		}
		count, from, err = read(s, [][]byte{b})
		return err
	})
	return count, from, err
}
