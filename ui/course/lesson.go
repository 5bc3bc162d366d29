package course

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/lesson"
	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// pane renders the lesson in hand.
type pane struct {
	s *state.State
	*state.Lesson
	text *lesson.Lesson
}

// View renders the pane.
func View(s *state.State) g.Node {
	if !s.InLesson() {
		return g.Group{}
	}
	p := pane{s, s.Lesson, &s.Lesson.Lesson}
	number := 1 + slices.IndexFunc(s.Course.Listings, func(l lesson.Listing) bool { return l.Name == p.Name })
	body := map[state.Stage]func() g.Node{state.Watching: p.watching, state.Solving: p.solving}[p.Stage]
	if body == nil || p.Stage == state.Solving && p.text.Challenge == nil {
		body = p.predicting
	}
	return h.Section(h.Class("lesson"), h.Aria("label", "Lesson"), h.Lang(cmp.Or(p.text.Language, "en")),
		h.H2(g.If(number > 0, h.Span(h.Class("number"), g.Text(strconv.Itoa(number)))), g.Text(p.text.Title)),
		h.Div(h.Class("stages"),
			p.stage(state.Predicting, "predict", true), p.stage(state.Watching, "watch", p.text.Notes != nil), p.stage(state.Solving, "challenge", p.text.Challenge != nil),
			g.If(s.Origin == state.FromExample && p.text.OtherRelease != "", h.Button(h.Class("button quiet"),
				widget.On("click", state.Action{Do: state.TryRelease, Value: strconv.Itoa(s.OtherRelease())}), g.Text(p.text.OtherRelease))),
			g.If(s.Origin != state.FromExample, p.button("quiet", "restart", state.Action{Do: state.RestartLesson}))),
		h.Div(h.Class("lesson-body"), h.TabIndex("0"), body()))
}

// prose marks what stands in backquotes as code or, where a state is given, as one of its loaders.
func prose(s *state.State, text string) g.Node {
	var nodes g.Group
	for i, piece := range strings.Split(text, "`") {
		switch {
		case i%2 == 0:
			nodes = append(nodes, g.Text(piece))
		case s != nil && piece == s.LoaderTitle(trace.Platform):
			nodes = append(nodes, widget.Loader(s, trace.Platform))
		case s != nil && s.HasLoader(piece) && piece != trace.Platform:
			nodes = append(nodes, widget.Loader(s, piece))
		default:
			nodes = append(nodes, widget.Code(piece))
		}
	}
	return nodes
}

func (p pane) paragraph(text string) g.Node { return h.P(prose(p.s, text)) }

func (p pane) label(key string) g.Node { return g.Text(p.text.Label(key)) }

func (p pane) button(class, key string, action state.Action, more ...g.Node) g.Node {
	return h.Button(h.Class("button "+class), widget.On("click", action), g.Group(more), p.label(key))
}

func openStage(stage state.Stage) state.Action {
	return state.Action{Do: state.OpenStage, Index: int(stage)}
}

func (p pane) stage(stage state.Stage, key string, exists bool) g.Node {
	return g.If(exists, h.Button(h.Class("stage-name"), g.If(stage == p.Stage, h.Aria("current", "step")), widget.On("click", openStage(stage)), p.label(key)))
}

// actions holds the stage's buttons. The one that leads on keeps its id, and so the focus.
func actions(buttons ...g.Node) g.Node { return h.Div(h.ID("lesson-actions"), g.Group(buttons)) }

func (p pane) onward(key string, action state.Action) g.Node {
	return p.button("onward", key, action, h.ID("lesson-onward"), h.Aria("disabled", strconv.FormatBool(p.s.Busy())))
}

func (p pane) run() g.Node { return p.onward("run", state.Action{Do: state.StartRun}) }

func (p pane) afterNotes() g.Node {
	if p.text.Challenge != nil {
		return p.onward("try", openStage(state.Solving))
	}
	return p.nextLesson()
}

func (p pane) nextLesson() g.Node {
	if p.s.Place.Embedded {
		return nil
	}
	if next := p.s.NextLesson(); next != nil {
		return p.onward("following", state.Action{Do: state.OpenLesson, Name: next.Name})
	}
	return p.onward("all", state.Action{Do: state.ToggleGallery})
}

