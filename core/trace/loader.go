package trace

// sourceKey identifies the path entry that an event's loader looks in, or defines a class from.
func (l *Log) sourceKey(at int) [2]int32 {
	r := l.record(at)
	return [2]int32{r.loader, l.shapes.at(r.shape).source}
}

func (l *Log) indexSource(loader *loaderLog, e *Event, at int) {
	key := l.sourceKey(at)
	used, known := l.sourceUses[key]
	if !known {
		used = -1
		l.lists.add(&loader.sources, at)
	}
	if used < 0 && (e.OK || e.Kind == Define) {
		used = int32(at)
	}
	l.sourceUses[key] = used
}

// Source is a place in which a loader has looked.
type Source struct {
	Place string
	Used  bool // it has supplied a class or a resource
}

// Sources returns the places in which a loader has looked, in the order in which it first did.
func (s State) Sources(loader string) (sources []Source) {
	for _, first := range s.past(s.loader(loader).sources) {
		used := int(s.log.sourceUses[s.log.sourceKey(first)])
		sources = append(sources, Source{s.log.Event(first).Place(), used >= 0 && used < s.n})
	}
	return sources
}

// Fate returns the latest event that tells of a loader's being retained or collected, or nil.
func (s State) Fate(loader string) *Event {
	if fates := s.past(s.loader(loader).fates); len(fates) > 0 {
		return s.log.Event(fates[len(fates)-1])
	}
	return nil
}

// Cause returns the Request that led to a Define event, or -1 if the loader defined the class unasked.
func (l *Log) Cause(define int) int {
	for at := l.Outer(define); at >= 0 && l.record(at).class == l.record(define).class; at = l.Outer(at) {
		if l.Kind(at) == Request {
			return at
		}
	}
	return -1
}

// LoaderTitle returns what a release's users call a loader. On Java 8, Platform is the extension loader.
func LoaderTitle(name string, release int) string {
	if name == Platform && release == 8 {
		return "extension"
	}
	return name
}
