//go:build js && wasm

package dom

import (
	"fmt"
	"math"
	"strconv"
	"syscall/js"

	"loaderlab/ui/state"
)

// dragThreshold is how far, in CSS pixels, the pointer moves before a press becomes a drag.
const dragThreshold = 5

// drag is a press on something draggable. It uses pointer events, which unlike HTML's drag and drop work by touch.
type drag struct {
	action         state.Action
	source         js.Value
	startX, startY float64
	moving         bool
}

func (p *Page) listenToDrags() {
	p.listen("pointerdown", p.press)
	p.listen("pointermove", p.move)
	p.listen("pointercancel", func(js.Value) { p.endDrag() })
	p.listen("pointerup", func(js.Value) {
		d := p.drag
		p.endDrag()
		if d != nil && d.action.Value != "" {
			p.Apply(d.action)
		}
	})
	// Files from another program. files.js takes the drop itself.
	p.listen("dragover", p.showFilesOver)
	p.listen("dragleave", func(event js.Value) {
		if !event.Get("relatedTarget").Truthy() {
			p.show(state.Drag{})
		}
	})
}

func (p *Page) showFilesOver(event js.Value) {
	if data := event.Get("dataTransfer"); data.Truthy() && data.Get("types").Call("includes", "Files").Bool() {
		p.show(state.Drag{FromOutside: true, Action: state.Action{Value: attribute(closest(event, "[data-loader]"), "data-loader")}})
	}
}

func (p *Page) show(d state.Drag) {
	p.app.Dragging(d)
	p.Invalidate()
}

func (p *Page) press(event js.Value) {
	source := closest(event, "[data-drag]")
	action, ok := actionOf(source, "data-drag")
	if ok && event.Get("button").Int() == 0 && !closest(event, "button, input, select, [data-readonly]").Truthy() {
		p.drag = &drag{action: action, source: source, startX: event.Get("clientX").Float(), startY: event.Get("clientY").Float()}
	}
}

func (p *Page) move(event js.Value) {
	d := p.drag
	if d == nil {
		return
	}
	x, y := event.Get("clientX").Float(), event.Get("clientY").Float()
	if !d.moving && math.Hypot(x-d.startX, y-d.startY) < dragThreshold {
		return
	}
	d.moving, d.action.Value, d.action.Slot = true, "", 0
	if under := p.document.Call("elementFromPoint", x, y); under.Truthy() && !d.source.Call("contains", under).Bool() {
		d.action.Value = attribute(under.Call("closest", "[data-loader]"), "data-loader")
		d.action.Slot = slotAt(under.Call("closest", "[data-slot]"), y)
	}
	text := attribute(d.source, "data-drag-label")
	if d.action.Do == state.MoveEntry || d.action.Do == state.CopyEntry {
		if d.action.Do = state.MoveEntry; event.Get("altKey").Bool() || event.Get("ctrlKey").Bool() {
			d.action.Do, text = state.CopyEntry, "+ "+text
		}
	}
	p.document.Get("body").Call("setAttribute", "data-dragging", "")
	label := p.byID("drag-label")
	label.Set("textContent", text)
	label.Get("style").Set("translate", fmt.Sprintf("%.0fpx %.0fpx", x, y))
	line := ""
	if d.source.Call("hasAttribute", "data-drag-line").Bool() {
		box := d.source.Call("getBoundingClientRect")
		line = fmt.Sprintf("M%.0f %.0fL%.0f %.0f", box.Get("x").Float()+box.Get("width").Float()/2, box.Get("y").Float(), x, y)
	}
	p.byID("drag-line").Call("setAttribute", "d", line)
	p.show(state.Drag{Action: d.action})
}

// slotAt returns the slot before or after a row of a path, whichever is nearer, or 0 without a row.
func slotAt(row js.Value, y float64) int {
	slot, err := strconv.Atoi(attribute(row, "data-slot"))
	if err != nil {
		return 0
	}
	if box := row.Call("getBoundingClientRect"); y > box.Get("y").Float()+box.Get("height").Float()/2 {
		slot++
	}
	return slot
}

func (p *Page) endDrag() {
	if p.drag != nil && p.drag.moving {
		p.document.Get("body").Call("removeAttribute", "data-dragging")
		p.show(state.Drag{})
	}
	p.drag = nil
}
