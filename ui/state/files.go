package state

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
)

// File returns the jar or folder of that name, or nil.
func (s *State) File(name string) *archive.Entry { return archive.Named(s.Files, name) }

func (s *State) fileIndex(name string) int {
	return slices.IndexFunc(s.Files, func(e *archive.Entry) bool { return e.Name == name })
}

// Holders returns the loaders that have a file on their path.
func (s *State) Holders(file string) (loaders []string) {
	for _, loader := range s.Scenario.Loaders {
		if slices.Contains(loader.Path, file) {
			loaders = append(loaders, loader.Name)
		}
	}
	return loaders
}

func (s *State) freeName(entry *archive.Entry) string {
	extension := ""
	if !entry.Folder {
		extension = path.Ext(entry.Name)
	}
	for n := 2; ; n++ {
		if name := numbered(entry.Name, extension, n); s.File(name) == nil {
			return name
		}
	}
}

func numbered(name, extension string, n int) string {
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, extension), n, extension)
}

func (s *State) extendPath(loader *scenario.Loader, files []string) {
	for _, file := range files {
		if !slices.Contains(loader.Path, file) {
			loader.Path = append(loader.Path, file)
		}
	}
}

func (s *State) removeFile(name string) {
	if slices.ContainsFunc(s.Scenario.Files(), func(file scenario.File) bool { return strings.HasPrefix(file.Path+"/", name+"/") }) {
		s.edited()
	}
	s.forgetFile(name)
	s.takeFromPaths(func(entry string) bool { return entry == name })
}

func (s *State) forgetFile(name string) {
	s.Files = slices.DeleteFunc(s.Files, func(e *archive.Entry) bool { return e.Name == name })
	s.forgetSources(name)
	for _, unit := range s.Scenario.Sources {
		if slices.Contains(unit.Uses, name) {
			s.changeUnit(unit.Into, func(unit *scenario.Unit) { unit.Uses = without(unit.Uses, []string{name}) })
		}
	}
}

func (s *State) forgetSources(name string) {
	s.borrowed = without(s.borrowed, []string{name})
	s.Scenario.Sources = slices.DeleteFunc(slices.Clone(s.Scenario.Sources), func(u scenario.Unit) bool { return u.Into == name })
}

func (s *State) takeFromPaths(matches func(entry string) bool) {
	for i := range s.Scenario.Loaders {
		loader := &s.Scenario.Loaders[i]
		loader.Path = slices.DeleteFunc(loader.Path, matches)
	}
}

// listed names a few things, fewer if their names are long, and counts the rest.
func listed(names []string) string {
	const most, room = 3, 48
	named := min(most, len(names))
	for named > 1 && len(strings.Join(names[:named], "")) > room {
		named--
	}
	if len(names) > named {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:named], ", "), len(names)-named)
	}
	return strings.Join(names, ", ")
}
