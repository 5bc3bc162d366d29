//go:build js && wasm

package dom

import (
	"math"
	"strconv"
	"syscall/js"

	"loaderlab/ui/state"
)

// wheelPerDoubling is how far the wheel turns, in pixels, to double the scale. A notch counts as wheelNotch at most.
const wheelPerDoubling, wheelNotch = 120, 40

type point struct{ x, y float64 }

func pointOf(event js.Value) point {
	return point{event.Get("clientX").Float(), event.Get("clientY").Float()}
}

// listenToCamera pans and zooms the canvas. One finger and the plain wheel scroll it, as they do anything else.
func (p *Page) listenToCamera() {
	p.onCanvas("click", func(event js.Value) {
		if factor, err := strconv.ParseFloat(attribute(closest(event, "[data-zoom]"), "data-zoom"), 64); err == nil {
			box := p.byID("canvas").Call("getBoundingClientRect")
			centre := point{box.Get("x").Float() + box.Get("width").Float()/2, box.Get("y").Float() + box.Get("height").Float()/2}
			p.moveCamera(centre, centre, factor)
		}
	})
	p.onCanvas("click", func(event js.Value) {
		if closest(event, "[data-export]").Truthy() {
			p.paintWhole() // picture.js traces the tree later in this click
		}
	})
	p.onCanvas("wheel", func(event js.Value) {
		if event.Get("ctrlKey").Bool() || event.Get("metaKey").Bool() { // a touchpad's pinch arrives this way too
			event.Call("preventDefault")
			turned := min(max(event.Get("deltaY").Float(), -wheelNotch), wheelNotch)
			p.moveCamera(pointOf(event), pointOf(event), math.Exp2(-turned/wheelPerDoubling))
		}
	})
	p.listenToPans()
	p.listenToPinches()
}

func (p *Page) paintWhole() {
	p.exporting = true
	p.Paint()
	p.exporting = false
}

// Picture returns what trace makes of the whole canvas.
func (p *Page) Picture(trace func() string) string {
	p.paintWhole()
	return trace()
}

func (p *Page) listenToPans() {
	var held *point
	var roomMade bool
	p.onCanvas("pointerdown", func(event js.Value) {
		scroller, at := closest(event, ".canvas-scroll"), pointOf(event)
		if !scroller.Truthy() || closest(event, ".card").Truthy() || event.Get("button").Int() != 0 || event.Get("pointerType").String() == "touch" {
			return
		}
		box := scroller.Call("getBoundingClientRect")
		onScrollbar := at.x-box.Get("x").Float() >= scroller.Get("clientWidth").Float() || at.y-box.Get("y").Float() >= scroller.Get("clientHeight").Float()
		if !onScrollbar {
			held, roomMade = &at, false
			scroller.Call("setPointerCapture", event.Get("pointerId"))
		}
	})
	p.onCanvas("pointermove", func(event js.Value) {
		if to := pointOf(event); held != nil && to != *held {
			if roomMade {
				p.scrollCanvas(held.x-to.x, held.y-to.y)
			} else {
				p.moveCamera(*held, to, 1)
			}
			*held, roomMade = to, true
		}
	})
	p.onCanvas("lostpointercapture", func(js.Value) { held = nil })
}

func (p *Page) listenToPinches() {
	var centre point
	var spread float64
	follow := func(event js.Value) {
		touches, from, fromSpread := event.Get("touches"), centre, spread
		if touches.Length() != 2 {
			spread = 0
			return
		}
		if event.Get("cancelable").Bool() {
			event.Call("preventDefault")
		}
		p.endDrag()
		a, b := pointOf(touches.Index(0)), pointOf(touches.Index(1))
		if centre, spread = (point{(a.x + b.x) / 2, (a.y + b.y) / 2}), math.Hypot(a.x-b.x, a.y-b.y); fromSpread > 0 {
			p.moveCamera(from, centre, spread/fromSpread)
		}
	}
	for _, name := range []string{"touchstart", "touchmove", "touchend", "touchcancel"} {
		p.onCanvas(name, follow)
	}
}

// moveCamera scales the tree by a factor, and brings the part of it that is at one point of the screen to another.
func (p *Page) moveCamera(from, to point, factor float64) {
	corner, scale := p.treeOnScreen()
	p.app.Apply(state.Action{Do: state.Zoom, Value: strconv.FormatFloat(scale*factor, 'f', 4, 64)})
	p.patch(!p.scheduled, "canvas")
	p.measure() // so that following a point does not undo the scroll
	moved, scaled := p.treeOnScreen()
	p.scrollCanvas(moved.x+(from.x-corner.x)*scaled/scale-to.x, moved.y+(from.y-corner.y)*scaled/scale-to.y)
}

func (p *Page) scrollCanvas(x, y float64) {
	p.document.Call("querySelector", ".canvas-scroll").Call("scrollBy", math.Round(x), math.Round(y))
}

func (p *Page) treeOnScreen() (corner point, scale float64) {
	tree := p.document.Call("querySelector", "#canvas .tree")
	box := tree.Call("getBoundingClientRect")
	return point{box.Get("x").Float(), box.Get("y").Float()}, box.Get("width").Float() / tree.Get("offsetWidth").Float()
}

// onCanvas listens on the pane itself, where wheel and touch events can be cancelled without slowing all scrolling.
func (p *Page) onCanvas(event string, handle func(event js.Value)) {
	p.byID("canvas").Call("addEventListener", event, listener(handle), map[string]any{"passive": false})
}
