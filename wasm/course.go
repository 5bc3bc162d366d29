//go:build js && wasm

package main

import (
	"encoding/json"
	"slices"
	"strings"

	"loaderlab/core/lesson"
	"loaderlab/ui/state"
)

const (
	progressKey  = "loaderlab.solved"
	lessonAnchor = "#lesson="
)

// course is what the page has done about the lessons so far.
type course struct {
	listing  bool
	fetching string
	saved    int // how many solved lessons are in storage
	address  string
}

func (p *page) startCourse() {
	p.loadProgress()
	p.host.watchAddress(func(fragment string) {
		name, isLesson := strings.CutPrefix(fragment, lessonAnchor)
		if isLesson || fragment == "" {
			p.dom.Apply(state.Action{Do: state.OpenLesson, Name: name})
		}
	})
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

// followCourse fetches what the lessons need, and keeps the progress and the address up to date.
func (p *page) followCourse() {
	s := p.state
	if len(s.Course.Solved) != p.course.saved {
		p.loadProgress()
		p.host.store(progressKey, strings.Join(s.Course.Solved, " "))
	}
	if (s.Course.Gallery || s.Course.Wanted != "") && s.Course.Listings == nil && !p.course.listing {
		p.course.listing = true
		go p.fetchListings()
	}
	if name := s.Course.Wanted; name != "" && name != p.course.fetching {
		p.course.fetching = name
		go p.fetchLesson(name)
	}
	if name := s.LessonName(); name != p.course.address {
		if p.course.address = name; name != "" {
			name = lessonAnchor + name
		}
		p.host.setAddress(name)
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

func (p *page) fetchLesson(name string) {
	pack, err := p.fetchPack(name)
	p.course.fetching = ""
	p.state.ReceiveLesson(name, pack, err)
	p.follow()
	p.dom.Invalidate()
}

func (p *page) fetchPack(name string) (*lesson.Pack, error) {
	data, err := p.host.example(name)
	if err != nil {
		return nil, err
	}
	return lesson.Parse(data)
}
