package trace

// classLog holds the events that name one class, whichever loader they concern.
type classLog struct {
	events  list
	defines list
	program bool // the program, and not only the JDK, has asked for it or defined it
}

func (l *Log) indexClass(e *Event, at int) {
	name := l.record(at).class
	class := l.classes.find(name)
	if class == nil {
		class = l.classes.put(name, classLog{})
		l.lists.add(&l.allNames, at)
	}
	l.lists.add(&class.events, at)
	if e.Kind == Define {
		l.lists.add(&class.defines, at)
	}
	if !class.program && !e.JDK && (e.Kind == Define || e.Kind == Request) {
		class.program = true
		l.lists.add(&l.programNames, at)
	}
}

// Names returns the class names that have come up, with or without those of the JDK's own loading.
// Names with several definitions come first, and otherwise they are in order of appearance.
func (s State) Names(withJDK bool) []string {
	mentions := s.log.programNames
	if withJDK {
		mentions = s.log.allNames
	}
	var several, others []string
	for _, at := range s.past(mentions) {
		name := s.log.record(at).class
		if defines := s.log.classes.find(name).defines; defines.len > 1 && len(s.past(defines)) > 1 {
			several = append(several, s.log.strings.Text(name))
		} else {
			others = append(others, s.log.strings.Text(name))
		}
	}
	return append(several, others...)
}

// History returns the events that name a class.
func (s State) History(class string) []int {
	return s.past(row(s.log, &s.log.classes, class).events)
}

// Namesakes returns the Define events of every class of this name. Two or more are different types.
func (s State) Namesakes(class string) []int {
	return s.past(row(s.log, &s.log.classes, class).defines)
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

// Knowledge returns what each loader has made of a class name. A step's request comes from the JVM
// unless callsLoadClass says that the step calls the loader itself.
func (s State) Knowledge(class string, callsLoadClass func(step int) bool) map[string]Knowledge {
	known := map[string]Knowledge{}
	for _, at := range s.History(class) {
		e := s.log.Event(at)
		k := known[e.Loader]
		switch e.Kind {
		case Define:
			k = Knowledge{Definer: e.Loader, Recorded: true}
		case CacheHit:
			k = Knowledge{Definer: e.Definer, Recorded: true}
		case Found:
			asked := s.log.Span(at)
			byJVM := asked != nil && asked.Why != "" && asked.Why != Explicit &&
				(asked.Why != Step || !callsLoadClass(s.log.At(at).Step()))
			if !k.Recorded {
				k = Knowledge{Definer: e.Definer, Recorded: byJVM}
			}
		case Miss:
			k.Missed = true
		case Unload:
			k.Unloaded = true
		default:
			continue
		}
		known[e.Loader] = k
	}
	return known
}
