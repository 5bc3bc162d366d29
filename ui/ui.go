// Package ui puts the page together. Each pane is a package with a pure function from the state to
// markup, and with its style sheet; index.html has an element for each. Package dom brings them to the screen.
package ui

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"

	"loaderlab/ui/canvas"
	"loaderlab/ui/classes"
	"loaderlab/ui/compare"
	"loaderlab/ui/console"
	"loaderlab/ui/dock"
	"loaderlab/ui/files"
	"loaderlab/ui/inspector"
	"loaderlab/ui/namespaces"
	"loaderlab/ui/notices"
	"loaderlab/ui/settings"
	"loaderlab/ui/state"
	"loaderlab/ui/steps"
	"loaderlab/ui/summary"
	"loaderlab/ui/timeline"
	"loaderlab/ui/toolbar"
)

var panes = map[string]func(*state.State) g.Node{
	"toolbar":    toolbar.View,
	"files":      files.View,
	"steps":      steps.View,
	"canvas":     canvas.View,
	"settings":   settings.View,
	"notices":    notices.View,
	"summary":    summary.View,
	"compare":    compare.View,
	"classes":    classes.View,
	"transport":  timeline.Transport,
	"timeline":   dock.Panel(state.TimelineTab, timeline.View),
	"inspector":  dock.Panel(state.InspectorTab, inspector.View),
	"sequence":   dock.Panel(state.SequenceTab, timeline.Sequence),
	"tabs":       dock.Tabs,
	"namespaces": dock.Panel(state.NamespacesTab, namespaces.View),
	"console":    console.View,
}

// editors are the panes that show an edit at once.
var editors = []string{"toolbar", "files", "steps", "canvas", "settings", "notices"}

// Render returns the markup of some panes, or else of all, by the ids of their elements.
func Render(s *state.State, only ...string) map[string]string {
	markup := map[string]string{}
	s = s.WithHeldRun()
	for id, view := range panes {
		if s.Holding() && !slices.Contains(editors, id) {
			continue // it keeps what it shows until the rerun ends
		}
		if only == nil || slices.Contains(only, id) {
			var html strings.Builder
			_ = view(s).Render(&html) // a Builder takes any write
			markup[id] = html.String()
		}
	}
	return markup
}
