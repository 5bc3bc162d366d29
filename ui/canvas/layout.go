package canvas

import (
	"fmt"

	"loaderlab/core/trace"
	"loaderlab/ui/state"
)

// Sizes in CSS pixels, before scaling. The style sheet gives each part of a card the same height.
const (
	cardWidth = 236
	gapX      = 28
	gapY      = 44
	margin    = 26

	headHeight     = 38
	settingsHeight = 30
	rowHeight      = 26
	partPadding    = 10

	maxPathRows  = 4
	maxClassRows = 4

	// Below minScale text is too small to read, so the canvas scrolls instead.
	minScale, maxScale = 0.6, 1.15
)

// node is a loader's place in the tree.
type node struct {
	state.Loader
	parent    *node
	children  []*node
	classRows int
	summary   string // of its settings
	roles     []role

	x, y, height int
}

// tree is the loaders, laid out with each parent centred above its children.
type tree struct {
	nodes         []*node
	byName        map[string]*node
	width, height int
}

// layOut places every loader of the whole run, with room for the classes that it ends up with, so that
// nothing moves during playback.
func layOut(s *state.State, loaders []state.Loader) *tree {
	t := &tree{byName: map[string]*node{}}
	for _, loader := range loaders {
		n := &node{Loader: loader, summary: summarize(loader.Declared), roles: rolesOf(loader.Declared)}
		if n.Name == trace.Platform && n.Declared != nil && !s.TakesFiles(n.Name) {
			n.summary = "ignored: Java 25 has no lib/ext"
		}
		n.classRows = min(maxClassRows, len(s.Run.End().Defined(loader.Name, false)))
		n.height = n.measure()
		t.nodes, t.byName[loader.Name] = append(t.nodes, n), n
	}
	root := t.nodes[0]
	for _, n := range t.nodes[1:] {
		if n.parent = t.byName[n.Parent]; n.parent == nil || n.parent.descendsFrom(n) {
			n.parent = root
		}
		n.parent.children = append(n.parent.children, n)
	}
	t.width = root.placeAcross(margin) - gapX + margin
	t.height = placeDown([]*node{root}, margin) - gapY + margin
	return t
}

func (n *node) descendsFrom(ancestor *node) bool {
	return n != nil && (n == ancestor || n.parent.descendsFrom(ancestor))
}

func (n *node) measure() int {
	height := headHeight + len(n.roles)*rowHeight
	if n.Editable() {
		height += settingsHeight
	}
	if n.hasPath() {
		height += n.pathRows()*rowHeight + partPadding
	}
	if n.madeByProgram() || n.summary != "" {
		height += rowHeight
	}
	if n.classRows > 0 {
		height += n.classRows*rowHeight + partPadding
	}
	return height
}

func (n *node) pathRows() int { return min(max(1, len(n.Declared.Path)), maxPathRows) }

// placeAcross lays a subtree out from left, and returns where the next one may start.
func (n *node) placeAcross(left int) int {
	if len(n.children) == 0 {
		n.x = left
		return left + cardWidth + gapX
	}
	for _, child := range n.children {
		left = child.placeAcross(left)
	}
	n.x = (n.children[0].x + n.children[len(n.children)-1].x) / 2
	return left
}

// placeDown puts each generation on a line of its own, and returns where a further one would start.
func placeDown(generation []*node, top int) int {
	if len(generation) == 0 {
		return top
	}
	var children []*node
	height := 0
	for _, n := range generation {
		n.y, height = top, max(height, n.height)
		children = append(children, n.children...)
	}
	return placeDown(children, top+height+gapY)
}

// edge returns the path from the top of a card to the bottom of its parent's.
func (n *node) edge() string {
	x, parentX, parentY := n.x+cardWidth/2, n.parent.x+cardWidth/2, n.parent.y+n.parent.height+arrowHeight
	turn := max(n.y-gapY+arrowHeight, parentY)
	middle := (n.y + turn) / 2
	return fmt.Sprintf("M%d %dC%d %d %d %d %d %dL%d %d", x, n.y, x, middle-4, parentX, middle+8, parentX, turn, parentX, parentY)
}

const arrowHeight = 8

// arrow returns the arrowhead at the parent's end of the edge.
func (n *node) arrow() string {
	return fmt.Sprintf("M%d %dl5 %dh-10z", n.parent.x+cardWidth/2, n.parent.y+n.parent.height+1, arrowHeight-1)
}
