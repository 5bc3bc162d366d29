package guestos

import "encoding/binary"

// An eventCounter is an eventfd, by which one thread wakes another from its epoll.
type eventCounter struct {
	watchers
	count uint64
}

const counterSize = 8

// EventFD returns the descriptor of a new counter. A write adds eight bytes to it, and a read takes the sum.
func (p *Process) EventFD() (int, error) { return p.install(&eventCounter{}) }

func (e *eventCounter) read(parts [][]byte) (int, error) {
	switch {
	case len(parts) == 0 || len(parts[0]) < counterSize:
		return 0, EINVAL
	case e.count == 0:
		return 0, EAGAIN
	}
	binary.LittleEndian.PutUint64(parts[0], e.count)
	e.count = 0
	return counterSize, nil
}

func (e *eventCounter) write(parts [][]byte) (int, error) {
	if len(parts) != 1 || len(parts[0]) != counterSize {
		return 0, EINVAL
	}
	e.count += binary.LittleEndian.Uint64(parts[0])
	e.notify()
	return counterSize, nil
}

func (e *eventCounter) ready() Events {
	if e.count == 0 {
		return Writable
	}
	return Readable | Writable
}

func (e *eventCounter) close() { e.notify() }

// Every selector has one, so it would only clutter a message.
func (*eventCounter) describe(Events) string { return "" }
