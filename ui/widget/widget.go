// Package widget holds the small parts that the panes share, and the attributes by which package dom
// turns the user's input into actions.
package widget

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/trace"
	"loaderlab/ui/state"
)

// On makes a DOM event ("click", "dblclick", "input", "change" or "focusout") or the key "enter" cause an action.
func On(event string, action state.Action) g.Node { return h.Data("on-"+event, encode(action)) }

// Draggable makes dropping the element on a loader cause an action. The label follows the pointer.
func Draggable(action state.Action, label string) g.Node {
	return g.Group{h.Data("drag", encode(action)), h.Data("drag-label", label)}
}

func encode(action state.Action) string {
	text, _ := json.Marshal(action) // strings and a number cannot fail
	return string(text)
}

// Flag sets a data attribute that the style sheet tests for, if on is set.
func Flag(name string, on bool) g.Node { return g.If(on, g.Attr("data-"+name)) }

// Header is a pane's title, with any controls beside it.
func Header(title string, controls ...g.Node) g.Node {
	return h.Div(h.Class("pane-header"), h.H2(g.Text(title)), g.Group(controls))
}

// Empty says what a pane will show once there is something.
func Empty(text string) g.Node { return h.P(h.Class("empty"), g.Text(text)) }

// IconButton is a button that shows only an icon.
func IconButton(icon Icon, label string, action state.Action, more ...g.Node) g.Node {
	return h.Button(h.Class("icon-button"), h.Aria("label", label), h.Title(label), On("click", action), g.Group(more), icon)
}

// Select offers options, which are their own labels.
func Select(label, chosen string, options []string, action state.Action, more ...g.Node) g.Node {
	return h.Select(h.Aria("label", label), h.Title(label), On("change", action), g.Group(more),
		g.Map(options, func(option string) g.Node {
			return h.Option(h.Value(option), g.If(option == chosen, h.Selected()), g.Text(option))
		}))
}

// Menu is an icon that opens a list of options.
func Menu(icon Icon, label string, options []string, action state.Action, more ...g.Node) g.Node {
	return h.Span(h.Class("icon-button menu"), icon,
		Select(label, "", options, action, h.Option(h.Value(""), h.Selected(), h.Disabled(), g.Text(label)), g.Group(more)))
}

// Colour gives an element and what it holds a loader's colour.
func Colour(s *state.State, loader string) g.Node {
	const palette = 11 // the built-in loaders take the first three
	colour := s.Colour(loader)
	if colour >= palette {
		colour = 3 + (colour-3)%(palette-3)
	}
	return h.Data("colour", strconv.Itoa(colour))
}

// Loader names a loader in its colour.
func Loader(s *state.State, name string) g.Node {
	return h.Span(h.Class("loader-name"), Colour(s, name), g.Text(s.LoaderTitle(name)))
}

// LoaderOptions are those of a Select among loaders.
func LoaderOptions(s *state.State, chosen string, names []string) g.Node {
	return g.Map(names, func(name string) g.Node {
		return h.Option(h.Value(name), g.If(name == chosen, h.Selected()), g.Text(s.LoaderTitle(name)))
	})
}

// LoaderChoice is a Select among loaders, in the colour of the chosen one.
func LoaderChoice(s *state.State, label, chosen string, names []string, action state.Action) g.Node {
	return Select(label, chosen, nil, action, h.Class("tinted"), Colour(s, chosen), LoaderOptions(s, chosen, names))
}

// Sentence tells an event, with its loaders in their colours.
func Sentence(s *state.State, e *trace.Event) g.Node { return Phrases(s, e.PhrasesIn(s.Sentences())) }

// PlainSentence tells an event as text alone.
func PlainSentence(s *state.State, e *trace.Event) string {
	var sentence strings.Builder
	for _, phrase := range e.PhrasesIn(s.Sentences()) {
		if phrase.Role == trace.LoaderName {
			phrase.Text = s.LoaderTitle(phrase.Text)
		}
		sentence.WriteString(phrase.Text)
	}
	return Clip(Printable(sentence.String()), 1000)
}

// Phrases shows text with its loaders and code set apart.
func Phrases(s *state.State, phrases []trace.Phrase) g.Node {
	return g.Map(phrases, func(phrase trace.Phrase) g.Node {
		switch text := Printable(Clip(phrase.Text, 400)); phrase.Role {
		case trace.LoaderName:
			return Loader(s, phrase.Text)
		case trace.Code:
			return h.Code(g.Text(text))
		default:
			return g.Text(text)
		}
	})
}

// Class shows a class that has been defined, marked if another of its name has been too.
// A click goes to the moment of its definition.
func Class(s *state.State, define int, more ...g.Node) g.Node {
	e := s.Run.Log.Event(define)
	namesakes := len(s.Now().Namesakes(e.Class))
	_, current := s.Current()
	return h.Div(h.Class("class"), h.Title(PlainSentence(s, e)), Flag("namesake", namesakes > 1), Flag("new", define == current),
		On("click", state.Action{Do: state.SeekEvent, Index: define}), g.Group(more), Cube, ClassName(e.Class, namesakes))
}

// SimpleName returns a class's name without its package.
func SimpleName(class string) string { return class[strings.LastIndex(class, ".")+1:] }

// Clip shortens text to about limit bytes.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}

// Printable is trace.Printable.
func Printable(text string) string { return trace.Printable(text) }

// Count returns a number with its noun, as in "1,204 classes".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "s"):
		noun += "es"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Number groups a number's digits in threes.
func Number(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Number(n/1000), n%1000)
}

// Bytes returns a size, as in "1.2 MB".
func Bytes(n int) string {
	if n < 1<<20 {
		return fmt.Sprintf("%d kB", (n+1023)>>10)
	}
	return fmt.Sprintf("%.1f MB", float64(n)/(1<<20))
}
