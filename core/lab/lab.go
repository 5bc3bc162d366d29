// Package lab holds a scenario together with its files, and writes it as one file or as the fragment of a link.
// docs/sharing.md gives both formats.
package lab

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
)

// Version is the newest version of the formats.
const Version = 1

// The limits on a lab's files, all together.
const (
	MaxBytes = 256 << 20
	MaxFiles = 50_000
)

// Lab is a scenario with all that it needs.
type Lab struct {
	Version  int               `json:"version,omitempty"`
	Scenario scenario.Scenario `json:"scenario"`
	// Files are the given ones, by their paths in the working folder, and Entries the jars and folders that they make up.
	Files   map[string][]byte `json:"files,omitempty"`
	Entries []string          `json:"entries,omitempty"`
	Stdin   string            `json:"stdin,omitempty"`
	// View is set if the lab had been run.
	View *View `json:"view,omitempty"`
}

// View is a place in a run.
type View struct {
	Step    string `json:"step"` // a position of playback, or "end"
	ShowJDK bool   `json:"jdk,omitempty"`
}

// CheckVersion refuses what a later Loaderlab wrote.
func CheckVersion(version int) error {
	if version < 0 || version > Version {
		return fmt.Errorf("it has version %d, and this Loaderlab reads up to version %d: open it in a newer one", version, Version)
	}
	return nil
}

// Check returns the lab's first fault. Its steps and loaders may be unfinished, as they can be on the page.
func (l *Lab) Check() error {
	if err := errors.Join(CheckVersion(l.Version), l.Scenario.CheckShape()); err != nil {
		return err
	}
	for _, name := range slices.AppendSeq(slices.Clone(l.Entries), maps.Keys(l.Files)) {
		if err := cmp.Or(scenario.CheckPath(strings.ReplaceAll(name, `\`, "_")), archive.CheckStaysInside(name)); err != nil {
			return err
		}
	}
	return nil
}

// Arrange returns the lab's jars and folders.
func (l *Lab) Arrange(yield func()) []*archive.Entry {
	names := l.Entries
	for _, file := range l.Scenario.Files() {
		// A class file or resource that is named, as in a table, stays in its folder.
		name := path.Clean(file.Path)
		if data, isFile := l.Files[name]; !isFile || path.Ext(name) == ".jar" || bytes.HasPrefix(data, []byte("PK")) {
			names = append(slices.Clip(names), name)
		}
	}
	return archive.Regroup(l.Files, names, yield)
}

// Gather makes a lab of a scenario and the files around it. It returns those that the scenario names and that are missing.
func Gather(s *scenario.Scenario, guest *guestos.FS) (l *Lab, missing []scenario.File, err error) {
	if len(s.Sources) > 0 { // Read opens every jar
		if _, err := source.Read(s, guest); err != nil {
			return nil, nil, err
		}
	}
	l = &Lab{Version: Version, Scenario: *s, Files: map[string][]byte{}}
	files := s.GivenFiles()
	for _, unit := range s.Sources {
		if _, err := guest.Stat(unit.Into); err == nil {
			files = append(files, scenario.File{Path: unit.Into})
		}
	}
	for _, file := range files {
		if _, err := guest.Stat(file.Path); err != nil {
			missing = append(missing, file)
			continue
		}
		tree, err := source.ReadTree(guest, file.Path, MaxBytes, func(string) bool { return true })
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", file.Where, err)
		}
		for name, data := range tree {
			l.Files[path.Join(file.Path, name)] = data
		}
	}
	return l, missing, l.Check()
}

// Fetch makes a lab of a scenario whose files can be asked for one by one, but not listed.
func Fetch(s *scenario.Scenario, get func(path string) ([]byte, error)) (*Lab, error) {
	const advice = "a folder cannot be fetched: save the lab from the page or with `loaderlab pack`, and name that file instead"
	l := &Lab{Version: Version, Scenario: *s, Files: map[string][]byte{}}
	for _, unit := range s.Sources {
		if unit.Folder != "" {
			return nil, fmt.Errorf("the sources of %s: %s", unit.Into, advice)
		}
	}
	for _, file := range s.GivenFiles() {
		name := path.Clean(file.Path)
		err := scenario.CheckPath(name)
		if path.Ext(name) == "" {
			err = errors.New(advice)
		}
		if err == nil && l.Files[name] == nil {
			l.Files[name], err = get(name)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, in %s: %w", file.Path, file.Where, err)
		}
	}
	return l, nil
}

// Guest returns the files of a run. It compiles what is not up to date.
func (l *Lab) Guest(compile source.Compiler) (*guestos.FS, error) {
	guest, err := GuestOf(l.Files)
	if err == nil {
		_, err = source.Prepare(&l.Scenario, guest, compile)
	}
	return guest, err
}

// GuestOf lays files into a working folder.
func GuestOf(files map[string][]byte) (*guestos.FS, error) {
	guest := guestos.NewFS()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := guest.AddFile(name, files[name]); err != nil {
			return nil, err
		}
	}
	return guest, nil
}

// RunsJavac reports whether the lab's own program uses the compiler.
func (l *Lab) RunsJavac() bool {
	for _, unit := range l.Scenario.Sources {
		for _, text := range unit.Files {
			if strings.Contains(text, "javax.tools") {
				return true
			}
		}
	}
	return false
}
