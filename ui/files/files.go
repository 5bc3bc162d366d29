// Package files shows the jars and folders that can go on a loader's path, and the ways to add more.
package files

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/archive"
	"loaderlab/core/deploy"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// View renders the pane.
func View(s *state.State) g.Node {
	hint := "Drop jars, wars, classes, sources or folders anywhere, or paste a java command."
	if s.Reading > 0 {
		hint = "Reading your files…"
	}
	return g.Group{
		widget.Header("Files",
			picker(widget.Plus, "Add files", h.Multiple()),
			picker(widget.Folder, "Folder", h.Aria("label", "Add a folder"), g.Attr("webkitdirectory")),
			g.If(!s.Place.Embedded, widget.IconButton(widget.Chain, "Add from URL", state.Action{Do: state.OpenDialog, Name: state.AddressDialog}, h.Data("opens", state.AddressDialog)))),
		h.Ul(h.Class("file-list"), missing(s), g.Map(s.Files, func(file *archive.Entry) g.Node { return row(s, file) })),
		h.P(h.Class("drop-hint"), widget.Flag("active", s.Drag.FromOutside || s.Reading > 0), widget.Flag("alone", len(s.Files) == 0),
			g.Text(hint), h.Br(), g.Text("They never leave your browser.")),
	}
}

func picker(icon widget.Icon, label string, attributes ...g.Node) g.Node {
	return h.Label(h.Class("button small picker"), icon, g.Text(label), h.Input(h.Type("file"), g.Group(attributes)))
}

func row(s *state.State, file *archive.Entry) g.Node {
	holders := s.Holders(file.Name)
	var others []string
	for _, loader := range s.LoaderNames() {
		if !slices.Contains(holders, loader) && s.TakesFiles(loader) {
			others = append(others, loader)
		}
	}
	put := state.Action{Do: state.PutFile, Name: file.Name}
	return h.Li(h.Class("file"), h.Data("file", file.Name), widget.Draggable(put, file.Name),
		h.Span(h.Class("grip"), widget.Grip, widget.FileIcon(file.Folder)),
		h.Div(h.Class("file-text"),
			h.Div(h.Class("file-name"), h.Title(file.Name), g.Text(deploy.ShortName(file.Name))),
			h.Div(h.Class("file-facts"), h.Span(g.Text(contents(file))),
				g.If(len(holders) == 0, h.Span(g.Text("· on no loader"))),
				g.Map(holders, func(loader string) g.Node { return widget.Loader(s, loader) }))),
		g.Iff(file.Assembled, func() g.Node { return edit(s, file.Name) }),
		g.If(len(file.Mains) > 0,
			widget.Menu(widget.Play, "Choose a main class of "+file.Name, file.Mains, state.Action{Do: state.UseMain, Name: file.Name})),
		g.If(len(others) > 0, widget.Menu(widget.Plus, "Put "+file.Name+" on a loader", nil, put, widget.LoaderOptions(s, "", others))),
		widget.IconButton(widget.Cross, "Remove "+file.Name, state.Action{Do: state.RemoveFile, Name: file.Name}))
}

// missing lists what the paths name and no file stands for.
func missing(s *state.State) (rows g.Group) {
	var listed []string
	for i := range s.Scenario.Loaders {
		l := &s.Scenario.Loaders[i]
		for _, name := range slices.DeleteFunc(s.MissingOn(l), func(name string) bool { return slices.Contains(listed, name) }) {
			listed, rows = append(listed, name), append(rows, h.Li(h.Class("file missing"), h.Span(h.Class("grip"), widget.Warning),
				h.Div(h.Class("file-text"), h.Div(h.Class("file-name"), h.Title(name), g.Text(name)),
					h.Div(h.Class("file-facts"), h.Span(g.Text("still missing on")), widget.Loader(s, l.Name))),
				widget.IconButton(widget.Cross, "Do without "+name, state.Action{Do: state.RemoveFile, Name: name})))
		}
	}
	return rows
}

func edit(s *state.State, name string) g.Node {
	sources := s.Sources()
	first := slices.IndexFunc(sources, func(file *state.Source) bool { return file.Into == name })
	return g.Iff(first >= 0, func() g.Node {
		return widget.IconButton(widget.Braces, "Edit the code of "+name, state.Action{Do: state.OpenSource, Name: sources[first].ID()})
	})
}

func contents(file *archive.Entry) string {
	if file.Folder && len(file.Classes) == 0 {
		return widget.Count(len(file.Files), "file")
	}
	return widget.Count(len(file.Classes), "class")
}
