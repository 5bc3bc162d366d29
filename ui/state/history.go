package state

import (
	"encoding/json"
	"maps"
	"slices"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
)

// MaxUndo is how many edits can be taken back.
const MaxUndo = 200

// version is the files and the arrangement at one moment.
type version struct {
	files    []*archive.Entry
	scenario string // as JSON, which later edits cannot reach
	stdin    string
	colours  map[string]int
	origin   Origin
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
	text, _ := json.Marshal(s.Scenario) // strings and numbers cannot fail
	return version{slices.Clone(s.Files), string(text), s.Stdin, maps.Clone(s.colours), s.Origin}
}

// track makes a change. Whatever that does to the files or the arrangement can be undone, and is rerun.
func (s *State) track(a Action, change func()) {
	before, shown, h := s.version(), s.results(), &s.history
	change()
	field := fieldOf(a)
	after := s.version()
	edited := after.scenario != before.scenario || after.stdin != before.stdin || !slices.Equal(after.files, before.files)
	opening := len(h.past) == 0 && before.origin == Blank && len(before.files) == 0 && a.Do == OpenExample
	if edited && a.Do != Undo && a.Do != Redo && !opening {
		if field.Do == "" || field != h.field {
			h.past = append(h.past, before)
		}
		h.future = nil
		h.trim(s.Files)
	}
	if edited || field != h.field {
		h.field = Action{}
	}
	if edited {
		h.field = field
	}
	if s.Run.ID != shown.run.ID && s.Run.Phase == NotRun {
		s.planRerun(shown)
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
		if size > MaxBytes || len(h.past)-i > MaxUndo {
			h.past = slices.Delete(h.past, 0, i+1)
			return
		}
	}
}

// travel goes to the nearest version in one direction, and leaves the present one in the other.
func (s *State) travel(from, to *[]version) error {
	last := len(*from) - 1
	if last < 0 {
		return nil
	}
	v := (*from)[last]
	var arrangement scenario.Scenario
	if err := json.Unmarshal([]byte(v.scenario), &arrangement); err != nil {
		return err
	}
	*from, *to = slices.Delete(*from, last, last+1), append(*to, s.version())
	s.Files, s.Scenario, s.colours, s.Origin, s.Renaming = v.files, arrangement, v.colours, v.origin, ""
	s.Stdin = v.stdin
	s.forgetRun()
	return nil
}

// offerUndo comes before the user's own arrangement is replaced, and points out the way back.
func (s *State) offerUndo(text string) {
	if s.Origin == Edited {
		s.Notices = append(s.Notices, Notice{Text: text, Undoable: true})
	}
}
