package state

import (
	"cmp"
	"slices"

	"loaderlab/core/lesson"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// The verbs of the lessons.
const (
	ToggleGallery Verb = "toggle-gallery"
	OpenLesson    Verb = "open-lesson" // Name, or with "" the user's own work
	OpenStage     Verb = "open-stage"  // Index
	Guess         Verb = "guess"       // choice Index, counted from 1
	ShowHint      Verb = "show-hint"
	ShowSolution  Verb = "show-solution"
	ApplySolution Verb = "apply-solution"
	RestartLesson Verb = "restart-lesson"
)

// Stage is a part of a lesson.
type Stage int

// The stages.
const (
	Predicting Stage = iota
	Watching
	Solving
)

// Course is the lessons, and how far the user has come.
type Course struct {
	Gallery  bool // is in place of the lab
	Listings []lesson.Listing
	Fault    string // why there are no Listings
	// Solved holds the lessons whose challenges have been met, in that order.
	Solved []string
	// Wanted is a lesson that is to be fetched and opened.
	Wanted string

	// desks holds the work that has been set aside, by lesson. The user's own is under "".
	desks map[string]desk
}

// desk is all that opening another lesson would otherwise lose.
type desk struct {
	version version
	history history
	lesson  *Lesson
	code    Code
}

// Lesson is the lesson in hand.
type Lesson struct {
	*lesson.Pack
	Name  string
	Stage Stage
	Guess int // counted from 1
	// Ran is set once a run has shown the prediction's answer.
	Ran                      bool
	HintShown, SolutionShown bool
}

// LessonName returns that of the lesson in hand, or "".
func (s *State) LessonName() string {
	if s.Lesson == nil {
		return ""
	}
	return s.Lesson.Name
}

// Sentences returns the lesson's own narration, if it has one.
func (s *State) Sentences() trace.Sentences {
	if s.Lesson == nil {
		return nil
	}
	return s.Lesson.Lesson.Sentences
}

// NextLesson returns the one after the lesson in hand, or nil.
func (s *State) NextLesson() *lesson.Listing {
	all := s.Course.Listings
	if i := slices.IndexFunc(all, func(l lesson.Listing) bool { return l.Name == s.LessonName() }); i >= 0 && i+1 < len(all) {
		return &all[i+1]
	}
	return nil
}

// applyCourse reports whether the action is one of those that change no arrangement.
func (s *State) applyCourse(a Action) bool {
	switch l := s.Lesson; {
	case a.Do == ToggleGallery:
		s.Course.Gallery, s.Playback.Playing, s.Settings, s.Notices = !s.Course.Gallery, false, Settings{}, nil
	case a.Do == OpenLesson:
		s.openLesson(a.Name)
	case l == nil:
		return false
	case a.Do == OpenStage:
		if l.Stage = Stage(a.Index); l.Stage == Watching && len(s.Run.Notes) > 0 {
			s.Apply(Action{Do: SeekEvent, Index: s.Run.Notes[0].At})
		}
	case a.Do == Guess:
		l.Guess = a.Index
	case a.Do == ShowHint:
		l.HintShown = !l.HintShown
	case a.Do == ShowSolution:
		l.SolutionShown = !l.SolutionShown
	default:
		return false
	}
	return true
}

func (s *State) openLesson(name string) {
	s.Course.Wanted = ""
	switch d, begun := s.Course.desks[name]; {
	case name == s.LessonName():
		s.Course.Gallery = false
	case begun:
		s.setAside()
		s.restore(d.version)
		s.history, s.Lesson, s.Code = d.history, d.lesson, d.code
		s.sourcesChanged(false)
	default:
		s.Course.Wanted = name
	}
}

// setAside keeps the work in hand, and leaves an empty page.
func (s *State) setAside() {
	s.Course.desks[s.LessonName()] = desk{s.version(), s.history, s.Lesson, s.Code}
	s.Files, s.borrowed, s.history, s.Lesson, s.Code = nil, nil, history{}, nil, Code{}
	s.Build, s.Notices, s.Course.Gallery = Build{Edition: s.Build.Edition + 1}, nil, false
	s.Dialog, s.arrival = Dialog{}, ""
	s.Selection = Selection{Tab: TimelineTab, Speed: s.Selection.Speed}
	s.arrange(scenario.Scenario{}, Blank)
}

// VisitPrefix starts the name of a desk that holds what a link, a file or an embedding page has brought.
const VisitPrefix = "~"

// Visit opens a lesson or a lab on a desk of its own.
func (s *State) Visit(name string, pack *lesson.Pack) {
	s.setAside()
	s.Lesson = &Lesson{Pack: pack, Name: name}
	s.openLab(&pack.Start, pack.Start.Arrange(func() {}), FromExample)
	s.Code = Code{Shown: pack.Lesson.Open != "", open: pack.Lesson.Open}
	s.sourcesChanged(false)
	s.reportMissing()
}

// InLesson reports whether the desk in hand has a lesson's text, and not only a lab.
func (s *State) InLesson() bool { return s.Lesson != nil && s.Lesson.Lesson.Title != "" }

// Embed readies the page for some panes of an embed, which has no switch for the editor.
func (s *State) Embed(panes []string) {
	s.Code.Shown, s.Camera.Whole = slices.Contains(panes, "code"), true
	if slices.Contains(panes, "findings") {
		s.Selection.Tab = FindingsTab
	}
}

// applyLab opens the lesson as given or as solved, and runs it.
func (s *State) applyLab(verb Verb) error {
	if s.Lesson == nil {
		return nil
	}
	given, origin, previous := &s.Lesson.Start, FromExample, s.previous
	if verb == ApplySolution {
		given, origin = cmp.Or(s.Lesson.Solution, given), Edited
	}
	s.offerUndo("Replaced your changes.")
	before := s.Sources()
	s.openLab(given, given.Arrange(func() {}), origin)
	if i := slices.IndexFunc(s.Sources(), func(file *Source) bool { return !slices.Contains(before, file) }); i >= 0 {
		s.openSource(s.Sources()[i].ID(), 0)
	}
	s.previous = previous
	s.sourcesChanged(false)
	return s.startRun()
}

// Note is a note of the lesson, with the place of its event in the log.
type Note struct {
	At   int
	Text string
}

// judgeRun follows the end of a run. The notes tell of the lesson as given, and may be untrue of any other run.
func (s *State) judgeRun() {
	l, run := s.Lesson, &s.Run
	if l == nil || run.Phase != Finished {
		return
	}
	l.Ran = true
	for _, note := range l.Lesson.Notes {
		if at := note.At.First(run.Log); at >= 0 && s.Origin == FromExample {
			run.Notes = append(run.Notes, Note{at, note.Text})
		}
	}
	if challenge := l.Lesson.Challenge; challenge != nil && !run.Cut {
		for _, check := range challenge.Checks {
			run.Checks = append(run.Checks, check.Holds(run.Log))
		}
		if run.Solves() && !slices.Contains(s.Course.Solved, l.Name) {
			s.Course.Solved = append(s.Course.Solved, l.Name)
		}
	}
}

// Solves reports whether the run meets the lesson's challenge.
func (r *Run) Solves() bool { return len(r.Checks) > 0 && !slices.Contains(r.Checks, false) }

// CurrentNote returns the index of the latest note whose event has happened, or -1.
func (s *State) CurrentNote() int {
	next := slices.IndexFunc(s.Run.Notes, func(note Note) bool { return note.At >= s.Playback.seen })
	if next < 0 {
		next = len(s.Run.Notes)
	}
	return next - 1
}
