package trace

import "strings"

// record is an event as a Log keeps it. Its strings are numbers of the Log's Strings.
type record struct {
	thread, class, loader, definer, from int32
	shape                                int32 // its place in Log.shapes
	outer                                int32 // the span that was open on its thread before it, or -1
}

// shape is the rest of an event, which many events have in common.
type shape struct {
	kind, resource, source, parent, loaderType, why, by, file int32
	thrown, message, target, targetLoader, path, stream, text int32
	in, inLoader, inLine                                      int32
	depth, line, step, status                                 int32
	jdk, ok, uncaught                                         bool
}

// endOfHop follows each hop of a stored Path. UTF-8 has no such byte.
const endOfHop = "\xff"

// recentShapes bounds the shapes that are remembered for sharing.
const recentShapes = 1 << 14

func (l *Log) encode(e *Event) record {
	n := l.strings.Number
	s := shape{
		kind: n(string(e.Kind)), resource: n(e.Resource), source: n(e.Source), parent: n(e.Parent), loaderType: n(e.Type),
		why: n(string(e.Why)), by: n(e.By), file: n(e.File), thrown: n(e.Error), message: n(e.Message),
		target: n(e.Target), targetLoader: n(e.TargetLoader), stream: n(e.Stream), text: n(e.Text),
		depth: int32(e.Depth), line: int32(e.Line), step: int32(e.Step), status: int32(e.Status),
		inLine: int32(e.InLine), jdk: e.JDK, ok: e.OK, uncaught: e.Uncaught,
	}
	if e.In != "" || e.InLoader != "" {
		s.in, s.inLoader = n(e.In), n(e.InLoader)
	}
	if len(e.Path) > 0 {
		s.path = n(strings.Join(e.Path, endOfHop) + endOfHop)
	}
	place, known := l.shapePlaces[s]
	if !known {
		if len(l.shapePlaces) == recentShapes {
			clear(l.shapePlaces)
		}
		place = l.shapes.add(s)
		l.shapePlaces[s] = place
	}
	return record{thread: n(e.Thread), class: n(e.Class), loader: n(e.Loader), definer: n(e.Definer), from: n(e.From), shape: place}
}

func (l *Log) record(i int) *record { return l.records.at(int32(i)) }

func (l *Log) decode(i int, e *Event) {
	r, t := l.record(i), &l.strings
	s := l.shapes.at(r.shape)
	e.Kind, e.Thread, e.Depth, e.JDK = Kind(t.Text(s.kind)), t.Text(r.thread), int(s.depth), s.jdk
	e.Class, e.Resource, e.Loader, e.Definer = t.Text(r.class), t.Text(s.resource), t.Text(r.loader), t.Text(r.definer)
	e.Source, e.OK, e.Parent, e.Type = t.Text(s.source), s.ok, t.Text(s.parent), t.Text(s.loaderType)
	e.Why, e.From, e.By, e.File, e.Line = Why(t.Text(s.why)), t.Text(r.from), t.Text(s.by), t.Text(s.file), int(s.line)
	e.In, e.InLoader, e.InLine = t.Text(s.in), t.Text(s.inLoader), int(s.inLine)
	e.Error, e.Message, e.Uncaught = t.Text(s.thrown), t.Text(s.message), s.uncaught
	e.Target, e.TargetLoader = t.Text(s.target), t.Text(s.targetLoader)
	e.Stream, e.Text, e.Step, e.Status = t.Text(s.stream), t.Text(s.text), int(s.step), int(s.status)
	if s.path > 0 {
		e.Path = strings.Split(strings.TrimSuffix(t.Text(s.path), endOfHop), endOfHop)
	}
}

// Event returns a copy of the event at an index, counted from 0.
func (l *Log) Event(i int) *Event {
	e := new(Event) // on the caller's stack, for as long as this function is short enough to be inlined
	l.decode(i, e)
	return e
}

// Kind returns the kind of an event, for far less than Event costs.
func (l *Log) Kind(i int) Kind { return Kind(l.strings.Text(l.shapes.at(l.record(i).shape).kind)) }

// row returns the row of a name, or a blank one.
func row[T any](l *Log, rows *table[T], name string) (found T) {
	if number, _ := l.strings.find(name); number > 0 || name == "" {
		if in := rows.find(number); in != nil {
			return *in
		}
	}
	return found
}
