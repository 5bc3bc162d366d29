package source

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
)

// classPath returns the names of the other jars and folders that a unit is compiled against, in order.
// After those that it names or has used come those that its own loader would search.
func (b *builder) classPath(u *unit) (names []string, err error) {
	seen := map[string]bool{u.Into: true}
	add := func(name string) (exists bool) {
		name = strings.TrimSuffix(name, "/")
		exists = b.units[name] != nil || archive.Named(b.given, name) != nil
		if exists && !seen[name] {
			names, seen[name] = append(names, name), true
		}
		return exists
	}
	for _, name := range u.Uses {
		if !add(name) {
			return nil, fmt.Errorf("it uses %s, and there is no such jar or folder", name)
		}
	}
	if u.Compiled != nil {
		for _, name := range u.Compiled.Against {
			add(name)
		}
	}
	if i := slices.IndexFunc(b.s.Loaders, func(l scenario.Loader) bool { return slices.Contains(l.Path, u.Into) }); i >= 0 {
		for _, name := range searched(b.s, b.s.Loaders[i].Name, map[string]bool{}) {
			add(name)
		}
	}
	for _, other := range b.s.Sources {
		add(other.Into)
	}
	for _, entry := range b.given {
		add(entry.Name)
	}
	return names, nil
}

// searched returns the path entries that a loader reaches, in the order in which it would for most packages.
func searched(s *scenario.Scenario, name string, asked map[string]bool) (entries []string) {
	loader := s.Loader(name)
	if loader == nil || asked[name] {
		return nil
	}
	asked[name] = true
	for _, scope := range slices.Sorted(maps.Keys(loader.Imports)) {
		entries = append(entries, searched(s, loader.Imports[scope], asked)...)
	}
	for _, place := range loader.SearchOrder() {
		switch {
		case place.Ask == scenario.FromPath:
			entries = append(entries, loader.Path...)
		case place.Ask == scenario.FromLoader:
			entries = append(entries, searched(s, place.Loader, asked)...)
		case len(place.Only) == 0:
			entries = append(entries, searched(s, s.ParentOf(name), asked)...)
		}
	}
	return slices.Concat(entries, searched(s, s.ParentOf(name), asked), loader.Path)
}
