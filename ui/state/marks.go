package state

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/source"
	"loaderlab/core/trace"
)

// Mark is a line of the sources that the current event concerns.
type Mark struct {
	*Source
	Line int
	// InLoader tells the line at which a loader's own code stands from the line that caused the event.
	InLoader bool
}

// Marks returns the lines of the current event, that of a loader's code first.
func (s *State) Marks() (marks []Mark) {
	e, index := s.Current()
	if e == nil || s.Run.Phase == Running || len(s.Scenario.Sources) == 0 || s.Build.Behind() { // lines may have moved since the run
		return nil
	}
	if file := s.sourceOf(declarer(e.In), e.InLoader); file != nil {
		marks = append(marks, Mark{file, e.InLine, true})
	}
	for at := index; at >= 0; at = s.Run.Log.Outer(at) {
		if mark, found := s.cause(s.Run.Log.Event(at)); found {
			return append(marks, mark)
		}
	}
	return marks
}

func (s *State) cause(e *trace.Event) (mark Mark, found bool) {
	switch {
	case e.Line > 0:
		mark = Mark{Source: s.sourceOf(declarer(e.By), e.From), Line: e.Line}
	case e.Why == trace.Superclass || e.Why == trace.Interface:
		if mark.Source = s.sourceOf(e.By, e.From); mark.Source != nil {
			mark.Line = source.DeclarationLine(mark.Text, e.By[strings.LastIndexAny(e.By, ".$")+1:])
		}
	}
	return mark, mark.Source != nil && mark.Line > 0
}

func declarer(method string) string { return method[:max(0, strings.LastIndex(method, "."))] }

// sourceOf returns the source of a loader's class. Where the trace does not say which jar that came from, only one must have it.
func (s *State) sourceOf(class, loader string) *Source {
	if class == "" {
		return nil
	}
	place, name := "", classfile.Slashed(class)+".class"
	if define, defined := s.Run.End().Definition(class, loader); defined {
		place = strings.TrimSuffix(s.Run.Log.Event(define).Place(), "/")
	}
	candidates := slices.DeleteFunc(s.Sources(), func(file *Source) bool {
		compiled := s.Scenario.Unit(file.Into).Compiled
		return compiled == nil || compiled.Origins[name] != file.File || s.File(place) != nil && place != file.Into
	})
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

// followMarks opens the file in which playback stands, unless the open one has a line of it.
func (s *State) followMarks() {
	if marks := s.Marks(); len(marks) > 0 && (marks[0].InLoader || marks[len(marks)-1].Source != s.OpenSource()) {
		s.Code.open = marks[0].ID()
	}
}
