package state

import (
	"fmt"

	"loaderlab/core/asjava"
	"loaderlab/core/scenario"
)

// ShowAsJava turns the loader Name into a class that runs in its place.
const ShowAsJava Verb = "show-as-java"

// loadersFolder holds those classes, on the path of app.
const loadersFolder = "loaders"

// CanShowAsJava reports whether a loader follows a policy, and no code of its own.
func (s *State) CanShowAsJava(name string) bool {
	loader := s.editable(name)
	return loader != nil && loader.Kind() == scenario.Listed
}

func (s *State) showAsJava(name string) error {
	if !s.CanShowAsJava(name) {
		return nil
	}
	converted, err := asjava.Convert(&s.Scenario, name)
	if err != nil {
		return err
	}
	into, file := loadersFolder, converted.Class+".java"
	if _, taken := s.Scenario.SourceAt(into + "/" + file); taken != "" || s.declaration(converted.Class) != nil {
		return fmt.Errorf("there is a class %s already: remove it, or rename the loader", converted.Class)
	}
	if err := s.putSource(into, file, converted.Text); err != nil {
		return err
	}
	*s.editable(name), s.Settings = converted.Loader, Settings{}
	s.extendPath(s.app(), []string{into})
	s.openSource(into+"/"+file, 0)
	s.edited()
	s.Notices = append(s.Notices, Notice{Text: name + " now runs this class.", Undoable: true})
	return nil
}
