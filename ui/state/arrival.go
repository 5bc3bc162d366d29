package state

import (
	"fmt"
	"strconv"

	"loaderlab/core/lab"
	"loaderlab/core/lesson"
	"loaderlab/core/strictjson"
)

// Arrive runs a lab that has just been opened, and goes to a place in that run. Without a place it does nothing.
func (s *State) Arrive(view *lab.View) {
	if view == nil {
		return
	}
	s.Playback.ShowJDK = view.ShowJDK
	s.GoTo(view.Step)
}

// GoTo goes to a position, "end", "error" or the first match of a lesson's pattern, once there is a run to go through.
func (s *State) GoTo(step string) {
	if s.Run.Phase == NotRun || s.Busy() {
		if s.arrival = step; !s.Busy() {
			if err := s.startRun(); err != nil {
				s.refuse(err)
			}
		}
		return
	}
	s.Playback.Filter = Filter{}
	var pattern lesson.Pattern
	switch _, notNumber := strconv.Atoi(step); {
	case step == "" || step == "end":
		s.Apply(Action{Do: Seek, Value: strconv.Itoa(s.Timeline().Len())})
	case step == "error":
		s.Apply(Action{Do: Seek, Value: strconv.Itoa(s.Timeline().NextError(0))})
	case notNumber == nil:
		s.Apply(Action{Do: Seek, Value: step})
	case strictjson.Unmarshal([]byte(step), &pattern) != nil:
		s.refuse(fmt.Errorf(`the step %s is not a number, "end", "error" or a pattern`, step))
	case pattern.First(s.Run.Log) >= 0: // after an edit there may be no such event
		s.Apply(Action{Do: SeekEvent, Index: pattern.First(s.Run.Log)})
	}
}

func (s *State) finishArrival() {
	if step := s.arrival; step != "" {
		s.arrival = ""
		s.GoTo(step)
	}
}
