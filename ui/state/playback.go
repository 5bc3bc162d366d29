package state

import (
	"cmp"
	"sort"
	"strconv"

	"loaderlab/core/trace"
)

// Playback is the user's place in the trace. A position counts the timeline's rows that have happened.
type Playback struct {
	Playing bool
	ShowJDK bool
	Filter  Filter

	seen       int // how many events of the log have happened, folded ones included
	sieve      sieve
	classFiles map[[2]string]ClassFile
}

// Timeline is the events of a run that are neither folded away nor filtered out.
type Timeline struct {
	run        *Run
	rows       []int // places in the log
	everything bool  // the rows are the whole log instead
}

// Timeline returns the rows that the user steps through.
func (s *State) Timeline() Timeline { return s.Playback.timeline(&s.Run) }

// Len returns the number of rows.
func (t Timeline) Len() int {
	if t.everything {
		return t.run.Log.Len()
	}
	return len(t.rows)
}

// Index returns the place of a row's event in the log.
func (t Timeline) Index(row int) int {
	if t.everything {
		return row
	}
	return t.rows[row]
}

func (t Timeline) position(seen int) int {
	return sort.Search(t.Len(), func(row int) bool { return t.Index(row) >= seen })
}

// Position returns how many rows have happened.
func (s *State) Position() int { return s.Timeline().position(s.Playback.seen) }

// Now returns the state of the trace at the user's place.
func (s *State) Now() trace.State { return s.Run.Log.At(s.Playback.seen) }

// Current returns the event of the row that happened last, and its place in the log. It is nil at the start.
func (s *State) Current() (e *trace.Event, index int) {
	position := s.Position()
	if position == 0 {
		return nil, -1
	}
	index = s.Timeline().Index(position - 1)
	return s.Run.Log.Event(index), index
}

// FailedCast returns the latest error if it is a failed cast and the run has done no loading since.
func (s *State) FailedCast() *trace.Event {
	const lookBack = 200
	timeline, position := s.Timeline(), s.Position()
	for row := position - 1; row >= max(0, position-lookBack); row-- {
		switch e := s.Run.Log.Event(timeline.Index(row)); {
		case e.Kind == trace.Error && e.Target != "":
			return e
		case !e.JDK && (e.Kind == trace.StepStart || e.Kind == trace.Define):
			return nil
		}
	}
	return nil
}

// apply reports whether the action is one of playback's.
func (p *Playback) apply(a Action, run *Run) bool {
	if a.Do == SeekEvent {
		p.reveal(run, a.Index)
	}
	timeline := p.timeline(run)
	position := timeline.position(p.seen)
	switch a.Do {
	case Seek:
		position, _ = strconv.Atoi(a.Value)
		p.Playing = false
	case SeekEvent:
		position, p.Playing = timeline.position(a.Index+1), false
	case Move:
		position, p.Playing = position+a.Index, false
	case StepOver:
		position, p.Playing = timeline.over(position), false
	case StepBackOver:
		position, p.Playing = timeline.backOver(position), false
	case NextError:
		position, p.Playing = cmp.Or(timeline.NextError(position), position), false
	case TogglePlay:
		if p.Playing = !p.Playing; p.Playing && position == timeline.Len() {
			position = 1
		}
	case Tick:
		if p.Playing {
			position++
		}
	case ToggleFilter:
		p.Filter = Filter{Open: !p.Filter.Open}
		return true
	case SetFilter:
		p.Filter.set(a.Name, a.Value)
		return true
	case ToggleJDK:
		p.ShowJDK = !p.ShowJDK
		return true
	default:
		return false
	}
	switch {
	case position == timeline.Len() && position > 0 && p.Filter.Narrows(): // its last row is not the run's end
		p.seen, p.Playing = timeline.Index(position-1)+1, false
	case position >= timeline.Len():
		p.seen, p.Playing = run.Log.Len(), false
	case position <= 0:
		p.seen = 0
	default:
		p.seen = timeline.Index(position-1) + 1
	}
	return true
}
