//go:build js && wasm

package dom

import "syscall/js"

// followPanel takes the focus into a panel that has opened, and back to its button once it has closed.
func (p *Page) followPanel() {
	panel := p.document.Call("querySelector", "dialog[data-panel], body:not(:has(dialog)) [data-panel]")
	name, last := attribute(panel, "data-panel"), p.panel
	switch p.panel = name; {
	case name == last:
	case panel.Truthy() && panel.Call("querySelector", "[autofocus]").Truthy():
	case name != "":
		panel.Call("focus")
	case p.document.Get("activeElement").Equal(p.document.Get("body")):
		if button := p.document.Call("querySelector", "[data-opens="+js.Global().Get("CSS").Call("escape", last).String()+"]"); button.Truthy() {
			button.Call("focus")
		}
	}
}
