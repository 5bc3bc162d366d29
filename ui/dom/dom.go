//go:build js && wasm

// Package dom is the only package that touches the DOM. It patches the panes' markup into the page, and
// turns input into the actions that views have attached to elements (see package widget).
package dom

import (
	"fmt"
	"syscall/js"
	"time"

	"loaderlab/ui/state"
)

// scrollGrain is the distance, in CSS pixels, that a list scrolls on its spare rows before it is rendered again.
const scrollGrain = 100

// App is what the page shows, and where its input goes.
type App interface {
	// Render returns the markup of some panes, or else of all, by the ids of their elements.
	// stepped says that only the position of playback and the viewports have changed since the last call.
	Render(stepped bool, only ...string) map[string]string
	Apply(state.Action)
	Dragging(state.Drag)
	// Measured reports whether the viewport differs from what the App knew.
	Measured(name string, viewport state.Viewport) (changed bool)
}

// Page keeps the document in step with an App.
type Page struct {
	app      App
	document js.Value
	morph    js.Value
	frame    js.Func

	scheduled bool
	painting  bool
	exporting bool
	markup    map[string]string // what each pane holds
	cost      time.Duration     // of the last paint
	drag      *drag
	panel     string // the one that is open
}

// Mount shows an App. morph comes from morph.js.
func Mount(app App, morph js.Value) *Page {
	p := &Page{app: app, document: js.Global().Get("document"), morph: morph, markup: map[string]string{}}
	p.frame = js.FuncOf(func(js.Value, []js.Value) any {
		if p.scheduled {
			p.Paint()
		}
		return nil
	})
	p.listenToControls()
	p.listenToDrags()
	p.listenToCamera()
	p.listen("resize", func(js.Value) { p.Invalidate() })
	p.listen("scroll", func(event js.Value) {
		if closest(event, "[data-viewport]").Truthy() && p.measure() != nil {
			p.Invalidate()
		}
	})
	p.document.Get("body").Call("removeAttribute", "data-loading")
	p.Paint()
	return p
}

// Invalidate has the page rendered again before the next frame.
func (p *Page) Invalidate() {
	if !p.scheduled {
		p.scheduled = true
		js.Global().Call("requestAnimationFrame", p.frame)
	}
}

// Cost returns how long the last paint took.
func (p *Page) Cost() time.Duration { return p.cost }

// Paint renders the page now.
func (p *Page) Paint() { p.paint(false) }

// PaintPane renders one pane now, where nothing else has changed.
func (p *Page) PaintPane(id string) { p.patch(false, id) }

func (p *Page) paint(stepped bool) {
	if p.painting { // a patch can raise events, as when it removes the focused field
		p.Invalidate()
		return
	}
	stepped = stepped && !p.scheduled
	p.painting, p.scheduled = true, false
	defer func(start time.Time) { p.painting, p.cost = false, time.Since(start) }(time.Now())
	p.patch(stepped)
	// What lists and the canvas show depends on their viewports, which the patch may have changed.
	// The canvas then scales, which moves the point that it follows, so that takes a second round.
	for range 2 {
		changed := p.measure()
		if changed == nil {
			break
		}
		p.patch(true, changed...)
	}
}

func (p *Page) patch(stepped bool, only ...string) {
	for id, html := range p.app.Render(stepped, only...) {
		if last, ok := p.markup[id]; !ok || last != html {
			p.markup[id] = html
			p.morph.Invoke(p.byID(id), html)
		}
	}
	p.followPanel()
	if field := p.document.Call("querySelector", "[data-focus]:not(:focus)"); field.Truthy() {
		field.Call("focus")
		field.Call("select")
	}
}

// measure returns the panes whose viewports have changed. A viewport is named after its pane.
func (p *Page) measure() (changed []string) {
	viewports := p.document.Call("querySelectorAll", "[data-viewport]")
	for i := range viewports.Length() {
		element := viewports.Index(i)
		name := attribute(element, "data-viewport")
		viewport := state.Viewport{Width: element.Get("offsetWidth").Int(), Height: element.Get("offsetHeight").Int()}
		// The element remembers the point, so that one made for a new run starts afresh.
		viewport.Followed = attribute(element, "data-follow")
		if last := element.Get("followed"); last.IsUndefined() || last.String() != viewport.Followed {
			element.Set("followed", viewport.Followed)
			reveal(element, viewport)
		}
		viewport.Top = element.Get("scrollTop").Int() / scrollGrain * scrollGrain
		viewport.Left, viewport.Whole = element.Get("scrollLeft").Int()/scrollGrain*scrollGrain, p.exporting
		if p.app.Measured(name, viewport) {
			changed = append(changed, name)
		}
	}
	return changed
}

// reveal scrolls as little as it takes to show the followed point, with some room around it.
func reveal(element js.Value, viewport state.Viewport) {
	scroll := func(property string, to, size int) {
		around := size / 3
		element.Set(property, min(max(element.Get(property).Int(), to+around-size), to-around))
	}
	var x, y int
	if _, err := fmt.Sscan(viewport.Followed, &x, &y); err == nil {
		scroll("scrollLeft", x, viewport.Width)
		scroll("scrollTop", y, viewport.Height)
	}
}

// listen sees an event on its way down, so that those which do not bubble arrive too.
func (p *Page) listen(event string, handle func(event js.Value)) {
	js.Global().Call("addEventListener", event, listener(handle), true)
}

func listener(handle func(event js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
}

func (p *Page) byID(id string) js.Value { return p.document.Call("getElementById", id) }

// closest returns the event's target or its nearest ancestor that matches, or null.
func closest(event js.Value, selector string) js.Value {
	if target := event.Get("target"); target.Get("closest").Truthy() {
		return target.Call("closest", selector)
	}
	return js.Null()
}

// attribute returns "" for a missing attribute or element.
func attribute(element js.Value, name string) string {
	if element.Truthy() {
		if value := element.Call("getAttribute", name); !value.IsNull() {
			return value.String()
		}
	}
	return ""
}
