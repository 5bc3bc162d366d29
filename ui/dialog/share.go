package dialog

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/lab"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

func share(s *state.State) g.Node {
	fragment := s.Fragment(s.Dialog.Link)
	if fragment == "" {
		return g.Group{
			h.P(g.Textf("This is too large for a link, which can have %s characters. Send it as a file instead: Loaderlab opens that when it is dropped on the page.",
				widget.Number(lab.MaxLink))),
			contents(s, "In the file"), errand(s, "primary", "Save as a file", state.Action{Do: state.SaveFile}), outcome(s, state.SaveFile),
		}
	}
	link := s.Place.Address + fragment
	return g.Group{
		copyable("Link", link, 3, "Copy the link"), private(s, "link"),
		g.If(s.GivenLesson() != "", about("It opens this lesson, at the current step.")),
		g.If(s.GivenLesson() == "", g.Group{
			contents(s, "In the link"),
			about("All of that is in the link itself, after the #, so no server sees it. Anyone who has the link can read it. It has " + widget.Count(len(link), "character") + "."),
		}),
	}
}

// contents lists all that leaves the browser.
func contents(s *state.State, heading string) g.Node {
	item := func(icon widget.Icon, name, detail string) g.Node {
		return h.Li(icon, h.B(g.Text(name)), g.Text(" "), h.Span(g.Text(detail)))
	}
	l := s.Dialog.Lab
	items := g.Group{item(widget.Sliders, "The arrangement", widget.Count(len(l.Scenario.Loaders)-1, "loader")+" and "+widget.Count(len(l.Scenario.Steps), "step"))}
	for _, file := range s.Files {
		if unit := l.Scenario.Unit(file.Name); unit != nil {
			items, file = append(items, item(widget.Braces, file.Name, widget.Count(len(unit.Files), "source"))), file.Base
		}
		if file != nil {
			items = append(items, item(widget.FileIcon(file.Folder), file.Name, widget.Count(len(file.Files), "file")+", "+widget.Bytes(file.Size())))
		}
	}
	if l.Stdin != "" || len(l.Scenario.Properties) > 0 {
		items = append(items, item(widget.Prompt, "The input", "system properties and standard input"))
	}
	if l.View != nil {
		items = append(items, item(widget.Play, "The current step", l.View.Step))
	}
	return g.Group{h.H3(g.Text(heading)), h.Ul(h.Class("contents"), h.Aria("label", heading), h.TabIndex("0"), items)}
}
