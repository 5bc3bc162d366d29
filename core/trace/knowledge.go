package trace

// indexStory adds an event to those that tell what its loader has made of its class, unless it tells nothing new.
func (l *Log) indexStory(e *Event, at int) {
	switch e.Kind {
	case Define, CacheHit, Found, Miss, Verify, Link, Initialize, Unload:
		key := [2]int32{l.record(at).class, l.record(at).loader}
		if story := l.stories[key]; !l.repeats(e, at, l.narrowLists.items(story)) {
			l.narrowLists.add(&story, at)
			l.stories[key] = story
		}
	default:
	}
}

// repeats reports whether an event leaves the Knowledge that a story adds up to as it is.
func (l *Log) repeats(e *Event, at int, story []int32) bool {
	if len(story) == 0 {
		return false
	}
	last := int(story[len(story)-1])
	same := l.Kind(last) == e.Kind && l.record(last).definer == l.record(at).definer
	switch e.Kind {
	case CacheHit, Miss:
		return same
	case Found:
		return l.Kind(last) == CacheHit || same && !l.askedByJVM(at, func(int) bool { return false })
	default:
		return false
	}
}

func (l *Log) askedByJVM(answer int, callsLoadClass func(step int) bool) bool {
	span := l.Outer(answer)
	if span < 0 || l.Kind(span) != Request {
		return false
	}
	why := l.Event(span).Why
	return why != Explicit && (why != Step || !callsLoadClass(l.At(answer).Step()))
}

// Story returns the events in which a loader answered for a class name, or took its own class of that name
// a phase further. An answer that repeats the one before is left out, so a story is short however long the run.
func (s State) Story(class, loader string) (events []int) {
	className, _ := s.log.strings.find(class)
	loaderName, _ := s.log.strings.find(loader)
	for _, at := range s.log.narrowLists.before(s.log.stories[[2]int32{className, loaderName}], s.n) {
		events = append(events, int(at))
	}
	return events
}

// Definition returns the Define event of a loader's own class of a name, if it has one.
func (s State) Definition(class, loader string) (at int, defined bool) {
	for _, at := range s.Story(class, loader) {
		if s.log.Kind(at) == Define {
			return at, true
		}
	}
	return 0, false
}

// Knowledge is what the trace shows of one loader and one class name.
type Knowledge struct {
	// Definer defined the class that the name means to the loader. It is "" if the loader has not found one.
	Definer string
	// Recorded is set once the JVM has noted the loader as an initiating loader (JVMS 5.3), which it does for
	// the definer and for a loader that it asked itself, but not for those that only passed the request on.
	Recorded bool
	Missed   bool // its last answer was that it has no such class
	Unloaded bool
}

// Knowledge returns what a loader has made of a class name. A step's request comes from the JVM
// unless callsLoadClass says that the step calls the loader itself.
func (s State) Knowledge(class, loader string, callsLoadClass func(step int) bool) (k Knowledge) {
	for _, at := range s.Story(class, loader) {
		switch definer := s.log.strings.Text(s.log.record(at).definer); s.log.Kind(at) {
		case Define:
			k = Knowledge{Definer: loader, Recorded: true}
		case CacheHit:
			k = Knowledge{Definer: definer, Recorded: true}
		case Found:
			if !k.Recorded {
				k = Knowledge{Definer: definer, Recorded: s.log.askedByJVM(at, callsLoadClass)}
			}
		case Miss:
			k.Missed = true
		case Unload:
			k.Unloaded = true
		default:
		}
	}
	return k
}
