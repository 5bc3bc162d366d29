package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// checkKind refuses the keys that mean nothing to a loader of its kind.
func (s *Scenario) checkKind(l *Loader) error {
	switch kind := l.Kind(); {
	case kind == System && s.SystemLoader() != l:
		return fmt.Errorf("%s is already the system loader", s.SystemLoader().Name)
	case kind == System:
		return checkGiven("system loader", *l, []string{"class"}, []string{"system"})
	case kind == Custom:
		return cmp.Or(checkGiven("loader with a class", *l, nil, []string{"class", "from", "args", "parent", "path", "provides", "entries"}),
			s.checkKnown(l.From), s.checkKnown(l.LoaderArgs()...))
	case kind == Layer && s.Release() == 8:
		return fmt.Errorf("%s is a module layer, and Java 8 has no modules", l.Name)
	case kind == Layer:
		return checkGiven("module layer", *l, nil, []string{"modules", "parent", "path", "provides", "entries"})
	case len(l.Places) > 0:
		return checkGiven("loader with places", *l, nil, []string{"parent", "places", "path", "table", "eager", "provides", "entries"})
	case len(l.Shared) > 0 && cmp.Or(l.Policy, ParentFirst) == ParentFirst:
		return fmt.Errorf(`%s is parent-first, which shares everything, so it takes no "shared"`, l.Name)
	}
	return checkGiven("loader", *l, nil, []string{"parent", "policy", "shared", "imports", "path", "table", "eager", "provides", "entries"})
}

func (s *Scenario) checkPath(l *Loader) error {
	for _, entry := range l.Path {
		switch {
		case !isAddress(entry):
		case !s.serves(entry):
			return fmt.Errorf(`%s lies under none of the addresses in "serve"`, entry)
		case l.Kind() == Layer || len(l.Eager) > 0:
			return fmt.Errorf("%s must list what is on its path, and cannot list %s", l.Name, entry)
		}
	}
	for _, class := range slices.Sorted(maps.Keys(l.Table)) {
		if class == "" || l.Table[class] == "" {
			return fmt.Errorf("the table of %s has an empty name or file", l.Name)
		}
	}
	return nil
}

func (s *Scenario) checkPlaces(l *Loader) error {
	if err := checkScopes(slices.Concat(l.Shared, l.Eager, slices.Sorted(maps.Keys(l.Imports)))); err != nil {
		return err
	}
	if len(l.Imports)+len(l.Places) > MaxPlaces {
		return fmt.Errorf("%s has more than %d imports or places", l.Name, MaxPlaces)
	}
	for i, place := range l.SearchOrder() {
		err := s.checkPlace(place)
		switch {
		case err == nil:
		case len(l.Places) > 0:
			return fmt.Errorf("place %d: %w", i+1, err)
		default:
			return fmt.Errorf("the import of %s: %w", place.Only[0], err)
		}
	}
	return nil
}

func (s *Scenario) checkPlace(p Place) error {
	switch sources := []Source{FromParent, FromPath, FromLoader}; {
	case !slices.Contains(sources, p.Ask):
		return fmt.Errorf(`"ask" is %q, and must be one of %s`, p.Ask, list(sources))
	case p.Ask == FromLoader && p.Loader == "":
		return errors.New(`it names no "loader"`)
	case p.Ask != FromLoader && p.Loader != "":
		return fmt.Errorf(`it asks the %s, so it takes no "loader"`, p.Ask)
	}
	return cmp.Or(s.checkKnown(p.Loader), checkScopes(p.Only), checkScopes(p.Except))
}

func checkScopes(scopes []string) error {
	for _, scope := range scopes {
		if strings.ContainsAny(scope, "*/") || slices.Contains(strings.Split(scope, "."), "") {
			return fmt.Errorf(`%q is not the name of a package or class (write "a.b" for a.b and all that lies within it)`, scope)
		}
	}
	return nil
}

// checkCycles refuses loaders that need each other to be created, or that would pass a request round for ever.
func (s *Scenario) checkCycles() error {
	var names, importers []string
	needs, places, scopes := map[string][]string{}, map[string][]Place{}, map[string]bool{"": true}
	for _, l := range s.Loaders {
		if IsBuiltIn(l.Name) {
			continue
		}
		names, needs[l.Name], places[l.Name] = append(names, l.Name), l.needs(), l.SearchOrder()
		if l.Kind() != Listed {
			places[l.Name] = []Place{{Ask: FromParent}}
		}
		for _, place := range places[l.Name] {
			for _, scope := range slices.Concat(place.Only, place.Except) {
				scopes[scope] = true
			}
		}
		if slices.ContainsFunc(places[l.Name], func(p Place) bool { return p.Ask == FromLoader }) {
			importers = append(importers, l.Name)
		}
	}
	if cycle := findCycle(names, func(name string) []string { return needs[name] }); cycle != "" {
		return fmt.Errorf("the loaders %s each need the next to exist first", cycle)
	}
	// Every class is treated as the narrowest scope around it is, or as "" if there is none.
	for _, scope := range slices.Sorted(maps.Keys(scopes)) {
		cycle := findCycle(importers, func(name string) (asked []string) {
			for _, place := range places[name] {
				if place.Ask != FromPath && place.Covers(scope) {
					asked = append(asked, cmp.Or(place.Loader, needs[name][0]))
				}
			}
			return asked
		})
		if cycle != "" {
			return fmt.Errorf("a request for %s could go round the cycle %s for ever", cmp.Or(scope, "a class"), cycle)
		}
	}
	return nil
}

// findCycle returns a cycle that can be reached from some nodes, as in "a → b → a", or "".
func findCycle(starts []string, next func(string) []string) string {
	var trail []string
	entered, left := map[string]bool{}, map[string]bool{}
	var closesCycle func(node string) bool
	closesCycle = func(node string) bool {
		if left[node] {
			return false
		}
		if trail = append(trail, node); entered[node] {
			return true
		}
		if entered[node] = true; slices.ContainsFunc(next(node), closesCycle) {
			return true
		}
		trail, left[node] = trail[:len(trail)-1], true
		return false
	}
	if !slices.ContainsFunc(starts, closesCycle) {
		return ""
	}
	return strings.Join(trail[slices.Index(trail, trail[len(trail)-1]):], " → ")
}
