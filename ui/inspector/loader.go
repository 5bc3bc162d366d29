package inspector

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/ui/namespaces/lookup"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

func loaderView(s *state.State, loader state.Loader) g.Node {
	account := g.Group{
		h.H3(h.Span(widget.Loader(s, loader.Name), g.If(loader.Type != "", widget.Fill(", a {}", widget.Code(loader.Type))),
			g.If(loader.Parent != "", widget.Fill(", child of {}", widget.InspectLoader(s, loader.Parent))))),
		section("Search order", searchOrder(s, loader.Name)), section("Path", path(s, loader.Name)),
		h.H4(g.Text("What keeps it alive")), retention(s, loader.Name),
	}
	defined := s.Now().Defined(loader.Name, s.Playback.ShowJDK)
	empty := "It has defined none by the current step."
	if len(s.Now().Defined(loader.Name, true)) > 0 {
		empty = "It has defined only classes of the JDK, which are folded away."
	}
	return split(s, account, "Its classes", widget.Window{Rows: len(defined), Row: func(i int) g.Node { return widget.ClassButton(s, defined[i]) }}, empty)
}

func searchOrder(s *state.State, loader string) g.Group {
	places := lookup.Places(s, loader)
	if places == nil {
		return g.Group{aside("Its own code decides. Playback shows whom it asks for each class.")}
	}
	items := g.Group{g.Text("1. The classes that it already knows")}
	for i, place := range places {
		item := g.Group{g.Textf("%d. ", i+2), g.Text("Its own path")}
		if place.Ask != scenario.FromPath {
			item[1] = g.Group{g.If(place.Ask == scenario.FromParent, g.Text("Its parent, ")), widget.InspectLoader(s, lookup.Asked(s, loader, place))}
		}
		items = append(items, append(item,
			g.If(len(place.Only) > 0, widget.Fill(", only for {}", widget.Code(strings.Join(place.Only, ", ")))),
			g.If(len(place.Except) > 0, widget.Fill(", except for {}", widget.Code(strings.Join(place.Except, ", "))))))
	}
	return items
}

// path lists what the arrangement gives a loader, and then any other place in which it has looked.
func path(s *state.State, loader string) (items g.Group) {
	places, used := lookup.Path(s, loader), map[string]bool{}
	for _, place := range places {
		used[strings.TrimSuffix(place, "/")] = false
	}
	for _, source := range s.Now().Sources(loader) {
		place := strings.TrimSuffix(source.Place, "/")
		if _, listed := used[place]; !listed {
			places = append(places, place)
		}
		used[place] = used[place] || source.Used
	}
	for _, place := range places {
		items = append(items, g.Group{widget.Code(place),
			g.If(s.Run.Log.Len() > 0 && !used[strings.TrimSuffix(place, "/")], aside(" is unused: it has supplied no class or resource so far."))})
	}
	return items
}

// retention draws the way from a root to the loader.
func retention(s *state.State, loader string) g.Node {
	switch fate := s.Now().Fate(loader); {
	case scenario.IsBuiltIn(loader):
		return h.P(aside("The JVM itself, for as long as it runs."))
	case fate == nil:
		return h.P(aside("No collection has tested that yet. A drop step or System.gc() does."))
	case fate.Kind == trace.Unload:
		return h.P(g.Text("Nothing: it has been collected, and its classes with it."))
	default:
		return h.Ol(h.Class("retention"), h.Aria("label", "The path from a root"), widget.Colour(s, loader), g.Map(fate.Path, func(hop string) g.Node {
			how, what, _ := strings.Cut(hop, ": ")
			return h.Li(aside(how), widget.Code(what))
		}))
	}
}
