package findings

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/diagnose"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const maxCopies = 40

// where answers "Where is this class?".
func where(s *state.State) g.Node {
	answer, current := s.Findings.Sought()
	var content g.Node
	switch seen := answer.Sighting; {
	case seen != nil:
		content = h.Div(h.Class("sighting"), widget.Flag("stale", !current),
			part("Copies of "+name(seen.File), g.Group{g.If(len(seen.Copies) == 0, h.P(h.Class("aside"), g.Text("None of your files has it."))), copies(s, seen.Copies, false)}),
			part("What each loader gets", h.Ul(h.Class("places"), g.Map(seen.Winners, func(w diagnose.Winner) g.Node { return winner(s, w) }))),
			g.If(len(seen.NearMisses) > 0, part("Near misses", copies(s, seen.NearMisses, true))))
	case s.AwaitsOwnArrangement():
		content = h.P(h.Class("aside"), g.Text("It is looked for once your jars are on a loader."))
	case current:
		content = h.P(g.Text("It cannot be looked up: " + widget.Clip(answer.Fault, 600)))
	default:
		content = h.P(h.Class("aside"), g.Text("Looking…"))
	}
	return h.Div(h.Class("inquiry"), h.ID("sighting"), h.Role("group"), h.Aria("label", "Where it is"), content,
		widget.IconButton(widget.Cross, "Close the search", state.Action{Do: state.TypeWhere}))
}

func copies(s *state.State, all []diagnose.Copy, withFile bool) g.Node {
	var items g.Group
	for i, c := range all[:min(len(all), maxCopies)] {
		remark := ""
		if twin := slices.IndexFunc(all, func(other diagnose.Copy) bool { return other.Checksum == c.Checksum }); !withFile && twin < i {
			remark = "the same bytes as in " + name(all[twin].Jar)
		} else if !withFile && i > 0 {
			remark = "other bytes"
		}
		items = append(items, h.Li(g.If(withFile, widget.Code(name(c.File))), file(s, c.Jar), g.If(c.Version != "", aside(name(c.Version))),
			loaders(s, c.Loaders), g.If(len(c.Loaders) == 0, aside("on no loader")), g.If(remark != "", aside(remark))))
	}
	return h.Ul(h.Class("places"), items, g.If(len(all) > maxCopies, more(len(all)-maxCopies)))
}

func aside(text string) g.Node { return h.Span(h.Class("aside"), g.Text(text)) }

func winner(s *state.State, w diagnose.Winner) g.Node {
	var gets g.Node
	switch {
	case w.Provided:
		gets = h.Span(g.Text("what its host provides"))
	case w.Definer == "":
		gets = aside("nothing")
	case w.Jar == "":
		gets = h.Span(g.Text("the JDK's own"))
	default:
		gets = file(s, w.Jar)
	}
	return h.Li(widget.Loader(s, w.Loader), widget.Right, gets,
		g.If(w.Definer != "" && w.Definer != w.Loader, g.Group{aside("from"), widget.Loader(s, w.Definer)}),
		g.If(w.Guessed, aside("unless a loader's own code decides otherwise")))
}
