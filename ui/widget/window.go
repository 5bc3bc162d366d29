package widget

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
)

// RowHeight is the height of each row of a Window, in CSS pixels.
const RowHeight = 26

// maxRows keeps a list below the height that a browser can lay out, which in Firefox is about 17 million pixels.
const maxRows = 500_000

// Follow has a viewport scroll to a point of its content whenever that point changes.
func Follow(x, y int) g.Node { return h.Data("follow", point(x, y)) }

func point(x, y int) string { return fmt.Sprint(x, y) }

// Window is a scrolling list that renders only the rows in view, so its length costs nothing.
type Window struct {
	Name string // its key in State.Viewports
	Rows int
	// Follow is the row to bring into view whenever it changes, or -1.
	Follow  int
	FollowX int // where in that row, for a list that also scrolls sideways
	Row     func(i int) g.Node
}

// shortened returns the stretch of a very long list that lies around the followed row.
func (w Window) shortened() Window {
	const stride = maxRows / 4
	if row := w.Row; w.Rows > maxRows {
		first := min(max(0, w.Follow/stride*stride-maxRows/2), w.Rows-maxRows)
		w.Rows, w.Follow, w.Row = maxRows, w.Follow-first, func(i int) g.Node { return row(first + i) }
	}
	return w
}

// View renders the list, with more attributes for the element that scrolls.
func (w Window) View(s *state.State, more ...g.Node) g.Node {
	const spare = 8 // rows on each side, which cover a short scroll
	w = w.shortened()
	viewport := s.Viewports[w.Name]
	inView := viewport.Height/RowHeight + 1
	top := min(viewport.Top/RowHeight, w.Rows-inView)
	first, end := max(0, top-spare), min(w.Rows, max(0, top)+inView+spare)
	followY := w.Follow*RowHeight + RowHeight/2
	if w.Follow >= 0 && viewport.Followed != point(w.FollowX, followY) && (w.Follow < first || w.Follow >= end) {
		end = first // the list is about to jump, and is rendered again where it lands
	}
	var rows g.Group
	for i := first; i < end; i++ {
		rows = append(rows, w.Row(i))
	}
	return h.Div(h.ID("window-"+w.Name), h.Class("window"), h.TabIndex("0"), h.Data("viewport", w.Name), g.Group(more),
		g.If(w.Follow >= 0, Follow(w.FollowX, followY)),
		h.Div(h.Style(fmt.Sprintf("--row:%dpx;height:%dpx;padding-top:%dpx", RowHeight, w.Rows*RowHeight, first*RowHeight)), rows))
}
