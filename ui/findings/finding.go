package findings

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/diagnose"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const (
	stop widget.Icon = "M8 14A6 6 0 108 2a6 6 0 000 12zM6 6l4 4M10 6l-4 4"
	info widget.Icon = "M8 14A6 6 0 108 2a6 6 0 000 12zM8 7.5V11M8 5v.1"
	// maxLinks is how much of a chain is shown: its start, and most of all its end.
	maxLinks = 9
	maxJars  = 8
)

var severities = map[diagnose.Severity]struct {
	icon widget.Icon
	name string
}{diagnose.Error: {stop, "Error"}, diagnose.Warning: {widget.Warning, "Warning"}, diagnose.Note: {info, "Note"}}

// list has the cause of a pasted trace first, and the notes folded.
func list(s *state.State) g.Node {
	f := &s.Findings
	var main, notes []int
	for i, finding := range f.All() {
		switch {
		case finding == f.Trace.Match:
			main = slices.Insert(main, 0, i)
		case finding.Severity == diagnose.Note:
			notes = append(notes, i)
		default:
			main = append(main, i)
		}
	}
	return h.Div(h.ID("finding-lists"), widget.Flag("stale", f.Stale), rows(s, "Errors and warnings", main),
		g.If(notes != nil, h.Button(h.Class("fold"), h.ID("fold-notes"), h.Aria("expanded", strconv.FormatBool(f.ShowNotes)), click(state.ToggleNotes),
			widget.Forward, g.Text(widget.Count(len(notes), "note")))),
		g.Iff(f.ShowNotes, func() g.Node { return rows(s, "Notes", notes) }))
}

func rows(s *state.State, label string, indexes []int) g.Node {
	if indexes == nil {
		return nil
	}
	shown := indexes[:min(len(indexes), state.FindingsAtOnce+s.Findings.More)]
	return h.Ul(h.Class("finding-list"), h.Aria("label", label), g.Map(shown, func(i int) g.Node { return row(s, i) }),
		g.If(len(shown) < len(indexes), h.Li(h.Button(h.Class("fold"), click(state.MoreFindings), widget.Plus, g.Textf("Show more: %s are left", widget.Number(len(indexes)-len(shown)))))))
}

func row(s *state.State, index int) g.Node {
	finding := s.Findings.All()[index]
	open, severity := finding == s.Findings.Open(), severities[finding.Severity]
	return h.Li(h.Class("finding"), h.ID("finding-"+strconv.Itoa(index)), h.Data("severity", string(finding.Severity)),
		h.Button(h.Class("finding-head"), h.Aria("expanded", strconv.FormatBool(open)), widget.On("click", state.Action{Do: state.OpenFinding, Index: index}),
			h.Span(h.Class("severity"), severity.icon, g.Text(severity.name)),
			h.B(g.Text(name(finding.Title))),
			g.If(finding == s.Findings.Trace.Match, h.Span(h.Class("yours"), g.Text("Your trace"))),
			h.Small(g.Text(string(finding.Code)))),
		g.Iff(open, func() g.Node { return details(s, finding, index) }))
}

// name makes one from a user's file fit to show.
func name(text string) string { return widget.Printable(widget.Clip(text, 400)) }

func details(s *state.State, f *diagnose.Finding, index int) g.Node {
	button := func(verb state.Verb, label ...g.Node) g.Node {
		return h.Button(h.Class("button act edits"), g.If(s.Findings.Stale, h.Aria("disabled", "true")), widget.On("click", state.Action{Do: verb, Index: index}), g.Group(label))
	}
	return h.Div(h.Class("finding-body"),
		h.Div(h.Class("telling"), h.ID("open-finding"),
			h.P(widget.Phrases(s, f.Message)),
			g.If(f.Throws != "", h.P(h.Class("throws"), h.Span(g.Text("It will throw ")), widget.Code(widget.Printable(widget.Clip(f.Throws, 1000))))),
			g.If(len(f.Fix) > 0, h.P(h.Strong(g.Text("Fix ")), widget.Phrases(s, f.Fix))),
			h.Div(h.Class("acts"),
				g.Iff(f.Change != nil, func() g.Node { return button(state.FixFinding, g.Text(f.Change.Label)) }),
				g.If(f.Proof != nil, button(state.ProveFinding, h.Title("Add the steps that cause it, and run them on the JVM"), widget.Play, g.Text("Prove it"))))),
		h.Div(h.Class("evidence"), places(s, f), chain(s, f.Chain), others(f)))
}

func part(title string, content g.Node) g.Node { return h.Div(h.H3(g.Text(title)), content) }

// places lists each jar with its loaders, and then the loaders that have none of the jars.
func places(s *state.State, f *diagnose.Finding) g.Node {
	var items g.Group
	rest := slices.Clone(f.Loaders)
	for _, jar := range f.Jars[:min(len(f.Jars), maxJars)] {
		holders := s.Holders(jar)
		rest = slices.DeleteFunc(rest, func(loader string) bool { return slices.Contains(holders, loader) })
		items = append(items, h.Li(file(s, jar), loaders(s, holders)))
	}
	if len(f.Jars) > maxJars {
		items = append(items, more(len(f.Jars)-maxJars))
	}
	if len(rest) > 0 {
		items = append(items, h.Li(loaders(s, rest)))
	}
	return g.If(items != nil, part("Jars and loaders", h.Ul(h.Class("places"), items)))
}

func file(s *state.State, jar string) g.Node {
	entry := s.File(jar)
	return h.Span(h.Class("jar"), widget.FileIcon(entry != nil && entry.Folder), g.Text(name(jar)))
}

func loaders(s *state.State, names []string) g.Node {
	return g.Map(names, func(loader string) g.Node { return widget.Loader(s, loader) })
}

func more(n int) g.Node { return h.Li(h.Class("aside"), g.Textf("and %s more", widget.Number(n))) }

func chain(s *state.State, links []diagnose.Link) g.Node {
	const start = 2
	var items g.Group
	for i, link := range links {
		if skipped := len(links) - maxLinks; skipped > 1 && i >= start && i < start+skipped {
			items = append(items, g.If(i == start, h.Li(h.Class("aside"), g.Textf("%s more", widget.Number(skipped)))))
			continue
		}
		where := widget.SimpleName(link.Class)
		if link.Method != "" {
			where += "." + link.Method
		}
		items = append(items, h.Li(widget.Colour(s, link.Loader), h.Title(link.Class+" in "+link.Jar+" on "+s.LoaderTitle(link.Loader)),
			h.Code(g.Text(name(where)), g.If(link.Line > 0, h.Span(h.Class("aside"), g.Textf(":%d", link.Line)))),
			g.If(i == 0 || links[i-1].Jar != link.Jar || links[i-1].Loader != link.Loader,
				h.Small(g.Text(" "+name(link.Jar)+" "), g.If(i == 0 || links[i-1].Loader != link.Loader, widget.Loader(s, link.Loader))))))
	}
	return g.If(items != nil, part("Reached from", h.Ol(h.Class("chain"), items)))
}

// others folds a long list.
func others(f *diagnose.Finding) g.Node {
	const unfolded = 3
	all := max(f.Count-1, len(f.Others))
	items := h.Ul(h.Class("others"), g.Map(f.Others, func(other string) g.Node { return h.Li(widget.Code(name(other))) }), g.If(all > len(f.Others), more(all-len(f.Others))))
	if all > unfolded {
		return h.Details(h.Summary(g.Text("It also covers "+widget.Count(all, "other"))), items)
	}
	return g.If(len(f.Others) > 0, part("It also covers", items))
}
