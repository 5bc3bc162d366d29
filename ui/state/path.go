package state

import (
	"fmt"
	"slices"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// The verbs that take entry Index of the loader Name's path to a Slot of the loader Value.
const (
	MoveEntry Verb = "move-entry"
	CopyEntry Verb = "copy-entry"
)

func (s *State) checkPut(file, name string) error {
	switch loader := s.Scenario.Loader(name); {
	case scenario.IsBuiltIn(name) && !s.TakesFiles(name):
		return fmt.Errorf("%s loads only the JDK's modules: put files on app or on a loader of your own", name)
	case name == trace.Platform && s.File(file) != nil && s.File(file).Folder:
		return fmt.Errorf("%s is a folder, and the extension directory takes only jars", file)
	case loader == nil && scenario.IsBuiltIn(name):
	case loader == nil:
		return fmt.Errorf("%s was made by the program, which decides its path", name)
	case loader.System:
		return fmt.Errorf("%s is the system loader, which the JVM creates without a path", name)
	case slices.Contains(loader.Path, file):
		return fmt.Errorf("%s is already on the path of %s", file, s.LoaderTitle(name))
	}
	return nil
}

func (s *State) putFile(file, name string, slot int) error {
	if err := s.checkPut(file, name); err != nil {
		return err
	}
	loader := s.declare(name)
	if slot < 1 || slot > len(loader.Path) {
		slot = len(loader.Path) + 1
	}
	loader.Path = slices.Insert(loader.Path, slot-1, file)
	s.edited()
	return nil
}

func (s *State) takeFile(name string, index int) {
	if s.PathEntry(name, index) != "" {
		loader := s.Scenario.Loader(name)
		loader.Path = slices.Delete(loader.Path, index, index+1)
		s.edited()
	}
}

// PathEntry returns an entry of a loader's path, or "".
func (s *State) PathEntry(name string, index int) string {
	if loader := s.Scenario.Loader(name); loader != nil && index < len(loader.Path) {
		return loader.Path[index]
	}
	return ""
}

func (s *State) checkMove(a Action) error {
	if a.Value == a.Name {
		return nil
	}
	return s.checkPut(s.PathEntry(a.Name, a.Index), a.Value)
}

func (s *State) moveEntry(a Action) error {
	entry := s.PathEntry(a.Name, a.Index)
	if err := s.checkMove(a); err != nil || entry == "" {
		return err
	}
	if a.Value == a.Name {
		if a.Slot > a.Index+1 {
			a.Slot-- // the entry's own place closes up
		}
		if a.Slot < 1 || a.Slot == a.Index+1 || a.Slot > len(s.Scenario.Loader(a.Name).Path) {
			return nil
		}
	}
	if a.Do == MoveEntry || a.Value == a.Name {
		s.takeFile(a.Name, a.Index)
	}
	return s.putFile(entry, a.Value, a.Slot)
}
