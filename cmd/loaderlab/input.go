package main

import (
	"context"
	"io"
	"time"
)

// input is standard input as the guest needs it: Ctrl-C ends a read that is waiting, and
// System.in.available() can ask what has arrived. Nothing is read until the guest asks.
type input struct {
	ctx     context.Context
	source  io.Reader
	arrival chan []byte // nil unless a read is under way; empty bytes mean the end
	unread  []byte
}

// firstLookWait is how long Len gives a new read to return what is already there.
const firstLookWait = 20 * time.Millisecond

func newInput(ctx context.Context, source io.Reader) *input { return &input{ctx: ctx, source: source} }

func (in *input) Read(b []byte) (int, error) {
	if len(in.unread) == 0 {
		in.receive(nil)
	}
	count := copy(b, in.unread)
	in.unread = in.unread[count:]
	switch {
	case count > 0:
		return count, nil
	case in.ctx.Err() != nil:
		return 0, in.ctx.Err()
	}
	return 0, io.EOF
}

// Len returns how many bytes Read can return without waiting.
func (in *input) Len() int {
	switch {
	case len(in.unread) > 0:
	case in.arrival == nil:
		in.receive(time.After(firstLookWait))
	case len(in.arrival) > 0:
		in.receive(nil)
	}
	return len(in.unread)
}

// receive waits for more input, for its end, or until giveUp.
func (in *input) receive(giveUp <-chan time.Time) {
	if in.arrival == nil {
		in.arrival = make(chan []byte, 1)
		go func(arrival chan<- []byte) {
			buffer := make([]byte, 32<<10)
			count, _ := io.ReadAtLeast(in.source, buffer, 1) // input that cannot be read has ended
			arrival <- buffer[:count]
		}(in.arrival)
	}
	select {
	case in.unread = <-in.arrival:
		in.arrival = nil
	case <-giveUp:
	case <-in.ctx.Done():
	}
}
