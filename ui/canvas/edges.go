package canvas

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

func sheet(content ...g.Node) g.Node {
	return h.SVG(h.Class("edges"), h.Aria("hidden", "true"), g.Group(content))
}

// edges draws the arrows from loaders to their parents.
func edges(s *state.State, nodes []*node, inSight sight) g.Node {
	gone := 0
	for _, n := range nodes {
		if unloaded(s, n.Name) {
			gone++
		}
	}
	return widget.Part{Name: "edges", Key: [3]any{len(nodes), gone, inSight}, View: func(id g.Node) g.Node {
		return sheet(id, g.Map(nodes, func(n *node) g.Node {
			if !inSight.hasEdge(n) {
				return nil
			}
			return edge(n, h.ID(elementID("edge", n.Name)), widget.Flag("unloaded", unloaded(s, n.Name)))
		}))
	}}
}

// litEdges draws the way of a request over them.
func litEdges(nodes []*node, lit lights) (group g.Group) {
	for _, n := range nodes {
		if direction := lit.edges[n.Name]; direction != "" && n.parent != nil {
			group = append(group, edge(n, h.ID(elementID("lit", n.Name)), h.Data("flow", direction)))
		}
	}
	return group
}

func edge(n *node, attributes ...g.Node) g.Node {
	return g.El("g", h.Class("edge"), g.Group(attributes),
		g.El("path", h.Class("line"), g.Attr("d", n.edge())), g.El("path", h.Class("arrow"), g.Attr("d", n.arrow())))
}
