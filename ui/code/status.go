package code

import (
	"fmt"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/source"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const maxProblems = 20

// status is what stands under the editor: javac's problems, then a line on the compiler or on playback.
func status(s *state.State, marks []state.Mark) g.Node {
	var problems g.Group
	for i, p := range s.Build.Problems[:min(len(s.Build.Problems), maxProblems)] {
		problems = append(problems, h.Li(h.Button(widget.Flag("error", p.Error), widget.On("click", state.Action{Do: state.OpenProblem, Index: i}),
			widget.Warning, h.B(g.Text(where(s, p))), g.Text(" "), h.Span(g.Text(widget.Clip(oneLine(p.Message), 300))))))
	}
	return g.Group{
		g.If(problems != nil, h.Ul(h.Class("problems"), h.Aria("label", "Problems"), problems)),
		h.P(h.ID("code-status"), widget.Flag("bad", s.Build.Fails() && !s.Build.Due), line(s, marks)),
	}
}

func oneLine(message string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.TrimSpace(message), "\n", " · ")), " ")
}

func where(s *state.State, p source.Problem) string {
	for _, file := range s.Sources() {
		if isIn(p, file) {
			return fmt.Sprintf("%s:%d", file.Label(), p.Line)
		}
	}
	return p.Unit
}

func line(s *state.State, marks []state.Mark) g.Node {
	switch b := &s.Build; {
	case b.Due && s.Download.Active && s.Download.Compiler:
		return widget.Progress(s.Download)
	case b.Due:
		return g.Text("Compiling…")
	case b.Stopped:
		return g.Text("Compiling was stopped. Run or an edit starts it again.")
	case b.Fault != "":
		return g.Text("Not compiled: " + widget.Clip(b.Fault, 300))
	case b.Fails() && s.Run.Phase != state.NotRun:
		return g.Text("It does not compile, so the page still shows the last good run.")
	case b.Fails():
		return g.Text("It does not compile yet.")
	case marks == nil && s.Place.ReadOnly:
		return g.Text("Playback marks its lines here.")
	case marks == nil:
		return g.Text("Edits compile as you type. Playback marks its lines here.")
	}
	return g.Map(marks, func(mark state.Mark) g.Node {
		role := map[bool]string{true: "The loader is at", false: "Caused by"}[mark.InLoader]
		return h.Button(h.Class("mark"), h.Data("kind", kindOf(mark)), widget.On("click", state.Action{Do: state.OpenSource, Name: mark.ID(), Index: mark.Line}),
			g.Textf("%s %s:%d", role, mark.Label(), mark.Line))
	})
}
