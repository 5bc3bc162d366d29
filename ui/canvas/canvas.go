// Package canvas draws the loaders as a tree, lets the user arrange them, and lights them up during playback.
package canvas

import (
	"encoding/hex"
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// View renders the pane.
func View(s *state.State) g.Node {
	loaders, leftOut := s.Loaders(s.Run.End())
	t := layOut(s, loaders)
	lit := light(s, t)
	born, _ := s.Loaders(s.Now())
	soFar := t.nodes[:len(born)] // both lists are in order of birth
	f := frameOf(s, t)
	inSight := sightOf(s, t, f)
	var cards g.Group
	for _, n := range soFar {
		if inSight.hasCard(n) {
			cards = append(cards, newCard(s, n, &lit))
		}
	}
	return g.Group{
		h.Div(h.Class("canvas-scroll"), h.Data("viewport", "canvas"), follow(s, t, lit, f),
			h.Div(h.Class("canvas-frame"), f.style(t),
				h.Div(h.Class("tree"), h.Style(fmt.Sprintf("width:%dpx;height:%dpx;scale:%.4f;--card:%dpx", t.width, t.height, f.scale, cardWidth)),
					edges(s, soFar, inSight), sheet(litEdges(soFar, lit)), cards, unequal(t, lit), tokenView(s, t, lit)))),
		h.Div(h.Class("canvas-actions"), g.Iff(s.CanLayOut(), layOutMenu),
			h.Button(h.Class("button add-loader"), widget.On("click", state.Action{Do: state.AddLoader}), widget.Plus, g.Text("Add loader"))),
		tools(),
		hint(s, leftOut),
	}
}

// follow keeps in view what matters, where the tree is too large to fit.
func follow(s *state.State, t *tree, lit lights, f frame) g.Node {
	n := t.byName[lit.active]
	switch {
	case n != nil:
	case s.Camera.Scale > 0: // the user has chosen what to look at
		return nil
	case s.Run.Phase == state.NotRun:
		n = t.nodes[len(t.nodes)-1]
	case s.Position() == s.Timeline().Len():
		n = t.byName[trace.App]
	default:
		return nil
	}
	return widget.Follow(f.roomX+int(float64(n.x+cardWidth/2)*f.scale), f.roomY+int(float64(n.y+n.height/2)*f.scale))
}

// elementID keeps an element with its loader while others come and go, so that it can glide.
func elementID(kind, loader string) string { return kind + "-" + hex.EncodeToString([]byte(loader)) }

func unloaded(s *state.State, loader string) bool {
	fate := s.Now().Fate(loader)
	return fate != nil && fate.Kind == trace.Unload
}

// unequal stands between the two loaders of a failed cast, if they are side by side.
func unequal(t *tree, lit lights) g.Node {
	if lit.cast == nil {
		return nil
	}
	a, b := t.byName[lit.cast.Loader], t.byName[lit.cast.TargetLoader]
	if a == nil || b == nil || a.y != b.y || max(a.x, b.x)-min(a.x, b.x) != cardWidth+gapX {
		return nil
	}
	x, y := max(a.x, b.x)-gapX/2, a.y+min(a.height, b.height)-(rowHeight+partPadding)/2
	return h.Span(h.Class("unequal"), h.Aria("hidden", "true"), h.Style(fmt.Sprintf("left:%dpx;top:%dpx", x, y)), widget.Unequal)
}

func tokenView(s *state.State, t *tree, lit lights) g.Node {
	n := t.byName[lit.active]
	if n == nil {
		return nil
	}
	return h.Div(h.ID("token"), h.Class("token"), h.Data("tone", lit.token.tone), widget.Colour(s, n.Name),
		h.Style(fmt.Sprintf("translate:%dpx %dpx", n.x+cardWidth-8, n.y)), h.Span(lit.token.icon, g.Text(lit.token.text)))
}

func hint(s *state.State, leftOut int) g.Node {
	text, refused := "Arrows point to parents. Drag a loader onto another to make that one its parent.", false
	switch drag := s.Drag.Action; {
	case drag.Value != "" && !s.Drag.FromOutside && s.Check(drag) != nil:
		text, refused = s.Check(drag).Error(), true
	case drag.Do == state.SetParent:
		text = "Drop on the loader that is to be the parent of " + drag.Name + "."
	case drag.Do == state.PutFile:
		text = "Drop on a loader to add " + drag.Name + " to its path."
	case drag.Do == state.MoveEntry:
		text = "Drop it where it is to be searched, on this loader or another. Hold Alt or Ctrl to copy it."
	case drag.Do == state.CopyEntry:
		text = "Drop on the loader that is to get a copy."
	case leftOut > 0:
		text = fmt.Sprintf("The canvas draws at most %d loaders. The program made %s more.", state.MaxLoaders, widget.Number(leftOut))
	case s.Run.Phase != state.NotRun:
		return nil
	}
	return h.P(h.Class("canvas-hint"), widget.Flag("refused", refused), g.Text(text))
}
