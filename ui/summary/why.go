package summary

import (
	"cmp"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/explain"
	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// why lists the run's failures, with the cause and the fix of one of them unfolded.
func why(s *state.State) g.Node {
	var items []g.Node
	for i, card := range s.Run.Cards {
		open := i == s.Run.OpenCard
		items = append(items, h.Li(widget.Flag("fatal", card.Fatal),
			h.Button(h.Class("why-title"), h.Aria("expanded", map[bool]string{true: "true", false: "false"}[open]),
				h.Title("Go to this failure"), widget.On("click", state.Action{Do: state.OpenCard, Index: i}),
				h.Span(g.Text(heading(card, i))), h.Small(g.Text(note(card))), g.If(!open, subject(s, card))),
			g.Iff(open, func() g.Node { return explanation(s, card, i) })))
	}
	return g.If(items != nil, h.Ul(h.Class("why"), h.Aria("label", "Why"), g.Group(items)))
}

// heading does not repeat the error that the summary above has just named.
func heading(card *explain.Card, index int) string {
	if index == 0 && card.Fatal {
		return "Why"
	}
	return card.Title
}

// subject tells folded cards of one title apart.
func subject(s *state.State, card *explain.Card) g.Node {
	e := s.Run.Log.Event(card.At)
	name := cmp.Or(e.Class, e.Resource, e.Loader)
	if first := slices.IndexFunc(card.Cause, func(p trace.Phrase) bool { return p.Role == trace.Code }); name == "" && first >= 0 {
		name = card.Cause[first].Text
	}
	return g.If(name != "", h.Code(h.Class("why-subject"), g.Text(widget.Printable(widget.Clip(name, 200)))))
}

func note(card *explain.Card) string {
	switch {
	case card.Fatal || card.Code == explain.Leak:
		return ""
	case card.Count > 1:
		return "handled " + widget.Count(card.Count, "time")
	}
	return "handled"
}

func explanation(s *state.State, card *explain.Card, index int) g.Node {
	return h.Div(h.Class("why-body"),
		h.P(widget.Phrases(s, card.Cause)),
		h.P(h.Strong(g.Text("Fix ")), widget.Phrases(s, card.Fix)),
		g.Iff(card.Change != nil, func() g.Node {
			return h.Button(h.Class("button fix"), widget.On("click", state.Action{Do: state.ApplyFix, Index: index}), g.Text(card.Change.Label))
		}))
}
