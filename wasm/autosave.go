//go:build js && wasm

package main

import (
	"fmt"
	"time"

	"loaderlab/ui/state"
)

// restPerSave spaces saves where they are slow.
const restPerSave = 5

// saver is the page's side of autosave.js.
type saver struct {
	revision int
	due      []*state.Work // at most one for each desk
	working  bool
}

// autosave follows the state, and saves each change at once: the page may close at any moment.
func (p *page) autosave() {
	s, a := p.state, &p.saver
	if s.Revision == a.revision || s.Place.Embedded {
		return
	}
	work := s.Work()
	if n := len(a.due); n > 0 && a.due[n-1].Desk == work.Desk {
		a.due = a.due[:n-1]
	}
	if a.revision, a.due = s.Revision, append(a.due, work); !a.working {
		a.working = true
		go p.saveDue()
	}
}

func (p *page) saveDue() {
	for a := &p.saver; len(a.due) > 0; {
		work, began := a.due[0], time.Now()
		a.due = a.due[1:]
		head := work.Head()
		cost := time.Since(began)
		err := p.host.saveWork(work, head)
		if err != nil && p.state.Unsaved == "" { // the browser may only have closed its connection
			err = p.host.saveWork(work, head)
		}
		if unsaved := errorText(err); unsaved != p.state.Unsaved {
			p.state.Unsaved = unsaved
			p.dom.Invalidate()
		}
		if cost > frameTime {
			time.Sleep(restPerSave * cost)
		}
	}
	p.saver.working = false
}

// awaitSaved blocks until all that is due has been written.
func (p *page) awaitSaved() {
	for p.saver.working {
		time.Sleep(frameTime)
	}
}

// loadWork returns a desk's saved work, or the work of an id, or nil. What it cannot read stays in storage as it is.
func (p *page) loadWork(desk, id string) *state.Resumed {
	if p.state.Place.Embedded {
		return nil
	}
	head, files, err := p.host.loadWork(desk, id)
	if err != nil || head == "" {
		return nil // the first save reports storage that does not work
	}
	work, err := state.ReadWork(head, files, takeTurns())
	if err != nil {
		p.host.detachWork(desk)
		p.state.Refuse(fmt.Errorf("the work that is saved in this browser could not be opened, and is left as it is: %w", err))
		return nil
	}
	return work
}
