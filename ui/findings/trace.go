package findings

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/scenario"
	"loaderlab/core/stacktrace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const tracePanel = "stack trace"

// trace takes a stack trace, and says what it means.
func trace(s *state.State) g.Node {
	t := s.Findings.Trace
	var content g.Node
	switch {
	case t.Reading != nil:
		content = reading(s, t.Reading)
	case strings.TrimSpace(t.Text) != "":
		content = h.P(h.Role("status"), h.Class("aside"), g.Text("This shows no failure to load, link or cast a class. Paste the whole trace, with each “Caused by”."))
	}
	return h.Div(h.Class("inquiry trace"), h.ID("pasted-trace"), h.Role("group"), h.Aria("label", "Your stack trace"), widget.Flag("read", t.Reading != nil),
		h.Textarea(h.ID("trace-text"), h.Aria("label", "Stack trace"), h.Placeholder("Paste it as it is, log prefixes and all. It stays in your browser."), h.Data("panel", tracePanel),
			g.Attr("spellcheck", "false"), g.Attr("wrap", "off"), widget.On("input", state.Action{Do: state.TypeTrace}), g.Text("\n"+t.Text)),
		content, widget.IconButton(widget.Cross, "Close the stack trace", state.Action{Do: state.ToggleTrace}))
}

func reading(s *state.State, r *stacktrace.Reading) g.Node {
	var wants g.Group
	lacking := 0
	for _, want := range r.Wants {
		var jars []string
		for _, entry := range s.Files {
			if entry.Has(want.Class) && len(jars) < maxJars {
				jars = append(jars, entry.Name)
			}
		}
		icon, lead := widget.Check, "Here:"
		if jars == nil {
			icon, lead, lacking = widget.Down, "Drop", lacking+1
		}
		jar := g.Text("the jar")
		if jars != nil {
			jar = g.Map(jars, func(jar string) g.Node { return g.Group{file(s, jar), g.Text(" ")} })
		} else if want.Jar != "" {
			jar = file(s, want.Jar)
		}
		wants = append(wants, h.Li(widget.Flag("here", jars != nil), icon,
			h.P(widget.Fill(lead+" {} with {}, {}.", jar, widget.Code(name(want.Class)), g.Text(want.Why)))))
	}
	return h.Div(h.Class("finding-body"),
		h.Div(h.Class("telling"), h.H3(h.Class("title"), g.Text(r.Title)), h.P(widget.Phrases(s, r.Meaning)), verdict(s, r, lacking)),
		h.Div(h.Class("evidence"), g.If(wants != nil && s.Findings.Trace.Match == nil, part("Jars to check", h.Ul(h.Class("wants"), wants)))))
}

// verdict says which finding the trace is, or what to do so that one can be.
func verdict(s *state.State, r *stacktrace.Reading, lacking int) g.Node {
	f := &s.Findings
	var text string
	switch target := s.Scenario.TargetRelease(); {
	case f.Trace.Match != nil:
		return h.P(h.Class("verdict"), h.Role("status"), widget.Flag("found", true), widget.Down, g.Text("Found in your files: it is the first finding below."))
	case r.Release >= scenario.OldestTarget && r.Release <= scenario.Release && r.Release != target:
		return h.Div(h.Class("acts"), h.Button(h.Class("button act edits"), widget.On("click", state.Action{Do: state.SetTarget, Value: java(r.Release)}), g.Text("Check for "+java(r.Release))))
	case !r.InJars() || f.Report() == nil && !s.AwaitsOwnArrangement() || f.Stale:
		return nil
	case s.LooseJars() != nil:
		text = "Put your files on loaders to find the cause."
	case lacking == len(r.Wants) && (lacking > 0 || !slices.ContainsFunc(s.Files, s.IsDropped)):
		text = "To find the cause, drop these jars on the page, or all that the application has."
	default:
		text = "No finding matches it. Arrange the loaders as they are in your host, and add any other copies of these jars."
	}
	return h.P(h.Class("verdict"), h.Role("status"), g.Text(text))
}
