package state

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"loaderlab/core/archive"
	"loaderlab/core/lesson"
	"loaderlab/core/scenario"
)

// unpack returns a lab's files, and a copy of its scenario that edits can change.
func unpack(lab *lesson.Lab) (arrangement scenario.Scenario, entries []*archive.Entry, err error) {
	var files []archive.File
	for _, path := range slices.Sorted(maps.Keys(lab.Files)) {
		files = append(files, archive.File{Path: path, Data: lab.Files[path]})
	}
	entries, refused := archive.Arrange(files)
	text, _ := json.Marshal(lab.Scenario) // strings and numbers cannot fail
	err = json.Unmarshal(text, &arrangement)
	return arrangement, entries, errors.Join(append(refused, err)...)
}

func (s *State) openExample() error {
	if s.Example == nil {
		return errors.New("the example could not be loaded: reload the page to try again")
	}
	arrangement, entries, err := unpack(&s.Example.Start)
	if err != nil {
		return err
	}
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	for _, unit := range arrangement.Sources {
		names = append(names, unit.Into)
	}
	for _, name := range names {
		if s.File(name) != nil && !s.isBorrowed(name) {
			return errors.New("the example has its own " + name + ": remove yours first")
		}
	}
	s.offerUndo("Opened the example in place of your loaders and steps.")
	s.clear()
	s.Files, s.borrowed = slices.Concat(entries, s.Files), names
	arrangement.Sources = slices.Concat(arrangement.Sources, s.Scenario.Sources)
	s.arrange(arrangement, FromExample)
	s.Code.open = s.Example.Lesson.Open
	s.assemble()
	return nil
}

// isBorrowed reports whether a jar or folder is the example's.
func (s *State) isBorrowed(name string) bool { return slices.Contains(s.borrowed, name) }

// clear leaves the built-in loaders and the user's own files.
func (s *State) clear() {
	for _, name := range s.borrowed {
		s.forgetFile(name)
	}
	s.arrange(scenario.Scenario{Sources: s.Scenario.Sources}, Blank)
}
