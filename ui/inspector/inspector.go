// Package inspector tells all that the trace and the files say about one class or one loader, at the current step.
package inspector

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// listed is how many items a section shows.
const listed = 100

// View renders the pane.
func View(s *state.State) g.Node {
	subject := s.Selection.Inspected
	loaders, _ := s.Loaders(s.Now())
	i := slices.IndexFunc(loaders, func(l state.Loader) bool { return l.Name == subject.Loader })
	switch {
	case i < 0:
		return h.Div(h.Class("account choice"),
			h.P(h.Class("aside"), g.Text("Choose a loader here, or a class in the list of defined classes or under Namespaces.")),
			h.P(g.Map(loaders, func(l state.Loader) g.Node { return widget.InspectLoader(s, l.Name) })))
	case subject.Class == "":
		return loaderView(s, loaders[i])
	}
	return classView(s, subject)
}

// split sets an account beside a list, which may be long.
func split(s *state.State, account g.Node, title string, list widget.Window, empty string) g.Node {
	list.Name, list.Follow = "inspector", -1
	body := widget.Empty(empty)
	if list.Rows > 0 {
		body = list.View(s, h.Role("group"), h.Aria("label", title))
	}
	return h.Div(h.Class("inspector"),
		h.Div(h.Class("account"), h.Role("region"), h.Aria("label", "Facts"), h.TabIndex("0"), account),
		h.Div(h.Class("listing"), widget.Header(title), body))
}

// section is left out if it has no items, and counts those that are too many to read.
func section(title string, items g.Group) g.Node {
	if len(items) == 0 {
		return nil
	}
	if len(items) > listed {
		items = append(items[:listed:listed], aside("and "+widget.Number(len(items)-listed)+" more"))
	}
	return g.Group{h.H4(g.Text(title)), h.Ul(g.Map(items, func(item g.Node) g.Node { return h.Li(item) }))}
}

func aside(text string) g.Node { return h.Span(h.Class("aside"), g.Text(text)) }
