// Package classes lists the classes that each loader has defined by the current step.
package classes

import (
	"slices"
	"sort"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// group is a loader's heading, at row start, and its classes.
type group struct {
	loader  string
	start   int
	defined []int
}

// View renders the pane.
func View(s *state.State) g.Node {
	loaders, _ := s.Loaders(s.Now())
	// The JDK's loaders have the longest lists and the least to say, so they come last.
	const jdkLoaders = 2
	var groups []group
	rows := 0
	for _, loader := range slices.Concat(loaders[jdkLoaders:], []state.Loader{loaders[1], loaders[0]}) {
		if defined := s.Now().Defined(loader.Name, s.Playback.ShowJDK); len(defined) > 0 {
			groups = append(groups, group{loader.Name, rows, defined})
			rows += 1 + len(defined)
		}
	}
	header := widget.Header("Defined classes", g.If(rows > 0, h.Span(h.Class("tally"), g.Text(widget.Number(rows-len(groups))))))
	if rows == 0 {
		return g.Group{header, widget.Empty("A class belongs to the loader that defines it. Each appears here when that happens.")}
	}
	return g.Group{header, widget.Window{Name: "classes", Rows: rows, Follow: -1, Row: func(row int) g.Node {
		in := groups[sort.Search(len(groups), func(i int) bool { return groups[i].start > row })-1]
		if row == in.start {
			return h.Div(h.Class("class-group"), widget.InspectLoader(s, in.loader), h.Span(g.Text(widget.Count(len(in.defined), "class"))))
		}
		return widget.ClassButton(s, in.defined[row-in.start-1])
	}}.View(s, h.Role("group"), h.Aria("label", "Classes by loader"))}
}
