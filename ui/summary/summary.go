// Package summary says what to do before a run, and how the run went after it.
package summary

import (
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/explain"
	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// View renders the pane.
func View(s *state.State) g.Node {
	if s.Build.ThenRun {
		return card(s, "busy", "Compiling…", text("javac is at work in this page. The first time, it has to be fetched and started."))
	}
	if s.Build.Stopped {
		return card(s, "plain", "Stopped", text("Your code has not been compiled yet. Press Run to go on."))
	}
	return g.Group{g.If(s.Build.Refused, refusal(s)), g.If(!s.Build.Refused || s.Run.Phase != state.NotRun, status(s)), why(s), g.Iff(s.Code.Shown, func() g.Node { return steps(s) })}
}

func refusal(s *state.State) g.Node {
	reason := "The Code tab shows javac's errors."
	if s.Build.Fault != "" {
		reason = widget.Clip(s.Build.Fault, 300)
	}
	if s.Run.Phase != state.NotRun {
		reason += " What follows is the last good run."
	}
	return h.Div(h.Class("summary"), h.Data("tone", "bad"), h.H2(g.Text("The code could not be compiled")), h.P(h.Role("alert"), g.Text(reason)))
}

func status(s *state.State) g.Node {
	switch run := &s.Run; run.Phase {
	case state.Running:
		if run.Log.Len() == 0 {
			return card(s, "busy", "Running…", text("The JVM is starting."))
		}
		return card(s, "busy", "Running…", text(widget.Count(run.Log.Len(), "event")+" so far."))
	case state.Stopped:
		return card(s, "plain", "Stopped", text("The trace and the output up to that moment are kept."))
	case state.Broken:
		return card(s, "bad", "The run could not finish", h.P(h.Role("alert"), g.Text(run.Fault)))
	case state.Finished:
		return result(s)
	default:
		return beforeRun(s)
	}
}

func text(words string) g.Node { return h.P(g.Text(words)) }

func card(s *state.State, tone, title string, body ...g.Node) g.Node {
	replayable := !s.Busy() && s.Timeline().Len() > 0 && s.Position() == s.Timeline().Len()
	return h.Div(h.Class("summary"), h.Data("tone", tone), h.H2(h.Aria("live", "polite"), g.Text(title)), g.Group(body),
		g.If(s.Run.Cut, h.P(h.Class("limit"), g.Textf("The trace reached its limit of %s events or %d MB, so of what came later it has only the failures and the ending.",
			widget.Number(state.MaxEvents), state.MaxTraceBytes>>20))),
		g.If(replayable, h.Button(h.Class("button"), widget.On("click", state.Action{Do: state.TogglePlay}), widget.Play, g.Text("Watch it happen"))))
}

func beforeRun(s *state.State) g.Node {
	if s.Origin == state.FromExample && s.Lesson == nil {
		return card(s, "plain", s.Example.Lesson.Title, g.Map(s.Example.Lesson.Intro, text))
	}
	if s.Origin == state.FromExample && !s.InLesson() && !s.Place.Embedded {
		return card(s, "plain", "A shared lab", text("Press Run. Your own work is set aside meanwhile, and stays as it is."))
	}
	placed := false
	for _, loader := range s.Scenario.Loaders {
		placed = placed || len(loader.Path) > 0
	}
	if err := s.Scenario.Validate(); err != nil && placed {
		return card(s, "plain", "Not ready yet", text(widget.Clip(strings.ToUpper(err.Error()[:1])+err.Error()[1:], 300)+"."))
	}
	if placed && len(s.Scenario.Steps) > 0 {
		return card(s, "plain", "Ready", text("Press Run. A real JVM performs the steps here in your browser, and records every request for a class."),
			command(s.LauncherArgs()))
	}
	if placed && s.Selection.Tab == state.FindingsTab {
		return card(s, "plain", "Checked, not run", text("Findings, below, says what will fail. To watch it happen, press Prove it there, or add a step and press Run."))
	}
	task := func(words string, done bool) g.Node { return h.Li(widget.Flag("done", done), g.Text(words)) }
	return card(s, "plain", "Set up an experiment", h.Ol(
		task("Add jars or class files.", len(s.Files) > 0),
		task("Drag them onto loaders.", placed),
		task("Add a step.", len(s.Scenario.Steps) > 0),
		task("Press Run.", false)))
}

// command shows the java command that a run amounts to.
func command(args []string) g.Node {
	return g.If(args != nil, h.P(h.Class("command"), h.Code(g.Text(widget.Clip("java "+state.JoinArgs(args), 200)))))
}

func result(s *state.State) g.Node {
	if reason := s.Run.Stuck(); reason != "" {
		return card(s, "bad", "The program could not go on", text(widget.Clip(strings.ToUpper(reason[:1])+reason[1:], 600)+"."))
	}
	for step := range len(s.Scenario.Steps) {
		if end := s.Run.Outcome(step + 1); end != nil && !end.OK {
			return card(s, "bad", fmt.Sprintf("Step %d failed", step+1), failure(s, end))
		}
	}
	tone := "good"
	if s.Run.ExitCode != 0 {
		tone = "bad"
	}
	return card(s, tone, "Finished",
		h.P(g.Text("The program ended with "), h.Span(h.Class("unbroken"), g.Textf("exit status %d.", s.Run.ExitCode)), problems(s)),
		command(s.Run.Args))
}

// problems keeps a run that ended well from seeming to have gone well, and says how many cards there are to scroll to.
func problems(s *state.State) g.Node {
	count := widget.Count(len(s.Run.Cards), "problem")
	if len(s.Run.Cards) >= explain.MaxCards {
		count = "at least " + count
	}
	return g.If(len(s.Run.Cards) > 0, g.Group{g.Text(" It met "), h.Strong(g.Text(count)), g.Text(" on the way.")})
}

// failure describes the error with which a step ended.
func failure(s *state.State, end *trace.Event) g.Node {
	name := h.P(h.Code(g.Text(widget.SimpleName(end.Error))))
	for at := s.Run.Log.Len() - 1; at >= 0 && end.Error == "java.lang.ClassCastException"; at-- {
		if s.Run.Log.Kind(at) != trace.Error {
			continue
		}
		if e := s.Run.Log.Event(at); e.Target != "" && e.Message == end.Message {
			return g.Group{name, h.P(widget.Sentence(s, e))}
		}
	}
	return g.Group{name, g.If(end.Message != "", text(widget.Clip(end.Message, 200)))}
}
