package trace

import (
	"slices"
	"testing"
)

func overflowOf(events ...Event) (kept []Event) {
	var o Overflow
	for _, e := range events {
		o.Add(e, func(e Event) { kept = append(kept, e) })
	}
	return kept
}

func TestOverflowKeepsAFailureWithWholeRequestsBeforeIt(t *testing.T) {
	events := slices.Repeat([]Event{{Kind: Request}, {Kind: Find}, {Kind: Define, JDK: true}, {Kind: Output}, {Kind: Miss}}, 1000)
	kept := overflowOf(append(events, Event{Kind: Error, Uncaught: true}, Event{Kind: Request}, Event{Kind: Exit})...)
	var kinds []Kind
	for _, e := range kept {
		kinds = append(kinds, e.Kind)
	}
	if want := slices.Concat([]Kind{Find}, slices.Repeat([]Kind{Request, Find, Miss}, leadUpEvents/3), []Kind{Error, Exit}); !slices.Equal(kinds, want) {
		t.Errorf("kept %v", kinds)
	}
}

func TestEndlessFailuresDoNotCrowdOutThatOfMain(t *testing.T) {
	events := slices.Repeat([]Event{{Kind: Error, Uncaught: true, Thread: "worker"}}, 1000)
	if kept := overflowOf(append(events, Event{Kind: Error, Uncaught: true, Thread: "main"})...); len(kept) != maxLeadUps+1 || kept[maxLeadUps].Thread != "main" {
		t.Errorf("kept %d events", len(kept))
	}
}
