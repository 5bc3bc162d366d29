package widget

import (
	"io"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Part is an element that a step of playback seldom changes. Key holds all that a step can change in it, and must be
// comparable. While that stays the same, a step neither renders nor patches the element.
type Part struct {
	Name string // unique in its pane
	Key  any
	// View renders the element, which must have the id among its attributes.
	View func(id g.Node) g.Node
}

// Pane collects a pane's markup, and remembers the parts in it.
type Pane struct {
	strings.Builder
	ID string
	// Shown holds the keys of the parts that the page has already, and Keys those of this markup.
	Shown, Keys map[string]any
}

// Render makes a Part a node. ui/dom/morph.js knows the placeholder.
func (p Part) Render(w io.Writer) error {
	pane, ok := w.(*Pane)
	if !ok {
		return p.View(h.ID(p.Name)).Render(w)
	}
	id := pane.ID + "-" + p.Name
	pane.Keys[p.Name] = p.Key
	if key, shown := pane.Shown[p.Name]; shown && key == p.Key {
		return h.Template(h.Data("kept", id)).Render(w)
	}
	return p.View(h.ID(id)).Render(w)
}
