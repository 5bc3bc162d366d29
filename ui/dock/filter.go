package dock

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const (
	funnel widget.Icon = "M2.5 3.5h11L9.5 8.5V13l-3-1.5v-3z"
	// maxThreads is how many threads the filter offers.
	maxThreads = 200
)

func filterFields(s *state.State) g.Node {
	filter := s.Playback.Filter
	choice := func(field, chosen string, options []string, more ...g.Node) g.Node {
		return widget.Select("Filter by "+field, chosen, options, state.Action{Do: state.SetFilter, Name: field},
			h.Option(h.Value(""), g.If(chosen == "", h.Selected()), g.Text("Any "+field)), g.Group(more))
	}
	var names []string
	loaders, _ := s.Loaders(s.Run.End())
	for _, loader := range loaders {
		names = append(names, loader.Name)
	}
	threads := s.Run.Log.Threads()
	return h.Div(h.Class("filter"), h.Role("group"), h.Aria("label", "Filter"),
		h.Input(h.Type("text"), h.Aria("label", "Filter by class"), h.Placeholder("Part of a class name"), h.Value(filter.Class),
			g.Attr("spellcheck", "false"), h.AutoComplete("off"), widget.On("input", state.Action{Do: state.SetFilter, Name: "class"})),
		choice("loader", filter.Loader, nil, widget.LoaderOptions(s, filter.Loader, names)), choice("thread", filter.Thread, threads[:min(len(threads), maxThreads)]),
		choice("kind", filter.Kind, state.FilterKinds()))
}
