package trace

// sourceLog is a path entry that a loader has looked in or defined a class from.
type sourceLog struct {
	first int
	used  int // the first event that found something in it, or -1
}

func (l *loaderLog) indexSource(e *Event, at int) {
	source := l.sourceByURL[e.Source]
	if source == nil {
		if l.sourceByURL == nil {
			l.sourceByURL = map[string]*sourceLog{}
		}
		source = &sourceLog{first: at, used: -1}
		l.sourceByURL[e.Source], l.sources = source, append(l.sources, source)
	}
	if source.used < 0 && (e.OK || e.Kind == Define) {
		source.used = at
	}
}

// Source is a place in which a loader has looked.
type Source struct {
	Place string
	Used  bool // it has supplied a class or a resource
}

// Sources returns the places in which a loader has looked, in the order in which it first did.
func (s State) Sources(loader string) (sources []Source) {
	if found := s.log.byName[loader]; found != nil {
		for _, source := range found.sources {
			if source.first < s.n {
				sources = append(sources, Source{s.log.events[source.first].Place(), source.used >= 0 && source.used < s.n})
			}
		}
	}
	return sources
}

// Fate returns the latest event that tells of a loader's being retained or collected, or nil.
func (s State) Fate(loader string) *Event {
	if found := s.log.byName[loader]; found != nil {
		if fates := s.past(found.fates); len(fates) > 0 {
			return s.log.events[fates[len(fates)-1]]
		}
	}
	return nil
}

// Cause returns the Request that led to a Define event, or -1 if the loader defined the class unasked.
func (l *Log) Cause(define int) int {
	for at := l.outer[define]; at >= 0 && l.events[at].Class == l.events[define].Class; at = l.outer[at] {
		if l.events[at].Kind == Request {
			return at
		}
	}
	return -1
}
