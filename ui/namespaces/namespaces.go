// Package namespaces shows what each class name means to each loader, and compares two of those meanings.
package namespaces

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/trace"
	"loaderlab/ui/namespaces/lookup"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// maxColumns is how many loaders the matrix shows at a time.
const maxColumns = 10

// View renders the matrix, with a key or the selection beside it.
func View(s *state.State) g.Node {
	names := s.Now().Names(s.Playback.ShowJDK)
	if len(names) == 0 {
		return widget.Empty("Each loader has its own idea of what a class name means. As a run asks for classes, they are set side by side here.")
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !s.Playback.Filter.HasName(name) })
	all := columns(s)
	first := min(s.Selection.FirstColumn, (len(all)-1)/maxColumns*maxColumns)
	loaders := all[first:min(len(all), first+maxColumns)]
	head := h.Div(h.Class("matrix-row matrix-head"), h.Role("row"), h.Div(h.Role("columnheader"), corner(first, len(all), len(names))),
		g.Map(loaders, func(loader string) g.Node {
			return h.Div(h.Role("columnheader"), widget.InspectLoader(s, loader))
		}))
	matrix := widget.Window{Name: "namespaces", Rows: len(names), Follow: -1, Row: func(i int) g.Node { return row(s, names[i], loaders) }}
	return h.Div(h.Class("namespaces"),
		matrix.View(s, h.Role("table"), h.Aria("label", "Class names by loaders"), h.Style(fmt.Sprintf("--columns:%d", len(loaders))), head),
		h.Div(h.Class("account"), h.Role("region"), h.Aria("label", "Selected cells"), h.TabIndex("0"), detail(s, all)))
}

// columns leaves out the two loaders that hold only the JDK, while that is folded away.
func columns(s *state.State) (names []string) {
	loaders, _ := s.Loaders(s.Now())
	for _, loader := range loaders {
		jdk := loader.Name == trace.Bootstrap || loader.Name == trace.Platform
		if !jdk || s.Playback.ShowJDK || len(s.Now().Defined(loader.Name, false)) > 0 {
			names = append(names, loader.Name)
		}
	}
	return names
}

func corner(first, loaders, names int) g.Node {
	if loaders <= maxColumns {
		return g.Text(widget.Count(names, "name"))
	}
	page := func(icon widget.Icon, label string, to int) g.Node {
		atEnd := to < 0 || to >= loaders
		if atEnd {
			to = first
		}
		return widget.IconButton(icon, label, state.Action{Do: state.PageLoaders, Index: to}, h.Aria("disabled", strconv.FormatBool(atEnd)))
	}
	return g.Group{page(widget.Back, "Earlier loaders", first-maxColumns),
		g.Textf("%d–%d of %d", first+1, min(loaders, first+maxColumns), loaders), page(widget.Forward, "Later loaders", first+maxColumns)}
}

func row(s *state.State, class string, loaders []string) g.Node {
	name, identities := lookup.Of(s, class), len(s.Now().Namesakes(class))
	var meanings [maxColumns]lookup.Meaning
	for i, loader := range loaders {
		meanings[i] = name.To(loader)
	}
	return widget.Part{Name: hex.EncodeToString([]byte(class)), Key: [2]any{meanings, identities}, View: func(id g.Node) g.Node {
		return h.Div(id, h.Class("matrix-row"), h.Role("row"), widget.Flag("several", identities > 1),
			h.Div(h.Role("rowheader"), h.Class("class"), h.Title(class), widget.Flag("namesake", identities > 1), widget.ClassName(class, identities)),
			g.Map(meanings[:len(loaders)], func(m lookup.Meaning) g.Node { return h.Div(h.Role("cell"), cell(s, m)) }))
	}}
}

// cell has the colour of the defining loader, so that one colour along a row is one type.
func cell(s *state.State, m lookup.Meaning) g.Node {
	titled := m
	titled.Definer = s.LoaderTitle(m.Definer)
	icon, text := look(titled)
	label := m.Class + " in " + s.LoaderTitle(m.Loader) + ": " + describe(m.Standing)
	if m.Standing == lookup.Initiated || m.Standing == lookup.Delegated {
		label += ", from " + titled.Definer
	}
	if m.Shadowed != "" {
		label += ", with a shadowed copy"
	}
	return h.Button(h.Class("meaning"), h.Data("standing", string(m.Standing)), g.If(m.Definer != "", widget.Colour(s, m.Definer)),
		h.Aria("label", label), h.Title(label), h.Aria("pressed", strconv.FormatBool(slices.Contains(s.Selection.Picked, m.Cell))),
		widget.On("click", state.Action{Do: state.Pick, Name: m.Loader, Value: m.Class}),
		icon, h.Span(g.Text(text)), g.If(m.Shadowed != "", shadow))
}

// shadow is a file, struck out.
const shadow widget.Icon = widget.Sheet + "M2 14L14 2"

func look(m lookup.Meaning) (icon g.Node, text string) {
	switch m.Standing {
	case lookup.Defined:
		return widget.Cube, "defined"
	case lookup.Initiated:
		return widget.Check, m.Definer
	case lookup.Delegated:
		return widget.Up, m.Definer
	case lookup.Loadable:
		return widget.Jar, "on path"
	case lookup.Unloaded:
		return widget.Bin, "unloaded"
	case lookup.Hidden:
		return nil, "–"
	default:
		return nil, "?"
	}
}

func describe(standing lookup.Standing) string {
	switch standing {
	case lookup.Defined:
		return "defined here"
	case lookup.Initiated:
		return "initiated here, defined there"
	case lookup.Delegated:
		return "would be found by delegation"
	case lookup.Loadable:
		return "would be defined here"
	case lookup.Unloaded:
		return "unloaded"
	case lookup.Hidden:
		return "not visible"
	default:
		return "not known until it is asked"
	}
}

func key() g.Node {
	entry := func(standing lookup.Standing) g.Node {
		icon, text := look(lookup.Meaning{Standing: standing, Definer: trace.App})
		return h.Li(h.Span(h.Class("meaning"), h.Data("standing", string(standing)), g.If(icon != nil, h.Data("colour", "2")), icon, h.Span(g.Text(text))),
			g.Text(describe(standing)))
	}
	return g.Group{
		h.P(g.Text("Select two cells to see whether they are the same type.")),
		h.Ul(h.Class("key"), g.Map([]lookup.Standing{lookup.Defined, lookup.Initiated, lookup.Delegated, lookup.Loadable}, entry),
			h.Li(h.Span(h.Class("meaning"), shadow), g.Text("its own copy is shadowed")), entry(lookup.Hidden), entry(lookup.Unknown)),
	}
}
