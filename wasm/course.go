//go:build js && wasm

package main

import (
	"encoding/json"
	"slices"
	"strings"

	"loaderlab/core/lesson"
)

const progressKey = "loaderlab.solved"

// course is what the page has done about the gallery so far.
type course struct {
	listing bool
	saved   int // how many solved lessons are in storage
}

// loadProgress adds what is in storage, where another tab may have put more.
func (p *page) loadProgress() {
	for name := range strings.FieldsSeq(p.host.stored(progressKey)) {
		if !slices.Contains(p.state.Course.Solved, name) {
			p.state.Course.Solved = append(p.state.Course.Solved, name)
		}
	}
	p.course.saved = len(p.state.Course.Solved)
}

// followCourse fetches the gallery when it is needed, and keeps the progress.
func (p *page) followCourse() {
	s := p.state
	if s.Place.Embedded {
		return
	}
	if len(s.Course.Solved) != p.course.saved {
		p.loadProgress()
		p.host.store(progressKey, strings.Join(s.Course.Solved, " "))
	}
	if (s.Course.Gallery || s.Course.Wanted != "") && s.Course.Listings == nil && !p.course.listing {
		p.course.listing = true
		go p.fetchListings()
	}
}

func (p *page) fetchListings() {
	data, err := p.host.example("index")
	if err == nil {
		err = json.Unmarshal(data, &p.state.Course.Listings)
	}
	p.state.Course.Fault, p.course.listing = errorText(err), false
	p.dom.Invalidate()
}

func (p *page) fetchPack(name string) (*lesson.Pack, error) {
	data, err := p.host.example(name)
	if err != nil {
		return nil, err
	}
	return lesson.Parse(data)
}
