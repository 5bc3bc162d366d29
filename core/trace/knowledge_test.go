package trace

import "testing"

func TestRepeatedAnswersDoNotLengthenAStory(t *testing.T) {
	var log Log
	ask := func(why Why) {
		log.Append(Event{Kind: Request, Why: why, Class: "C", Loader: "a"})
		log.Append(Event{Kind: Found, Class: "C", Loader: "a", Definer: App})
	}
	for range 100 {
		ask(Explicit)
	}
	ask(Resolution)
	for n, want := range map[int]Knowledge{1: {}, 200: {Definer: App}, 202: {Definer: App, Recorded: true}} {
		if got := log.At(n).Knowledge("C", "a", nil); got != want {
			t.Errorf("after %d events: %+v", n, got)
		}
	}
	if story := log.At(log.Len()).Story("C", "a"); len(story) != 2 {
		t.Errorf("the story is %v", story)
	}
}
