// Package findings shows what is wrong with the arrangement before anything runs, where a class is, and what a pasted stack trace means.
package findings

import (
	"cmp"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/diagnose"
	"loaderlab/core/scenario"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// View renders the pane.
func View(s *state.State) g.Node {
	f := &s.Findings
	return g.Group{
		tools(s),
		h.Div(h.Class("findings-body"), h.ID("findings-body"), widget.Flag("lit", f.Open() != nil),
			widget.Flag("unrun", s.Run.Phase == state.NotRun), widget.Flag("stepless", len(s.Scenario.Steps) == 0),
			g.Iff(f.Query() != "", func() g.Node { return where(s) }),
			loose(s),
			g.Iff(f.Trace.Shown, func() g.Node { return trace(s) }),
			g.If(!s.AwaitsOwnArrangement(), status(s)),
			g.Iff(f.Report() != nil, func() g.Node { return g.Group{entryPoints(s), list(s)} })),
	}
}

func tools(s *state.State) g.Node {
	f := &s.Findings
	var targets []string
	for release := scenario.Release; release >= scenario.OldestTarget; release-- {
		targets = append(targets, java(release))
	}
	query := widget.Field{ID: "where", Label: "Where is this class?", Placeholder: "Where is this class or resource?", Value: f.Where, Suggestions: f.Suggestions}
	return h.Div(h.Class("findings-tools"),
		h.Div(h.Class("where-field"), widget.Search, query.Asking(state.Action{Do: state.TypeWhere})),
		h.Button(h.Class("button small"), h.Aria("expanded", strconv.FormatBool(f.Trace.Shown)), h.Data("opens", tracePanel), click(state.ToggleTrace), widget.Sheet, g.Text("Paste a stack trace")),
		h.Button(h.Class("button small"), g.If(f.Report() == nil, h.Disabled()), h.Title("As Markdown, for a ticket"), click(state.CopyReport),
			widget.Copy, h.Span(h.Aria("live", "polite"), g.Text(cmp.Or(f.Copied, "Copy report")))),
		h.Label(h.Class("target edits"), g.Text("Target"), widget.Select("Target release", java(s.Scenario.TargetRelease()), targets, state.Action{Do: state.SetTarget})))
}

func java(release int) string { return "Java " + strconv.Itoa(release) }

func click(verb state.Verb) g.Node { return widget.On("click", state.Action{Do: verb}) }

// loose points out the jars that no check sees.
func loose(s *state.State) g.Node {
	names := s.LooseJars()
	if len(names) == 0 {
		return nil
	}
	subject, them := g.Textf("%s are", widget.Count(len(names), "file")), "them"
	if len(names) == 1 {
		subject, them = widget.Fill("{} is", widget.Code(names[0])), "it"
	}
	return h.Div(h.Class("loose"), h.ID("loose-jars"), widget.Jar, h.P(subject, g.Text(" on no loader, and so not checked.")),
		h.Button(h.Class("button primary edits"), click(state.CheckLoose), g.Text("Put "+them+" on app and check")))
}

// status says what the checker is doing, or sums up what it found.
func status(s *state.State) g.Node {
	f := &s.Findings
	checked := f.Checked()
	line := func(tone string, parts ...g.Node) g.Node {
		return h.Div(h.Class("findings-status"), h.ID("findings-status"), h.Data("tone", tone), g.Group(parts))
	}
	say := func(parts ...g.Node) g.Node { return h.P(h.Role("status"), g.Group(parts)) }
	again := h.Button(h.Class("button small"), click(state.CheckAgain), widget.Redo, g.Text("Check again"))
	switch report := checked.Report; {
	case f.Stale || report == nil && checked.Fault == "":
		return line("busy", say(h.B(g.Text("Checking…"))), progress(f.Progress))
	case checked.Stopped:
		return line("plain", say(h.B(g.Text("The check was cancelled."))), again)
	case report == nil:
		return line("bad", widget.Warning, say(h.B(g.Text("This cannot be checked: ")), g.Text(widget.Clip(checked.Fault, 600))), again)
	case report.Classes == 0 && len(report.Findings) == 0:
		return line("plain", say(h.B(g.Text("Nothing to check yet. ")), g.Text("Drop your jars, a war or a folder of jars. None of it is run, and none leaves your browser.")))
	default:
		tone, icon := "good", widget.Check
		if f.Count(diagnose.Error) > 0 {
			tone, icon = "bad", ""
		} else if f.Count(diagnose.Warning) > 0 {
			tone, icon = "plain", ""
		}
		return line(tone, g.If(icon != "", icon), say(h.B(g.Text(tally(f))),
			g.Text(" in "+widget.Count(report.Classes, "class")+" from "+widget.Count(report.Jars, "file")+", on "+java(report.Target)+".")))
	}
}

func tally(f *state.Findings) string {
	counts := []string{"No errors"}
	if n := f.Count(diagnose.Error); n > 0 {
		counts[0] = widget.Count(n, "error")
	}
	if n := f.Count(diagnose.Warning); n > 0 {
		counts = append(counts, widget.Count(n, "warning"))
	}
	return strings.Join(counts, ", ")
}

func progress(p *state.Progress) g.Node {
	if p == nil {
		return nil
	}
	return g.Group{
		h.Progress(h.Aria("label", "Check"), g.If(p.Total > 0, g.Group{h.Value(strconv.Itoa(p.Done)), h.Max(strconv.Itoa(p.Total))})),
		g.If(p.Total > 0, h.Span(g.Text(widget.Number(p.Done)+" of "+widget.Count(p.Total, "class")))),
		h.Button(h.Class("button small"), h.ID("cancel-check"), click(state.StopCheck), widget.Cross, g.Text("Cancel")),
	}
}
