package findings

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// maxEntryPoints is how many are named, beside those that the user has picked.
const maxEntryPoints = 6

// entryPoints says from where references were followed, and takes more classes.
func entryPoints(s *state.State) g.Node {
	f := &s.Findings
	report := f.Report()
	if report.Classes == 0 {
		return nil
	}
	var chips g.Group
	others := 0
	for _, class := range slices.Compact(slices.Clone(report.Entries)) {
		picked := s.IsPicked(class)
		if len(chips) >= maxEntryPoints && (!picked || len(chips) >= 5*maxEntryPoints) {
			others++
			continue
		}
		chips = append(chips, h.Li(h.Class("chip"), widget.Code(class),
			g.If(picked, widget.IconButton(widget.Cross, "Remove the entry point "+class, state.Action{Do: state.RemoveEntryPoint, Name: class}))))
	}
	about := "They reach " + widget.Count(report.Reached, "class") + "."
	if len(chips) == 0 {
		about = "There are none, so a broken reference is at most a warning. Add a class that your host calls, to see which of them it reaches."
	}
	field := widget.Field{ID: "entry-point", Label: "Entry point", Placeholder: "Add a class", Value: f.EntryPoint, Suggestions: f.Suggestions}
	add := state.Action{Do: state.AddEntryPoint}
	return h.Div(h.Class("entry-points"), h.ID("entry-points"), h.H3(g.Text("Entry points")),
		g.If(chips != nil, h.Ul(h.Aria("label", "Entry points"), chips, g.If(others > 0, h.Li(g.Textf("and %s more", widget.Number(others)))))),
		h.Div(h.Class("add-entry edits"), field.Asking(state.Action{Do: state.TypeEntryPoint}, widget.On("enter", add), widget.Flag("cleared", f.EntryPoint == "")),
			widget.IconButton(widget.Plus, "Add the entry point", add)),
		h.P(widget.Flag("none", chips == nil), g.Text(about)))
}
