//go:build js && wasm

package main

import (
	"time"

	"loaderlab/ui/state"
)

const (
	// quickRun is the longest run after which edits rerun by themselves. It is counted from the first
	// event, since the wait for a JVM says nothing about the program.
	quickRun = 1200 * time.Millisecond
	// editPause and typingPause are how long a rerun waits for a further edit.
	editPause   = 120 * time.Millisecond
	typingPause = 500 * time.Millisecond
	// holdLimit is how long a rerun may take before it shows as any other run does.
	holdLimit = 1500 * time.Millisecond
)

// rerunAfter starts the rerun that is due, unless another edit comes first.
func (p *page) rerunAfter(edit state.Action) {
	s, id, pause := p.state, p.state.Run.ID, editPause
	if !s.Rerun.Due || p.rerunOf == id {
		return
	}
	if p.rerunOf = id; edit.Typed {
		pause = typingPause
	}
	go func() {
		if time.Sleep(pause); s.Run.ID != id {
			return
		}
		s.StartRerun()
		p.follow()
		p.limitHold()
		p.dom.Invalidate()
	}()
}

// limitHold shows the rerun that has just started, if it has not ended by then.
func (p *page) limitHold() {
	s, id := p.state, p.state.Run.ID
	time.AfterFunc(holdLimit, func() {
		if s.Run.ID == id && s.Holding() {
			s.Release()
			p.dom.Invalidate()
		}
	})
}
