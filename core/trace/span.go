package trace

import "iter"

// Outer returns the Request or Delegate that was innermost on its thread when event i happened, or -1.
func (l *Log) Outer(i int) int { return int(l.record(i).outer) }

// Inside yields the events that lie directly in a span. The last is its answer, if it has had one.
func (l *Log) Inside(span int) iter.Seq[int] {
	return func(yield func(int) bool) {
		thread := l.threads.find(l.record(span).thread).events
		earlier := len(l.narrowLists.before(thread, span+1))
		for _, later := range l.narrowLists.items(thread)[earlier:] {
			if at := int(later); l.Outer(at) == span && (!yield(at) || l.Kind(at).Closes()) {
				return
			}
		}
	}
}

// Answer returns the event that closes a span, or the log's last event if none does.
func (l *Log) Answer(span int) int {
	for at := range l.Inside(span) {
		if l.Kind(at).Closes() {
			return at
		}
	}
	return l.Len() - 1
}
