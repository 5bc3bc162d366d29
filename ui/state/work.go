package state

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"loaderlab/core/archive"
	"loaderlab/core/lab"
)

// Work is a desk at one moment. Later edits do not reach it.
type Work struct {
	Desk  string
	Given []*archive.Entry

	version version
	code    Code
}

// keptWork is the head of an autosave. Every later release must read it.
type keptWork struct {
	Lab      json.RawMessage `json:"lab"`
	Origin   Origin          `json:"origin"`
	Borrowed []string        `json:"borrowed,omitempty"`
	Code     bool            `json:"code,omitempty"`
	Open     string          `json:"open,omitempty"`
}

// Work returns the work in hand.
func (s *State) Work() *Work { return &Work{s.LessonName(), s.given(), s.version(), s.Code} }

func (w *Work) lab() *lab.Lab {
	l := &lab.Lab{Version: lab.Version, Scenario: w.version.arrangement(), Stdin: w.version.stdin, Files: map[string][]byte{}}
	for _, entry := range w.version.files {
		l.Entries = append(l.Entries, entry.Name)
	}
	return l
}

// Head returns all of the work but its given files.
func (w *Work) Head() string {
	text, _ := json.Marshal(keptWork{w.lab().Head(), w.version.origin, w.version.borrowed, w.code.Shown, w.code.open}) // it is all valid JSON
	return string(text)
}

// Title tells the work from others in a list.
func (w *Work) Title() string {
	l := w.lab()
	var loaders []string
	for _, loader := range l.Scenario.Loaders[1:] {
		loaders = append(loaders, loader.Name)
	}
	title := cmp.Or(listed(l.Entries), "No files")
	if loaders != nil {
		title += " · " + listed(loaders)
	}
	return title
}

// Lab returns the work in hand, with the place in its run.
func (s *State) Lab() *lab.Lab {
	work := s.Work()
	l := work.lab()
	for _, entry := range work.Given {
		maps.Copy(l.Files, entry.Files)
	}
	l.View = s.View()
	return l
}

// View returns the place in the run, or nil if none has finished.
func (s *State) View() *lab.View {
	if s.Run.Phase != Finished {
		return nil
	}
	view, whole := &lab.View{Step: "end", ShowJDK: s.Playback.ShowJDK}, s.Playback.unfiltered(&s.Run)
	if position := whole.position(s.Playback.seen); position < whole.Len() {
		view.Step = strconv.Itoa(position)
	}
	return view
}

// Resumed is work that has been read back from the browser's storage.
type Resumed struct {
	keptWork
	lab     *lab.Lab
	entries []*archive.Entry
}

// ReadWork reads what Head wrote, with the files of Given.
func ReadWork(head string, files []archive.File, yield func()) (*Resumed, error) {
	var r Resumed
	err := json.Unmarshal([]byte(head), &r.keptWork)
	if err == nil {
		r.lab, err = lab.ParseHead(r.Lab)
	}
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		r.lab.Files[file.Path] = file.Data
	}
	r.entries = r.lab.Arrange(yield)
	return &r, r.lab.Check()
}

// Resume puts saved work on the desk in hand. A lesson or link that was left as given stays as it is given now.
func (s *State) Resume(r *Resumed) {
	if s.Lesson != nil && r.Origin == FromExample {
		return
	}
	s.openLab(r.lab, r.entries, r.Origin)
	s.borrowed, s.history, s.Code.Shown, s.Code.open = r.Borrowed, history{}, r.Code, r.Open
	s.sourcesChanged(false)
	if s.Lesson != nil {
		s.inform("Your changes from last time are back.")
	}
}

// OpenFile makes a lab the user's own work.
func (s *State) OpenFile(name string, l *lab.Lab, entries []*archive.Entry) {
	s.openLesson("")
	s.Notices, s.Dialog, s.Drag = nil, Dialog{}, Drag{}
	s.track(Action{}, func() {
		s.Notices = []Notice{{Text: "Opened " + name + ".", Undoable: s.Origin == Edited || s.Origin == Automatic}}
		s.openLab(l, entries, Edited)
	})
	s.reportMissing()
	s.Arrive(l.View)
}

// reportMissing names what a scenario that has just been opened lacks.
func (s *State) reportMissing() {
	var missing []string
	files := s.JobFiles()
	for _, file := range s.Scenario.GivenFiles() {
		if !slices.Contains(missing, file.Path) && !holds(files, file.Path) {
			missing = append(missing, file.Path)
		}
	}
	if missing != nil {
		s.Notices = append(s.Notices, Notice{Text: "The scenario names " + listed(missing) + ", which did not come with it. Add what is missing.", Problem: true})
	}
}

// openLab replaces the files and the arrangement.
func (s *State) openLab(l *lab.Lab, entries []*archive.Entry, origin Origin) {
	s.Files, s.borrowed = entries, nil
	s.arrange(copyOf(&l.Scenario), origin)
	s.Stdin = l.Stdin
	s.assemble()
	slices.SortStableFunc(s.Files, func(a, b *archive.Entry) int {
		return cmp.Compare(uint(slices.Index(l.Entries, a.Name)), uint(slices.Index(l.Entries, b.Name))) // the unlisted last
	})
}

// Refuse reports what the page could not do.
func (s *State) Refuse(err error) {
	s.Course.Gallery, s.Dialog, s.Drag = false, Dialog{}, Drag{}
	s.refuse(err)
}
