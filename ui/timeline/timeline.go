// Package timeline lists a run's events, and has the controls that step through them.
package timeline

import (
	"cmp"
	"fmt"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// maxIndent keeps the text of deeply nested requests in view.
const maxIndent = 12

var icons = map[trace.Kind]widget.Icon{
	trace.LoaderBorn: widget.Plus,
	trace.Request:    widget.Question,
	trace.Delegate:   widget.Up,
	trace.CacheHit:   widget.Check,
	trace.Find:       widget.Search,
	trace.Search:     widget.Search,
	trace.Found:      widget.Check,
	trace.Miss:       widget.Down,
	trace.Failed:     widget.Warning,
	trace.Define:     widget.Cube,
	trace.Error:      widget.Warning,
	trace.Output:     widget.Prompt,
	trace.StepStart:  widget.Play,
	trace.StepEnd:    widget.Check,
	trace.Exit:       widget.Square,

	trace.Verify:         widget.Shield,
	trace.Link:           widget.Chain,
	trace.Initialize:     widget.Bolt,
	trace.Constraint:     widget.Equal,
	trace.Resource:       widget.Sheet,
	trace.ResourceAnswer: widget.Check,
	trace.ContextLoader:  widget.Swap,
	trace.Swallowed:      widget.Warning,
	trace.Unload:         widget.Bin,
	trace.Retained:       widget.Anchor,
}

// View renders the list.
func View(s *state.State) g.Node {
	return events(s, widget.Window{Name: "timeline"}, "", func(index int) g.Node { return row(s, s.Run.Log.Event(index)) })
}

// events lists the timeline's rows in a window, each with a class and with the content that draw gives its event.
func events(s *state.State, window widget.Window, class string, draw func(index int) g.Node, more ...g.Node) g.Node {
	timeline, position := s.Timeline(), s.Position()
	switch {
	case timeline.Len() > 0:
	case s.Sifting():
		return widget.Empty("Filtering…")
	case s.Playback.Filter.Narrows() && s.Run.Log.Len() > 0:
		return widget.Empty("No event passes the filter.")
	default:
		return widget.Empty("Every request, delegation and definition of a run is shown here, in order.")
	}
	window.Rows, window.Follow = timeline.Len(), max(0, position-1)
	window.Row = func(i int) g.Node {
		key := [2]int{cmp.Compare(i+1, position), s.Viewports[window.Name].Width}
		return widget.Part{Name: strconv.Itoa(i), Key: key, View: func(id g.Node) g.Node {
			index := timeline.Index(i)
			e := s.Run.Log.Event(index)
			return h.Div(id, h.Class("event "+class), h.Role("option"), h.Aria("selected", strconv.FormatBool(i+1 == position)), h.Data("kind", string(e.Kind)),
				widget.Flag("future", i >= position), widget.Flag("failed", e.Fails()), widget.Flag("jdk", e.JDK), g.If(e.Loader != "", widget.Colour(s, e.Loader)),
				widget.On("click", state.Action{Do: state.SeekEvent, Index: index}), draw(index))
		}}
	}
	return window.View(s, h.Role("listbox"), h.Aria("label", "Events"), widget.Flag("steps-by-arrows", true), g.Group(more))
}

func iconOf(e *trace.Event) widget.Icon {
	switch {
	case e.Fails():
		return widget.Warning
	case e.Kind == trace.ResourceAnswer && !e.OK:
		return widget.Down
	}
	return cmp.Or(icons[e.Kind], widget.Dot)
}

func row(s *state.State, e *trace.Event) g.Node {
	phase := e.Phase()
	return g.Group{
		h.Span(h.Class("indent"), h.Style(fmt.Sprintf("--depth:%d", min(e.Depth, maxIndent)))), iconOf(e),
		h.Span(h.Class("sentence"), h.Title(widget.PlainSentence(s, e)), narrate(s, e)),
		g.If(phase != "" && phase != trace.Loading, widget.Phase(phase)),
		g.If(e.Thread != "" && e.Thread != "main", h.Span(h.Class("thread"), h.Title("Thread"), g.Text(e.Thread))),
	}
}

// narrate tells an event. The trace knows a step only by its number, so the scenario supplies the rest.
func narrate(s *state.State, e *trace.Event) g.Node {
	if steps := s.Scenario.Steps; e.Kind == trace.StepStart && e.Step >= 1 && e.Step <= len(steps) {
		e = &trace.Event{Kind: e.Kind, Step: e.Step, Text: steps[e.Step-1].On(s.Scenario.Release()).Describe()}
	}
	return widget.Sentence(s, e)
}
