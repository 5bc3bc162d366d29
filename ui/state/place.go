package state

import (
	"fmt"
	"slices"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// place puts new files where they most likely belong.
func (s *State) place(names []string, entries []*archive.Entry, onto string) {
	file, class, found := entryPoint(entries)
	switch {
	case onto != trace.App && scenario.IsBuiltIn(onto) && s.TakesFiles(onto):
		for _, name := range names {
			if err := s.putFile(name, onto, 0); err != nil {
				s.refuse(err)
			}
		}
	case found && s.editable(onto) == nil:
		s.setUp(file, class, names)
	case s.TakesFiles(onto):
		s.extendPath(s.Scenario.Loader(onto), names)
		s.edited()
	case s.Origin == Automatic:
		s.extendPath(s.app(), names)
		s.forgetRun()
		s.inform("Added " + listed(names) + " to the path of app.")
	case class != "":
		s.inform("Added " + listed(names) + ". There are several main methods: choose one with ▷ beside its file.")
	default:
		s.inform("Added " + listed(names) + ". Drag a file onto a loader to put it on that loader's path.")
	}
}

// entryPoint finds the program in some files: the first jar with a Main-Class, or else the only main method
// outside its libraries. Where there are several main methods, it returns one of them, and false.
func entryPoint(entries []*archive.Entry) (file, class string, found bool) {
	for _, entry := range entries {
		if entry.MainClass != "" {
			return entry.Name, entry.MainClass, true
		}
		if len(entry.Mains) > 0 {
			file, class = entry.Name, entry.Mains[0]
		}
	}
	if program := archive.Program(entries); program != nil {
		return program.Name, program.Mains[0], true
	}
	return file, class, false
}

// setUp makes Run start a class of a file, with other files as its libraries. It replaces an arrangement
// that the user has not touched, and adds to one that they have.
func (s *State) setUp(file, class string, libraries []string) {
	step := scenario.Step{Do: scenario.Main, Loader: trace.App, Class: class}
	s.Rerun = Rerun{} // a program never starts unasked
	if s.Origin == Edited || s.Lesson != nil {
		s.edited()
	} else {
		s.clear()
		s.Origin = Automatic
		for _, entry := range s.Files {
			libraries = append(libraries, entry.Name)
		}
		// Another version of the program is no library of it.
		libraries = slices.DeleteFunc(libraries, func(name string) bool {
			return s.File(name).MainClass == class || slices.Contains(s.File(name).Mains, class)
		})
	}
	libraries, byHand := s.withoutLoadedByHand(file, libraries)
	s.extendPath(s.app(), slices.Concat([]string{file}, s.libraries(s.File(file)), libraries))
	if !slices.ContainsFunc(s.Scenario.Steps, func(other scenario.Step) bool {
		return other.Do == step.Do && other.Loader == step.Loader && other.Class == step.Class
	}) {
		s.Scenario.Steps = append(s.Scenario.Steps, step)
	}
	s.inform(fmt.Sprintf("Put %s on app. Press Run to start %s.", listed(s.app().Path), class))
	if byHand != nil {
		s.inform("Left " + listed(byHand) + " for the program to load itself.")
	}
}

// withoutLoadedByHand separates a program's libraries from the files that it loads through loaders of its own.
func (s *State) withoutLoadedByHand(program string, files []string) (libraries, byHand []string) {
	others := slices.DeleteFunc(slices.Clone(s.Files), func(e *archive.Entry) bool { return e.Name == program || !slices.Contains(files, e.Name) })
	loaded := archive.LoadedByHand(s.File(program), others)
	if s.Scenario.Unit(program) != nil {
		loaded = s.loadedByHand(program, others)
	}
	for _, e := range loaded {
		byHand = append(byHand, e.Name)
	}
	return slices.DeleteFunc(files, func(name string) bool { return slices.Contains(byHand, name) }), byHand
}
