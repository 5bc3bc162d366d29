package state

import (
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// LauncherArgs returns the arguments of the java command that the arrangement amounts to, or nil if it
// is more than one program on the class path. Only the real launcher honours a manifest, and leaves
// no frames of its own under main.
func (s *State) LauncherArgs() []string {
	if args := s.programArgs(); args != nil {
		return append(s.Scenario.PropertyOptions(), args...)
	}
	return nil
}

func (s *State) programArgs() []string {
	if len(s.Scenario.Loaders) != 1 || len(s.Scenario.Steps) != 1 || s.InLesson() { // a lesson's patterns count on steps
		return nil
	}
	step, path := s.Scenario.Steps[0], s.app().Path
	if step.Do != scenario.Main || step.Loader != trace.App {
		return nil
	}
	for i, name := range path {
		switch file := s.File(name); {
		case file == nil || step.Class == "":
		case file.MainClass == step.Class && i == 0 && s.bringsAlong(file, path[1:]):
			return slices.Concat([]string{"-jar", asOperand(name)}, step.Args)
		case file.MainClass == step.Class:
			return slices.Concat(file.Options, []string{"-cp", asOperand(strings.Join(path, ":")), step.Class}, step.Args)
		case slices.Contains(file.Classes, step.Class):
			return slices.Concat([]string{"-cp", asOperand(strings.Join(path, ":")), step.Class}, step.Args)
		}
	}
	return nil
}

// bringsAlong reports whether a jar's own Class-Path puts these files on the path, in this order.
func (s *State) bringsAlong(jar *archive.Entry, files []string) bool {
	return len(files) == 0 || slices.Equal(s.libraries(jar), files)
}

// libraries returns the files that a jar's Class-Path names.
func (s *State) libraries(jar *archive.Entry) (names []string) {
	for _, name := range jar.ClassPath {
		if s.File(name) != nil && name != jar.Name && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// asOperand keeps the launcher from taking a file's name for an option or an argument file.
func asOperand(path string) string {
	if strings.HasPrefix(path, "-") || strings.HasPrefix(path, "@") {
		return "./" + path
	}
	return path
}
