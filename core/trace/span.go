package trace

import (
	"iter"
	"sort"
)

// Outer returns the Request or Delegate that was innermost on its thread when event i happened, or -1.
func (l *Log) Outer(i int) int { return l.outer[i] }

// Inside yields the events that lie directly in a span. The last is its answer, if it has had one.
func (l *Log) Inside(span int) iter.Seq[int] {
	return func(yield func(int) bool) {
		thread := l.threads[l.events[span].Thread]
		for _, at := range thread[sort.SearchInts(thread, span+1):] {
			if l.outer[at] == span && (!yield(at) || l.events[at].Kind.Closes()) {
				return
			}
		}
	}
}

// Answer returns the event that closes a span, or the log's last event if none does.
func (l *Log) Answer(span int) int {
	for at := range l.Inside(span) {
		if l.events[at].Kind.Closes() {
			return at
		}
	}
	return len(l.events) - 1
}
