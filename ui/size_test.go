package ui

import (
	"strconv"
	"strings"
	"testing"

	"loaderlab/core/trace"
	"loaderlab/ui/state"
)

func TestACrowdedCanvasDrawsWhatIsInView(t *testing.T) {
	s := running("a")
	const made = 150
	for i := range made {
		s.Record([]trace.Event{{Kind: trace.LoaderBorn, Loader: "Own#" + strconv.Itoa(i), Parent: "a"}}, false)
	}
	seen := map[string]bool{}
	for left := 0; left < 30_000; left += 800 {
		s.Viewports["canvas"] = state.Viewport{Left: left, Width: 800, Height: 500}
		canvas := render(s, "canvas")["canvas"]
		cards := strings.Split(canvas, `data-loader="Own#`)[1:]
		if len(cards) > 12 || !strings.Contains(canvas, `data-loader="a"`) {
			t.Fatalf("at %d there are %d cards, or the editable one is missing", left, len(cards))
		}
		for _, card := range cards {
			seen[card[:strings.IndexByte(card, '"')]] = true
		}
	}
	s.Viewports["canvas"] = state.Viewport{Width: 800, Height: 500, Whole: true}
	if whole := strings.Count(render(s, "canvas")["canvas"], `data-loader="Own#`); len(seen) != made || whole != made {
		t.Errorf("scrolling shows %d cards, and a picture %d", len(seen), whole)
	}
}

func TestAVeryLongTimelineIsShownAndFilteredToItsEnd(t *testing.T) {
	s := running("a")
	for i := range 700_000 {
		s.Record([]trace.Event{{Kind: trace.CacheMiss, Loader: "a", Class: "p.C" + strconv.Itoa(i/1000)}}, false)
	}
	s.Viewports["timeline"] = state.Viewport{Top: 1 << 30, Height: 300}
	if timeline := render(s, "timeline")["timeline"]; !strings.Contains(timeline, "C699") || !strings.Contains(timeline, "height:13000000px") {
		t.Errorf("the end is not shown in a list that a browser can lay out: %.400s", timeline)
	}
	s.Apply(state.Action{Do: state.SetFilter, Name: "class", Value: "c699"})
	if timeline := render(s, "timeline")["timeline"]; !strings.Contains(timeline, "Filtering") {
		t.Errorf("the filter has not taken turns: %.400s", timeline)
	}
	for s.Sifting() {
		s.Sift()
	}
	if rows := s.Timeline().Len(); rows != 1000 {
		t.Errorf("%d rows pass", rows)
	}
}
