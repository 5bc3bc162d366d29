package canvas

import (
	"math"

	"loaderlab/ui/state"
)

// crowd is the number of loaders above which those that the program made are drawn only where they can be seen.
const crowd = 24

// sight is the stretch of the tree that is drawn, from left to right. Trees grow wide far sooner than deep.
type sight struct{ left, right int }

func sightOf(s *state.State, t *tree, f frame) sight {
	const spare = 200 // CSS pixels on each side, which cover a short scroll
	viewport := s.Viewports["canvas"]
	if len(t.nodes) <= crowd || viewport.Whole {
		return sight{0, math.MaxInt}
	}
	inTree := func(x int) int { return int(float64(x-f.roomX) / f.scale) }
	return sight{inTree(viewport.Left - spare), inTree(viewport.Left + viewport.Width + spare)}
}

// hasCard keeps every card that has controls, so that the keyboard can reach it.
func (v sight) hasCard(n *node) bool { return !n.madeByProgram() || v.between(n, n) }

func (v sight) hasEdge(n *node) bool { return n.parent != nil && v.between(n, n.parent) }

func (v sight) between(a, b *node) bool {
	return min(a.x, b.x) <= v.right && max(a.x, b.x)+cardWidth >= v.left
}
