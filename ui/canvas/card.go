package canvas

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/deploy"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

var builtInRoles = map[int]map[string]string{
	25: {trace.Bootstrap: "the JDK's core", trace.Platform: "more of the JDK", trace.App: "the class path"},
	8:  {trace.Bootstrap: "rt.jar", trace.Platform: "lib/ext", trace.App: "the class path"},
}

func (n *node) madeByProgram() bool { return n.Declared == nil && !scenario.IsBuiltIn(n.Name) }

func (n *node) hasPath() bool { return n.Declared != nil && !n.Declared.System }

// vacancies say what a file becomes on the two loaders that take one only on Java 8.
var vacancies = map[string]string{trace.Bootstrap: "Drag to the boot class path", trace.Platform: "Drag a jar into lib/ext"}

// maxParentChoices is the most loaders whose cards each list all the others. Past it, only the settings do.
const maxParentChoices = 16

// card renders one loader.
type card struct {
	s *state.State
	*node
	look
}

// look is all that playback changes on a card.
type look struct {
	note, searched              string
	active, found, blamed, gone bool
	defined                     int
	listed                      [maxClassRows]listedClass
}

// listedClass is a row of a card's classes. An empty row has no namesakes.
type listedClass struct {
	define, namesakes int
	latest, clashes   bool
}

func newCard(s *state.State, n *node, lit *lights) g.Node {
	c := card{s, n, look{note: lit.notes[n.Name], active: lit.active == n.Name, blamed: s.Blames(n.Name, ""), gone: unloaded(s, n.Name)}}
	if c.active {
		c.searched, c.found = lit.searched, lit.found
	} else if c.gone {
		c.note = "unloaded"
	}
	shown := s.Now().Defined(n.Name, false)
	if c.defined = len(shown); c.defined > n.classRows {
		shown = c.notable(shown, n.classRows-1, lit)
	}
	for i, define := range shown {
		c.listed[i] = listedClass{define, c.namesakes(define), define == lit.event, lit.clashes(s.Run.Log, define)}
	}
	return widget.Part{Name: elementID("card", n.Name), Key: c.look, View: c.view}
}

func (c card) namesakes(define int) int {
	return len(c.s.Now().Namesakes(c.s.Run.Log.Event(define).Class))
}

