package trace

import (
	"slices"
	"sort"
	"strings"
)

// Log holds a run's events, indexed so that the state at any step costs a few binary searches
// instead of a replay. The zero Log is empty and ready to use.
type Log struct {
	events []*Event
	// innermost is, for each event, the span left open on its thread once it has happened, or -1.
	innermost []int
	// outer is, for each event, the span that was open on its thread before it, or -1.
	outer       []int
	threads     map[string][]int
	threadNames []string
	loaders     []*loaderLog
	byName      map[string]*loaderLog
	classes     map[string]*classLog
	steps       []int // StepStart and StepEnd events

	allNames, programNames nameList
}

type loaderLog struct {
	Loader
	born    int
	all     []int
	program []int // the definitions that are not the JDK's
	fates   []int // its Retained events, and its own Unload

	sources     []*sourceLog
	sourceByURL map[string]*sourceLog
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
func (l *Log) Len() int { return len(l.events) }

// Event returns the event at an index, counted from 0. Callers must not change it.
func (l *Log) Event(i int) *Event { return l.events[i] }

// Threads returns the names of the threads, in order of appearance. Callers must not change it.
func (l *Log) Threads() []string { return l.threadNames }

// Append adds the run's next event.
func (l *Log) Append(e Event) {
	if l.byName == nil {
		l.threads, l.byName, l.classes = map[string][]int{}, map[string]*loaderLog{}, map[string]*classLog{}
		for _, builtIn := range BuiltIn() {
			l.loader(builtIn.Name, -1).Loader = builtIn
		}
	}
	at := len(l.events)
	l.events = append(l.events, &e)
	l.indexSpan(&e, at)
	if e.Class != "" {
		l.indexClass(&e, at)
	}
	switch e.Kind {
	case LoaderBorn:
		if loader := l.loader(e.Loader, at); loader.born >= 0 {
			loader.Loader = Loader{Name: e.Loader, Parent: e.Parent, Type: e.Type, JDK: e.JDK}
		}
	case Define:
		loader := l.loader(e.Loader, at)
		loader.all = append(loader.all, at)
		if strings.Contains(e.Source, ":") {
			loader.indexSource(&e, at)
		}
		if !e.JDK {
			loader.program = append(loader.program, at)
		}
	case Search:
		l.loader(e.Loader, at).indexSource(&e, at)
	case Retained, Unload:
		if loader := l.loader(e.Loader, at); e.Class == "" {
			loader.fates = append(loader.fates, at)
		}
	case StepStart, StepEnd:
		l.steps = append(l.steps, at)
	default:
	}
}

// BuiltIn returns the JDK's own loaders, which exist before the first event, parents first.
func BuiltIn() []Loader {
	return []Loader{{Name: Bootstrap}, {Name: Platform, Parent: Bootstrap}, {Name: App, Parent: Platform}}
}

func (l *Log) indexSpan(e *Event, at int) {
	open := -1
	earlier := l.threads[e.Thread]
	if len(earlier) > 0 {
		open = l.innermost[earlier[len(earlier)-1]]
	} else if e.Thread != "" {
		l.threadNames = append(l.threadNames, e.Thread)
	}
	l.threads[e.Thread] = append(earlier, at)
	l.outer = append(l.outer, open)
	switch {
	case e.Kind.Opens():
		open = at
	case e.Kind.Closes() && open >= 0:
		open = l.outer[open]
	}
	l.innermost = append(l.innermost, open)
}

func (l *Log) loader(name string, at int) *loaderLog {
	loader := l.byName[name]
	if loader == nil {
		loader = &loaderLog{Loader: Loader{Name: name}, born: at}
		l.byName[name] = loader
		l.loaders = append(l.loaders, loader)
	}
	return loader
}

// Span returns the Request or Delegate that was innermost on its thread when event i happened, which
// for an answer is the one that it closes. It returns nil outside any span.
func (l *Log) Span(i int) *Event {
	if l.outer[i] < 0 {
		return nil
	}
	return l.events[l.outer[i]]
}

// At returns the state once the first n events have happened.
func (l *Log) At(n int) State { return State{l, n} }

// State is what a prefix of a Log adds up to. Events are given as indexes into the Log, in order,
// in slices that callers must not change.
type State struct {
	log *Log
	n   int
}

func (s State) past(indexes []int) []int { return indexes[:sort.SearchInts(indexes, s.n)] }

// Loaders returns up to limit loaders that exist, in order of birth, and how many exist in all.
func (s State) Loaders(limit int) (first []Loader, total int) {
	all := s.log.loaders
	if all == nil {
		builtIn := BuiltIn()
		return builtIn[:min(limit, len(builtIn))], len(builtIn)
	}
	total = sort.Search(len(all), func(i int) bool { return all[i].born >= s.n })
	for _, loader := range all[:min(limit, total)] {
		first = append(first, loader.Loader)
	}
	return first, total
}

// Defined returns a loader's Define events, with or without those of the JDK's own loading.
func (s State) Defined(loader string, withJDK bool) []int {
	switch found := s.log.byName[loader]; {
	case found == nil:
		return nil
	case withJDK:
		return s.past(found.all)
	default:
		return s.past(found.program)
	}
}

// Open returns the requests that a thread has not yet had answered, outermost first.
func (s State) Open(thread string) []int {
	events := s.past(s.log.threads[thread])
	if len(events) == 0 {
		return nil
	}
	var open []int
	for at := s.log.innermost[events[len(events)-1]]; at >= 0; at = s.log.outer[at] {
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
	return s.log.events[steps[len(steps)-1]].Step
}

// Outcome returns the StepEnd event of a scenario step, if the step has ended.
func (s State) Outcome(step int) (at int, ended bool) {
	for _, at := range s.past(s.log.steps) {
		if e := s.log.events[at]; e.Kind == StepEnd && e.Step == step {
			return at, true
		}
	}
	return 0, false
}
