// Package scenario defines the format that describes loaders and the steps to perform with them.
//
// A scenario runs as a Java program, the driver in this package's driver folder. Everything that it
// needs to know, each loader's policy included, is worked out here and passed as its arguments.
package scenario

import (
	"slices"
	"strings"

	"loaderlab/core/trace"
)

const (
	// Version is the newest version of the format.
	Version = 1
	// Release is the Java release that scenarios run on.
	Release = 25
)

// Scenario is an arrangement of loaders, and steps. A Version or Java of 0 means the current one.
type Scenario struct {
	Version int      `json:"version,omitempty"`
	Java    int      `json:"java,omitempty"`
	Loaders []Loader `json:"loaders,omitempty"`
	Steps   []Step   `json:"steps,omitempty"`
}

// Loader declares a loader, or gives the built-in app loader its path.
type Loader struct {
	Name   string   `json:"name,omitempty"`
	Parent string   `json:"parent,omitempty"` // "" means app
	Policy Policy   `json:"policy,omitempty"` // "" means ParentFirst
	Path   []string `json:"path,omitempty"`   // jars and folders, relative to the scenario
}

// IsBuiltIn reports whether name is one of the JDK's own loaders, which always exist.
func IsBuiltIn(name string) bool {
	return name == trace.Bootstrap || name == trace.Platform || name == trace.App
}

// Loader returns the declaration of a loader, or nil.
func (s *Scenario) Loader(name string) *Loader {
	if i := slices.IndexFunc(s.Loaders, func(l Loader) bool { return l.Name == name }); i >= 0 {
		return &s.Loaders[i]
	}
	return nil
}

// HasLoader reports whether a loader is built in or declared.
func (s *Scenario) HasLoader(name string) bool { return IsBuiltIn(name) || s.Loader(name) != nil }

// ParentOf returns the name of a loader's parent, and "" for bootstrap or an unknown loader.
func (s *Scenario) ParentOf(name string) string {
	switch l := s.Loader(name); {
	case name == trace.App:
		return trace.Platform
	case name == trace.Platform:
		return trace.Bootstrap
	case name == trace.Bootstrap || l == nil:
		return ""
	case l.Parent == "":
		return trace.App
	default:
		return l.Parent
	}
}

// ClassPath returns app's path, as the value of java.class.path.
func (s *Scenario) ClassPath() string {
	if app := s.Loader(trace.App); app != nil && len(app.Path) > 0 {
		return strings.Join(app.Path, ":")
	}
	return NoClassPath
}

// NoClassPath is the class path when app has none. An empty one would mean the working folder.
const NoClassPath = "/dev/null/none"
