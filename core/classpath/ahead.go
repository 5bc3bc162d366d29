package classpath

import (
	"runtime"
	"sync"
)

// mostAhead bounds the bytes that wait to be read.
const mostAhead = 32 << 20

// ReadAhead inflates members on a spare processor, if there is one, while its user works on others.
type ReadAhead struct {
	mu        sync.Mutex
	hasRoom   sync.Cond
	inflated  map[*Member][]byte // nil once it has been asked for
	waiting   int
	isStopped bool
}

// StartReading starts on some members, in the order in which most of them will be wanted. The caller must call Stop.
func StartReading(members []*Member) *ReadAhead {
	r := &ReadAhead{}
	if r.hasRoom.L = &r.mu; runtime.GOMAXPROCS(0) > 1 {
		r.inflated = make(map[*Member][]byte, len(members))
		go r.inflate(members)
	}
	return r
}

func (r *ReadAhead) inflate(members []*Member) {
	var own inflater
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range members {
		for r.waiting > mostAhead && !r.isStopped {
			r.hasRoom.Wait()
		}
		if _, isAsked := r.inflated[m]; isAsked || r.isStopped || m.Entry.archive == nil {
			continue
		}
		r.mu.Unlock()
		data, err := m.readWith(&own, MaxMemberSize, nil)
		r.mu.Lock()
		if _, isAsked := r.inflated[m]; !isAsked && err == nil {
			r.inflated[m], r.waiting = data, r.waiting+len(data)
		}
	}
}

// Read is Member.Read.
func (r *ReadAhead) Read(m *Member) ([]byte, error) {
	if r == nil || r.inflated == nil {
		return m.Read()
	}
	r.mu.Lock()
	data := r.inflated[m]
	if r.inflated[m], r.waiting = nil, r.waiting-len(data); r.waiting < mostAhead/2 {
		r.hasRoom.Signal()
	}
	r.mu.Unlock()
	if data == nil {
		return m.Read()
	}
	return data, nil
}

// Stop ends the reading.
func (r *ReadAhead) Stop() {
	if r != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.isStopped = true
		r.hasRoom.Signal()
	}
}
