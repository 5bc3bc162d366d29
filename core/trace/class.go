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
	l.indexStory(e, at)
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
