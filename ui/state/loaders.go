package state

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// MaxLoaders is how many loaders the page draws.
const MaxLoaders = 200

// Loader is a loader as the panes show it: built in, arranged by the user, or made by the program.
type Loader struct {
	trace.Loader
	// Declared is the loader's part of the arrangement, if it has one.
	Declared *scenario.Loader
}

// Editable reports whether the user made the loader.
func (l Loader) Editable() bool { return l.Declared != nil && !scenario.IsBuiltIn(l.Name) }

// LoaderNames returns the loaders of the arrangement, the built-in ones first.
func (s *State) LoaderNames() []string {
	names := []string{trace.Bootstrap, trace.Platform}
	for _, loader := range s.Scenario.Loaders {
		if loader.Name != trace.Bootstrap && loader.Name != trace.Platform {
			names = append(names, loader.Name)
		}
	}
	return names
}

// Loaders returns the arrangement's loaders, then those that the program has made by some moment, and
// the number that are left out for being past MaxLoaders.
func (s *State) Loaders(moment trace.State) (loaders []Loader, leftOut int) {
	for _, name := range s.LoaderNames() {
		declared := s.Scenario.Loader(name)
		if declared == nil && s.TakesFiles(name) {
			declared = &scenario.Loader{Name: name}
		}
		loaders = append(loaders, Loader{trace.Loader{Name: name, Parent: s.Scenario.ParentOf(name)}, declared})
	}
	born, total := moment.Loaders(MaxLoaders)
	for _, loader := range born {
		removed := s.Holding() && slices.Contains(s.Rerun.held.arranged, loader.Name)
		if !s.Scenario.HasLoader(loader.Name) && !removed && (!loader.JDK || s.Playback.ShowJDK) {
			loaders = append(loaders, Loader{Loader: loader})
		}
	}
	return loaders, total - len(born)
}

// HasLoader reports whether a loader is in the arrangement, or the program has made it.
func (s *State) HasLoader(name string) bool {
	_, made := s.Run.colours[name]
	return made || s.Scenario.HasLoader(name)
}

// Colour returns the number of a loader's colour. It stays with the loader through renames and runs.
func (s *State) Colour(loader string) int {
	if colour, ok := s.colours[loader]; ok {
		return colour
	}
	return s.Run.colours[loader]
}

func (s *State) assignColour(loader string) { s.colours[loader] = s.freeColour(0) }

func (s *State) freeColour(from int) int {
	taken := slices.Collect(maps.Values(s.colours))
	for slices.Contains(taken, from) {
		from++
	}
	return from
}

// editable returns the declaration of a loader that the user made, or nil.
func (s *State) editable(name string) *scenario.Loader {
	if scenario.IsBuiltIn(name) {
		return nil
	}
	return s.Scenario.Loader(name)
}

func (s *State) addLoader() error {
	if len(s.LoaderNames()) >= MaxLoaders {
		return fmt.Errorf("the canvas holds at most %d loaders", MaxLoaders)
	}
	name := "loader-1"
	for n := 2; s.Scenario.HasLoader(name); n++ {
		name = "loader-" + strconv.Itoa(n)
	}
	s.Scenario.Loaders = append(s.Scenario.Loaders, scenario.Loader{Name: name, Parent: trace.App, Policy: scenario.ParentFirst})
	s.assignColour(name)
	s.Camera.Scale = 0 // so that the new card comes into view
	s.edited()
	return nil
}

func (s *State) removeLoader(name string) {
	if s.editable(name) == nil {
		return
	}
	parent := s.Scenario.ParentOf(name)
	s.Scenario.Loaders = slices.DeleteFunc(s.Scenario.Loaders, func(l scenario.Loader) bool { return l.Name == name })
	delete(s.colours, name)
	if s.Settings.Loader == name {
		s.Settings = Settings{}
	}
	if s.Scenario.Redirect(name, parent) {
		s.inform(fmt.Sprintf("Removed %s. What used it now uses its parent, %s.", name, parent))
	}
	s.edited()
}

func (s *State) rename(name, to string) error {
	s.Renaming = ""
	loader, to := s.editable(name), strings.TrimSpace(to)
	if loader == nil || to == name {
		return nil
	}
	if err := s.Scenario.CheckName(to); err != nil {
		return err
	}
	loader.Name, s.colours[to] = to, s.colours[name]
	delete(s.colours, name)
	s.Scenario.Redirect(name, to)
	if loader.Class != "" {
		s.inform("The JVM's own messages use the name that " + loader.Class + " gives itself.")
	}
	if s.Settings.Loader == name {
		s.Settings.Loader = to
	}
	s.edited()
	return nil
}

func (s *State) checkParent(name, parent string) error {
	if loader := s.editable(name); loader != nil && loader.System && parent != trace.App {
		return fmt.Errorf("%s is the system loader, whose parent is always app", name)
	}
	return s.Scenario.CheckParent(name, parent)
}

func (s *State) setParent(name, parent string) error {
	if err := s.checkParent(name, parent); err != nil {
		return err
	}
	if loader := s.editable(name); loader != nil && s.Scenario.ParentOf(name) != parent {
		loader.Parent = parent
		if loader.Class != "" && parent == trace.Bootstrap {
			s.inform("In " + loader.Class + ", getParent() is now null. Class.forName(name, false, null) asks bootstrap.")
		}
		s.edited()
	}
	return nil
}

func (s *State) setPolicy(name, policy string) {
	if loader := s.editable(name); loader != nil {
		if loader.Policy = scenario.Policy(policy); loader.Policy == scenario.ParentFirst {
			loader.Shared = nil // it shares everything
		}
		s.edited()
	}
}
