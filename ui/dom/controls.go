//go:build js && wasm

package dom

import (
	"encoding/json"
	"syscall/js"

	"loaderlab/ui/state"
)

func (p *Page) listenToControls() {
	for _, name := range []string{"click", "dblclick", "input", "change", "focusout"} {
		p.listen(name, func(event js.Value) {
			element := closest(event, "[data-on-"+name+"]")
			action, ok := actionOf(element, "data-on-"+name)
			// The editor raises its own "input". The browser's comes before it has taken the change in.
			if !ok || event.Get("isTrusted").Bool() && element.Call("matches", "java-editor").Bool() {
				return
			}
			if element.Call("matches", "input, select, textarea, java-editor").Bool() {
				action.Value = element.Get("value").String()
				// If the change is refused the markup stays the same, but the control must go back.
				delete(p.markup, attribute(element.Call("closest", "[data-pane]"), "id"))
			}
			p.Apply(action)
		})
	}
	p.listen("keydown", p.keyDown)
	p.listen("close", func(js.Value) { p.Apply(state.Action{Do: state.Cancel}) }) // as by a phone's back gesture
	p.listen("paste", func(event js.Value) {
		if !closest(event, "input, textarea, java-editor, dialog").Truthy() {
			event.Call("preventDefault") // the focus may move into a field
			p.Apply(state.Action{Do: state.Paste, Value: event.Get("clipboardData").Call("getData", "text/plain").String()})
		}
	})
}

// Apply paints at once, so that the next input meets the page that this action has made.
func (p *Page) Apply(action state.Action) {
	p.app.Apply(action)
	p.paint(action.Steps())
	if id, ok := showsIn[action.Do]; ok && p.byID(id).Truthy() {
		p.byID(id).Call("scrollIntoView", map[string]any{"block": "nearest"})
	}
}

// showsIn names the pane in which an action's result appears. On a phone that may be far from what was pressed.
var showsIn = map[state.Verb]string{
	state.Inspect: "inspector", state.TogglePlay: "canvas", state.OpenSource: "code",
	state.ProveFinding: "summary", state.TypeWhere: "sighting", state.Paste: "pasted-trace", state.OpenFinding: "open-finding",
}

func actionOf(element js.Value, name string) (action state.Action, ok bool) {
	text := attribute(element, name)
	return action, text != "" && json.Unmarshal([]byte(text), &action) == nil
}

// composing is the keyCode of a key that an input method has taken. In Safari, nothing else marks the one that ends a word.
const composing = 229

func hasCode(event js.Value, keyCode int) bool {
	return event.Get("keyCode").Equal(js.ValueOf(keyCode))
}

func (p *Page) keyDown(event js.Value) {
	key := event.Get("key").String()
	command := event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()
	switch {
	case event.Get("isComposing").Truthy(), hasCode(event, composing):
	case key == "Escape":
		if closest(event, "dialog").Truthy() {
			event.Call("preventDefault")
		}
		p.endDrag()
		p.Apply(state.Action{Do: state.Cancel})
	case key == "Enter" && command:
		event.Call("preventDefault")
		p.Apply(state.Action{Do: state.StartRun})
	case command && isUndoKey(event) && !closest(event, "input[type=text]:not([data-undoable]), input[type=search], textarea, java-editor").Truthy():
		p.undo(event)
	case key == "Enter" && closest(event, "[data-on-enter]").Truthy():
		action, _ := actionOf(closest(event, "[data-on-enter]"), "data-on-enter")
		p.Apply(action)
	case closest(event, "dialog").Truthy():
	case key == "Enter" && closest(event, "[data-on-focusout]").Truthy():
		event.Get("target").Call("blur")
		event.Get("target").Call("focus") // unless its edit has removed it
	case command, event.Get("altKey").Truthy(), closest(event, "input:not([type=checkbox]), select, textarea, java-editor, [role=log]").Truthy():
	case key == " " && closest(event, "button, input").Truthy():
	default:
		if alias := map[string]string{"ArrowUp": "ArrowLeft", "ArrowDown": "ArrowRight"}[key]; alias != "" && closest(event, "[data-steps-by-arrows]").Truthy() {
			key = alias
		}
		if action, ok := state.Shortcut(key); ok {
			event.Call("preventDefault")
			p.Apply(action)
		}
	}
}
