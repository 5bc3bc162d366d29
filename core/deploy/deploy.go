// Package deploy turns an application, as it is shipped, into files and a scenario: wars, ears, Spring Boot jars,
// folders of jars, class paths and java command lines. docs/import.md is its manual.
package deploy

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/guestos"
	"loaderlab/core/lab"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// Inputs is what a user asks to have laid out.
type Inputs struct {
	// Paths are files and folders in order. Each may be a list, as in "a.jar:b.jar", or end in a wildcard.
	Paths []string
	Main  string // a class to start, or ""
	Host  string // a preset, or "" to go by the files
	// Target is the Java release that findings assume, or 0.
	Target int
}

// Layout is an arrangement that has been made of some files.
type Layout struct {
	Scenario *scenario.Scenario
	Preset   *Preset // nil for a command that has its own class path
	// Unpacked holds the files that have been added.
	Unpacked map[string][]byte
	// Missing is what a command names and was not given, and Skipped its options that a scenario cannot have.
	Missing, Skipped []string
}

// Open returns the scenario for some inputs, and adds what it unpacks to files. Any error lies in the inputs.
// One scenario file or saved lab stands for itself, and its sources are the caller's to compile.
func Open(files *guestos.FS, in Inputs) (*scenario.Scenario, error) {
	if len(in.Paths) == 1 && IsScenario(in.Paths[0]) {
		s, err := readScenario(files, in.Paths[0])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", in.Paths[0], err)
		}
		return s, in.Adjust(files, s)
	}
	layout, err := LayOut(files, in)
	if err != nil {
		return nil, err
	}
	return layout.Scenario, nil
}

// LayOut is Open for an application's own files.
func LayOut(files *guestos.FS, in Inputs) (*Layout, error) {
	a := &application{shelf: shelf{files: files, release: cmp.Or(in.Target, scenario.Release)}, unpacked: map[string][]byte{}}
	var preset *Preset
	var err error
	if in.Host != "" {
		if preset, err = PresetNamed(in.Host); err != nil {
			return nil, err
		}
	}
	if err := a.gather(in.Paths, preset); err != nil {
		return nil, err
	}
	if err := a.checkUsable(in.Main != ""); err != nil {
		return nil, err
	}
	if preset == nil {
		preset = a.choosePreset()
	}
	s := a.arrange(preset, in.Main == "")
	in.Host = ""
	return &Layout{Scenario: s, Preset: preset, Unpacked: a.unpacked}, in.adjust(&a.shelf, s)
}

// IsScenario reports whether a file's name is that of a scenario or a saved lab.
func IsScenario(name string) bool {
	return lab.IsFile(name, nil) || strings.EqualFold(path.Ext(name), ".json")
}

func readScenario(files *guestos.FS, name string) (*scenario.Scenario, error) {
	data, err := files.View(name)
	if err != nil {
		return nil, err
	}
	if lab.IsFile(name, data) {
		saved, err := lab.ReadFile(data)
		if err != nil {
			return nil, err
		}
		return &saved.Scenario, addUnder(files, ".", saved.Files)
	}
	s, err := scenario.Parse(data)
	if err != nil || path.Dir(name) == "." {
		return s, err
	}
	if len(s.Sources) > 0 {
		return nil, errors.New("a scenario with sources must lie in the working folder")
	}
	return s.MapFiles(func(file scenario.File) string { return path.Join(path.Dir(name), file.Path) }), nil
}

// Adjust gives a scenario that the user wrote the main class and the target of the inputs.
func (in Inputs) Adjust(files *guestos.FS, s *scenario.Scenario) error {
	return in.adjust(&shelf{files: files, release: cmp.Or(in.Target, s.TargetRelease())}, s)
}

func (in Inputs) adjust(files *shelf, s *scenario.Scenario) error {
	if in.Host != "" {
		return errors.New("a scenario has its loaders already, and takes no host")
	}
	if s.Target = cmp.Or(in.Target, s.Target); in.Main != "" {
		main := classfile.Dotted(in.Main)
		if !isClassName(main) {
			return fmt.Errorf("%q is not the name of a class", in.Main)
		}
		// It goes first, as a later step may drop its loader.
		s.Steps = slices.Insert(s.Steps, 0, scenario.Step{Do: scenario.Main, Loader: files.loaderOf(s, main), Class: main})
	}
	return s.Validate()
}

// shelf opens each jar and folder once, and only when its content matters.
type shelf struct {
	files   *guestos.FS
	release int
	opened  map[string]*classpath.Entry
}

func (s *shelf) open(name string) *classpath.Entry {
	if s.opened[name] == nil {
		if s.opened == nil {
			s.opened = map[string]*classpath.Entry{}
		}
		s.opened[name] = classpath.Open(s.files, name, s.release)
	}
	return s.opened[name]
}

// text returns a file's content, or "" if it cannot be read.
func (s *shelf) text(name string) string {
	data, _ := s.files.View(name)
	return string(data)
}

func (s *shelf) isFolder(name string) bool {
	stat, err := s.files.Stat(name)
	return err == nil && stat.Mode.IsDir()
}

func (s *shelf) exists(name string) bool {
	_, err := s.files.Stat(name)
	return err == nil
}

func (s *shelf) has(name, class string) bool {
	return s.open(name).Member(classfile.Slashed(class)+".class") != nil
}

// loaderOf returns the last loader whose path holds a class, as that is the nearest to the user's code, or else the last of all.
func (s *shelf) loaderOf(arrangement *scenario.Scenario, class string) string {
	loaders := slices.Concat([]scenario.Loader{{Name: trace.App}}, arrangement.Loaders)
	for _, l := range slices.Backward(loaders) {
		if len(arrangement.Loaders) > 1 && slices.ContainsFunc(l.Path, func(name string) bool { return s.has(name, class) }) {
			return l.Name
		}
	}
	return loaders[len(loaders)-1].Name
}
