package canvas

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

var builtInRoles = map[string]string{
	trace.Bootstrap: "the JDK's core",
	trace.Platform:  "more of the JDK",
	trace.App:       "the class path",
}

func (n *node) madeByProgram() bool { return n.Declared == nil && !scenario.IsBuiltIn(n.Name) }

func (n *node) hasPath() bool { return n.Declared != nil && !n.Declared.System }

// maxParentChoices is the most loaders whose cards each list all the others. Past it, only the settings do.
const maxParentChoices = 16

// card renders one loader.
type card struct {
	s *state.State
	*node
	lit *lights
}

func (c card) view() g.Node {
	note, gone := c.lit.notes[c.Name], unloaded(c.s, c.Name)
	if gone && c.lit.active != c.Name {
		note = "unloaded"
	}
	return h.Div(elementID("card", c.Name), h.Class("card"), h.Role("group"), h.Aria("label", "Loader "+c.Name),
		h.Data("loader", c.Name), h.Data("parent", c.Parent), widget.Colour(c.s, c.Name),
		h.Style(fmt.Sprintf("translate:%dpx %dpx;height:%dpx", c.x, c.y, c.height)),
		widget.Flag("active", c.lit.active == c.Name), widget.Flag("blamed", c.s.Blames(c.Name, "")),
		widget.Flag("made-by-program", c.madeByProgram()), widget.Flag("unloaded", gone), c.dropState(),
		g.If(c.Editable(), g.Group{
			widget.Draggable(state.Action{Do: state.SetParent, Name: c.Name}, "Parent of "+c.Name), widget.Flag("drag-line", true),
		}),
		g.If(c.Editable(), h.Span(h.Class("knob"), h.Title("Drag to the parent"))),
		c.head(),
		g.Iff(c.Editable(), c.settings),
		g.If(c.summary != "", h.Div(h.Class("card-type"), h.Title(c.summary), g.Text(c.summary))),
		g.If(c.madeByProgram(), h.Div(h.Class("card-type"), h.Title(c.Type), g.Text(c.origin()))),
		g.Iff(c.hasPath(), c.path),
		g.Iff(c.classRows > 0, c.classes),
		g.If(note != "", h.Span(h.Class("card-note"), g.Text(note))))
}

// origin says where a loader comes from that the arrangement does not declare.
func (c card) origin() string {
	if slices.ContainsFunc(c.s.Scenario.Steps, func(step scenario.Step) bool {
		return step.Do == scenario.Recreate && strings.HasPrefix(c.Name, step.Loader+"#")
	}) {
		return "recreated by a step"
	}
	if class := widget.SimpleName(c.Type); !strings.HasPrefix(c.Name, class) {
		return "made by the program: " + class
	}
	return "made by the program"
}

// dropState tells whether the card takes what is being dragged, and whether that is over it.
func (c card) dropState() g.Node {
	drag := c.s.Drag
	over := drag.Action.Value == c.Name
	drag.Action.Value = c.Name
	switch {
	case drag.FromOutside && c.hasPath(), drag.Action.Do != "" && c.s.Check(drag.Action) == nil:
		return g.Group{h.Data("drop", "accepts"), widget.Flag("over", over)}
	case drag.Action.Do == "", drag.Action.Do == state.SetParent && drag.Action.Name == c.Name:
		return nil
	}
	return g.Group{h.Data("drop", "refuses"), widget.Flag("over", over)}
}

func (c card) head() g.Node {
	if c.s.Renaming == c.Name {
		rename := state.Action{Do: state.Rename, Name: c.Name}
		return h.Div(h.Class("card-head"), h.Input(h.ID("new-name"), h.Type("text"), h.Aria("label", "New name"), h.Value(c.Name),
			h.MaxLength("60"), h.AutoComplete("off"), g.Attr("spellcheck", "false"), widget.Flag("focus", true), widget.On("focusout", rename)))
	}
	rename := state.Action{Do: state.StartRename, Name: c.Name}
	return h.Div(h.Class("card-head"),
		h.H3(h.Title(c.Name), g.If(c.Editable(), widget.On("dblclick", rename)), g.Text(c.Name)),
		g.If(!c.Editable(), h.Span(h.Class("card-role"), g.Text(builtInRoles[c.Name]))),
		g.If(c.Declared != nil, widget.IconButton(widget.Sliders, "Settings of "+c.Name, state.Action{Do: state.OpenSettings, Name: c.Name},
			h.Aria("expanded", strconv.FormatBool(c.s.Settings.Loader == c.Name)), h.Data("opens", c.Name))),
		g.If(c.Editable(), g.Group{
			widget.IconButton(widget.Pencil, "Rename "+c.Name, rename),
			widget.IconButton(widget.Cross, "Remove "+c.Name, state.Action{Do: state.RemoveLoader, Name: c.Name}),
		}))
}

