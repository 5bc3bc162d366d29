package explain

import (
	"slices"
	"strings"

	"loaderlab/core/trace"
)

// This file answers questions about the events before the one in hand.

// last returns the latest event so far of a kind that passes a test, or nil.
func (r *reader) last(kind trace.Kind, test func(e *trace.Event) bool) *trace.Event {
	for at := r.at; at >= 0; at-- {
		if r.log.Kind(at) == kind && test(r.log.Event(at)) {
			return r.log.Event(at)
		}
	}
	return nil
}

// lastAbout returns the latest event so far that names a class and passes a test, or nil.
func (r *reader) lastAbout(class string, test func(e *trace.Event) bool) *trace.Event {
	for _, at := range slices.Backward(r.log.At(r.at + 1).History(class)) {
		if e := r.log.Event(at); test(e) {
			return e
		}
	}
	return nil
}

// definitions returns the Define events so far of every class of a name.
func (r *reader) definitions(class string) []*trace.Event {
	var events []*trace.Event
	for _, at := range r.log.At(r.at).Namesakes(class) {
		events = append(events, r.log.Event(at))
	}
	return events
}

// definition returns the Define event of a loader's own class, or nil.
func (r *reader) definition(class, definer string) *trace.Event {
	all := r.definitions(class)
	if at := slices.IndexFunc(all, func(e *trace.Event) bool { return e.Loader == definer }); at >= 0 {
		return all[at]
	}
	return nil
}

// seenBy returns the Define event of the class that a name means to a loader, or nil.
func (r *reader) seenBy(class, initiator string) *trace.Event {
	if answer := r.lastAbout(class, func(e *trace.Event) bool { return e.Kind == trace.Found && e.Loader == initiator }); answer != nil {
		initiator = answer.Definer
	}
	return r.definition(class, initiator)
}

// descends reports whether a loader has another among its ancestors.
func (r *reader) descends(name, ancestor string) bool {
	born := r.last(trace.LoaderBorn, func(e *trace.Event) bool { return e.Loader == name })
	return born != nil && born.Parent != "" && (born.Parent == ancestor || r.descends(born.Parent, ancestor))
}

// from says where a class came from, as the end of a sentence about its definition.
func from(define *trace.Event) Text {
	if define == nil || !strings.Contains(define.Source, ":") {
		return nil
	}
	return Say(" from {}", define.Place())
}
