package guestos

import (
	"cmp"
	"maps"
	"slices"
)

// OneShot, among the events given to EpollControl, turns the interest off once it has been reported.
const OneShot Events = 1 << 30

// EpollOperation is the second argument of epoll_ctl(2).
type EpollOperation int

// The operations.
const (
	EpollAdd EpollOperation = iota + 1
	EpollDelete
	EpollModify
)

// An epoll is level-triggered. A wait looks only at the endpoints that have changed or were ready last time.
type epoll struct {
	watchers
	interests  map[interestKey]*interest
	candidates []*interest
}

type interestKey struct {
	fd   int
	file *File
}

type interest struct {
	interestKey
	want        Events
	armed       bool
	isCandidate bool
	stop        func()
}

func (i *interest) ready() Events {
	if !i.armed {
		return 0
	}
	return i.file.ready(i.want)
}

// Epoll returns the descriptor of a new epoll.
func (p *Process) Epoll() (int, error) {
	return p.install(&epoll{interests: map[interestKey]*interest{}})
}

// EpollControl adds, changes or deletes an epoll's interest in a descriptor.
func (p *Process) EpollControl(epollFD int, operation EpollOperation, fd int, want Events) error {
	e, err := endpointAt[*epoll](p, epollFD, EINVAL)
	if err != nil {
		return err
	}
	target, err := endpointAt[endpoint](p, fd, EPERM)
	if err != nil {
		return err
	}
	key := interestKey{fd, p.files[fd]}
	i := e.interests[key]
	switch {
	case operation == EpollAdd && i != nil:
		return EEXIST
	case operation == EpollAdd:
		if inner, nested := target.(*epoll); nested && (inner == e || inner.holdsEpoll()) {
			return ELOOP
		}
		i = &interest{interestKey: key}
		i.stop = target.watch(func() { e.review(i) })
		e.interests[key] = i
	case i == nil:
		return ENOENT
	case operation == EpollDelete:
		e.forget(i)
		return nil
	}
	i.want, i.armed = want, true
	e.review(i)
	return nil
}

func (e *epoll) holdsEpoll() bool {
	for key := range e.interests {
		if _, nested := key.file.endpoint.(*epoll); nested {
			return true
		}
	}
	return false
}

func (e *epoll) forget(i *interest) {
	i.stop()
	i.armed = false
	delete(e.interests, i.interestKey)
}

func (e *epoll) review(i *interest) {
	switch {
	case i.file.descriptors == 0:
		e.forget(i)
	case i.ready() != 0:
		if !i.isCandidate {
			i.isCandidate, e.candidates = true, append(e.candidates, i)
		}
		e.notify()
	}
}

// EpollWait waits up to a number of nanoseconds for events, and returns those of at most limit descriptors.
func (p *Process) EpollWait(t Thread, fd, limit int, timeout int64) ([]PollRequest, error) {
	e, err := endpointAt[*epoll](p, fd, EINVAL)
	if err != nil {
		return nil, err
	}
	p.Poll(t, []PollRequest{{FD: fd, Want: Readable}}, timeout)
	var events []PollRequest
	// Those that are reported go to the back, so that none starves.
	for left := len(e.candidates); left > 0 && len(events) < limit; left-- {
		i := e.candidates[0]
		e.candidates = e.candidates[1:]
		got := i.ready()
		if i.isCandidate = got != 0; i.isCandidate {
			events = append(events, PollRequest{i.fd, i.want, got})
			i.armed, e.candidates = i.want&OneShot == 0, append(e.candidates, i)
		}
	}
	return events, nil
}

func (e *epoll) ready() Events {
	for ; len(e.candidates) > 0; e.candidates = e.candidates[1:] {
		if e.candidates[0].ready() != 0 {
			return Readable
		}
		e.candidates[0].isCandidate = false
	}
	return 0
}

func (e *epoll) close() {
	for _, i := range e.interests {
		e.forget(i)
	}
	e.notify()
}

func (e *epoll) describe(Events) string {
	var waits []wait
	for _, i := range slices.SortedFunc(maps.Values(e.interests), func(a, b *interest) int { return cmp.Compare(a.fd, b.fd) }) {
		if i.armed && i.want&(Readable|Writable) != 0 {
			waits = append(waits, wait{i.file.endpoint, i.want})
		}
	}
	return describeAny(waits)
}

func (*epoll) read([][]byte) (int, error)  { return 0, EINVAL }
func (*epoll) write([][]byte) (int, error) { return 0, EINVAL }
