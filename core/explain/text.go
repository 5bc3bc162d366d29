package explain

import (
	"fmt"
	"strings"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// Text is a sentence or a few, with loaders and code set apart.
type Text []trace.Phrase

func (t Text) String() string { return t.Titled(scenario.Release) }

// Titled returns the text with loaders called as a release's users call them.
func (t Text) Titled(release int) string {
	var text strings.Builder
	for _, phrase := range t {
		if phrase.Role == trace.LoaderName {
			phrase.Text = trace.LoaderTitle(phrase.Text, release)
		}
		text.WriteString(phrase.Text)
	}
	return text.String()
}

// Loader marks an argument of Say as a loader's name.
type Loader string

// Say fills each {} with a Loader, a Text, or a string, which it takes for code.
func Say(format string, args ...any) Text {
	var text Text
	for i, words := range strings.Split(format, "{}") {
		if text = append(text, trace.Phrase{Text: words}); i == len(args) {
			break
		}
		switch arg := args[i].(type) {
		case Loader:
			text = append(text, trace.Phrase{Role: trace.LoaderName, Text: string(arg)})
		case Text:
			text = append(text, arg...)
		default:
			text = append(text, trace.Phrase{Role: trace.Code, Text: fmt.Sprint(arg)})
		}
	}
	return text
}
