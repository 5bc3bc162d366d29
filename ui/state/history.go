package state

import (
	"encoding/json"
	"maps"
	"slices"

	"loaderlab/core/archive"
	"loaderlab/core/deploy"
	"loaderlab/core/lab"
	"loaderlab/core/scenario"
)

// MaxUndo is how many edits can be taken back.
const MaxUndo = 200

// version is the files and the arrangement at one moment.
type version struct {
	files    []*archive.Entry
	scenario string          // as JSON, which later edits cannot reach
	sources  []scenario.Unit // apart from that, since edits replace them and they can be large
	borrowed []string
	stdin    string
	colours  map[string]int
	release  int
	origin   Origin
	command  *deploy.Command
}

// history is the versions before and after the present one, the nearest last.
type history struct {
	past, future []version
	// field is the edit that typing last made, without its text. Further typing there joins it.
	field Action
}

// CanUndo reports whether there is an edit to take back.
func (s *State) CanUndo() bool { return len(s.history.past) > 0 }

// CanRedo reports whether there is an undone edit to make again.
func (s *State) CanRedo() bool { return len(s.history.future) > 0 }

func (s *State) version() version {
	rest := s.Scenario
	rest.Sources = nil
	text, _ := json.Marshal(rest) // strings and numbers cannot fail
	return version{slices.Clone(s.Files), string(text), s.Scenario.Sources, s.borrowed, s.Stdin, maps.Clone(s.colours), s.Scenario.Release(), s.Origin, s.command}
}

func (v *version) arrangement() (arrangement scenario.Scenario) {
	_ = json.Unmarshal([]byte(v.scenario), &arrangement) // it was written from one
	arrangement.Sources = v.sources
	return arrangement
}

func sameSources(a, b []scenario.Unit) bool {
	return slices.EqualFunc(a, b, func(a, b scenario.Unit) bool {
		return a.Into == b.Into && maps.Equal(a.Files, b.Files) && slices.Equal(a.Uses, b.Uses)
	})
}

// track makes a change. Whatever that does to the files or the arrangement can be undone, and is rerun.
func (s *State) track(a Action, change func()) {
	before, shown := s.version(), s.results()
	change()
	if s.undeclare(); a.Do != built {
		s.noteEdit(a, &before)
	} else {
		s.Revision++
	}
	if s.Run.ID != shown.run.ID && s.Run.Phase == NotRun {
		s.planRerun(shown)
	}
}

func (s *State) noteEdit(a Action, before *version) {
	rebuild := before.release != s.Scenario.Release() || !sameSources(before.sources, s.Scenario.Sources) || !slices.Equal(before.files, s.Files)
	if rebuild {
		s.sourcesChanged(a.Do == EditSource)
	}
	field, after, h := fieldOf(a), s.version(), &s.history
	edited := rebuild || after.scenario != before.scenario || after.stdin != before.stdin
	opening := len(h.past) == 0 && before.origin == Blank && len(before.files) == 0 && a.Do == OpenExample
	if edited && a.Do != Undo && a.Do != Redo && !opening {
		if field.Do == "" || field != h.field {
			h.past = append(h.past, *before)
		}
		h.future = nil
		h.trim(s.Files)
	}
	if edited || field != h.field {
		h.field = Action{}
	}
	if edited {
		h.field = field
		s.Revision++
	}
}

// fieldOf returns the field that an action types in, if it does.
func fieldOf(a Action) Action {
	if !a.Typed {
		return Action{}
	}
	a.Value = ""
	return a
}

// trim forgets the oldest versions where they are too many, or hold too much that is no longer in use.
func (h *history) trim(present []*archive.Entry) {
	counted, size := map[*archive.Entry]bool{}, 0
	for _, file := range present {
		counted[file] = true
	}
	for i, v := range slices.Backward(h.past) {
		for _, file := range v.files {
			if !counted[file] {
				counted[file], size = true, size+file.Size()
			}
		}
		if size > lab.MaxBytes || len(h.past)-i > MaxUndo {
			h.past = slices.Delete(h.past, 0, i+1)
			return
		}
	}
}

// travel goes to the nearest version in one direction, and leaves the present one in the other.
func (s *State) travel(from, to *[]version) {
	if last := len(*from) - 1; last >= 0 {
		v := (*from)[last]
		*from, *to = slices.Delete(*from, last, last+1), append(*to, s.version())
		s.restore(v)
	}
}

func (s *State) restore(v version) {
	s.Files, s.Scenario, s.colours, s.Origin, s.Renaming = v.files, v.arrangement(), v.colours, v.origin, ""
	s.Stdin, s.borrowed, s.command = v.stdin, v.borrowed, v.command
	s.forgetRun()
}

// offerUndo comes before the user's own arrangement is replaced, and points out the way back.
func (s *State) offerUndo(text string) {
	if s.Origin == Edited {
		s.Notices = append(s.Notices, Notice{Text: text, Undoable: true})
	}
}
