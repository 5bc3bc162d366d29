package scenario

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// The limits on a scenario's sources, all together.
const (
	MaxSourceFiles = 1000
	MaxSourceBytes = 4 << 20
)

// Unit is the sources of one jar or folder. Package source compiles it. Copies share its maps, so an edit replaces them.
type Unit struct {
	// Into is the jar or folder. If a file of that name is given too, the unit's classes are added to it.
	Into string `json:"into"`
	// Folder holds sources and resources, beside the scenario.
	Folder string `json:"folder,omitempty"`
	// Files holds the text of sources and resources, by their paths.
	Files map[string]string `json:"files,omitempty"`
	// Uses comes first on its class path, ahead of the other jars and folders.
	Uses []string `json:"uses,omitempty"`

	Compiled *Compiled `json:"compiled,omitempty"`
}

// Compiled is what javac last made of a unit, so that opening a scenario needs no compiler.
type Compiled struct {
	// Key stands for all that went into it.
	Key string `json:"key"`
	// Against is the jars and folders that it used. They stay ahead of the others, however the loaders change.
	Against []string `json:"against,omitempty"`
	// Classes holds class files by their paths, and Origins the file of the unit that each came from.
	Classes map[string][]byte `json:"classes,omitempty"`
	Origins map[string]string `json:"origins,omitempty"`
}

// IsJar reports whether the unit makes a jar, and not a folder.
func (u *Unit) IsJar() bool { return strings.HasSuffix(strings.ToLower(u.Into), ".jar") }

// Unit returns the unit that makes a jar or folder, or nil.
func (s *Scenario) Unit(into string) *Unit {
	into = strings.TrimSuffix(into, "/")
	if i := slices.IndexFunc(s.Sources, func(u Unit) bool { return u.Into == into }); i >= 0 {
		return &s.Sources[i]
	}
	return nil
}

// CheckSources returns the first fault of the scenario's sources.
func (s *Scenario) CheckSources() error {
	files, size := 0, 0
	for _, unit := range s.Sources {
		files += max(1, len(unit.Files))
		for _, text := range unit.Files {
			size += len(text)
		}
		if files > MaxSourceFiles || size > MaxSourceBytes {
			return fmt.Errorf("the sources pass the limit of %d files or %d MB", MaxSourceFiles, MaxSourceBytes>>20)
		}
	}
	return s.checkUnits()
}

func (s *Scenario) checkUnits() error {
	seen := map[string]bool{}
	for i, unit := range s.Sources {
		if err := unit.check(); err != nil {
			return fmt.Errorf("sources %d: %w", i+1, err)
		}
		if seen[unit.Into] || i == MaxSourceFiles {
			return fmt.Errorf("sources %d: %s has its sources already, or is past the limit of %d", i+1, unit.Into, MaxSourceFiles)
		}
		seen[unit.Into] = true
	}
	return nil
}

func (u *Unit) check() error {
	if u.Into == "" {
		return errors.New(`"into" must name a jar or folder`)
	}
	paths := slices.AppendSeq([]string{u.Into}, maps.Keys(u.Files))
	if u.Compiled != nil {
		paths = slices.AppendSeq(paths, maps.Keys(u.Compiled.Classes))
	}
	slices.Sort(paths)
	for _, path := range paths {
		if err := CheckPath(path); err != nil {
			return err
		}
	}
	return nil
}

// CheckPath refuses a name that cannot be that of a unit, or of a file in one.
func CheckPath(path string) error {
	if !fs.ValidPath(path) || path == "." || strings.ContainsAny(path, ":\\\x00") {
		return fmt.Errorf("%q is not a relative path, with slashes and without colons, inside its folder", path)
	}
	return nil
}

// SourceAt splits a path, such as "app.jar/p/Main.java", into a unit and its file. Both are "" if there is no such file.
func (s *Scenario) SourceAt(path string) (into, file string) {
	for _, unit := range s.Sources {
		if file, within := strings.CutPrefix(path, unit.Into+"/"); within {
			if _, exists := unit.Files[file]; exists {
				return unit.Into, file
			}
		}
	}
	return "", ""
}
