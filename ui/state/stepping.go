package state

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"loaderlab/core/trace"
)

// The verbs that move by more than a row, or set the pace.
const (
	StepOver     Verb = "step-over"
	StepBackOver Verb = "step-back-over"
	NextError    Verb = "next-error"
	SetSpeed     Verb = "set-speed" // one of Speeds in Value
)

// Steps reports whether an action changes nothing but the position of playback, and whether that is playing.
func (a Action) Steps() bool {
	return slices.Contains([]Verb{Seek, Move, Tick, StepOver, StepBackOver, NextError}, a.Do)
}

// Speeds lists the speeds of playback.
func Speeds() []string { return []string{"0.5×", "1×", "2×", "4×", "16×"} }

// Interval returns how long playback rests on each event.
func (v *Selection) Interval() time.Duration {
	const normal = 700 * time.Millisecond
	speed, err := strconv.ParseFloat(strings.TrimSuffix(v.Speed, "×"), 64)
	if err != nil {
		return normal
	}
	return time.Duration(float64(normal) / speed)
}

// over returns the position of the answer if the current row is a request, and otherwise the next one.
func (t Timeline) over(position int) int {
	if position == 0 || !t.event(position-1).Kind.Opens() {
		return position + 1
	}
	return max(position+1, t.position(t.run.Log.Answer(t.Index(position-1))+1))
}

// backOver returns the position of the request if the current row is an answer, and otherwise the previous one.
func (t Timeline) backOver(position int) int {
	if position == 0 || !t.event(position-1).Kind.Closes() {
		return position - 1
	}
	return min(position-1, t.position(t.run.Log.Outer(t.Index(position-1))+1))
}

// NextError returns the position of the first error after a position, going round at the end, or 0 if there is none.
func (t Timeline) NextError(position int) int {
	first := 0
	for _, at := range t.run.errors {
		row := t.position(at)
		switch {
		case row == t.Len() || t.Index(row) != at: // folded away
		case row >= position:
			return row + 1
		case first == 0:
			first = row + 1
		}
	}
	return first
}

func (t Timeline) event(row int) *trace.Event { return t.run.Log.Event(t.Index(row)) }
