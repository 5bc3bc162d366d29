package trace

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
)

// Sentences maps the keys of sentences.json to wording, in which an event's fields stand in braces.
type Sentences map[string]string

//go:embed sentences.json
var englishJSON string

var english = sync.OnceValue(func() (s Sentences) {
	if err := json.Unmarshal([]byte(englishJSON), &s); err != nil {
		panic("trace: sentences.json: " + err.Error())
	}
	return s
})

// CheckSentence says what is wrong with one entry of a translation, if anything is.
func CheckSentence(key, wording string) error {
	if _, known := english()[key]; !known {
		return fmt.Errorf("there is no sentence with the key %q", key)
	}
	for rest := wording; rest != ""; {
		words, after, opened := strings.Cut(rest, "{")
		field, after, closed := strings.Cut(after, "}")
		if opened != closed || strings.Contains(words, "}") || strings.Contains(field, "{") {
			return fmt.Errorf("the sentence %q has an unbalanced brace", key)
		}
		if _, known := new(Event).phrase(field); opened && !known && field != pathField {
			return fmt.Errorf("the sentence %q names the unknown field {%s}", key, field)
		}
		rest = after
	}
	return nil
}
