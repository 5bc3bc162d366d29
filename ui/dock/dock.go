// Package dock has the tabs that choose which view of the trace stands beside the console.
package dock

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/diagnose"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// Tabs renders the tabs, and the controls that choose which events they show.
func Tabs(s *state.State) g.Node {
	tab := func(name state.Tab, label string, more ...g.Node) g.Node {
		return h.Button(h.ID("tab-"+string(name)), h.Role("tab"), h.Aria("controls", string(name)),
			h.Aria("selected", strconv.FormatBool(s.Selection.Tab == name)),
			widget.On("click", state.Action{Do: state.OpenTab, Name: string(name)}), g.Text(label), g.Group(more))
	}
	tabs := h.Div(h.Role("tablist"), h.Aria("label", "Views of the run"),
		tab(state.TimelineTab, "Timeline"), tab(state.SequenceTab, "Sequence"),
		tab(state.NamespacesTab, "Namespaces"), tab(state.InspectorTab, "Inspector"), tab(state.FindingsTab, "Findings", errorCount(s)))
	if s.Selection.Tab == state.FindingsTab {
		return tabs
	}
	return g.Group{
		tabs,
		h.Label(h.Class("toggle"),
			h.Input(h.Type("checkbox"), g.If(s.Playback.ShowJDK, h.Checked()), widget.On("change", state.Action{Do: state.ToggleJDK})),
			g.Text("Show the JDK's own loading")),
		h.Button(h.Class("button small"), h.Aria("expanded", strconv.FormatBool(s.Playback.Filter.Open)),
			widget.On("click", state.Action{Do: state.ToggleFilter}), funnel, g.Text("Filter")),
		g.Iff(s.Playback.Filter.Open, func() g.Node { return filterFields(s) }),
	}
}

func errorCount(s *state.State) g.Node {
	errors := s.Findings.Count(diagnose.Error)
	return g.If(errors > 0, h.Span(h.Class("error-count"), h.Role("img"), h.Aria("label", widget.Count(errors, "error")), g.Text(widget.Number(errors))))
}

// Panel makes a view render only while its tab is open.
func Panel(tab state.Tab, view func(*state.State) g.Node) func(*state.State) g.Node {
	return func(s *state.State) g.Node {
		if s.Selection.Tab != tab {
			return g.Group{}
		}
		return view(s)
	}
}
