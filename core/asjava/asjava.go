// Package asjava writes a scenario's loader as a Java class that a reader can change and run in its place.
package asjava

import (
	"fmt"
	"slices"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// Conversion is a loader as Java.
type Conversion struct {
	Class  string          // in the unnamed package
	Text   string          // its source
	Loader scenario.Loader // replaces the declaration, once the class is on app's path
}

// Convert writes a Listed loader as a class that behaves as it does. It leaves the scenario as it is.
func Convert(s *scenario.Scenario, loader string) (Conversion, error) {
	l := s.Loader(loader)
	switch {
	case scenario.IsBuiltIn(loader):
		return Conversion{}, fmt.Errorf("%s is the JDK's own loader, so no class can take its place", loader)
	case l == nil:
		return Conversion{}, fmt.Errorf("there is no loader named %q", loader)
	case l.Kind() == scenario.Layer:
		return Conversion{}, fmt.Errorf("%s is a module layer, whose loader is the JDK's own", loader)
	case l.Kind() != scenario.Listed:
		return Conversion{}, fmt.Errorf("%s is written in Java already, as %s", loader, l.Class)
	}
	// Steps play no part, and one that is still being written should not stand in the way.
	after := &scenario.Scenario{Serve: s.Serve, Loaders: slices.Clone(s.Loaders)}
	if err := after.Validate(); err != nil {
		return Conversion{}, err
	}
	c := newClass(l, className(s, loader))
	custom := scenario.Loader{Name: l.Name, Parent: l.Parent, Path: slices.Clone(l.Path), Class: c.name, From: trace.App}
	custom.Provides, custom.Entries = l.Provides, l.Entries
	for _, supplier := range c.suppliers {
		custom.Args = append(custom.Args, scenario.LoaderArg(supplier.loader))
	}
	*after.Loader(loader) = custom
	if err := after.Validate(); err != nil {
		return Conversion{}, fmt.Errorf("%s cannot be written as Java, because it and other loaders ask each other in a circle: %w", loader, err)
	}
	if len(l.Eager) > 0 {
		if err := checkReady(after, loader); err != nil {
			return Conversion{}, fmt.Errorf("%s cannot be written as Java, because its constructor would define its eager classes %w", loader, err)
		}
	}
	return Conversion{Class: c.name, Text: c.source(), Loader: custom}, nil
}

// checkReady makes sure that the loaders which a constructor may reach, for supertypes, answer as they will later.
func checkReady(s *scenario.Scenario, loader string) error {
	order := s.CreationOrder()
	earlier := order[:slices.Index(order, s.Loader(loader))]
	reached := askedBy(s, s.Loader(loader))
	for i := 0; i < len(reached); i++ {
		name := reached[i]
		switch l := s.Loader(name); {
		case scenario.IsBuiltIn(name) || slices.Index(reached, name) < i:
		case name == loader:
			return fmt.Errorf("while other loaders cannot yet ask %s", name)
		case !slices.Contains(earlier, l):
			return fmt.Errorf("before %s exists", name)
		case len(l.Eager) > 0:
			return fmt.Errorf("before %s has defined its own (write that one as Java first)", name)
		default:
			reached = append(reached, askedBy(s, l)...)
		}
	}
	return nil
}

func askedBy(s *scenario.Scenario, l *scenario.Loader) []string {
	names := append(l.LoaderArgs(), s.ParentOf(l.Name))
	for _, place := range l.SearchOrder() {
		if place.Ask == scenario.FromLoader {
			names = append(names, place.Loader)
		}
	}
	return names
}
