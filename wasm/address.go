//go:build js && wasm

package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/url"
	"strings"

	"loaderlab/core/lab"
	"loaderlab/core/lesson"
	"loaderlab/core/scenario"
	"loaderlab/ui/state"
)

// visits is how the page's address and its desks follow each other.
type visits struct {
	known    map[string]visit // by desk
	fetching string
	shown    string // the desk that the address names
}

// visit is a lesson or a lab that an address has named.
type visit struct {
	what     string // for a message
	fragment string
	options  url.Values
	fetch    func() (*lesson.Pack, error)
}

func visitDesk(content string) string {
	return fmt.Sprintf("%s%08x", state.VisitPrefix, crc32.ChecksumIEEE([]byte(content)))
}

// openAddress opens what a fragment names, beside the user's own work.
func (p *page) openAddress(fragment string) {
	options, err := url.ParseQuery(strings.ReplaceAll(strings.TrimPrefix(fragment, "#"), ";", "%3B"))
	v, desk := visit{fragment: fragment, options: options}, ""
	switch {
	case err != nil:
		p.fail(fmt.Errorf("the link could not be opened: it is damaged (%w)", err))
		return
	case options.Has("lesson"):
		desk = options.Get("lesson")
	case options.Has("lab"):
		desk, v.what = visitDesk(options.Get("lab")), "the link"
		v.fetch = func() (*lesson.Pack, error) {
			l, err := lab.ReadLink(options.Get("lab"))
			if err != nil {
				return nil, err
			}
			return &lesson.Pack{Start: *l}, nil
		}
	case options.Has("given") || options.Has("src"):
		desk, v.what, v.fetch = visitDesk(fragment), cmp.Or(options.Get("src"), "the lab"), p.fetchGiven
	case p.state.Place.Embedded && p.state.Example != nil:
		desk, v.fetch = visitDesk(""), func() (*lesson.Pack, error) { return &lesson.Pack{Start: p.state.Example.Start}, nil }
	}
	p.visits.known[desk] = v
	// Nothing follows the state until it has the address's release, or the other library would be fetched.
	if p.state.Apply(state.Action{Do: state.OpenLesson, Name: desk}); p.state.Course.Wanted == "" {
		p.arrive(v, nil)
		return
	}
	p.follow()
	p.dom.Paint()
}

func (p *page) fetchGiven() (*lesson.Pack, error) {
	data, err := p.host.given("")
	if err != nil {
		return nil, err
	}
	return lesson.Open("", data, func(s *scenario.Scenario) (*lab.Lab, error) { return lab.Fetch(s, p.host.given) })
}

// followAddress fetches the desk that is wanted, and has the address name the one in hand.
func (p *page) followAddress() {
	if desk := p.state.Course.Wanted; desk != "" && desk != p.visits.fetching {
		p.visits.fetching = desk
		go p.fetchDesk(desk)
	}
	if desk := p.state.LessonName(); desk != p.visits.shown && !p.state.Place.Embedded {
		p.visits.shown = desk
		fragment := p.visits.known[desk].fragment
		if fragment == "" && desk != "" && !strings.HasPrefix(desk, state.VisitPrefix) {
			fragment = "#lesson=" + desk
		}
		if !p.state.Place.Single {
			p.host.setAddress(fragment)
		}
	}
}

func (p *page) fetchDesk(desk string) {
	v := p.visits.known[desk]
	if v.fetch == nil {
		v.what, v.fetch = "the lesson "+desk, func() (*lesson.Pack, error) { return p.fetchPack(desk) }
	}
	pack, err := v.fetch()
	var changes *state.Resumed
	if err == nil {
		changes = p.loadWork(desk, "")
	}
	if p.visits.fetching = ""; desk != p.state.Course.Wanted {
		return
	}
	if p.state.Course.Wanted = ""; err != nil {
		p.fail(fmt.Errorf("%s could not be opened: %w", v.what, err))
		return
	}
	if p.state.Visit(desk, pack); changes != nil {
		p.state.Resume(changes)
	}
	p.arrive(v, pack.Start.View)
}

// arrive runs what an address has opened, if it had been run or is embedded, and goes to its step.
func (p *page) arrive(v visit, view *lab.View) {
	s := p.state
	if s.Place.Embedded {
		s.Embed(strings.FieldsFunc(v.options.Get("panes"), func(c rune) bool { return c == ',' || c == ' ' }))
		if view == nil && !s.InLesson() || v.options.Has("autorun") {
			view = cmp.Or(view, &lab.View{Step: "end"})
		}
	}
	if java := v.options.Get("java"); java != "" && s.Origin == state.FromExample {
		s.OpenOn(java)
	}
	if v.options.Has("step") {
		view = &lab.View{Step: cmp.Or(v.options.Get("step"), "end"), ShowJDK: view != nil && view.ShowJDK}
	}
	if v.options.Get("autorun") != "false" {
		s.Arrive(view)
	}
	p.follow()
	p.dom.Paint()
	p.raise("ready", struct{}{})
}

func (p *page) fail(err error) {
	p.state.Refuse(err)
	p.state.Place.Failed = p.state.Place.Embedded && p.state.Lesson == nil
	p.dom.Paint()
	p.raise("error", map[string]string{"message": err.Error()})
}
