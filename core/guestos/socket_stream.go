package guestos

import "bytes"

const (
	pipeCapacity = 64 << 10
	// leastRoom is what an empty buffer always takes, so that no connection stalls because of the others.
	leastRoom = 4096
)

// Pipe returns the descriptors of a new pipe's two ends.
func (p *Process) Pipe() (reader, writer int, err error) {
	r, w := p.network.newSocket(Unix, Stream), p.network.newSocket(Unix, Stream)
	r.isPipe, w.isPipe = true, true
	join(r, w)
	if reader, err = p.install(r); err != nil {
		return -1, -1, err
	}
	if writer, err = p.install(w); err != nil {
		_ = p.Close(reader) // it is open, so this cannot fail
		return -1, -1, err
	}
	return reader, writer, nil
}

func (s *Socket) readStream(parts [][]byte) (int, error) {
	if s.unread.Len() == 0 {
		switch {
		case s.readShut:
			return 0, nil
		case s.state == ended:
			return 0, s.TakeError()
		case s.state == unconnected || s.state == listening:
			return 0, ENOTCONN
		}
		return 0, EAGAIN
	}
	count := scatter(parts, s.unread.Bytes())
	if s.unread.Next(count); s.unread.Len() == 0 {
		s.unread = bytes.Buffer{} // an idle connection holds no memory
	}
	s.network.buffered -= count
	s.peer.notify()
	return count, nil
}

// scatter copies as much of data as fits into the parts.
func scatter(parts [][]byte, data []byte) (count int) {
	for _, part := range parts {
		count += copy(part, data[count:])
	}
	return count
}

// room returns how many bytes a connected socket can send without waiting.
func (s *Socket) room() int {
	capacity, held := pipeCapacity, s.peer.unread.Len()
	if !s.isPipe {
		capacity = 2 * (s.Option(SendBuffer) + s.peer.Option(ReceiveBuffer))
	}
	room := min(capacity-held, maxBuffered-s.network.buffered)
	if held == 0 {
		return max(room, leastRoom)
	}
	return max(room, 0)
}

func (s *Socket) checkWritable() error {
	switch {
	case s.failure != 0:
		return s.TakeError()
	case s.state == connecting:
		return EAGAIN
	case s.state != connected || s.writeShut:
		return EPIPE
	}
	return nil
}

func (s *Socket) writeStream(parts [][]byte) (count int, err error) {
	if err := s.checkWritable(); err != nil {
		return 0, err
	}
	room, lost := s.room(), s.peer.state == ended
	for _, part := range parts {
		part = part[:min(len(part), room-count)]
		if count += len(part); !lost {
			s.peer.unread.Write(part)
		}
	}
	switch {
	case count == 0:
	case lost:
		s.reset() // the first write to a closed TCP socket succeeds
	default:
		s.network.buffered += count
		s.peer.notify()
	}
	return count, nil
}

// SendUrgent sends a byte of TCP's urgent data, which the peer sees only if it has set UrgentInline.
func (p *Process) SendUrgent(t Thread, fd int, data byte) (int, error) {
	s, err := p.Socket(fd)
	if err != nil {
		return 0, err
	}
	if err := s.checkWritable(); err != nil {
		return 0, err
	}
	if s.peer != nil && s.peer.state != ended && s.peer.Option(UrgentInline) == 0 {
		return 1, nil
	}
	return p.Send(t, fd, []byte{data})
}

// Shutdown ends one direction of a connection, or both.
func (s *Socket) Shutdown(reading, writing bool) error {
	if s.state != connected || s.kind != Stream {
		return ENOTCONN
	}
	s.readShut = s.readShut || reading
	if writing {
		s.writeShut, s.peer.readShut = true, true
		s.peer.notify()
	}
	s.notify()
	return nil
}
