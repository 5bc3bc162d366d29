// Package notices shows what came of the last thing that the user did: a refusal with its reason, or news.
package notices

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const maxShown = 100

// View renders the pane.
func View(s *state.State) g.Node {
	if len(s.Notices) == 0 {
		return g.Group{}
	}
	shown := s.Notices[:min(len(s.Notices), maxShown)]
	return h.Div(h.Class("notices"),
		h.Div(g.Map(shown, notice), g.If(len(shown) < len(s.Notices), h.P(g.Textf("And %s more.", widget.Number(len(s.Notices)-len(shown)))))),
		widget.IconButton(widget.Cross, "Dismiss", state.Action{Do: state.Cancel}))
}

func notice(n state.Notice) g.Node {
	icon, role := widget.Check, "status"
	if n.Problem {
		icon, role = widget.Warning, "alert"
	}
	return h.P(h.Role(role), icon, h.Span(g.Text(widget.Clip(n.Text, 1000))),
		g.If(n.Undoable, h.Button(widget.On("click", state.Action{Do: state.Undo}), g.Text("Undo"))))
}
