package lesson

import (
	"iter"
	"strings"

	"loaderlab/core/trace"
)

// Pattern picks events by some of their members.
type Pattern struct {
	Event trace.Kind `json:"event"`
	// These must be equal.
	Class    string `json:"class,omitempty"`
	Resource string `json:"resource,omitempty"`
	Loader   string `json:"loader,omitempty"`
	Definer  string `json:"definer,omitempty"`
	Parent   string `json:"parent,omitempty"`
	From     string `json:"from,omitempty"`
	Why      string `json:"why,omitempty"`
	Step     int    `json:"step,omitempty"`
	OK       *bool  `json:"ok,omitempty"`
	// These must be contained. For output, Text is looked for in whole lines.
	Source  string `json:"source,omitempty"`
	By      string `json:"by,omitempty"`
	Error   string `json:"error,omitempty"`
	Message string `json:"message,omitempty"`
	Text    string `json:"text,omitempty"`
	// Skip is how many matches to pass over.
	Skip int `json:"skip,omitempty"`
}

// First returns the place in the log of the first match, or -1.
func (p *Pattern) First(log *trace.Log) int {
	for at := range p.matches(log) {
		return at
	}
	return -1
}

func (p *Pattern) matches(log *trace.Log) iter.Seq[int] {
	return func(yield func(int) bool) {
		unfinished, skip := map[string]string{}, p.Skip
		for at := range log.Len() {
			if log.Kind(at) != p.Event {
				continue
			}
			e := log.Event(at)
			if e.Kind == trace.Output { // a program may write a line in pieces
				text := unfinished[e.Stream] + e.Text
				end := strings.LastIndexByte(text, '\n') + 1
				if e.Text, unfinished[e.Stream] = text[:end], text[end:]; end == 0 {
					continue
				}
			}
			if !p.fits(e) {
				continue
			}
			if skip--; skip < 0 && !yield(at) {
				return
			}
		}
	}
}

func (p *Pattern) fits(e *trace.Event) bool {
	is := func(actual, wanted string) bool { return wanted == "" || actual == wanted }
	has := strings.Contains
	return is(e.Class, p.Class) && is(e.Resource, p.Resource) && is(e.Loader, p.Loader) && is(e.Definer, p.Definer) &&
		is(e.Parent, p.Parent) && is(e.From, p.From) && is(string(e.Why), p.Why) &&
		(p.Step == 0 || e.Step == p.Step) && (p.OK == nil || e.OK == *p.OK) && (!e.JDK || p.Class != "" || p.Resource != "") &&
		has(e.Source, p.Source) && has(e.By, p.By) && has(e.Error, p.Error) && has(e.Message, p.Message) && has(e.Text, p.Text)
}