func (c card) settings() g.Node {
	var policies []string
	for _, policy := range scenario.Policies() {
		policies = append(policies, string(policy))
	}
	parent := widget.Loader(c.s, c.Parent)
	if len(c.s.Scenario.Loaders) <= maxParentChoices {
		parent = widget.ParentChoice(c.s, c.Name, "Parent of "+c.Name)
	}
	policy := widget.Select("Policy of "+c.Name, string(c.Declared.Policy), policies, state.Action{Do: state.SetPolicy, Name: c.Name})
	if kind := state.KindOf(c.Declared); kind != state.ByPolicy {
		policy = h.Span(h.Class("card-kind"), g.Text(string(kind)))
	}
	return h.Div(h.Class("card-settings"), policy, widget.Up, parent)
}

// summarize tells in a line what a loader's settings hold that its card does not show.
func summarize(l *scenario.Loader) string {
	if l == nil {
		return ""
	}
	var asked []string
	for _, place := range l.Places {
		asked = append(asked, cmp.Or(place.Loader, string(place.Ask)))
	}
	var parts []string
	tell := func(label string, names ...string) {
		if len(names) > 0 && names[0] != "" {
			parts = append(parts, label+strings.Join(names, ", "))
		}
	}
	if l.System && l.Class == "" {
		return "needs a class"
	}
	tell("", l.Class)
	tell("modules ", l.Modules...)
	tell("asks ", asked...)
	tell("shares ", l.Shared...)
	tell("imports ", state.Rows(l.Imports)...)
	tell("eager ", l.Eager...)
	tell("table of ", state.Rows(l.Table)...)
	return strings.Join(parts, " · ")
}

func (c card) path() g.Node {
	var entries g.Group
	for i, name := range c.Declared.Path {
		file := c.s.File(name)
		searched := c.lit.active == c.Name && c.lit.searched == name
		drag := c.s.Drag.Action
		aimed := drag.Value == c.Name && c.s.Check(drag) == nil
		entries = append(entries, h.Li(h.Data("slot", strconv.Itoa(i+1)), widget.Draggable(state.Action{Do: state.MoveEntry, Name: c.Name, Index: i}, name),
			widget.Flag("lifted", drag.Do == state.MoveEntry && drag.Name == c.Name && drag.Index == i),
			widget.Flag("before", aimed && drag.Slot == i+1), widget.Flag("after", aimed && drag.Slot == i+2 && i+1 == len(c.Declared.Path)),
			widget.Flag("found", searched && c.lit.found), widget.Flag("missed", searched && !c.lit.found), widget.Flag("blamed", c.s.Blames(c.Name, name)),
			h.Span(h.Class("handle"), widget.FileIcon(file != nil && file.Folder || strings.HasSuffix(name, "/"))), h.Span(h.Title(name), g.Text(name)),
			widget.IconButton(widget.Cross, "Take "+name+" off "+c.Name, state.Action{Do: state.TakeFile, Name: c.Name, Index: i})))
	}
	if len(entries) == 0 {
		entries = g.Group{h.Li(h.Class("vacant"), g.Text("Drag a file here"))}
	}
	return h.Ol(h.Class("card-path"), h.Aria("label", "Path of "+c.Name), rows(c.pathRows()), entries)
}

func rows(n int) g.Node { return h.Style(fmt.Sprintf("height:%dpx", n*rowHeight+partPadding)) }

func (c card) classes() g.Node {
	defined := c.s.Now().Defined(c.Name, false)
	shown := defined
	if len(defined) > c.classRows {
		shown = c.notable(defined, c.classRows-1)
	}
	return h.Div(h.Class("card-classes"), rows(c.classRows),
		g.If(len(defined) == 0, h.Div(h.Class("more"), g.Text("No classes yet"))),
		g.Map(shown, func(define int) g.Node {
			return widget.Class(c.s, define, h.ID(fmt.Sprintf("defined-%d", define)), widget.Flag("clash", c.clashes(define)))
		}),
		g.If(len(shown) < len(defined), h.Div(h.Class("more"), g.Textf("and %s more", widget.Number(len(defined)-len(shown))))))
}

// notable picks n definitions: those in a failed cast, the latest, those with namesakes, then the most recent.
func (c card) notable(defined []int, n int) []int {
	const lookBack = 500
	recent := slices.Clone(defined[max(0, len(defined)-lookBack):])
	slices.Reverse(recent)
	var picked []int
	for _, matters := range []func(int) bool{
		c.clashes,
		func(define int) bool { return define == recent[0] },
		func(define int) bool { return len(c.s.Now().Namesakes(c.s.Run.Log.Event(define).Class)) > 1 },
		func(int) bool { return true },
	} {
		for _, define := range recent {
			if len(picked) < n && !slices.Contains(picked, define) && matters(define) {
				picked = append(picked, define)
			}
		}
	}
	slices.Sort(picked)
	return picked
}

// clashes reports whether a class is one of the two in the cast that has just failed.
func (c card) clashes(define int) bool {
	cast, e := c.lit.cast, c.s.Run.Log.Event(define)
	return cast != nil && (e.Class == cast.Class && e.Loader == cast.Loader || e.Class == cast.Target && e.Loader == cast.TargetLoader)
}
