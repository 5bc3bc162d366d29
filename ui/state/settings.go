package state

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"loaderlab/core/scenario"
)

// The verbs of a loader's settings. Each names the loader in Name, and a key of the scenario format in Key.
const (
	OpenSettings Verb = "open-settings" // or closes them, if they are that loader's
	SetKind      Verb = "set-kind"      // Value
	SetKey       Verb = "set-key"       // Value, and the row of a table or list in Index
	AddRow       Verb = "add-row"       // named Value
	RemoveRow    Verb = "remove-row"    // Index
	RaisePlace   Verb = "raise-place"   // Index
)

// Kind is a way to say what a loader does. Each has its own keys.
type Kind string

// The kinds.
const (
	ByPolicy     Kind = "a policy"
	ByPlaces     Kind = "a list of places"
	ModuleLayer  Kind = "a module layer"
	OwnClass     Kind = "your own class"
	SystemLoader Kind = "the system loader"
)

// What a place asks, where that is no loader. A loader's name never starts with a space, so these cannot be one.
const (
	AskParent = " its parent"
	AskPath   = " its own path"
)

// Settings is the panel in which one loader is edited.
type Settings struct {
	Loader string
	// chosen is the kind that the user picked, which the loader has only once its main key is filled in.
	chosen Kind
}

// KindOf returns the kind of a loader of the user's.
func KindOf(l *scenario.Loader) Kind {
	if len(l.Places) > 0 {
		return ByPlaces
	}
	return cmp.Or(map[scenario.Kind]Kind{scenario.Layer: ModuleLayer, scenario.Custom: OwnClass, scenario.System: SystemLoader}[l.Kind()], ByPolicy)
}

// Kind returns the kind whose keys the panel shows for its loader.
func (p Settings) Kind(l *scenario.Loader) Kind {
	if kind := KindOf(l); kind != ByPolicy || l.Policy != "" {
		return kind
	}
	return cmp.Or(p.chosen, ByPolicy)
}

func (s *State) openSettings(name string) {
	if s.Settings.Loader == name {
		name = ""
	}
	s.Settings = Settings{Loader: name}
}

func (s *State) configure(a Action) error {
	l, text := s.Scenario.Loader(a.Name), strings.TrimSpace(a.Value)
	if l == nil || a.Do == AddRow && text == "" {
		return nil
	}
	s.Settings.chosen = s.Settings.Kind(l)
	switch a.Do {
	case SetKind:
		s.setKind(l, Kind(a.Value))
	case SetKey:
		s.setKey(l, a)
	case AddRow:
		if a.Key == "path" {
			return s.putFile(text, l.Name, 0)
		}
		s.addRow(l, a.Key, text)
	case RemoveRow:
		s.removeRow(l, a.Key, a.Index)
	default:
		if a.Index > 0 && a.Index < len(l.Places) {
			l.Places[a.Index-1], l.Places[a.Index] = l.Places[a.Index], l.Places[a.Index-1]
		}
	}
	s.edited()
	return nil
}

// setKind keeps the keys that the new kind has too.
func (s *State) setKind(l *scenario.Loader, kind Kind) {
	changed := scenario.Loader{Name: l.Name, Parent: l.Parent, Path: l.Path, Provides: l.Provides, Entries: l.Entries}
	switch kind {
	case ByPolicy:
		changed.Policy, changed.Table, changed.Eager = scenario.ParentFirst, l.Table, l.Eager
	case ByPlaces:
		if changed.Places, changed.Table, changed.Eager = l.SearchOrder(), l.Table, l.Eager; changed.Places == nil {
			changed.Places = changed.SearchOrder()
		}
	case OwnClass:
		changed.Class = l.Class
	case SystemLoader:
		changed = scenario.Loader{Name: l.Name, Class: l.Class, System: true}
	case ModuleLayer:
	}
	*l, s.Settings.chosen = changed, kind
}

func (s *State) setKey(l *scenario.Loader, a Action) {
	text := strings.TrimSpace(a.Value)
	names := strings.FieldsFunc(text, func(c rune) bool { return c == ',' || unicode.IsSpace(c) })
	switch a.Key {
	case "shared":
		l.Shared = names
	case "eager":
		l.Eager = names
	case "provides":
		l.Provides = names
	case "entries":
		l.Entries = names
	case "modules":
		l.Modules = names
	case "class":
		if l.Class = text; text == "" {
			l.From, l.Args = "", nil
		}
	case "from":
		l.From = text
	case "args":
		l.Args = splitArgs(text)
	case "ask", "only", "except":
		if a.Index < len(l.Places) {
			setPlace(&l.Places[a.Index], a, names)
		}
	default:
		if table := *s.table(l, a.Key); a.Index < len(table) {
			table[Rows(table)[a.Index]] = text
		}
	}
}

func setPlace(place *scenario.Place, a Action, names []string) {
	switch {
	case a.Key == "only":
		place.Only = names
	case a.Key == "except":
		place.Except = names
	case a.Value == AskParent:
		place.Ask, place.Loader = scenario.FromParent, ""
	case a.Value == AskPath:
		place.Ask, place.Loader = scenario.FromPath, ""
	default:
		place.Ask, place.Loader = scenario.FromLoader, a.Value
	}
}

// table returns the map that "imports", "table" or "serve" stands for.
func (s *State) table(l *scenario.Loader, key string) *map[string]string {
	switch key {
	case "imports":
		return &l.Imports
	case "table":
		return &l.Table
	}
	return &s.Scenario.Serve
}

// Rows returns a table's names in the order in which an action's Index counts them.
func Rows(table map[string]string) []string { return slices.Sorted(maps.Keys(table)) }

// addRow fills the new row in with what it most likely is to hold.
func (s *State) addRow(l *scenario.Loader, key, name string) {
	var guess string
	switch key {
	case "places":
		l.Places = append(l.Places, scenario.Place{Ask: scenario.FromPath})
		return
	case "imports":
		guess = s.supplier(name, l.Name)
	case "table":
		guess = s.looseClassFile(name)
	default:
		if folders := s.Folders(); len(folders) > 0 {
			guess = folders[0]
		}
		s.extendPath(l, []string{name})
	}
	table := s.table(l, key)
	if *table == nil {
		*table = map[string]string{}
	}
	(*table)[name] = cmp.Or((*table)[name], guess)
}

func (s *State) removeRow(l *scenario.Loader, key string, index int) {
	if key == "places" {
		if index < len(l.Places) {
			l.Places = slices.Delete(l.Places, index, index+1)
		}
	} else if table := *s.table(l, key); index < len(table) {
		name := Rows(table)[index]
		if delete(table, name); key == "serve" {
			s.takeFromPaths(func(entry string) bool { return strings.HasPrefix(entry, name) })
		}
	}
}
