package widget

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

// Fill puts parts, in order, in place of each {} of a sentence. The wording must be the page's own text.
func Fill(wording string, parts ...g.Node) g.Node {
	var sentence g.Group
	for i, words := range strings.Split(wording, "{}") {
		if i > 0 {
			sentence = append(sentence, parts[i-1])
		}
		sentence = append(sentence, g.Text(words))
	}
	return sentence
}

// Code sets the name of a class, member or file apart.
func Code(text string) g.Node { return h.Code(g.Text(text)) }

// ClassName shows a name whose package gives way when room is short, marked if several classes have it.
func ClassName(class string, namesakes int) g.Node {
	simple := SimpleName(class)
	return g.Group{
		h.Code(h.Span(h.Class("package"), g.Text(strings.TrimSuffix(class, simple))), h.Span(g.Text(simple))),
		g.If(namesakes > 1, h.Span(h.Class("namesakes"), h.Title(Count(namesakes, "different class")+" have this name"), g.Text("×"+Number(namesakes)))),
	}
}
