package state

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// The verbs of the Java release.
const (
	SetRelease Verb = "set-release" // Value ends in its number
	TryRelease Verb = "try-release" // the same, and runs
)

// OtherRelease returns the release that is not the scenario's.
func (s *State) OtherRelease() int {
	return without(scenario.Releases(), []int{s.Scenario.Release()})[0]
}

// CheckRelease refuses a release whose library the site lacks.
func (s *State) CheckRelease(release int) error {
	if s.Place.Releases != nil && !slices.Contains(s.Place.Releases, release) {
		return fmt.Errorf("this Loaderlab was built without Java %d. To add it, set JDK%d_HOME to a JDK for Linux, and build again", release, release)
	}
	return nil
}

func (s *State) setRelease(a Action) error {
	release, _ := strconv.Atoi(a.Value[strings.LastIndex(a.Value, " ")+1:])
	if err := s.CheckRelease(release); err != nil || release == s.Scenario.Release() || !slices.Contains(scenario.Releases(), release) {
		return err
	}
	origin, command := s.Origin, s.command
	s.Scenario.Java = release
	if s.edited(); s.Lesson == nil || origin == Blank {
		s.Origin, s.command = origin, command // a dropped program still takes the place of the example
	}
	if a.Do == TryRelease {
		s.sourcesChanged(false)
		return s.startRun()
	}
	return nil
}

// OpenOn chooses the release of what has just been opened, which still counts as given.
func (s *State) OpenOn(release string) {
	origin := s.Origin
	if err := s.setRelease(Action{Value: release}); err != nil {
		s.refuse(err)
	}
	s.Origin = origin
	s.sourcesChanged(false)
}

// ReleaseHint ends an address, so that the page that opens it fetches the right library from the start.
func (s *State) ReleaseHint() string {
	if s.Scenario.Release() == scenario.Release {
		return ""
	}
	return "&java=" + strconv.Itoa(s.Scenario.Release())
}

// LoaderTitle returns what the page calls a loader.
func (s *State) LoaderTitle(name string) string { return trace.LoaderTitle(name, s.Scenario.Release()) }

// TakesFiles reports whether files can be put on a loader's path. On Java 8, bootstrap and the extension loader have one too.
func (s *State) TakesFiles(name string) bool {
	if loader := s.Scenario.Loader(name); loader != nil {
		return !loader.System && (name != trace.Platform || s.Scenario.Release() == 8)
	}
	return scenario.IsBuiltIn(name) && s.Scenario.Release() == 8
}

// declare returns a loader's part of the arrangement. A built-in one gets that with its first file.
func (s *State) declare(name string) *scenario.Loader {
	if s.Scenario.Loader(name) == nil {
		s.Scenario.Loaders = append(s.Scenario.Loaders, scenario.Loader{Name: name})
	}
	return s.Scenario.Loader(name)
}

// undeclare forgets those that have no files left.
func (s *State) undeclare() {
	s.Scenario.Loaders = slices.DeleteFunc(s.Scenario.Loaders, func(l scenario.Loader) bool {
		return scenario.IsBuiltIn(l.Name) && l.Name != trace.App && len(l.Path)+len(l.Provides)+len(l.Entries) == 0
	})
}

// Twin returns a state with the same work on the other release.
func (s *State) Twin() *State {
	twin := New()
	twin.restore(s.version())
	twin.Place, twin.Lesson, twin.Scenario.Java = s.Place, s.Lesson, s.OtherRelease()
	if s.Lesson != nil {
		lesson := *s.Lesson
		twin.Lesson = &lesson
	}
	twin.sourcesChanged(false)
	return twin
}
