package state

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/lab"
	"loaderlab/core/lesson"
	"loaderlab/core/scenario"
)

// FindLab returns the index of the file in a drop that is to be opened, and not added, or -1.
func FindLab(files []archive.File) int {
	return slices.IndexFunc(files, func(f archive.File) bool {
		switch strings.Count(f.Path, "/") {
		case 0:
			// Other JSON that comes with a program must not keep the program out.
			isJSON := strings.EqualFold(path.Ext(f.Path), ".json")
			return lab.IsFile(f.Path, f.Data) || isJSON && (len(files) == 1 || f.Path == "scenario.json" || hasScenarioKey(f.Data))
		case 1:
			return path.Base(f.Path) == "scenario.json" || lab.IsHead(f.Path, f.Data)
		}
		return false
	})
}

func hasScenarioKey(text []byte) bool {
	return slices.ContainsFunc([]string{`"loaders"`, `"steps"`, `"scenario"`}, func(key string) bool { return bytes.Contains(text, []byte(key)) })
}

// ReadLab reads that file. A scenario gets the rest of the drop and, unless it came in a folder, the user's files.
func (s *State) ReadLab(files []archive.File, index int) (*lesson.Pack, error) {
	opened, around := files[index], map[string][]byte{}
	if lab.IsHead(opened.Path, opened.Data) {
		l, err := lab.ReadUnpacked(files)
		if err != nil {
			return nil, err
		}
		return &lesson.Pack{Start: *l}, nil
	}
	folder, _ := path.Split(opened.Path)
	var names []string
	for _, entry := range s.given() {
		if folder == "" && s.Lesson == nil && !s.isBorrowed(entry.Name) {
			maps.Copy(around, entry.Files)
			names = append(names, entry.Name)
		}
	}
	for _, file := range files {
		if name := strings.TrimPrefix(file.Path, folder); file.Path != opened.Path && scenario.CheckPath(name) == nil && name[0] != '.' {
			if around[name] = file.Data; path.Ext(name) == ".jar" {
				names = append(names, name)
			}
		}
	}
	return lesson.Open(opened.Path, opened.Data, func(arrangement *scenario.Scenario) (*lab.Lab, error) {
		guest, err := lab.GuestOf(around)
		if err != nil {
			return nil, err
		}
		for _, unit := range arrangement.Sources { // these become the unit's text
			maps.DeleteFunc(around, func(name string, _ []byte) bool { return unit.Folder != "" && within(name, unit.Folder) })
		}
		l, _, err := lab.Gather(arrangement, guest)
		if err == nil {
			maps.Copy(l.Files, around)
			l.Entries = names
		}
		return l, err
	})
}

func within(file, root string) bool { return strings.HasPrefix(file+"/", path.Clean(root)+"/") }

func holds(files map[string][]byte, root string) bool {
	if _, found := files[root]; found || path.Clean(root) == "." {
		return true
	}
	for name := range files {
		if within(name, root) {
			return true
		}
	}
	return false
}