func (c card) view(id g.Node) g.Node {
	return h.Div(id, h.Class("card"), h.Role("group"), h.Aria("label", "Loader "+c.s.LoaderTitle(c.Name)),
		h.Data("loader", c.Name), h.Data("parent", c.Parent), widget.Colour(c.s, c.Name),
		h.Style(fmt.Sprintf("translate:%dpx %dpx;height:%dpx", c.x, c.y, c.height)),
		widget.Flag("active", c.active), widget.Flag("blamed", c.blamed),
		widget.Flag("made-by-program", c.madeByProgram()), widget.Flag("unloaded", c.gone), c.dropState(),
		g.If(c.Editable(), g.Group{
			widget.Draggable(state.Action{Do: state.SetParent, Name: c.Name}, "Parent of "+c.Name), widget.Flag("drag-line", true),
		}),
		g.If(c.Editable(), h.Span(h.Class("knob"), h.Title("Drag to the parent"))),
		c.head(),
		g.Iff(c.Editable(), c.settings),
		g.If(c.summary != "", h.Div(h.Class("card-type"), h.Title(c.summary), g.Text(c.summary))),
		g.If(c.madeByProgram(), h.Div(h.Class("card-type"), h.Title(c.Type), g.Text(c.origin()))),
		g.Map(c.roles, role.view),
		g.Iff(c.hasPath(), c.path),
		g.Iff(c.classRows > 0, c.classes),
		g.Iff(c.hasPath() && len(c.Declared.Path) > maxPathRows, c.pathCount),
		g.If(c.note != "", h.Span(h.Class("card-note"), g.Text(c.note))))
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
	case drag.FromOutside && c.s.TakesFiles(c.Name), drag.Action.Do != "" && c.s.Check(drag.Action) == nil:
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
		h.H3(h.Title(c.s.LoaderTitle(c.Name)), g.If(c.Editable(), widget.On("dblclick", rename)), g.Text(c.s.LoaderTitle(c.Name))),
		g.If(!c.Editable(), h.Span(h.Class("card-role"), g.Text(builtInRoles[c.s.Scenario.Release()][c.Name]))),
		g.If(c.s.Scenario.Loader(c.Name) != nil, widget.IconButton(widget.Sliders, "Settings of "+c.s.LoaderTitle(c.Name), state.Action{Do: state.OpenSettings, Name: c.Name},
			h.Aria("expanded", strconv.FormatBool(c.s.Settings.Loader == c.Name)), h.Data("opens", c.Name))),
		g.If(c.Editable(), g.Group{
			g.If(c.s.CanShowAsJava(c.Name), widget.IconButton(widget.Braces, "Show "+c.Name+" as Java", state.Action{Do: state.ShowAsJava, Name: c.Name})),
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
	missing := c.s.MissingOn(c.Declared)
	for i, name := range c.Declared.Path {
		file := c.s.File(name)
		searched := c.searched == name
		drag := c.s.Drag.Action
		aimed := drag.Value == c.Name && c.s.Check(drag) == nil
		entries = append(entries, h.Li(h.Data("slot", strconv.Itoa(i+1)), widget.Draggable(state.Action{Do: state.MoveEntry, Name: c.Name, Index: i}, name),
			widget.Flag("absent", file == nil && slices.Contains(missing, name)),
			widget.Flag("lifted", drag.Do == state.MoveEntry && drag.Name == c.Name && drag.Index == i),
			widget.Flag("before", aimed && drag.Slot == i+1), widget.Flag("after", aimed && drag.Slot == i+2 && i+1 == len(c.Declared.Path)),
			widget.Flag("found", searched && c.found), widget.Flag("missed", searched && !c.found), widget.Flag("blamed", c.s.Blames(c.Name, name)),
			h.Span(h.Class("handle"), widget.FileIcon(file != nil && file.Folder || strings.HasSuffix(name, "/"))), h.Span(h.Title(name), g.Text(deploy.ShortName(name))),
			widget.IconButton(widget.Cross, "Take "+name+" off "+c.s.LoaderTitle(c.Name), state.Action{Do: state.TakeFile, Name: c.Name, Index: i})))
	}
	if len(entries) == 0 {
		entries = g.Group{h.Li(h.Class("vacant"), g.Text(cmp.Or(vacancies[c.Name], "Drag a file here")))}
	}
	return h.Ol(h.Class("card-path"), h.Aria("label", "Path of "+c.s.LoaderTitle(c.Name)), rows(c.pathRows()), entries)
}

// pathCount tells that a path goes on below the rows in sight.
func (c card) pathCount() g.Node {
	return h.Span(h.Class("card-count"), h.Title("Scroll the path to see them all"), g.Text(widget.Count(len(c.Declared.Path), "file")))
}

func rows(n int) g.Node { return h.Style(fmt.Sprintf("height:%dpx", n*rowHeight+partPadding)) }

func (c card) classes() g.Node {
	var shown g.Group
	for _, class := range c.listed {
		if class.namesakes > 0 {
			shown = append(shown, widget.Class(c.s, class.define, h.ID(fmt.Sprintf("defined-%d", class.define)), widget.Flag("clash", class.clashes)))
		}
	}
	return h.Div(h.Class("card-classes"), rows(c.classRows),
		g.If(c.defined == 0, h.Div(h.Class("more"), g.Text("No classes yet"))), shown,
		g.If(len(shown) < c.defined, h.Div(h.Class("more"), g.Textf("and %s more", widget.Number(c.defined-len(shown))))))
}

// notable picks n definitions: those in a failed cast, the latest, those with namesakes, then the most recent.
func (c card) notable(defined []int, n int, lit *lights) []int {
	const lookBack = 500
	recent := slices.Clone(defined[max(0, len(defined)-lookBack):])
	slices.Reverse(recent)
	var picked []int
	for _, matters := range []func(int) bool{
		func(define int) bool { return lit.clashes(c.s.Run.Log, define) },
		func(define int) bool { return define == recent[0] },
		func(define int) bool { return c.namesakes(define) > 1 },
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
