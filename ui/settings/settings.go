// Package settings is the panel that edits all that a loader can be, so that its card can stay simple.
package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/deploy"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

var kinds = []state.Kind{state.ByPolicy, state.ByPlaces, state.ModuleLayer, state.OwnClass, state.SystemLoader}

var policies = map[scenario.Policy]string{
	scenario.ParentFirst:  "It asks its parent, then searches its own path.",
	scenario.ChildFirst:   "It searches its own path, then asks its parent, as a web application does.",
	scenario.NoDelegation: "It asks its parent only for java.* and the shared packages.",
}

// panel renders the settings of one loader.
type panel struct {
	s *state.State
	*scenario.Loader
}

// View renders the pane.
func View(s *state.State) g.Node {
	p := panel{s, s.Scenario.Loader(s.Settings.Loader)}
	if p.Loader == nil {
		return g.Group{}
	}
	return h.Div(h.Class("settings"), h.Role("dialog"), h.Aria("label", "Settings of "+p.Name), h.TabIndex("-1"), h.Data("panel", p.Name),
		h.Div(h.Class("settings-head"), h.H2(g.Text("Settings of "), widget.Loader(s, p.Name)),
			g.If(s.CanShowAsJava(p.Name), h.Button(h.Class("button small"), widget.On("click", state.Action{Do: state.ShowAsJava, Name: p.Name}), widget.Braces, g.Text("Show as Java"))),
			widget.IconButton(widget.Cross, "Close the settings", state.Action{Do: state.OpenSettings, Name: p.Name})),
		h.Div(h.Class("settings-body"), p.body(), g.If(!p.System, p.host())),
		p.fault())
}

func (p panel) body() g.Node {
	if scenario.IsBuiltIn(p.Name) {
		return p.path()
	}
	kind := p.s.Settings.Kind(p.Loader)
	var names []string
	for _, kind := range kinds {
		names = append(names, string(kind))
	}
	choice := row(word("Kind"), widget.Select("Kind of "+p.Name, string(kind), names, p.action(state.SetKind, "", 0)),
		word("under"), widget.ParentChoice(p.s, p.Name, "Parent"))
	switch kind {
	case state.ByPlaces:
		return g.Group{choice, p.places(), p.path(), p.extras()}
	case state.ModuleLayer:
		return g.Group{choice, section("Root modules", "The path is the module path. Until you name a module, this is a parent-first loader.",
			row(p.names("modules", 0, "Root modules", "com.plugin", p.Modules, nil))), p.path()}
	case state.OwnClass:
		return g.Group{choice, p.ownClass(), p.path(), p.served()}
	case state.SystemLoader:
		return g.Group{choice, section("Class", "The JVM creates it from app, with app as its parent. It needs a public constructor that takes a ClassLoader.", p.class())}
	default:
		return g.Group{choice, p.policy(), p.path(), p.imports(), p.extras()}
	}
}

// host edits what only the findings read.
func (p panel) host() g.Node {
	return g.Group{
		section("Entry points", "Classes that a host creates and calls. The findings follow references from them.",
			row(p.names("entries", 0, "Entry points", "servlets, plugins…", p.Entries, p.s.ClassNames("")))),
		section("Provided packages", "The findings count these as present, until a jar on this path holds them.",
			row(p.names("provides", 0, "Provided packages", "jakarta.servlet", p.Provides, nil))),
	}
}

// fault says at once what Run would refuse the loaders for.
func (p panel) fault() g.Node {
	loaders := p.s.Scenario
	loaders.Steps = nil
	err := loaders.Validate()
	if err == nil {
		return nil
	}
	text := err.Error()
	for i, loader := range loaders.Loaders { // the page does not number them
		if rest, found := strings.CutPrefix(text, fmt.Sprintf("loader %d:", i+1)); found {
			text = loader.Name + ":" + rest
			break
		}
	}
	return h.P(h.Class("settings-fault"), h.Role("status"), widget.Warning, h.Span(g.Text(widget.Clip(text, 400))))
}

func (p panel) policy() g.Node {
	policy := cmp.Or(p.Policy, scenario.ParentFirst)
	return g.Group{
		h.P(h.Class("about"), h.B(g.Text(string(policy)+": ")), g.Text(policies[policy])),
		g.If(policy != scenario.ParentFirst, section("Shared packages", "For these, the parent goes first.",
			row(p.names("shared", 0, "Shared packages", "jakarta.servlet, api", p.Shared, p.s.Packages())))),
	}
}

func (p panel) class() g.Node {
	return row(p.field("class", 0, "Class of the loader", "a subclass of ClassLoader", p.Class, p.s.ClassNames(p.Class)))
}

func (p panel) ownClass() g.Node {
	if p.Class == "" {
		return section("Class", "Until you name a class, this is a parent-first loader.", p.class())
	}
	return section("Class", "Its constructor gets the parent as a ClassLoader, the path as a URL[], and the arguments in order.", p.class(),
		row(word("from"), p.loaderChoice("from", 0, "Loader that finds the class", cmp.Or(p.From, trace.App)),
			p.field("args", 0, "Arguments of the constructor", "args", state.JoinArgs(p.Args), nil)))
}

func (p panel) action(verb state.Verb, key string, index int) state.Action {
	return state.Action{Do: verb, Name: p.Name, Key: key, Index: index}
}

func (p panel) others() []string {
	return slices.DeleteFunc(p.s.LoaderNames(), func(name string) bool { return name == p.Name })
}

func (p panel) loaderChoice(key string, index int, label, chosen string) g.Node {
	return widget.LoaderChoice(p.s, label, chosen, p.others(), p.action(state.SetKey, key, index))
}

func (p panel) field(key string, index int, label, placeholder, value string, suggestions []string) g.Node {
	field := widget.Field{ID: "setting-" + key + widget.Number(index), Label: label, Placeholder: placeholder, Value: value, Suggestions: suggestions}
	return field.Editing(p.action(state.SetKey, key, index))
}

func (p panel) names(key string, index int, label, placeholder string, names, suggestions []string) g.Node {
	return p.field(key, index, label, placeholder, strings.Join(names, ", "), suggestions)
}

func (p panel) adder(key, label string, suggestions []string) g.Node {
	return row(widget.Field{ID: "add-" + key, Label: label, Placeholder: label + "…", Suggestions: suggestions}.Adding(p.action(state.AddRow, key, 0)))
}

func section(title, about string, content ...g.Node) g.Node {
	return h.Section(h.H3(g.Text(title)), h.P(h.Class("about"), g.Text(about)), g.Group(content))
}

func row(content ...g.Node) g.Node { return h.Div(h.Class("setting"), g.Group(content)) }

func word(text string) g.Node { return h.Span(h.Class("word"), g.Text(text)) }

func name(text string) g.Node { return h.Code(h.Title(text), g.Text(deploy.ShortName(text))) }
