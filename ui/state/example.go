package state

import (
	"encoding/json"
	"errors"
	"slices"

	"loaderlab/core/scenario"
)

// copyOf returns a scenario that edits can change.
func copyOf(original *scenario.Scenario) (arrangement scenario.Scenario) {
	text, _ := json.Marshal(original) // strings and numbers cannot fail
	_ = json.Unmarshal(text, &arrangement)
	return arrangement
}

func (s *State) openExample() error {
	if s.Example == nil {
		return errors.New("the example could not be loaded: reload the page to try again")
	}
	arrangement, entries := copyOf(&s.Example.Start.Scenario), s.Example.Start.Arrange(func() {})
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
	s.offerUndo("Opened the example in place of your loaders and steps" + s.andExample() + ".")
	s.clear()
	s.Files, s.borrowed = slices.Concat(entries, s.Files), names
	arrangement.Sources = slices.Concat(arrangement.Sources, s.Scenario.Sources)
	arrangement.Java = s.Scenario.Java
	s.arrange(arrangement, FromExample)
	s.Code.open = s.Example.Lesson.Open
	s.assemble()
	return nil
}

// isBorrowed reports whether a jar or folder is the example's.
func (s *State) isBorrowed(name string) bool { return slices.Contains(s.borrowed, name) }

// andExample tells what else clear takes, since its code may have been edited.
func (s *State) andExample() string {
	if len(s.borrowed) == 0 {
		return ""
	}
	return ", and the example's files as you left them"
}

// clear leaves the built-in loaders and the user's own files.
func (s *State) clear() {
	for _, name := range s.borrowed {
		s.forgetFile(name)
	}
	s.arrange(scenario.Scenario{Java: s.Scenario.Java, Target: s.Scenario.Target, Sources: s.Scenario.Sources}, Blank)
}
