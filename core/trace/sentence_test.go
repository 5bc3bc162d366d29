package trace

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestSentences(t *testing.T) {
	for want, e := range map[string]Event{
		"p.Main.main (Main.java:7) uses p.C, so the JVM asks app for it.": {Kind: Request, Why: Resolution, By: "p.Main.main", File: "Main.java", Line: 7, Loader: App, Class: "p.C"},
		"{class} delegates the request for p.C to app.":                   {Kind: Delegate, From: "{class}", Loader: App, Class: "p.C"},
		"a defines p.C from my lib.jar.":                                  {Kind: Define, Loader: "a", Class: "p.C", Source: "file:/lab/my%20lib.jar"},
		"bootstrap does not find p.C in java.base.":                       {Kind: Search, Loader: Bootstrap, Class: "p.C", Source: "jrt:/java.base"},
		"p.C of a cannot be cast to p.C of b.":                            {Kind: Error, Class: "p.C", Loader: "a", Target: "p.C", TargetLoader: "b"},
		"Step 2: load p.C in a":                                           {Kind: StepStart, Step: 2, Text: "load p.C in a"},
		"a stays alive, held by a live thread (thread main) → locals → value (p.C) → its loader.": {Kind: Retained, Loader: "a", Path: []string{
			"a live thread: thread main", "field locals: java.util.HashMap", "field value: p.C", "its loader: loader a",
		}},
		"The program throws p.Oops, caused by p.Root: no": {Kind: Error, Error: "p.Oops", Text: "p.Root: no"},
		"Step 2 fails with p.Oops: no":                    {Kind: StepEnd, Step: 2, Error: "p.Oops", Message: "no"},
	} {
		if got := e.Sentence(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestKindsAndSentencesMatch(t *testing.T) {
	unused := maps.Clone(english())
	for _, kind := range []Kind{
		LoaderBorn, Request, Delegate, CacheHit, CacheMiss, Find, Search, Found, Miss, Failed,
		Define, Link, Initialize, Error, Output, StepStart, StepEnd, Exit,
		Verify, Constraint, Resource, ResourceAnswer, ContextLoader, Swallowed, Unload, Retained, Close, Deadlock,
	} {
		for _, e := range variants(kind) {
			delete(unused, e.sentenceKey())
			if got := e.Sentence(); !strings.Contains(got, " ") || strings.ContainsAny(got, "{}") {
				t.Errorf("%s: %q", kind, got)
			}
		}
	}
	if len(unused) > 0 {
		t.Errorf("no event is told with %v", unused)
	}
}

// variants returns events of a kind with each combination of what a sentence can depend on.
func variants(kind Kind) (events []Event) {
	for bits := range 1 << 6 {
		has := func(bit int) bool { return bits>>bit&1 == 1 }
		text := func(bit int) string { return choose(has(bit), "x", "") }
		for i, why := range []Why{Explicit, ForName, Superclass, Interface, Resolution, Reflection, Verification, Launch, Step} {
			events = append(events, Event{
				Kind: kind, Why: why, Source: []string{"", "bytes", "file:/a"}[i%3], OK: has(0), Uncaught: has(0), By: text(1), Step: bits & 2,
				Parent: text(2), From: text(2), Definer: text(2), Target: text(3), Class: text(3), Text: text(4), Message: text(5),
			})
		}
	}
	return events
}

func TestATranslationFallsBackToEnglish(t *testing.T) {
	german := Sentences{"close": "{loader} wird geschlossen."}
	closing, collected := Event{Kind: Close, Loader: "a"}, Event{Kind: Unload, Loader: "a"}
	if got := closing.PhrasesIn(german); !slices.Equal(got, []Phrase{{LoaderName, "a"}, {Words, " wird geschlossen."}}) {
		t.Error(got)
	}
	if got := collected.PhrasesIn(german); !slices.Equal(got, collected.Phrases()) {
		t.Error(got)
	}
}

func TestCheckSentence(t *testing.T) {
	for key, wording := range english() {
		if err := CheckSentence(key, wording); err != nil {
			t.Error(err)
		}
	}
	if CheckSentence("closed", "{loader}") == nil {
		t.Error("an unknown key passes")
	}
	for wording, want := range map[string]string{
		"{lodaer}": "unknown field {lodaer}", "{}": "unknown field {}", "a {loader": "brace", "loader}": "brace", "{{loader}}": "brace", "}{": "brace", "{": "brace",
	} {
		if err := CheckSentence("close", wording); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", wording, err, want)
		}
		var told string
		for _, phrase := range (&Event{Kind: Close}).PhrasesIn(Sentences{"close": wording}) {
			told += phrase.Text
		}
		if told != wording {
			t.Errorf("%q is told as %q", wording, told)
		}
	}
}
