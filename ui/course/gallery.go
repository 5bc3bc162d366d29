// Package course shows the gallery of lessons, and the lesson in hand.
package course

import (
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// Gallery renders the list of lessons, which takes the place of the lab while it is open.
func Gallery(s *state.State) g.Node {
	course := &s.Course
	if !course.Gallery {
		return g.Group{}
	}
	var items g.Group
	solved, suggested := 0, false
	for i, l := range course.Listings {
		done := slices.Contains(course.Solved, l.Name)
		number, remark := g.Text(strconv.Itoa(i+1)), ""
		switch {
		case l.Name == course.Wanted:
			remark = "Opening…"
		case done:
			remark = "Solved"
		case l.Name == s.LessonName():
			remark = "In hand"
		case !suggested:
			remark = map[bool]string{true: "Start here", false: "Up next"}[i == 0]
		}
		if suggested = suggested || !done; done {
			solved, number = solved+1, widget.Check
		}
		items = append(items, h.Li(h.Button(h.Class("listing-card"), widget.Flag("solved", done), g.If(l.Language != "", h.Lang(l.Language)),
			widget.On("click", state.Action{Do: state.OpenLesson, Name: l.Name}),
			h.Span(h.Class("number"), number), h.B(g.Text(l.Title)), h.Span(h.Class("about"), prose(nil, l.Summary)), g.If(remark != "", h.Small(g.Text(remark))))))
	}
	return h.Section(h.Class("gallery"), h.Aria("label", "Lessons"), h.TabIndex("-1"), h.Data("panel", "lessons"),
		h.Div(h.Class("gallery-head"),
			h.Div(h.H2(g.Text("Class loaders, one experiment at a time")),
				h.P(g.Text("Predict what will happen, watch a real JVM do it, then change it. Your own work is set aside meanwhile, and stays as it is."))),
			g.If(items != nil, h.P(h.Class("progress"), g.Textf("%d of %d solved", solved, len(items)),
				h.Progress(h.Aria("label", "Lessons solved"), h.Value(strconv.Itoa(solved)), h.Max(strconv.Itoa(len(items)))))),
			widget.IconButton(widget.Cross, "Close the lessons", state.Action{Do: state.ToggleGallery})),
		g.If(course.Fault != "", h.P(h.Role("alert"), g.Text("The lessons could not be listed: "+course.Fault))),
		h.Ol(items))
}
