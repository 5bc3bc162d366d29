package scenario

import (
	"maps"
	"slices"
	"strings"
)

// Policy names a preset list of places that a loader asks.
type Policy string

// The presets.
const (
	ParentFirst  Policy = "parent-first"
	ChildFirst   Policy = "child-first"
	NoDelegation Policy = "no-delegation"
)

// Policies lists the presets, the default first.
func Policies() []Policy { return []Policy{ParentFirst, ChildFirst, NoDelegation} }

// Source is whom a Place asks.
type Source string

// The sources.
const (
	FromParent Source = "parent"
	FromPath   Source = "path" // the loader's own table and path
	FromLoader Source = "loader"
)

// Place is somewhere to look for a class or a resource. Only and Except name packages or classes,
// and limit the names for which it is asked.
type Place struct {
	Ask    Source   `json:"ask,omitempty"`
	Loader string   `json:"loader,omitempty"` // for FromLoader
	Only   []string `json:"only,omitempty"`
	Except []string `json:"except,omitempty"`
}

// Covers reports whether the place is asked for a class.
func (p Place) Covers(class string) bool {
	return (len(p.Only) == 0 || Covers(p.Only, class)) && !Covers(p.Except, class)
}

// Covers reports whether a name is one of some packages and classes, or lies within one.
func Covers(scopes []string, name string) bool {
	return slices.ContainsFunc(scopes, func(scope string) bool {
		rest, within := strings.CutPrefix(name, scope)
		return within && (rest == "" || rest[0] == '.' || rest[0] == '$')
	})
}

// SearchOrder returns the places that a Listed loader asks, in order: those that it spells out, or
// else its imports and its preset. Loaders of other kinds follow their own code, and have none.
func (l *Loader) SearchOrder() []Place {
	if l.Kind() != Listed {
		return nil
	}
	if len(l.Places) > 0 {
		return l.Places
	}
	// An import is final, as in OSGi: no later place is asked for it. The narrowest one wins.
	imported := slices.Sorted(maps.Keys(l.Imports))
	var places []Place
	for _, scope := range imported {
		place := Place{Ask: FromLoader, Loader: l.Imports[scope], Only: []string{scope}}
		for _, other := range imported {
			if other != scope && Covers(place.Only, other) {
				place.Except = append(place.Except, other)
			}
		}
		places = append(places, place)
	}
	for _, place := range l.Policy.places(l.Shared) {
		place.Except = slices.Concat(place.Except, imported)
		places = append(places, place)
	}
	return places
}

func (p Policy) places(shared []string) []Place {
	// Only the JDK's loaders may define classes in java.*.
	java := []string{"java"}
	own := Place{Ask: FromPath, Except: java}
	switch {
	case p == NoDelegation:
		return []Place{{Ask: FromParent, Only: slices.Concat(java, shared)}, own}
	case p == ChildFirst && len(shared) > 0:
		return []Place{{Ask: FromParent, Only: shared}, own, {Ask: FromParent, Except: shared}}
	case p == ChildFirst:
		return []Place{own, {Ask: FromParent}}
	}
	return []Place{{Ask: FromParent}, {Ask: FromPath}}
}
