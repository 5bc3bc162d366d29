// Package scenario defines the format that describes loaders and the steps to perform with them.
//
// A scenario runs as a Java program, the driver in this package's driver folder. Everything that it
// needs to know, each loader's policy included, is worked out here and passed as its arguments.
package scenario

import (
	"cmp"
	"slices"
	"strings"

	"loaderlab/core/trace"
)

const (
	// Version is the newest version of the format.
	Version = 1
	// Release is the Java release that a scenario runs on unless it names another.
	Release = 25
)

// Scenario is an arrangement of loaders, and steps. A Version or Java of 0 means the current one.
type Scenario struct {
	Version int `json:"version,omitempty"`
	Java    int `json:"java,omitempty"`
	// Serve maps addresses, such as "http://localhost/java/", to the folders that they serve.
	Serve   map[string]string `json:"serve,omitempty"`
	Loaders []Loader          `json:"loaders,omitempty"`
	Steps   []Step            `json:"steps,omitempty"`
	// Properties are system properties, which are set as the JVM starts.
	Properties map[string]string `json:"properties,omitempty"`
	Sources    []Unit            `json:"sources,omitempty"`
	// Target is the Java release that findings assume. 0 means the one that the scenario runs on.
	Target int `json:"target,omitempty"`
}

// Loader declares a loader, or gives a built-in one its path.
type Loader struct {
	Name   string   `json:"name,omitempty"`
	Parent string   `json:"parent,omitempty"` // "" means app
	Policy Policy   `json:"policy,omitempty"` // "" means ParentFirst
	Path   []string `json:"path,omitempty"`   // jars and folders, relative to the scenario or served

	Shared  []string          `json:"shared,omitempty"`  // packages for which the parent goes first
	Imports map[string]string `json:"imports,omitempty"` // from packages to the loaders that supply them
	Places  []Place           `json:"places,omitempty"`  // instead of Policy, Shared and Imports
	Table   map[string]string `json:"table,omitempty"`   // from class names to class files
	Eager   []string          `json:"eager,omitempty"`   // packages to define up front

	Modules []string `json:"modules,omitempty"` // the roots of a Layer

	Class  string   `json:"class,omitempty"` // of a Custom loader
	From   string   `json:"from,omitempty"`  // the loader that finds Class; "" means app
	Args   []string `json:"args,omitempty"`
	System bool     `json:"system,omitempty"`

	// Only findings use these two.
	Provides []string `json:"provides,omitempty"` // packages that a host will supply here, unless its jars are on the path
	Entries  []string `json:"entries,omitempty"`  // classes that a host will create and call
}

// Kind says whose code a loader runs.
type Kind string

// The kinds.
const (
	Listed Kind = "listed" // the driver's, which asks the places of SearchOrder
	Layer  Kind = "layer"  // the JDK's, for a module layer
	Custom Kind = "custom" // the user's
	System Kind = "system" // the user's, which the JVM creates as its system class loader
)

// Kind returns the kind of a loader that is not built in.
func (l *Loader) Kind() Kind {
	switch {
	case l.System:
		return System
	case l.Class != "":
		return Custom
	case len(l.Modules) > 0:
		return Layer
	}
	return Listed
}

// SystemLoader returns the loader that replaces app as the system class loader, or nil.
func (s *Scenario) SystemLoader() *Loader {
	if i := slices.IndexFunc(s.Loaders, func(l Loader) bool { return l.System }); i >= 0 {
		return &s.Loaders[i]
	}
	return nil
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

// Redirect points all that refers to one loader at another, and reports whether anything did.
func (s *Scenario) Redirect(from, to string) (found bool) {
	follow := func(name *string) {
		if *name == from {
			*name, found = to, true
		}
	}
	for i := range s.Loaders {
		l := &s.Loaders[i]
		follow(&l.Parent)
		follow(&l.From)
		found = l.RenameLoaderArgs(from, to) || found
		for j := range l.Places {
			follow(&l.Places[j].Loader)
		}
		for scope, supplier := range l.Imports {
			follow(&supplier)
			l.Imports[scope] = supplier
		}
	}
	for i := range s.Steps {
		follow(&s.Steps[i].Loader)
		follow(&s.Steps[i].Other)
	}
	return found
}

// ClassPath returns app's path, as the value of java.class.path.
func (s *Scenario) ClassPath() string {
	if path := s.PathOf(trace.App); len(path) > 0 {
		return strings.Join(path, ":")
	}
	return NoClassPath
}

// NoClassPath is the class path when app has none. An empty one would mean the working folder.
const NoClassPath = "/dev/null/none"

// PathOf returns a loader's path. That of bootstrap is appended to the boot class path. That of platform lies in
// the extension directory on Java 8, and is ignored on 25.
func (s *Scenario) PathOf(name string) []string {
	if l := s.Loader(name); l != nil {
		return l.Path
	}
	return nil
}

// Releases lists the Java releases that scenarios run on, the default first.
func Releases() []int { return []int{Release, 8} }

// OldestTarget is the first release that findings can assume. The last is Release.
const OldestTarget = 8

// TargetRelease returns the Java release that findings assume.
func (s *Scenario) TargetRelease() int { return cmp.Or(s.Target, s.Release()) }

// Release returns the Java release that the scenario runs on.
func (s *Scenario) Release() int { return cmp.Or(s.Java, Release) }
