// Package toolbar shows Run and Stop, the progress of downloads, undo and redo, and the ways to start afresh.
package toolbar

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/scenario"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// View renders the pane.
func View(s *state.State) g.Node {
	if s.Place.Failed {
		return h.P(h.Class("failed"), h.Role("alert"), g.Map(s.Notices, func(n state.Notice) g.Node { return g.Text(widget.Clip(n.Text, 600)) }))
	}
	running := s.Busy()
	return g.Group{
		h.Div(h.Class("download"), g.If(s.Download.Active, widget.Progress(s.Download))),
		g.If(s.Unsaved != "", h.Span(h.Class("unsaved"), h.Role("alert"), widget.Warning, g.Text("Not saved in this browser: "+widget.Clip(s.Unsaved, 60)))),
		g.If(s.Rerun.On && !s.Download.Active, h.Span(h.Class("live"), widget.Flag("rerunning", s.Holding()), g.Text(rerunStatus(s)))),
		history(widget.Undo, "Undo", "Ctrl+Z", state.Undo, s.CanUndo()),
		history(widget.Redo, "Redo", "Ctrl+Shift+Z", state.Redo, s.CanRedo()),
		afresh(s),
		g.Iff(!s.Place.Embedded, func() g.Node { return release(s) }),
		g.Iff(!s.Place.Embedded, func() g.Node { return ways(s) }),
		button("", state.StopRun, running, widget.Square, g.Text("Stop")),
		button("primary", state.StartRun, !running && !s.Incoming(), h.Title("Ctrl+Enter"), widget.Play, g.Text("Run")),
	}
}

// afresh has the ways back to a beginning.
func afresh(s *state.State) g.Node {
	startOver := g.If(s.Lesson != nil && !s.InLesson() && s.Origin != state.FromExample, button("quiet", state.RestartLesson, true, g.Text("Start over")))
	switch {
	case s.Place.Embedded:
		return g.Group{startOver, widget.IconButton(widget.Outward, "Open in the whole Loaderlab", state.Action{Do: state.OpenWhole})}
	case s.Lesson != nil:
		return g.Group{startOver, button("quiet", state.OpenLesson, true, h.Title("Go back to your own files and loaders"), g.Text("My work"))}
	}
	return g.Group{
		button("quiet", state.OpenExample, s.Origin != state.FromExample, h.Title("Open the example. Your files stay."), g.Text("Example")),
		button("quiet", state.Clear, s.Origin != state.Blank, h.Title("Remove the loaders and steps. Your files stay."), g.Text("Clear")),
	}
}

// release chooses the Java release, or to run on both.
func release(s *state.State) g.Node {
	const compare = "Compare 8 and 25"
	name := func(release int) string { return "Java " + strconv.Itoa(release) }
	var names []string
	for _, release := range scenario.Releases() {
		names = append(names, name(release))
	}
	return h.Div(h.Class("release"),
		widget.Select("Java release", name(s.Scenario.Release()), names, state.Action{Do: state.SetRelease}),
		h.Button(h.Class("button quiet"), h.Aria("label", compare), h.Title(compare), h.Data("opens", state.ContrastDialog),
			widget.On("click", state.Action{Do: state.OpenDialog, Name: state.ContrastDialog}), widget.Swap, h.Span(g.Text("Compare"))))
}

// ways has the buttons that lead away from the lab.
func ways(s *state.State) g.Node {
	opens := func(dialog string, label ...g.Node) g.Node {
		return h.Button(h.Class("button quiet"), h.Data("opens", dialog), widget.On("click", state.Action{Do: state.OpenDialog, Name: dialog}), g.Group(label))
	}
	return h.Nav(h.Class("ways"),
		button("quiet", state.ToggleGallery, true, h.Data("opens", "lessons"), h.Aria("expanded", strconv.FormatBool(s.Course.Gallery)), g.Text("Lessons")),
		g.If(!s.Place.Single, g.Group{opens(state.ShareDialog, g.Text("Share")), opens(state.EmbedDialog, g.Text("Embed"))}),
		opens(state.SaveDialog, g.Text("Save")))
}

func button(class string, verb state.Verb, enabled bool, content ...g.Node) g.Node {
	return h.Button(h.ID("do-"+string(verb)), h.Class("button "+class), g.If(!enabled, h.Disabled()),
		widget.On("click", state.Action{Do: verb}), g.Group(content))
}

func rerunStatus(s *state.State) string {
	if s.Build.Fails() {
		return "Reruns once the code compiles"
	}
	if s.Run.Phase == state.NotRun && !s.Rerun.Due {
		return "Reruns once nothing is missing"
	}
	return "Edits rerun by themselves"
}

// history stays focusable when it has nothing left to do, so that pressing it to the end does not lose the focus.
func history(icon widget.Icon, label, keys string, verb state.Verb, enabled bool) g.Node {
	return h.Button(h.ID("do-"+string(verb)), h.Class("icon-button"), h.Aria("label", label), h.Title(label+" ("+keys+")"),
		h.Aria("disabled", strconv.FormatBool(!enabled)), widget.On("click", state.Action{Do: verb}), icon)
}
