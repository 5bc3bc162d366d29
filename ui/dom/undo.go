//go:build js && wasm

package dom

import (
	"syscall/js"

	"loaderlab/ui/state"
)

// isUndoKey goes by keyCode, which is Z or Y in a layout that has no Latin letters too. Windows reports AltGr as Ctrl and Alt.
func isUndoKey(event js.Value) bool {
	return (hasCode(event, 'Z') || hasCode(event, 'Y')) && !event.Get("altKey").Truthy()
}

// undo takes the place of the browser's own, which knows only of one field.
func (p *Page) undo(event js.Value) {
	event.Call("preventDefault")
	verb := state.Undo
	if hasCode(event, 'Y') || event.Get("shiftKey").Truthy() {
		verb = state.Redo
	}
	if field := closest(event, "[data-undoable]"); field.Truthy() { // a patch leaves the focused field's text alone
		field.Call("blur")
		defer field.Call("focus")
	}
	p.Apply(state.Action{Do: verb})
}
