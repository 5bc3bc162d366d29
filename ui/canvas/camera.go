package canvas

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// keptInView is how much of the tree, in CSS pixels, panning cannot push out of sight.
const keptInView = 100

// toolsWidth is how far the tools reach past the tree's margin. A narrow canvas cannot spare that.
const toolsWidth, narrowCanvas = 30, 560

// frame is the tree's size on the screen, and the room around it into which it can be panned.
type frame struct {
	scale        float64
	roomX, roomY int
}

func frameOf(s *state.State, t *tree) frame {
	viewport := s.Viewports["canvas"]
	if s.Camera.Scale > 0 {
		return frame{s.Camera.Scale, max(0, viewport.Width-keptInView), max(0, viewport.Height-keptInView)}
	}
	least := minScale
	if s.Camera.Whole {
		least = state.MinZoom
	}
	width := viewport.Width - 1
	if width > narrowCanvas {
		width -= 2 * toolsWidth // the tree is centred
	}
	fit := min(float64(width)/float64(t.width), float64(viewport.Height-1)/float64(t.height))
	return frame{scale: min(max(fit, least), maxScale)}
}

func (f frame) style(t *tree) g.Node {
	return h.Style(fmt.Sprintf("width:%.0fpx;height:%.0fpx;padding:%dpx %dpx", float64(t.width)*f.scale, float64(t.height)*f.scale, f.roomY, f.roomX))
}

// tools are the buttons that zoom and export. Package dom carries out those that need the screen.
func tools() g.Node {
	tool := func(label string, content ...g.Node) g.Node {
		return h.Button(h.Class("icon-button"), h.Aria("label", label), h.Title(label), g.Group(content))
	}
	return h.Div(h.Class("canvas-tools"),
		h.Div(
			tool("Zoom out", h.Data("zoom", "0.8"), widget.Minus),
			tool("Zoom in", h.Data("zoom", "1.25"), widget.Plus),
			tool("Fit the loaders in", widget.On("click", state.Action{Do: state.Fit}), widget.Frame)),
		h.Div(
			tool("Save the canvas as SVG", h.Data("export", "svg"), g.Text("SVG")),
			tool("Save the canvas as PNG", h.Data("export", "png"), g.Text("PNG"))))
}
