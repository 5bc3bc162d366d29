package dialog

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const maxDifferences, maxLines = 100, 300

func contrast(s *state.State) g.Node {
	c := s.Dialog.Contrast
	if c == nil {
		return g.Group{about("It runs on both. The first time, the other library has to be fetched."), outcome(s, state.CompareReleases)}
	}
	other := strconv.Itoa(s.OtherRelease())
	rows := g.Group{differences("Errors", c.Errors, "–"), output(c.Output), differences("Definitions", c.Definitions, "not defined"), differences("Loaders", c.Loaders, "not created")}
	if c.Refusals != [2]string{} {
		rows = g.Group{differences("It runs on only one", []state.Difference{{Sides: c.Refusals}}, "It runs.")}
	}
	return g.Group{
		h.Table(h.Class("contrast"), h.THead(h.Tr(h.Td(), h.Th(g.Text("Java 8")), h.Th(g.Text("Java 25")))), rows),
		h.Button(h.Class("button"), widget.On("click", state.Action{Do: state.TryRelease, Value: other}), g.Text("Watch it on Java "+other)),
	}
}

func part(title string, rows ...g.Node) g.Node {
	if len(rows) == 0 {
		rows = []g.Node{h.Tr(h.Td(), h.Td(h.ColSpan("2"), h.Class("about"), g.Text("The same on both.")))}
	}
	return h.TBody(h.Aria("label", title), h.Tr(h.Th(h.ColSpan("3"), h.H3(g.Text(title)))), g.Group(rows))
}

func differences(title string, all []state.Difference, absent string) g.Node {
	side := func(text string) g.Node {
		if text == "" {
			return h.Td(h.Class("about"), g.Text(absent))
		}
		return h.Td(g.Text(widget.Clip(text, 600)))
	}
	rows := g.Map(all[:min(len(all), maxDifferences)], func(d state.Difference) g.Node {
		return h.Tr(h.Th(g.Text(d.Subject)), side(d.Sides[0]), side(d.Sides[1]))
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
		return h.Td(h.Pre(shown))
	}
	return part("Output", h.Tr(h.Td(), side(sides[0]), side(sides[1])))
}
