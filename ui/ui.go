// Package ui puts the page together. Each pane is a package with a pure function from the state to
// markup, and with its style sheet; index.html has an element for each. Package dom brings them to the screen.
package ui

import (
	"strings"

	g "maragu.dev/gomponents"

	"loaderlab/ui/canvas"
	"loaderlab/ui/classes"
	"loaderlab/ui/console"
	"loaderlab/ui/files"
	"loaderlab/ui/notices"
	"loaderlab/ui/state"
	"loaderlab/ui/steps"
	"loaderlab/ui/summary"
	"loaderlab/ui/timeline"
	"loaderlab/ui/toolbar"
)

// Render returns the markup of each pane, by the id of its element.
func Render(s *state.State) map[string]string {
	markup := map[string]string{}
	for id, pane := range map[string]g.Node{
		"toolbar":   toolbar.View(s),
		"files":     files.View(s),
		"steps":     steps.View(s),
		"canvas":    canvas.View(s),
		"notices":   notices.View(s),
		"summary":   summary.View(s),
		"classes":   classes.View(s),
		"transport": timeline.Transport(s),
		"timeline":  timeline.View(s),
		"console":   console.View(s),
	} {
		var html strings.Builder
		_ = pane.Render(&html) // a Builder takes any write
		markup[id] = html.String()
	}
	return markup
}
