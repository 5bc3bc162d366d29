package dialog

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const maxDifferences, maxLines, maxPhrases = 100, 300, 80

func contrast(s *state.State) g.Node {
	c := s.Dialog.Contrast
	if c == nil {
		return g.Group{about("It runs on both. The first time, the other library has to be fetched."), outcome(s, state.CompareReleases)}
	}
	other := strconv.Itoa(s.OtherRelease())
	rows := g.Group{differences(s, "Errors", c.Errors, "–"), output(c.Output), differences(s, "Definitions", c.Definitions, "not defined"), differences(s, "Loaders", c.Loaders, "not created")}
	if c.Refusals != nil {
		rows = g.Group{differences(s, "It runs on only one", []state.Difference{*c.Refusals}, "It runs.")}
	}
	return g.Group{
		h.Table(h.Class("contrast"), h.THead(h.Tr(h.Td(), h.Th(g.Text("Java 8")), h.Th(g.Text("Java 25")))), rows),
		h.Button(h.Class("button primary"), widget.On("click", state.Action{Do: state.TryRelease, Value: other}), widget.Play, g.Text("Watch it on Java "+other)),
	}
}

func part(title string, rows ...g.Node) g.Node {
	if len(rows) == 0 {
		rows = []g.Node{h.Tr(h.Td(), h.Td(h.ColSpan("2"), h.Class("about"), g.Text("The same on both.")))}
	}
	return h.TBody(h.Aria("label", title), h.Tr(h.Th(h.ColSpan("3"), h.H3(g.Text(title)))), g.Group(rows))
}

// fact calls loaders as the release of its column does.
func fact(s *state.State, f state.Fact, release int, absent string) g.Node {
	if len(f.Text) == 0 {
		return h.Td(h.Class("about"), g.Text(absent))
	}
	phrases := g.Map(f.Text[:min(len(f.Text), maxPhrases)], func(phrase trace.Phrase) g.Node {
		switch phrase.Role {
		case trace.LoaderName:
			return h.Span(h.Class("loader-name"), widget.Colour(s, phrase.Text), g.Text(trace.LoaderTitle(phrase.Text, release)))
		case trace.Code:
			return widget.Code(widget.Clip(phrase.Text, 400))
		default:
			return g.Text(widget.Clip(phrase.Text, 600))
		}
	})
	return h.Td(h.Div(h.Class("fact"), widget.Flag("failed", f.Failed), g.If(f.Succeeded, widget.Check), g.If(f.Failed, widget.Cross),
		h.Span(phrases, g.If(len(f.Text) > maxPhrases, g.Text("…")))))
}

func differences(s *state.State, title string, all []state.Difference, absent string) g.Node {
	rows := g.Map(all[:min(len(all), maxDifferences)], func(d state.Difference) g.Node {
		return h.Tr(h.Th(g.Text(d.Subject)), fact(s, d.Sides[0], 8, absent), fact(s, d.Sides[1], 25, absent))
	})
	if len(all) > maxDifferences {
		rows = append(rows, h.Tr(h.Td(), h.Td(h.Class("about"), g.Textf("and %s more", widget.Number(len(all)-maxDifferences)))))
	}
	return part(title, rows...)
}

// output leaves out lines that both printed, where there are too many to show.
func output(sides *[2][]state.Line) g.Node {
	if sides == nil {
		return part("Output")
	}
	side := func(lines []state.Line) g.Node {
		var shown g.Group
		for _, line := range lines {
			if text := g.Text(widget.Printable(widget.Clip(line.Text, 600))); len(shown) == maxLines {
				shown = append(shown, g.Text("…"))
				break
			} else if line.Alone {
				shown = append(shown, h.Mark(text))
			} else if len(lines) <= maxLines {
				shown = append(shown, text)
			}
		}
		if len(lines) == 0 {
			return h.Td(h.Class("about"), g.Text("nothing"))
		}
		return h.Td(h.Pre(shown))
	}
	return part("Output", h.Tr(h.Td(), side(sides[0]), side(sides[1])))
}
