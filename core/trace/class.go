package trace

// classLog holds the events that name one class, whichever loader they concern.
type classLog struct {
	name    string
	events  []int
	defines []int
	program bool // the program, and not only the JDK, has asked for it or defined it
}

// nameList holds class names in the order of the events that first mention them.
type nameList struct {
	classes []*classLog
	since   []int
}

func (n *nameList) add(class *classLog, at int) {
	n.classes, n.since = append(n.classes, class), append(n.since, at)
}

func (l *Log) indexClass(e *Event, at int) {
	class := l.classes[e.Class]
	if class == nil {
		class = &classLog{name: e.Class}
		l.classes[e.Class] = class
		l.allNames.add(class, at)
	}
	class.events = append(class.events, at)
	if e.Kind == Define {
		class.defines = append(class.defines, at)
	}
	if !class.program && !e.JDK && (e.Kind == Define || e.Kind == Request) {
		class.program = true
		l.programNames.add(class, at)
	}
}

// Names returns the class names that have come up, with or without those of the JDK's own loading.
// Names with several definitions come first, and otherwise they are in order of appearance.
func (s State) Names(withJDK bool) []string {
	list := s.log.programNames
	if withJDK {
		list = s.log.allNames
	}
	var several, others []string
	for _, class := range list.classes[:len(s.past(list.since))] {
		if len(s.past(class.defines)) > 1 {
			several = append(several, class.name)
		} else {
			others = append(others, class.name)
		}
	}
	return append(several, others...)
}

// History returns the events that name a class.
func (s State) History(class string) []int {
	if found := s.log.classes[class]; found != nil {
		return s.past(found.events)
	}
	return nil
}

// Namesakes returns the Define events of every class of this name. Two or more are different types.
func (s State) Namesakes(class string) []int {
	if found := s.log.classes[class]; found != nil {
		return s.past(found.defines)
	}
	return nil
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
		e := s.log.events[at]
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
