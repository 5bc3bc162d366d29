package trace

import (
	"slices"
	"sort"
	"strings"
)

// Log holds a run's events, indexed so that the state at any step costs a few binary searches
// instead of a replay. The zero Log is empty and ready to use.
type Log struct {
	strings     Strings
	records     column[record]
	shapes      column[shape]
	shapePlaces map[shape]int32

	lists       pool[int]   // those that callers are given
	narrowLists pool[int32] // the others
	threads     table[threadLog]
	loaders     table[loaderLog]
	classes     table[classLog]
	sourceUses  map[[2]int32]int32 // by loader and source: the first event that found something there, or -1
	stories     map[[2]int32]list  // by class and loader
	steps       list               // StepStart and StepEnd events
	threadNames []string

	allNames, programNames list // the events that first mention each class
}

type threadLog struct {
	events list
	open   int32 // its innermost span, or -1
}

type loaderLog struct {
	name    int32
	born    int32 // the first event that names it, or -1 for a built-in one
	birth   int32 // its LoaderBorn event, or -1
	all     list
	program list // the definitions that are not the JDK's
	fates   list // its Retained events, and its own Unload
	sources list // the first event that names each
}

// Loader describes a class loader.
type Loader struct {
	Name, Parent string
	Type         string // the loader's own class
	JDK          bool   // the library made it for its own use
}

// Opens reports whether events of this kind open a span.
func (k Kind) Opens() bool { return k == Request || k == Delegate }

// Closes reports whether events of this kind close a span.
func (k Kind) Closes() bool { return k == Found || k == Miss || k == Failed }

// Len returns the number of events.
func (l *Log) Len() int { return int(l.records.len) }

// Threads returns the names of the threads, in order of appearance. Callers must not change it.
func (l *Log) Threads() []string { return l.threadNames }

// Append adds the run's next event.
func (l *Log) Append(e Event) {
	if l.shapePlaces == nil {
		l.shapePlaces, l.sourceUses, l.stories = map[shape]int32{}, map[[2]int32]int32{}, map[[2]int32]list{}
		for _, builtIn := range BuiltIn() {
			l.loader(l.strings.Number(builtIn.Name), -1)
		}
	}
	at := int(l.records.add(l.encode(&e)))
	name := l.record(at).loader
	l.indexSpan(&e, at)
	if e.Class != "" {
		l.indexClass(&e, at)
	}
	switch e.Kind {
	case LoaderBorn:
		l.loader(name, at).birth = int32(at)
	case Define:
		loader := l.loader(name, at)
		l.lists.add(&loader.all, at)
		if strings.Contains(e.Source, ":") {
			l.indexSource(loader, &e, at)
		}
		if !e.JDK {
			l.lists.add(&loader.program, at)
		}
	case Search:
		l.indexSource(l.loader(name, at), &e, at)
	case Retained, Unload:
		if loader := l.loader(name, at); e.Class == "" {
			l.lists.add(&loader.fates, at)
		}
	case StepStart, StepEnd:
		l.lists.add(&l.steps, at)
	default:
	}
}

// BuiltIn returns the JDK's own loaders, which exist before the first event, parents first.
func BuiltIn() []Loader {
	return []Loader{{Name: Bootstrap}, {Name: Platform, Parent: Bootstrap}, {Name: App, Parent: Platform}}
}

func (l *Log) indexSpan(e *Event, at int) {
	r := l.record(at)
	thread := l.threads.find(r.thread)
	if thread == nil {
		thread = l.threads.put(r.thread, threadLog{open: -1})
		if e.Thread != "" {
			l.threadNames = append(l.threadNames, e.Thread)
		}
	}
	l.narrowLists.add(&thread.events, at)
	r.outer = thread.open
	thread.open = int32(l.innermost(at))
}

// innermost returns the span that is left open on an event's thread once it has happened, or -1.
func (l *Log) innermost(at int) int {
	switch kind, open := l.Kind(at), l.Outer(at); {
	case kind.Opens():
		return at
	case kind.Closes() && open >= 0:
		return l.Outer(open)
	default:
		return open
	}
}

func (l *Log) loader(name int32, at int) *loaderLog {
	if loader := l.loaders.find(name); loader != nil {
		return loader
	}
	return l.loaders.put(name, loaderLog{name: name, born: int32(at), birth: -1})
}

func (l *Log) describe(loader *loaderLog) Loader {
	if loader.birth < 0 {
		return Loader{Name: l.strings.Text(loader.name)}
	}
	e := l.Event(int(loader.birth))
	return Loader{Name: e.Loader, Parent: e.Parent, Type: e.Type, JDK: e.JDK}
}

// Span returns the Request or Delegate that was innermost on its thread when event i happened, which
// for an answer is the one that it closes. It returns nil outside any span.
func (l *Log) Span(i int) *Event {
	if l.Outer(i) < 0 {
		return nil
	}
	return l.Event(l.Outer(i))
}

// At returns the state once the first n events have happened.
func (l *Log) At(n int) State { return State{l, n} }

// State is what a prefix of a Log adds up to. Events are given as indexes into the Log, in order,
// in slices that callers must not change.
type State struct {
	log *Log
	n   int
}

func (s State) past(indexes list) []int { return s.log.lists.before(indexes, s.n) }

func (s State) loader(name string) loaderLog { return row(s.log, &s.log.loaders, name) }

// Loaders returns up to limit loaders that exist, in order of birth, and how many exist in all.
func (s State) Loaders(limit int) (first []Loader, total int) {
	all, first := &s.log.loaders, BuiltIn()
	total = max(len(first), sort.Search(int(all.len), func(i int) bool { return int(all.at(int32(i)).born) >= s.n }))
	count := min(limit, total)
	for first = slices.Grow(first, count); len(first) < count; {
		first = append(first, s.log.describe(all.at(int32(len(first)))))
	}
	return first[:count], total
}

// Defined returns a loader's Define events, with or without those of the JDK's own loading.
func (s State) Defined(loader string, withJDK bool) []int {
	if withJDK {
		return s.past(s.loader(loader).all)
	}
	return s.past(s.loader(loader).program)
}

// Open returns the requests that a thread has not yet had answered, outermost first.
func (s State) Open(thread string) []int {
	events := s.log.narrowLists.before(row(s.log, &s.log.threads, thread).events, s.n)
	if len(events) == 0 {
		return nil
	}
	var open []int
	for at := s.log.innermost(int(events[len(events)-1])); at >= 0; at = s.log.Outer(at) {
		open = append(open, at)
	}
	slices.Reverse(open)
	return open
}

// Step returns the latest scenario step that has begun, counted from 1, or 0.
func (s State) Step() int {
	steps := s.past(s.log.steps)
	if len(steps) == 0 {
		return 0
	}
	return s.log.Event(steps[len(steps)-1]).Step
}

// Outcome returns the StepEnd event of a scenario step, if the step has ended.
func (s State) Outcome(step int) (at int, ended bool) {
	for _, at := range s.past(s.log.steps) {
		if e := s.log.Event(at); e.Kind == StepEnd && e.Step == step {
			return at, true
		}
	}
	return 0, false
}
