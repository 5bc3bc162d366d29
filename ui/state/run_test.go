package state

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"loaderlab/core/trace"
)

func recorded(t *testing.T) *State {
	s := opened(t)
	s.Apply(Action{Do: StartRun})
	s.Record([]trace.Event{
		{Kind: trace.Request, Loader: "a", Class: "p.Impl"},
		{Kind: trace.Define, Loader: trace.Bootstrap, Class: "java.util.zip.ZipFile", JDK: true},
		{Kind: trace.Define, Loader: "a", Class: "p.Impl"},
		{Kind: trace.LoaderBorn, Loader: "Own", Parent: "a"},
	}, false)
	return s
}

func TestPlayback(t *testing.T) {
	s := recorded(t)
	for _, c := range []struct {
		action Action
		want   string
	}{
		{Action{Do: Move, Index: 1}, "3/3 false"},
		{Action{Do: Move, Index: -1}, "2/3 false"},
		{Action{Do: ToggleJDK}, "3/4 false"},
		{Action{Do: SeekEvent, Index: 1}, "2/4 false"},
		{Action{Do: ToggleJDK}, "1/3 false"},
		{Action{Do: Move, Index: -9}, "0/3 false"},
		{Action{Do: Tick}, "0/3 false"},
		{Action{Do: Seek, Value: "3"}, "3/3 false"},
		{Action{Do: TogglePlay}, "1/3 true"},
		{Action{Do: Tick}, "2/3 true"},
		{Action{Do: Tick}, "3/3 false"},
	} {
		s.Apply(c.action)
		if got := fmt.Sprintf("%d/%d %v", s.Position(), s.Timeline().Len(), s.Playback.Playing); got != c.want {
			t.Fatalf("after %v: at %s, want %s", c.action, got, c.want)
		}
	}
}

func TestPlaybackFollowsUntilTheUserStepsBack(t *testing.T) {
	s := recorded(t)
	s.Apply(Action{Do: Move, Index: -1})
	s.Record([]trace.Event{{Kind: trace.Output}}, false)
	if loaders, _ := s.Loaders(s.Now()); s.Position() != 2 || len(loaders) != 5 {
		t.Errorf("at %d, with %d loaders", s.Position(), len(loaders))
	}
	if loaders, _ := s.Loaders(s.Run.End()); len(loaders) != 6 || s.Colour("Own") != 5 {
		t.Errorf("%d loaders at the end, the last in colour %d", len(loaders), s.Colour("Own"))
	}
}

func TestStopKeepsTheTraceAndAnEditDropsIt(t *testing.T) {
	s := recorded(t)
	if s.Apply(Action{Do: StopRun}); s.Run.Phase != Stopped || s.Run.Log.Len() != 4 {
		t.Errorf("phase %d with %d events", s.Run.Phase, s.Run.Log.Len())
	}
	if s.Apply(Action{Do: AddLoader}); s.Run.Phase != NotRun || s.Run.Log.Len() != 0 {
		t.Errorf("phase %d with %d events", s.Run.Phase, s.Run.Log.Len())
	}
}

func TestAnUnfinishedStepIsNotRun(t *testing.T) {
	s := opened(t)
	s.Apply(Action{Do: AddStep, Name: "load"})
	if s.Apply(Action{Do: StartRun}); s.Run.Phase != NotRun || len(s.Notices) != 1 || !strings.Contains(s.Notices[0].Text, "step 2") {
		t.Errorf("phase %d, notices %v", s.Run.Phase, s.Notices)
	}
}

func TestConsoleKeepsTheEnd(t *testing.T) {
	for name, text := range map[string]string{
		"a little":      "one\ntwo",
		"many lines":    strings.Repeat("line\n", 3*MaxConsoleLines) + "last",
		"one long line": strings.Repeat("类", MaxConsoleBytes) + "last",
	} {
		var console Console
		console.Write(text, false)
		var kept strings.Builder
		for _, block := range console.Blocks {
			if !utf8.ValidString(block.Spans[0].Text) {
				t.Errorf("%s: a character is split", name)
			}
			kept.WriteString(block.Spans[0].Text)
		}
		got := kept.String()
		if got == "" || !strings.HasSuffix(text, got) || len(got) > MaxConsoleBytes || strings.Count(got, "\n") > MaxConsoleLines || console.Dropped > 0 != (got != text) {
			t.Errorf("%s: kept %d bytes, dropped %d blocks", name, len(got), console.Dropped)
		}
	}
}
