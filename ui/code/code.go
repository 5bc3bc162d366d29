// Package code is the editor of the scenario's sources. The text itself is edited in ui/dom/editor.js.
package code

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/source"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// maxTabs is how many files are listed as buttons. More go into a menu.
const maxTabs = 12

// Switch renders the choice between the editor and the files and steps.
func Switch(s *state.State) g.Node {
	tab := func(id string, verb state.Verb, selected bool, label ...g.Node) g.Node {
		return h.Button(h.ID("tab-"+id), h.Role("tab"), h.Aria("selected", strconv.FormatBool(selected)), widget.On("click", state.Action{Do: verb}), g.Group(label))
	}
	return h.Div(h.Role("tablist"), h.Aria("label", "What to edit"),
		tab("set-up", state.ShowSetUp, !s.Code.Shown, g.Text("Files and steps")),
		tab("code", state.ShowCode, s.Code.Shown, g.Text("Code"), g.If(s.Build.Fails(), h.Span(h.Class("dot"), h.Data("tone", "bad"), h.Title("It does not compile")))))
}

// View renders the pane.
func View(s *state.State) g.Node {
	if !s.Code.Shown {
		return g.Group{}
	}
	open := s.OpenSource()
	if open == nil {
		return h.Div(h.Class("no-code"),
			h.P(g.Text("Write Java here, with no JDK: the real javac runs in this page. Drop "), widget.Code(".java"), g.Text(" files anywhere, paste a class, or start afresh.")),
			h.Button(h.Class("button"), widget.On("click", state.Action{Do: state.NewSource, Value: state.NewClass}), widget.Plus, g.Text("New class")))
	}
	marks := s.Marks()
	return g.Group{files(s, open, marks), belonging(s, open), editor(s, open, marks), status(s, marks)}
}

func files(s *state.State, open *state.Source, marks []state.Mark) g.Node {
	all := s.Sources()
	tab := func(file *state.Source) g.Node {
		faulty := slices.ContainsFunc(s.Build.Problems, func(p source.Problem) bool { return p.Error && isIn(p, file) })
		marked := file != open && slices.ContainsFunc(marks, func(m state.Mark) bool { return m.Source == file })
		return h.Button(h.Class("source-tab"), h.Aria("current", strconv.FormatBool(file == open)), widget.Flag("faulty", faulty),
			widget.On("click", state.Action{Do: state.OpenSource, Name: file.ID()}),
			h.Span(g.Text(file.Label()), g.If(marked, h.Span(h.Class("dot")))), g.Text(" "), h.Small(g.Text(file.Into)))
	}
	tabs := g.Map(all[:min(len(all), maxTabs)], tab)
	if len(all) > maxTabs {
		var ids []string
		for _, file := range all {
			ids = append(ids, file.ID())
		}
		tabs = g.Group{widget.Select("File", open.ID(), ids, state.Action{Do: state.OpenSource})}
	}
	return h.Div(h.Class("source-tabs"), h.Role("group"), h.Aria("label", "Sources"), tabs,
		widget.Menu(widget.Plus, "New file", []string{state.NewClass, state.NewResource, state.NewVersion}, state.Action{Do: state.NewSource}))
}

func isIn(p source.Problem, file *state.Source) bool {
	return p.Unit == file.Into && p.File == file.File
}

// belonging says where the open file's classes go.
func belonging(s *state.State, open *state.Source) g.Node {
	id, unit := open.ID(), s.Scenario.Unit(open.Into)
	others := slices.DeleteFunc(s.FileNames(), func(name string) bool { return name == open.Into })
	first := ""
	if len(unit.Uses) > 0 {
		first = unit.Uses[0]
	}
	holders := s.Holders(open.Into)
	return h.Div(h.Class("belonging"),
		g.If(!open.IsJava(), widget.Field{ID: "resource-name", Label: "Path of the resource", Value: open.File}.Adding(state.Action{Do: state.RenameSource, Name: id})),
		h.Span(g.Text("in")), widget.Select("Jar or folder of this file", open.Into, append(s.FileNames(), state.NewJar, state.NewFolder), state.Action{Do: state.MoveSource, Name: id}),
		h.Span(h.Class("holders"), g.If(holders == nil, g.Text("on no loader")), g.If(holders != nil, g.Text("on")),
			g.Map(holders, func(loader string) g.Node { return widget.Loader(s, loader) })),
		g.If(s.CanStart(open), h.Button(h.Class("button small"), widget.On("click", state.Action{Do: state.UseMain, Name: open.Into, Value: open.Qualified(open.Main)}),
			widget.Plus, g.Text("main step"))),
		g.If(open.IsJava() && len(others) > 1, widget.Menu(widget.Sliders, compiledAgainst(first), append(others, state.NoPreference), state.Action{Do: state.PutFirst, Name: id})),
		widget.IconButton(widget.Bin, "Delete "+open.Label(), state.Action{Do: state.RemoveSource, Name: id}))
}

func compiledAgainst(first string) string {
	if first == "" {
		return "Compile against this first"
	}
	return "Compile against this first (now " + first + ")"
}

func editor(s *state.State, open *state.Source, marks []state.Mark) g.Node {
	lines := []map[string]any{}
	for _, mark := range marks {
		if mark.Source == open {
			lines = append(lines, map[string]any{"line": mark.Line, "kind": kindOf(mark)})
		}
	}
	problems := slices.DeleteFunc(append(source.Problems{}, s.Build.Problems...), func(p source.Problem) bool { return !isIn(p, open) })
	return g.El("java-editor", h.ID("editor"), g.Attr("file", s.LessonName()+":"+open.ID()), g.Attr("label", open.Label()), g.Attr("text", open.Text),
		g.If(open.IsJava(), g.Attr("java")), g.If(s.Place.ReadOnly, h.ReadOnly()), jsonAttribute("marks", lines), g.Attr("jump", fmt.Sprint(s.Code.Jumps, s.Code.Jump)),
		g.If(s.Playback.Playing, g.Attr("playing")),             // which may open another file at any moment
		g.If(!s.Build.Due, jsonAttribute("problems", problems)), // meanwhile the editor moves them with the text
		widget.On("input", state.Action{Do: state.EditSource, Name: open.ID(), Typed: true}))
}

func jsonAttribute(name string, value any) g.Node {
	text, _ := json.Marshal(value) // strings and numbers cannot fail
	return g.Attr(name, string(text))
}

func kindOf(mark state.Mark) string {
	if mark.InLoader {
		return "loader"
	}
	return "cause"
}
