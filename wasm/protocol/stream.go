package protocol

import (
	"io"
	"time"

	"loaderlab/core/trace"
)

const (
	// batchBytes keeps the page's work on one batch within about a frame.
	batchBytes = 48 << 10
	// eventBytes is the least that an event counts for in a batch: a packed one is small, but no less work.
	eventBytes = 100
	// stringBytes is what each new string adds to the size of a packed trace: the page indexes a loader or class by it.
	stringBytes = 800
	// batchDelay is the most that Stop loses, and the most that the page lags.
	batchDelay = 25 * time.Millisecond
)

// Stream gathers a run's events and output into batches.
type Stream struct {
	limits Recording
	packer packer
	send   func(Batch)
	now    func() time.Time

	batch        Batch
	size         int // of batch
	sentAt       time.Time
	events, kept int // the number and the bytes of the events so far
	outputEvents int
	cut          bool
	overflow     trace.Overflow
}

// NewStream returns a Stream that hands its batches to send, which may block but must not keep their bytes.
func NewStream(limits Recording, send func(Batch), now func() time.Time) *Stream {
	return &Stream{limits: limits, send: send, now: now, sentAt: now()}
}

// Event adds an event.
func (s *Stream) Event(e trace.Event) {
	if e.Kind == trace.Output && s.limits.MaxOutputEvents > 0 {
		if s.outputEvents++; s.outputEvents > s.limits.MaxOutputEvents {
			return
		}
	}
	if s.events < s.limits.MaxEvents && s.kept < s.limits.MaxTraceBytes {
		s.keep(e)
		return
	}
	if !s.cut {
		s.cut = true
		s.grew(1)
	}
	s.overflow.Add(e, s.keep)
}

func (s *Stream) keep(e trace.Event) {
	before, strings := len(s.batch.Trace), s.packer.strings.Len()
	switch {
	case s.limits.Packed:
		s.batch.Trace = s.packer.append(s.batch.Trace, &e)
	case before == 0:
		s.batch.Trace = e.AppendJSON(s.batch.Trace)
	default:
		s.batch.Trace = e.AppendJSON(append(s.batch.Trace, ','))
	}
	size := len(s.batch.Trace) - before
	s.events, s.kept = s.events+1, s.kept+size+stringBytes*(s.packer.strings.Len()-strings)
	s.grew(max(size, eventBytes))
}

// Stdout returns the writer of the program's standard output.
func (s *Stream) Stdout() io.Writer { return writer{s, false} }

// Stderr returns the writer of the program's standard error.
func (s *Stream) Stderr() io.Writer { return writer{s, true} }

type writer struct {
	*Stream
	stderr bool
}

func (w writer) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		piece := rest[:min(len(rest), batchBytes)]
		rest = rest[len(piece):]
		if n := len(w.batch.Output); n == 0 || w.batch.Output[n-1].Stderr != w.stderr {
			w.batch.Output = append(w.batch.Output, Output{Stderr: w.stderr})
		}
		last := &w.batch.Output[len(w.batch.Output)-1]
		last.Data = append(last.Data, piece...)
		w.grew(len(piece))
	}
	return len(data), nil
}

func (s *Stream) grew(size int) {
	if s.size += size; s.size >= batchBytes {
		s.Flush()
	}
}

// Pulse sends what has waited long enough. Call it often while the program runs.
//
// It sends an empty batch too. That makes the worker wait for the page now and then, and a browser ends
// a waiting worker at once, but lets a busy one keep its core and its memory for seconds after Stop.
func (s *Stream) Pulse() {
	if s.now().Sub(s.sentAt) >= batchDelay {
		s.sendBatch()
	}
}

// Flush sends what there is.
func (s *Stream) Flush() {
	if s.size > 0 {
		s.sendBatch()
	}
}

func (s *Stream) sendBatch() {
	s.batch.Cut = s.cut
	s.send(s.batch)
	s.batch, s.size, s.sentAt = Batch{Trace: s.batch.Trace[:0]}, 0, s.now()
}
