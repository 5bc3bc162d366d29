// Package steps is the editor of a scenario's steps, and shows how each one ended.
package steps

import (
	"fmt"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/scenario"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const maxOutcome = 20_000 // bytes of a result or message

var purposes = map[string]string{
	scenario.Load: "Ask a loader for a class",
	scenario.New:  "Make an object of a class",
	scenario.Cast: "Cast an object to a loader's class",
	scenario.Call: "Call a method",
	scenario.Main: "Start a class's main method",

	scenario.ForName:   "Load and initialise a class",
	scenario.Read:      "Read a static field",
	scenario.Compare:   "See if two loaders share a class",
	scenario.Resources: "List the copies of a resource",
	scenario.Services:  "List a service's providers",
	scenario.Context:   "Set the context loader",
	scenario.Serialize: "Copy an object into a loader",
	scenario.Replace:   "Swap a file for another",
	scenario.Recreate:  "Create a loader anew",
	scenario.Drop:      "Let a loader be unloaded",
	scenario.Resolve:   "Link one reference, without running it",
}

// View renders the pane.
func View(s *state.State) g.Node {
	var list g.Group
	for i, step := range s.Scenario.Steps {
		list = append(list, editor{s, step, i}.view())
	}
	return g.Group{
		widget.Header("Steps"),
		g.If(len(list) == 0, widget.Empty("Steps say what Run does: load a class, make an object, cast it, call a method, or start a main class.")),
		h.Ol(h.Class("step-list"), list),
		h.Div(h.Class("step-adders"), g.Map(scenario.Actions(), func(do string) g.Node {
			return h.Button(h.Class("button small"), h.Aria("label", "Add a "+do+" step"), h.Title(purposes[do]),
				widget.On("click", state.Action{Do: state.AddStep, Name: do}), widget.Plus, g.Text(do))
		}), moreSteps()),
		programInput(s),
	}
}

func moreSteps() g.Node {
	const label = "Add another kind of step"
	return h.Span(h.Class("button small menu"), widget.Plus, g.Text("more steps…"),
		widget.Select(label, "", nil, state.Action{Do: state.AddStep}, h.Option(h.Value(""), h.Selected(), h.Disabled(), g.Text(label)),
			g.Map(scenario.AllActions()[len(scenario.Actions()):], func(do string) g.Node {
				return h.Option(h.Value(do), g.Text(do+": "+purposes[do]))
			})))
}

// editor renders one step, so that it reads like a sentence.
type editor struct {
	s     *state.State
	step  scenario.Step
	index int
}

func (e editor) view() g.Node {
	number := e.index + 1
	now := e.s.Now().Step()
	if e.s.Run.Args != nil { // the launcher knows nothing of steps
		now = 1
	}
	replaying := e.s.Position() < e.s.Timeline().Len()
	current, future := number == now && (replaying || e.s.Run.Phase == state.Running), replaying && number > now
	return widget.Part{Name: strconv.Itoa(number), Key: [2]bool{current, future}, View: func(id g.Node) g.Node {
		return e.fields(id, widget.Flag("current", current), widget.Flag("future", future))
	}}
}

func (e editor) fields(attributes ...g.Node) g.Node {
	number := e.index + 1
	return h.Li(h.Class("step"), h.Aria("label", fmt.Sprintf("Step %d", number)), g.Group(attributes),
		h.Div(h.Class("step-line"),
			h.Span(h.Class("step-number"), g.Textf("%d", number)),
			h.B(h.Title(purposes[e.step.Do]), g.Text(e.step.Do)),
			e.subject(),
			h.Span(h.Class("step-tools"),
				g.If(e.index > 0, widget.IconButton(widget.Up, fmt.Sprintf("Move step %d up", number), state.Action{Do: state.RaiseStep, Index: e.index})),
				widget.IconButton(widget.Cross, fmt.Sprintf("Remove step %d", number), state.Action{Do: state.RemoveStep, Index: e.index}))),
		e.details(),
		e.outcome())
}

// subject is what follows the verb on the step's first line.
func (e editor) subject() g.Node {
	switch e.step.Do {
	case scenario.Cast:
		return g.Group{e.value(), word("to"), e.class()}
	case scenario.Call:
		return g.Group{e.value(), word("."), e.input("method", "Method", "method", e.step.Method)}
	case scenario.Read:
		return e.input("field", "Field", "static field", e.step.Field)
	case scenario.Resolve:
		return e.input("reference", "Reference", "invokestatic a.B.name(I)V", e.step.Reference)
	case scenario.Resources:
		return e.input("resource", "Resource", "path/of/resource", e.step.Resource)
	case scenario.Replace:
		return e.input("file", "File", "jar or folder", e.step.File)
	case scenario.Serialize:
		return e.value()
	case scenario.Context, scenario.Recreate, scenario.Drop:
		return e.loader()
	}
	return e.class()
}

func (e editor) details() g.Node {
	required, optional := e.step.Keys()
	preposition := "from"
	switch e.step.Do {
	case scenario.Context, scenario.Recreate, scenario.Drop:
		return nil
	case scenario.Replace:
		return h.Div(h.Class("step-line detail"), word("with"), e.input("with", "Replacement", "jar or folder", e.step.With))
	case scenario.Compare:
		return h.Div(h.Class("step-line detail"), word("in"), e.loader(), word("and"), e.loaderChoice("other", "Other loader", e.step.Other))
	case scenario.Serialize:
		preposition = "into"
	}
	return g.Group{
		g.If(e.step.Do == scenario.Resolve, h.Div(h.Class("step-line detail"), word("for"), e.class())),
		g.If((e.step.Do == scenario.Call || e.step.Do == scenario.Read) && slices.Contains(required, "class"), h.Div(h.Class("step-line detail"), word("of"), e.class())),
		h.Div(h.Class("step-line detail"),
			g.If(slices.Contains(required, "loader"), g.Group{word(preposition), e.loader()}),
			g.If(slices.Contains(optional, "args"), e.input("args", "Arguments", "args", state.JoinArgs(e.step.Args))),
			g.If(slices.Contains(optional, "as"), g.Group{word("as"), e.input("as", "Name for the result", "name", e.step.As)})),
		g.If(slices.Contains(optional, "initialize"), h.Label(h.Class("step-line detail"),
			h.Input(h.Type("checkbox"), h.Aria("label", e.label("Initialise the class")), widget.On("change", e.edit("initialize")),
				g.If(e.step.Initialize == nil || *e.step.Initialize, h.Checked())), word("initialise it"))),
	}
}

func word(text string) g.Node { return h.Span(h.Class("word"), g.Text(text)) }

func (e editor) edit(key string) state.Action {
	return state.Action{Do: state.EditStep, Index: e.index, Name: key}
}

func (e editor) label(what string) string { return fmt.Sprintf("%s of step %d", what, e.index+1) }

func (e editor) input(key, label, placeholder, value string) g.Node {
	field := widget.Field{
		ID: fmt.Sprintf("step-%d-%s", e.index, key), Label: e.label(label), Placeholder: placeholder, Value: value,
		Suggestions: e.s.Suggestions(e.index, key, value),
	}
	return field.Editing(e.edit(key), h.Class("field-"+key))
}

func (e editor) class() g.Node { return e.input("class", "Class", "class name", e.step.Class) }

func (e editor) loader() g.Node { return e.loaderChoice("loader", "Loader", e.step.Loader) }

func (e editor) loaderChoice(key, label, chosen string) g.Node {
	return widget.LoaderChoice(e.s, e.label(label), chosen, e.s.LoaderNames(), e.edit(key))
}

func (e editor) value() g.Node {
	values := e.s.Values(e.index)
	if e.step.Value != "" && !slices.Contains(values, e.step.Value) {
		values = append(values, e.step.Value)
	}
	none := "static"
	if e.step.Do != scenario.Call {
		none = "…"
	}
	return widget.Select(e.label("Object"), e.step.Value, values, e.edit("value"),
		h.Option(h.Value(""), g.If(e.step.Value == "", h.Selected()), g.Text(none)))
}

func (e editor) outcome() g.Node {
	end := e.s.Run.Outcome(e.index + 1)
	if end == nil {
		return nil
	}
	if !end.OK {
		return h.P(h.Class("outcome"), widget.Flag("failed", true), widget.Cross,
			h.Span(h.B(g.Text(end.Error)), g.If(end.Message != "", g.Text(": "+widget.Clip(end.Message, maxOutcome)))))
	}
	text := end.Text
	if text == "" {
		text = "Done"
	}
	return h.P(h.Class("outcome"), widget.Check, h.Span(g.Text(widget.Clip(text, maxOutcome))))
}
