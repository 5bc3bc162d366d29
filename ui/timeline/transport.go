package timeline

import (
	"cmp"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const (
	over     widget.Icon = "M2.5 9a5.6 5.6 0 0110.5-1.5M13.5 4v3.8H9.7M8 12v.1"
	backOver widget.Icon = "M13.5 9A5.6 5.6 0 003 7.5M2.5 4v3.8h3.8M8 12v.1"
)

// Transport renders the playback controls, the sentence that narrates the current event, and its line of loadClass.
func Transport(s *state.State) g.Node {
	rows, position := s.Timeline().Len(), s.Position()
	// A disabled button would lose the focus, and the keyboard with it.
	button := func(icon widget.Icon, label string, action state.Action, idle bool) g.Node {
		return widget.IconButton(icon, label, action, h.Aria("disabled", strconv.FormatBool(idle)))
	}
	atStart, atEnd := position == 0, position == rows
	icon, label := widget.Play, "Play"
	if s.Playback.Playing {
		icon, label = widget.Pause, "Pause"
	}
	return g.Group{
		h.Div(h.Class("controls"),
			h.Div(h.Class("moves"),
				button(widget.First, "First event", state.Action{Do: state.Move, Index: -rows}, atStart),
				button(backOver, "Back over this request", state.Action{Do: state.StepBackOver}, atStart),
				button(widget.Back, "Previous event", state.Action{Do: state.Move, Index: -1}, atStart),
				widget.IconButton(icon, label, state.Action{Do: state.TogglePlay}, h.ID("play"), g.If(rows == 0, h.Disabled())),
				button(widget.Forward, "Next event", state.Action{Do: state.Move, Index: 1}, atEnd),
				button(over, "Over this request", state.Action{Do: state.StepOver}, atEnd),
				button(widget.Last, "Last event", state.Action{Do: state.Move, Index: rows}, atEnd),
				button(widget.Warning, "Next error", state.Action{Do: state.NextError}, s.Timeline().NextError(0) == 0),
				widget.Select("Speed", cmp.Or(s.Selection.Speed, "1×"), state.Speeds(), state.Action{Do: state.SetSpeed})),
			h.Input(h.Type("range"), h.Aria("label", "Position in the timeline"), h.Min("0"), h.Max(strconv.Itoa(rows)), h.Value(strconv.Itoa(position)),
				h.Style("--done:"+strconv.Itoa(1000*position/max(1, rows))), g.If(rows == 0, h.Disabled()), widget.On("input", state.Action{Do: state.Seek})),
			h.Span(h.Class("position"), g.Textf("%s / %s", widget.Number(position), widget.Number(rows)))),
		h.P(h.Class("narration"), h.Span(narration(s))),
		phases(s), algorithm(s),
	}
}

// phases renders the stages of a class's life, with that of the current event lit.
func phases(s *state.State) g.Node {
	var current trace.Phase
	if e, _ := s.Current(); e != nil {
		current = e.Phase()
	}
	return h.Ol(h.Class("phases"), h.Aria("label", "Phases"), g.Map(trace.Phases(), func(phase trace.Phase) g.Node {
		return h.Li(g.If(phase == current, h.Aria("current", "step")), widget.Phase(phase, widget.Flag("off", phase != current)))
	}))
}

func narration(s *state.State) g.Node {
	e, _ := s.Current()
	switch {
	case e != nil:
		return narrate(s, e)
	case s.Sifting():
		return h.Span(h.Class("aside"), g.Text("Filtering…"))
	case s.Playback.Filter.Narrows():
		return h.Span(h.Class("aside"), g.Text("No event so far passes the filter."))
	case s.Timeline().Len() > 0:
		return h.Span(h.Class("aside"), g.Text("Nothing has happened yet. Press play, or step with the arrow keys."))
	case s.Run.Phase == state.Running:
		return h.Span(h.Class("aside"), g.Text("Starting the JVM…"))
	}
	return h.Span(h.Class("aside"), g.Text("Press Run, then step through what the loaders did."))
}
