package steps

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// programInput edits what the whole run is given: system properties and standard input.
func programInput(s *state.State) g.Node {
	if len(s.Scenario.Steps) == 0 {
		return nil
	}
	properties := widget.Field{ID: "properties", Label: "System properties", Placeholder: "name=value other=value", Value: s.PropertiesText()}
	fault := s.Scenario.CheckProperties()
	return h.Div(h.ID("program-input"), widget.Header("Input"), h.Div(h.Class("program-input"),
		h.Label(h.For(properties.ID), g.Text(properties.Label)),
		properties.Editing(state.Action{Do: state.SetProperties}),
		g.Iff(fault != nil, func() g.Node { return h.P(h.Role("alert"), g.Text(widget.Clip(fault.Error(), 200))) }),
		h.Label(h.For("stdin"), g.Text("Standard input")),
		h.Textarea(h.ID("stdin"), h.Rows("1"), h.Placeholder("what System.in reads"), g.Attr("spellcheck", "false"), g.Attr("autocapitalize", "off"),
			widget.On("input", state.Action{Do: state.SetStdin, Typed: true}),
			g.Text("\n"+s.Stdin)))) // HTML drops a line break that comes first
}
