//go:build js && wasm

package dom

import (
	"strings"
	"syscall/js"

	"loaderlab/ui/state"
)

func isUndoKey(key string) bool { return strings.EqualFold(key, "z") || key == "y" }

// undo takes the place of the browser's own, which knows only of one field.
func (p *Page) undo(event js.Value, key string) {
	event.Call("preventDefault")
	verb := state.Undo
	if key == "y" || event.Get("shiftKey").Truthy() {
		verb = state.Redo
	}
	if field := closest(event, "[data-undoable]"); field.Truthy() { // a patch leaves the focused field's text alone
		field.Call("blur")
		defer field.Call("focus")
	}
	p.Apply(state.Action{Do: verb})
}
