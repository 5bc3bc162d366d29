//go:build js && wasm

// Package dom is the only package that touches the DOM. It patches the panes' markup into the page, and
// turns input into the actions that views have attached to elements (see package widget).
package dom

import (
	"fmt"
	"syscall/js"

	"loaderlab/ui/state"
)

// scrollGrain is the distance, in CSS pixels, that a list scrolls on its spare rows before it is rendered again.
const scrollGrain = 100

// App is what the page shows, and where its input goes.
type App interface {
	// Render returns the markup of each pane, by the id of its element.
	Render() map[string]string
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
	markup    map[string]string // what each pane holds
	followed  map[string]string // the last data-follow of each viewport
	drag      *drag
}

// Mount shows an App. morph is the function of that name in dom.js.
func Mount(app App, morph js.Value) *Page {
	p := &Page{app: app, document: js.Global().Get("document"), morph: morph, markup: map[string]string{}, followed: map[string]string{}}
	p.frame = js.FuncOf(func(js.Value, []js.Value) any {
		p.scheduled = false
		p.paint()
		return nil
	})
	p.listenToControls()
	p.listenToDrags()
	p.listen("resize", func(js.Value) { p.Invalidate() })
	p.listen("scroll", func(event js.Value) {
		if closest(event, "[data-viewport]").Truthy() && p.measure() {
			p.Invalidate()
		}
	})
	p.document.Get("body").Call("removeAttribute", "data-loading")
	p.paint()
	return p
}

// Invalidate has the page rendered again before the next frame.
func (p *Page) Invalidate() {
	if !p.scheduled {
		p.scheduled = true
		js.Global().Call("requestAnimationFrame", p.frame)
	}
}

func (p *Page) paint() {
	if p.painting { // a patch can raise events, as when it removes the focused field
		p.Invalidate()
		return
	}
	p.painting = true
	defer func() { p.painting = false }()
	p.measure()
	p.patch()
	// What lists and the canvas show depends on their viewports, which the patch may have changed.
	if p.measure() {
		p.patch()
	}
}

func (p *Page) patch() {
	for id, html := range p.app.Render() {
		if last, ok := p.markup[id]; !ok || last != html {
			p.markup[id] = html
			p.morph.Invoke(p.byID(id), html)
		}
	}
	if field := p.document.Call("querySelector", "[data-focus]:not(:focus)"); field.Truthy() {
		field.Call("focus")
		field.Call("select")
	}
}

func (p *Page) measure() (changed bool) {
	viewports := p.document.Call("querySelectorAll", "[data-viewport]")
	for i := range viewports.Length() {
		element := viewports.Index(i)
		name := attribute(element, "data-viewport")
		viewport := state.Viewport{Width: element.Get("offsetWidth").Int(), Height: element.Get("offsetHeight").Int()}
		if follow := attribute(element, "data-follow"); follow != p.followed[name] {
			p.followed[name] = follow
			reveal(element, follow, viewport)
		}
		viewport.Top = element.Get("scrollTop").Int() / scrollGrain * scrollGrain
		changed = p.app.Measured(name, viewport) || changed
	}
	return changed
}

// reveal scrolls as little as it takes to show a point, with some room around it.
func reveal(element js.Value, point string, viewport state.Viewport) {
	scroll := func(property string, to, size int) {
		around := size / 3
		element.Set(property, min(max(element.Get(property).Int(), to+around-size), to-around))
	}
	var x, y int
	if _, err := fmt.Sscan(point, &x, &y); err == nil {
		scroll("scrollLeft", x, viewport.Width)
		scroll("scrollTop", y, viewport.Height)
	}
}

// listen sees an event on its way down, so that those which do not bubble arrive too.
func (p *Page) listen(event string, handle func(event js.Value)) {
	js.Global().Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	}), true)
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
