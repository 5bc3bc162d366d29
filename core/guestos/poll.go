package guestos

import (
	"errors"
	"slices"
	"strings"
)

// Events are the bits of poll(2) and epoll(7).
type Events uint32

// The last three are reported whether or not they were asked for.
const (
	Readable Events = 0x1
	Writable Events = 0x4
	Failed   Events = 0x8
	HungUp   Events = 0x10
	Invalid  Events = 0x20
)

// Forever is the timeout of a wait that has none. So is any other negative one.
const Forever = -1

// Thread is the caller of a call that may wait.
type Thread interface {
	// AwaitEvent suspends the thread until NoticeEvent, or for a number of nanoseconds if that is positive.
	AwaitEvent(describe func() string, timeout int64)
	NoticeEvent()
}

// PollRequest is a struct pollfd.
type PollRequest struct {
	FD        int
	Want, Got Events
}

func (f *File) ready(want Events) Events {
	if f.endpoint == nil {
		return want & (Readable | Writable)
	}
	return f.endpoint.ready() & (want | Failed | HungUp)
}

// Poll waits up to a number of nanoseconds for one of the requests to be met, and returns how many are.
func (p *Process) Poll(t Thread, requests []PollRequest, timeout int64) int {
	for start := p.clock(); ; {
		met := 0
		for i := range requests {
			r := &requests[i]
			if r.Got = Invalid; p.isOpen(r.FD) {
				r.Got = p.files[r.FD].ready(r.Want)
			}
			if r.Got != 0 {
				met++
			}
		}
		left := timeout - (p.clock() - start)
		if met > 0 || timeout >= 0 && left <= 0 {
			return met
		}
		p.awaitChange(t, requests, left)
	}
}

func (p *Process) isOpen(fd int) bool {
	_, err := p.File(fd)
	return err == nil
}

// awaitChange suspends a thread until one of the open descriptors may have become ready.
func (p *Process) awaitChange(t Thread, requests []PollRequest, timeout int64) {
	var waits []wait
	for _, r := range requests {
		if e := p.files[r.FD].endpoint; e != nil {
			waits = append(waits, wait{e, r.Want})
			stop := e.watch(t.NoticeEvent)
			defer stop()
		}
	}
	t.AwaitEvent(func() string { return "for " + describeAny(waits) }, timeout)
}

// retry repeats an attempt for as long as it fails with EAGAIN, unless the descriptor is non-blocking.
func (p *Process) retry(t Thread, fd int, want Events, attempt func(endpoint) error) error {
	e, err := endpointAt[endpoint](p, fd, EINVAL)
	if err != nil {
		return err
	}
	for f := p.files[fd]; p.files[fd] == f; p.awaitChange(t, []PollRequest{{FD: fd, Want: want}}, Forever) {
		if err := attempt(e); !errors.Is(err, EAGAIN) || f.flags&NonBlocking != 0 {
			return err
		}
	}
	return EINTR
}

type wait struct {
	endpoint endpoint
	want     Events
}

// describeAny names the first few of the events of which any would end a wait.
func describeAny(waits []wait) string {
	const most = 3
	var names []string
	for _, w := range waits {
		name := w.endpoint.describe(w.want)
		if name == "" || slices.Contains(names, name) {
			continue
		}
		if len(names) == most {
			names = append(names, "other events")
			break
		}
		names = append(names, name)
	}
	if len(names) == 0 {
		return "its selector to be woken"
	}
	return strings.Join(names, " or ")
}
