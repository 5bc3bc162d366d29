package lesson

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"

	"loaderlab/core/trace"
)

//go:embed labels.json
var labelsJSON []byte

var labels = sync.OnceValue(func() (english map[string]string) {
	_ = json.Unmarshal(labelsJSON, &english) // a test reads each
	return english
})

// Label returns some of the lesson pane's own words, in the lesson's language if it has them.
func (l *Lesson) Label(key string) string {
	return cmp.Or(l.Sentences["lesson."+key], labels()["lesson."+key])
}

func (l *Lesson) checkSentences() error {
	for _, key := range slices.Sorted(maps.Keys(l.Sentences)) {
		if labels()[key] != "" {
			continue
		}
		if err := trace.CheckSentence(key, l.Sentences[key]); err != nil {
			return fmt.Errorf("sentences: %w", err)
		}
	}
	return nil
}
