package settings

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

func unavailable(is bool) g.Node { return h.Aria("disabled", strconv.FormatBool(is)) }

func (p panel) path() g.Node {
	var rows g.Group
	for i, entry := range p.Path {
		move := state.Action{Do: state.MoveEntry, Name: p.Name, Index: i}
		earlier, later, duplicate := move, move, move
		earlier.Value, earlier.Slot, later.Value, later.Slot, duplicate.Do = p.Name, i, p.Name, i+3, state.CopyEntry
		targets := slices.DeleteFunc(p.others(), func(loader string) bool {
			return p.s.Check(state.Action{Do: state.PutFile, Name: entry, Value: loader}) != nil
		})
		rows = append(rows, row(h.ID(fmt.Sprintf("entry-%x", entry)), name(entry),
			widget.IconButton(widget.Up, "Search "+entry+" earlier", earlier, unavailable(i == 0)),
			widget.IconButton(widget.Down, "Search "+entry+" later", later, unavailable(i == len(p.Path)-1)),
			g.If(len(targets) > 0, g.Group{
				widget.Menu(widget.Right, "Move "+entry+" to", targets, move), widget.Menu(widget.Copy, "Copy "+entry+" to", targets, duplicate),
			}),
			widget.IconButton(widget.Cross, "Take "+entry+" off the path", state.Action{Do: state.TakeFile, Name: p.Name, Index: i})))
	}
	absent := slices.DeleteFunc(slices.Concat(p.s.FileNames(), state.Rows(p.s.Scenario.Serve)), func(entry string) bool { return slices.Contains(p.Path, entry) })
	return section("Path", "It is searched from the top, and the first copy of a class wins.", rows, p.adder("path", "Add a file or address", absent))
}

func (p panel) places() g.Node {
	var rows g.Group
	packages := p.s.Packages()
	for i, place := range p.Places {
		of := fmt.Sprintf("place %d", i+1)
		asked := map[scenario.Source]string{scenario.FromParent: state.AskParent, scenario.FromPath: state.AskPath, scenario.FromLoader: place.Loader}[place.Ask]
		rows = append(rows, h.Div(h.Class("place"),
			row(word(strconv.Itoa(i+1)+". Ask"),
				widget.Select("Whom "+of+" asks", asked, append([]string{state.AskParent, state.AskPath}, p.others()...), p.action(state.SetKey, "ask", i)),
				h.Span(h.Class("gap")),
				g.If(i > 0, widget.IconButton(widget.Up, "Move "+of+" up", p.action(state.RaisePlace, "", i))),
				g.If(len(p.Places) > 1, widget.IconButton(widget.Cross, "Remove "+of, p.action(state.RemoveRow, "places", i)))),
			row(word("for"), p.names("only", i, "Packages of "+of, "everything", place.Only, packages),
				word("but"), p.names("except", i, "Exceptions of "+of, "nothing", place.Except, packages))))
	}
	add := p.action(state.AddRow, "places", 0)
	add.Value = state.AskPath
	return section("Places", "It asks them in turn. One must lead to java, or no class finds its superclass.", rows,
		row(h.Button(h.Class("button small"), widget.On("click", add), widget.Plus, g.Text("Add a place"))))
}

// table renders the rows of a map, each with a control for its value.
func (p panel) table(key string, table map[string]string, value func(i int, name string) g.Node) (rows g.Group) {
	for i, entry := range state.Rows(table) {
		rows = append(rows, row(name(entry), word("from"), value(i, entry),
			widget.IconButton(widget.Cross, "Remove "+entry+" from "+key, p.action(state.RemoveRow, key, i))))
	}
	return rows
}

func (p panel) imports() g.Node {
	return section("Imports", "Packages that only another loader is asked for, as in OSGi.",
		p.table("imports", p.Imports, func(i int, scope string) g.Node {
			return p.loaderChoice("imports", i, "Supplier of "+scope, p.Imports[scope])
		}),
		p.adder("imports", "Import a package", p.s.Packages()))
}

func (p panel) extras() g.Node {
	return g.Group{
		section("Eager packages", "Their classes are defined as soon as the loader exists.",
			row(p.names("eager", 0, "Eager packages", "packages or classes", p.Eager, p.s.Packages()))),
		section("Table", "Classes that come from a file of any name, ahead of the path.",
			p.table("table", p.Table, func(i int, class string) g.Node {
				return p.field("table", i, "File of "+class, "file", p.Table[class], p.s.LooseFiles(p.Table[class]))
			}),
			p.adder("table", "Add a class", p.s.ClassNames(""))),
		p.served(),
	}
}

func (p panel) served() g.Node {
	serve := p.s.Scenario.Serve
	return section("Served addresses", "Folders that every loader can reach over HTTP, inside this JVM. A new address joins this loader's path.",
		p.table("serve", serve, func(i int, address string) g.Node {
			return p.field("serve", i, "Folder of "+address, "folder", serve[address], p.s.Folders())
		}),
		p.adder("serve", "Serve an address", []string{"http://localhost/java/"}))
}
