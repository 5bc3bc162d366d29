package state

import (
	"cmp"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

const maxSuggestions = 50

// matching returns the first names that contain what has been typed, in any case.
func matching(names iter.Seq[string], typed string) (found []string) {
	typed = strings.ToLower(typed)
	for name := range names {
		if strings.Contains(strings.ToLower(name), typed) && !slices.Contains(found, name) {
			if found = append(found, name); len(found) == maxSuggestions {
				break
			}
		}
	}
	return found
}

// Suggestions returns names from the files for a key of a step, which has some text so far.
func (s *State) Suggestions(index int, key, typed string) []string {
	if typed != "" && (s.typing.Do != EditStep || s.typing.Index != index || s.typing.Name != key) {
		return nil // searching large jars for every step would slow every paint
	}
	switch step := s.Scenario.Steps[index]; key {
	case "class":
		return matching(s.classes(step.Do == scenario.Main), typed)
	case "method", "field":
		return matching(s.members(cmp.Or(step.Class, s.classOf(step.Value, index)), key == "method", step.Value == ""), typed)
	case "reference":
		return matching(s.references(step.Class), typed)
	case "resource":
		return matching(s.resources, typed)
	case "file", "with":
		return matching(slices.Values(s.FileNames()), typed)
	}
	return nil
}

// ClassNames returns classes of the files whose names contain some text.
func (s *State) ClassNames(typed string) []string { return matching(s.classes(false), typed) }

// Packages returns the first packages of the files.
func (s *State) Packages() (packages []string) {
	for class := range s.classes(false) {
		if dot := strings.LastIndex(class, "."); dot > 0 && !slices.Contains(packages, class[:dot]) {
			if packages = append(packages, class[:dot]); len(packages) == maxSuggestions {
				break
			}
		}
	}
	return packages
}

// FileNames returns the names of the jars and folders.
func (s *State) FileNames() (names []string) {
	for _, file := range s.Files {
		names = append(names, file.Name)
	}
	return names
}

// Folders returns the names of the folders.
func (s *State) Folders() []string {
	return slices.DeleteFunc(s.FileNames(), func(name string) bool { return !s.File(name).Folder })
}

// LooseFiles returns files in folders whose paths contain some text.
func (s *State) LooseFiles(typed string) []string {
	var paths []string
	for _, folder := range s.Folders() {
		paths = slices.AppendSeq(paths, maps.Keys(s.File(folder).Files))
	}
	slices.Sort(paths)
	return matching(slices.Values(paths), typed)
}

func (s *State) classes(onlyMains bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, file := range s.Files {
			classes := file.Classes
			if onlyMains {
				classes = file.Mains
			}
			for _, class := range classes {
				if !yield(class) {
					return
				}
			}
		}
	}
}

// resources yields the names of all that the files hold. Class files come last, as they would crowd out the rest.
func (s *State) resources(yield func(string) bool) {
	for _, classFiles := range []bool{false, true} {
		for _, file := range s.Files {
			for _, name := range file.Resources() {
				if strings.HasSuffix(name, ".class") == classFiles && !yield(name) {
					return
				}
			}
		}
	}
}

// classOf returns the class of a value that one of the first n steps keeps, where the steps tell it.
func (s *State) classOf(value string, n int) string {
	for i, step := range slices.Backward(s.Scenario.Steps[:n]) {
		switch {
		case step.As != value:
		case step.Do == scenario.New, step.Do == scenario.Cast:
			return step.Class
		case step.Do == scenario.Serialize:
			return s.classOf(step.Value, i)
		default:
			return ""
		}
	}
	return ""
}

// members yields the names of a class's methods or fields, and of those that it inherits from the files.
func (s *State) members(class string, methods, static bool) iter.Seq[string] {
	var names []string
	for types, i := []string{class}, 0; i < len(types); i++ {
		file := s.declaration(types[i])
		if file == nil {
			continue
		}
		for _, super := range append([]string{file.SuperName}, file.Interfaces...) {
			if !slices.Contains(types, classfile.Dotted(super)) {
				types = append(types, classfile.Dotted(super))
			}
		}
		members := file.Fields
		if methods {
			members = file.Methods
		}
		for _, m := range members {
			if m.Flags.Has(classfile.Static) == static && !m.Flags.Has(classfile.Synthetic) && !strings.HasPrefix(m.Name, "<") {
				names = append(names, classfile.Text(m.Name))
			}
		}
	}
	return slices.Values(names)
}

// references yields what the code of a class refers to, as a resolve step spells it.
func (s *State) references(class string) iter.Seq[string] {
	return func(yield func(string) bool) {
		file := s.declaration(class)
		for i := 0; file != nil && i < len(file.Methods); i++ {
			for _, reference := range scenario.ReferencesIn(file, &file.Methods[i]) {
				if !yield(reference.String()) {
					return
				}
			}
		}
	}
}

// declaration returns a class as the first file with it has it, or nil.
func (s *State) declaration(class string) *classfile.File {
	for _, entry := range s.Files {
		if entry.Has(class) {
			return s.ClassFile(entry.Name, class).File
		}
	}
	return nil
}

// supplier returns a loader, other than the importer, whose path holds a package. Failing that it is app.
func (s *State) supplier(scope, importer string) string {
	place := scenario.Place{Only: []string{scope}}
	for _, file := range s.Files {
		holders := slices.DeleteFunc(s.Holders(file.Name), func(name string) bool { return name == importer })
		if len(holders) > 0 && slices.ContainsFunc(file.Classes, place.Covers) {
			return holders[0]
		}
	}
	return trace.App
}

// looseClassFile returns the path of a class's file in one of the folders, or "".
func (s *State) looseClassFile(class string) string {
	for _, file := range s.Files {
		if file.Folder && file.Has(class) {
			return path.Join(file.Name, classfile.Slashed(class)+".class")
		}
	}
	return ""
}
