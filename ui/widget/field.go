package widget

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
)

// Field is a text field for names and code.
type Field struct {
	ID, Label, Placeholder, Value string
	Suggestions                   []string
}

// Editing renders a field that edits the arrangement with each keystroke.
func (f Field) Editing(edit state.Action, more ...g.Node) g.Node {
	edit.Typed = true
	return f.view(On("input", edit), Flag("undoable", true), g.Group(more))
}

// Adding renders a field whose text counts once the user presses Enter or leaves it.
func (f Field) Adding(add state.Action) g.Node { return f.view(On("focusout", add)) }

// Asking renders a field that changes nothing but what is shown.
func (f Field) Asking(typed state.Action, more ...g.Node) g.Node {
	return f.view(On("input", typed), g.Group(more))
}

func (f Field) view(more ...g.Node) g.Node {
	list := f.ID + "-suggestions"
	return g.Group{
		h.Input(h.ID(f.ID), h.Type("text"), h.Aria("label", f.Label), h.Placeholder(f.Placeholder), h.Value(f.Value), h.List(list),
			h.AutoComplete("off"), g.Attr("spellcheck", "false"), g.Attr("autocapitalize", "off"), g.Group(more)),
		h.DataList(h.ID(list), g.Map(f.Suggestions, func(name string) g.Node { return h.Option(h.Value(name)) })),
	}
}

// ParentChoice sets a loader's parent.
func ParentChoice(s *state.State, loader, label string) g.Node {
	parent := s.Scenario.ParentOf(loader)
	others := slices.DeleteFunc(s.LoaderNames(), func(name string) bool { return name == loader })
	return LoaderChoice(s, label, parent, others, state.Action{Do: state.SetParent, Name: loader})
}
