package heap

import "slices"

// ShortestPaths returns, for each target that the roots keep alive, the fewest objects that lead to it,
// from a root to the target itself. Soft references count, as they outlast a collection; weaker ones do not.
func (h *Heap) ShortestPaths(roots func(visit func(Ref)), targets []Ref) map[Ref][]Ref {
	holders, missing := map[Ref]Ref{}, map[Ref]bool{}
	for _, target := range targets {
		missing[target] = true
	}
	var queue []Ref
	holder := Null
	visit := func(object Ref) {
		if _, seen := holders[object]; !seen && h.isObject(object) {
			holders[object], queue = holder, append(queue, object)
			delete(missing, object)
		}
	}
	for roots(visit); len(queue) > 0 && len(missing) > 0; queue = queue[1:] {
		holder = queue[0]
		layout := h.layoutOf(holder)
		if h.visitHeld(holder, layout, visit); layout.Strength == Soft {
			visit(*h.referent(holder))
		}
	}
	paths := map[Ref][]Ref{}
	for _, target := range targets {
		for object := target; !missing[target] && object != Null; object = holders[object] {
			paths[target] = append(paths[target], object)
		}
		slices.Reverse(paths[target])
	}
	return paths
}