func (p pane) predicting() g.Node {
	body, prediction := g.Map(p.text.Intro, p.paragraph), p.text.Prediction
	if prediction != nil {
		body = append(body, p.choices(prediction))
	}
	switch {
	case prediction != nil && p.Guess == 0:
		return body
	case !p.Ran:
		return append(body, actions(p.run()))
	case p.text.Notes == nil:
		return append(body, actions(p.afterNotes()))
	}
	return append(body, actions(p.onward("walk", openStage(state.Watching))))
}

func (p pane) choices(prediction *lesson.Prediction) g.Node {
	var choices g.Group
	revealed := p.Ran && p.Guess > 0
	for i, choice := range prediction.Choices {
		chosen := p.Guess == i+1
		verdict, icon := "wrong", widget.Cross
		if choice.Right {
			verdict, icon = "right", widget.Check
		}
		told := revealed && (chosen || choice.Right)
		choices = append(choices, h.Li(g.If(told, h.Data("verdict", verdict)),
			h.Button(h.Aria("pressed", strconv.FormatBool(chosen)), widget.On("click", state.Action{Do: state.Guess, Index: i + 1}),
				h.Span(h.Class("bullet"), g.If(told, icon)), h.Span(prose(p.s, choice.Text))),
			g.If(told, h.P(g.If(chosen, g.Group{h.Role("status"), h.B(p.label(verdict)), g.Text(" ")}), prose(p.s, choice.Why)))))
	}
	return g.Group{h.P(h.Class("question"), prose(p.s, prediction.Question)), h.Ul(h.Class("choices"), choices)}
}

func (p pane) watching() g.Node {
	notes, current := p.s.Run.Notes, p.s.CurrentNote()
	switch {
	case p.s.Origin != state.FromExample:
		return g.Group{h.P(p.label("walk.changed")), actions(p.onward("restart", state.Action{Do: state.RestartLesson}))}
	case notes == nil:
		return g.Group{h.P(p.label("walk.run")), actions(p.run())}
	}
	seek := func(i int) state.Action { return state.Action{Do: state.SeekEvent, Index: notes[max(0, i)].At} }
	text, onward := p.label("walk.start"), p.afterNotes()
	if current >= 0 {
		text = prose(p.s, notes[current].Text)
	}
	if current+1 < len(notes) {
		onward = p.onward("next", seek(current+1))
	}
	return g.Group{h.P(h.Class("note"), h.Role("status"), text), actions(
		p.button("", "back", seek(current-1), h.Aria("disabled", strconv.FormatBool(current <= 0))), onward,
		h.Span(h.Class("count"), g.Textf("%d / %d", current+1, len(notes))))}
}

func (p pane) solving() g.Node {
	challenge, run := p.text.Challenge, &p.s.Run
	var checks g.Group
	for i, check := range challenge.Checks {
		met := i < len(run.Checks) && run.Checks[i]
		key := map[bool]string{true: "check.met", false: "check.unmet"}[met]
		checks = append(checks, h.Li(g.If(met, h.Data("verdict", "right")),
			h.Span(h.Class("bullet"), h.Role("img"), h.Aria("label", p.text.Label(key)), g.If(met, widget.Check)), h.Span(prose(p.s, check.Text))))
	}
	toggle := func(key string, verb state.Verb, shown bool) g.Node {
		return p.button("", key, state.Action{Do: verb}, h.Aria("expanded", strconv.FormatBool(shown)))
	}
	body := g.Group{h.P(h.Class("question"), prose(p.s, challenge.Task)), h.Ul(h.Class("checks"), checks),
		g.If(p.HintShown && !run.Solves(), h.P(h.Class("reveal"), prose(p.s, challenge.Hint))),
		g.If(p.SolutionShown || run.Solves(), h.P(h.Class("reveal"), prose(p.s, challenge.Solution)))}
	if run.Solves() {
		return append(body, actions(p.nextLesson(), h.B(h.Class("solved"), h.Role("status"), p.label("solved"))))
	}
	return append(body, actions(toggle("hint", state.ShowHint, p.HintShown), toggle("solution", state.ShowSolution, p.SolutionShown),
		g.If(p.SolutionShown, p.onward("apply", state.Action{Do: state.ApplySolution}))))
}
