package canvas

import (
	"strings"
	"sync"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/deploy"
	"loaderlab/core/scenario"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// role is a line of a card that tells what a host does for the loader.
type role struct {
	icon         widget.Icon
	label        string
	names, short []string
}

func rolesOf(l *scenario.Loader) (roles []role) {
	if l != nil && len(l.Provides) > 0 {
		roles = append(roles, role{widget.Shield, "provides", l.Provides, l.Provides})
	}
	if l != nil && len(l.Entries) > 0 {
		entries := role{icon: widget.Target, label: widget.Count(len(l.Entries), "entry point"), names: l.Entries}
		for _, class := range l.Entries[:min(len(l.Entries), 4)] {
			entries.short = append(entries.short, widget.SimpleName(class))
		}
		roles = append(roles, entries)
	}
	return roles
}

func (r role) view() g.Node {
	return h.Div(h.Class("card-host"), h.Title(widget.Clip(strings.Join(r.names, "\n"), 1000)),
		r.icon, h.B(g.Text(r.label)), h.Span(g.Text(widget.Clip(strings.Join(r.short, ", "), 80))))
}

var presets = sync.OnceValue(deploy.Presets)

func layOutMenu() g.Node {
	const label = "Lay out as…"
	return h.Span(h.Class("button menu lay-out"), widget.Tree, g.Text(label),
		widget.Select(label, "", nil, state.Action{Do: state.LayOutAs}, h.Option(h.Value(""), h.Selected(), h.Disabled(), g.Text(label)),
			g.Map(presets(), func(p *deploy.Preset) g.Node { return h.Option(h.Value(p.Name), g.Text(p.Title)) })))
}
