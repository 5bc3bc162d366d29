// Package ui puts the page together. Each pane is a package with a pure function from the state to
// markup, and with its style sheet; index.html has an element for each. Package dom brings them to the screen.
package ui

import (
	"slices"

	g "maragu.dev/gomponents"

	"loaderlab/ui/canvas"
	"loaderlab/ui/classes"
	"loaderlab/ui/code"
	"loaderlab/ui/compare"
	"loaderlab/ui/console"
	"loaderlab/ui/course"
	"loaderlab/ui/dialog"
	"loaderlab/ui/dock"
	"loaderlab/ui/files"
	"loaderlab/ui/findings"
	"loaderlab/ui/inspector"
	"loaderlab/ui/namespaces"
	"loaderlab/ui/notices"
	"loaderlab/ui/settings"
	"loaderlab/ui/state"
	"loaderlab/ui/steps"
	"loaderlab/ui/summary"
	"loaderlab/ui/timeline"
	"loaderlab/ui/toolbar"
	"loaderlab/ui/widget"
)

var panes = map[string]func(*state.State) g.Node{
	"toolbar":    toolbar.View,
	"dialog":     dialog.View,
	"gallery":    course.Gallery,
	"lesson":     course.View,
	"switch":     code.Switch,
	"code":       code.View,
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
	"findings":   dock.Panel(state.FindingsTab, findings.View),
	"console":    console.View,
}

// editors are the panes that show an edit at once.
var editors = []string{"toolbar", "dialog", "gallery", "switch", "code", "files", "steps", "canvas", "settings", "notices", "findings"}

// steady are the panes that look the same at every position of playback.
var steady = []string{"toolbar", "dialog", "gallery", "switch", "files", "settings", "notices", "compare", "tabs", "findings", "console"}

// Screen renders the panes, and remembers which parts of them the page holds.
type Screen struct{ parts map[string]map[string]any }

// Render returns the markup of some panes, or else of all, by the ids of their elements. If stepped is set, nothing but
// the position of playback and the viewports have changed since the last call, and what looks the same is left out.
func (screen *Screen) Render(s *state.State, stepped bool, only ...string) map[string]string {
	if !stepped || screen.parts == nil {
		screen.parts = map[string]map[string]any{}
	}
	markup := map[string]string{}
	s = s.WithHeldRun()
	for id, view := range panes {
		switch {
		case s.Holding() && !slices.Contains(editors, id): // it keeps what it shows until the rerun ends
		case only != nil && !slices.Contains(only, id):
		case stepped && slices.Contains(steady, id):
		default:
			pane := widget.Pane{ID: id, Shown: screen.parts[id], Keys: map[string]any{}}
			_ = view(s).Render(&pane) // it takes any write
			markup[id], screen.parts[id] = pane.String(), pane.Keys
		}
	}
	return markup
}
