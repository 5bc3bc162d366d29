package timeline

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// Transport renders the playback controls, and the sentence that narrates the current event.
func Transport(s *state.State) g.Node {
	rows, position := s.Timeline().Len(), s.Position()
	move := func(icon widget.Icon, label string, by int) g.Node {
		// A disabled button would lose the focus, and the keyboard with it.
		atEnd := by <= 0 && position == 0 || by >= 0 && position == rows
		return widget.IconButton(icon, label, state.Action{Do: state.Move, Index: by}, h.Aria("disabled", strconv.FormatBool(atEnd)))
	}
	icon, label := widget.Play, "Play"
	if s.Playback.Playing {
		icon, label = widget.Pause, "Pause"
	}
	return g.Group{
		h.P(h.Class("narration"), h.Span(narration(s))),
		h.Div(h.Class("controls"),
			move(widget.First, "First event", -rows), move(widget.Back, "Previous event", -1),
			widget.IconButton(icon, label, state.Action{Do: state.TogglePlay}, h.ID("play"), g.If(rows == 0, h.Disabled())),
			move(widget.Forward, "Next event", 1), move(widget.Last, "Last event", rows),
			h.Input(h.Type("range"), h.Aria("label", "Position in the timeline"), h.Min("0"), h.Max(strconv.Itoa(rows)), h.Value(strconv.Itoa(position)),
				h.Style("--done:"+strconv.Itoa(1000*position/max(1, rows))), g.If(rows == 0, h.Disabled()), widget.On("input", state.Action{Do: state.Seek})),
			h.Span(h.Class("position"), g.Textf("%s / %s", widget.Number(position), widget.Number(rows)))),
	}
}

func narration(s *state.State) g.Node {
	e, _ := s.Current()
	switch {
	case e != nil:
		return narrate(s, e)
	case s.Timeline().Len() > 0:
		return h.Span(h.Class("aside"), g.Text("Nothing has happened yet. Press play, or step with the arrow keys."))
	case s.Run.Phase == state.Running:
		return h.Span(h.Class("aside"), g.Text("Starting the JVM…"))
	}
	return h.Span(h.Class("aside"), g.Text("Press Run, then step through what the loaders did."))
}
