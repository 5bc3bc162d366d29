package summary

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// steps lists the steps and their outcomes in brief, for when the editor has taken their place.
func steps(s *state.State) g.Node {
	const most = 20
	var items g.Group
	for i, step := range s.Scenario.Steps[:min(len(s.Scenario.Steps), most)] {
		var outcome g.Node
		if end := s.Run.Outcome(i + 1); end != nil && end.OK {
			outcome = h.P(h.Class("result"), widget.Check, h.Span(g.Text(widget.Clip(end.Text, 120))))
		} else if end != nil {
			outcome = h.P(h.Class("result"), widget.Flag("failed", true), widget.Cross, h.Span(g.Text(widget.SimpleName(end.Error))))
		}
		items = append(items, h.Li(h.Span(h.Class("step-number"), g.Textf("%d", i+1)), h.Div(widget.Code(widget.Clip(step.On(s.Scenario.Release()).Describe(), 160)), outcome)))
	}
	return h.Ol(h.Class("brief-steps"), h.Aria("label", "Steps in brief"), items)
}
