package state

import (
	"slices"

	"loaderlab/core/archive"
	"loaderlab/core/diagnose"
)

// Subject is the files and the arrangement as a check sees them. Later edits do not reach it.
type Subject struct {
	Files    []*archive.Entry
	Scenario string // as JSON, without the sources: the files hold their classes
}

func (a Subject) is(b Subject) bool {
	return a.Scenario == b.Scenario && slices.Equal(a.Files, b.Files)
}

func (a Subject) sharesFiles(b Subject) bool {
	return slices.ContainsFunc(a.Files, func(file *archive.Entry) bool { return slices.Contains(b.Files, file) })
}

// Question is one for the checker.
type Question struct {
	Subject
	// Where is the class or resource to look for. Without one, the question is what is wrong.
	Where string
}

func (a Question) same(b Question) bool { return a.Where == b.Where && a.is(b.Subject) }

// Answer is the checker's, or why there is none.
type Answer struct {
	Report   *diagnose.Report
	Sighting *diagnose.Sighting
	Fault    string
	Stopped  bool

	asked Question
}

// Progress is how far the checker has come. Without a Total, it is still reading the files.
type Progress struct{ Done, Total int }

func (s *State) subject() Subject {
	v := s.version()
	return Subject{v.files, v.scenario}
}

// manyFiles are an application, which is checked unasked. Fewer are an experiment, of which a run tells all.
const manyFiles = 5

// wantsFindings reports whether findings are worth a worker's memory. Behind a closed tab, only the user's own files are.
func (s *State) wantsFindings() bool {
	switch {
	case s.Selection.Tab == FindingsTab:
		return true
	case s.Place.Embedded || s.Lesson != nil:
		return false
	}
	dropped := len(slices.DeleteFunc(slices.Clone(s.Files), func(file *archive.Entry) bool { return !s.IsDropped(file) }))
	return dropped >= manyFiles || dropped > 0 && s.Findings.isFollowing()
}

func (f *Findings) isFollowing() bool { return f.checked.asked.Scenario != "" }

// IsDropped tells a file that the user brought from those of the example, and those made of sources.
func (s *State) IsDropped(file *archive.Entry) bool {
	return !file.Assembled && !s.isBorrowed(file.Name)
}

// FollowFindings notes whether the answers still hold, and returns the question to ask next, if there is one.
func (s *State) FollowFindings() (next Question, due bool) {
	f := &s.Findings
	wanted := s.wantsFindings()
	if !wanted && !f.isFollowing() || s.AwaitsOwnArrangement() {
		f.Stale = false
		f.forget()
		return next, false
	}
	next.Subject = s.subject()
	if f.Stale = !f.checked.asked.is(next.Subject); f.Stale && (!wanted || !f.checked.asked.sharesFiles(next.Subject)) {
		f.forget()
		if f.Stale = wanted; !wanted {
			return next, false
		}
	}
	if s.Reading > 0 || s.Build.Due {
		return next, false
	}
	if f.Stale {
		return next, true
	}
	next.Where = f.Query()
	return next, next.Where != "" && !next.same(f.sought.asked)
}

// forget drops the answers.
func (f *Findings) forget() {
	f.checked, f.sought, f.More = Answer{}, Answer{}, 0
	f.reopen(false)
}

// IsNext reports whether a question is still the one to ask.
func (s *State) IsNext(check Question) bool {
	next, due := s.FollowFindings()
	return due && next.same(check)
}

// FinishCheck takes the answer to a question.
func (s *State) FinishCheck(check Question, answer Answer) {
	f := &s.Findings
	if answer.asked = check; check.Where != "" {
		f.sought = answer
		return
	}
	first := f.Count(diagnose.Error) == 0
	f.checked, f.Stale = answer, !check.is(s.subject())
	f.reopen(first)
}
