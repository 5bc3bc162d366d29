package state

import "slices"

// The verbs that change what is looked at.
const (
	OpenTab     Verb = "open-tab"     // Name
	Pick        Verb = "pick"         // the class Value as the loader Name sees it
	PageLoaders Verb = "page-loaders" // the matrix starts at column Index
	Inspect     Verb = "inspect"      // the loader Name, or its class Value
	OpenMethod  Verb = "open-method"  // or close it: Index, counted from 1
)

// Tab names a pane of the dock.
type Tab string

// The tabs.
const (
	TimelineTab   Tab = "timeline"
	SequenceTab   Tab = "sequence"
	NamespacesTab Tab = "namespaces"
	FindingsTab   Tab = "findings"
	InspectorTab  Tab = "inspector"
)

// Cell is a class name as one loader sees it.
type Cell struct{ Loader, Class string }

// Selection is what the user is looking at. It holds names only, so it outlasts a run.
type Selection struct {
	Tab         Tab
	Picked      []Cell // at most two, the latest last
	FirstColumn int
	Inspected   Cell   // without a Class, the loader itself
	Method      int    // the one whose bytecode is shown, counted from 1
	Speed       string // of playback
}

// apply reports whether the action is one of the selection's.
func (v *Selection) apply(a Action) bool {
	switch a.Do {
	case OpenTab:
		v.Tab = Tab(a.Name)
	case Pick:
		v.pick(Cell{a.Name, a.Value})
	case PageLoaders:
		v.FirstColumn = max(0, a.Index)
	case Inspect:
		v.Tab, v.Inspected, v.Method = InspectorTab, Cell{a.Name, a.Value}, 0
	case OpenMethod:
		if v.Method == a.Index {
			a.Index = 0
		}
		v.Method = a.Index
	case SetSpeed:
		v.Speed = a.Value
	default:
		return false
	}
	return true
}

// pick adds a cell or takes it back. A third starts a new pair.
func (v *Selection) pick(cell Cell) {
	switch i := slices.Index(v.Picked, cell); {
	case i >= 0:
		v.Picked = slices.Delete(v.Picked, i, i+1)
	case len(v.Picked) == 2:
		v.Picked = []Cell{cell}
	default:
		v.Picked = append(v.Picked, cell)
	}
}
