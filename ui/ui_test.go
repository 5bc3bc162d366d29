package ui

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"loaderlab/core/trace"
	"loaderlab/ui/state"
)

func render(s *state.State, only ...string) map[string]string {
	return new(Screen).Render(s, false, only...)
}

// running returns a run in progress, with one loader of the given name below app.
func running(loader string) *state.State {
	s := state.New()
	for _, action := range []state.Action{
		{Do: state.AddLoader}, {Do: state.StartRename, Name: "loader-1"}, {Do: state.Rename, Name: "loader-1", Value: loader},
		{Do: state.AddStep, Name: "load"}, {Do: state.EditStep, Name: "class", Value: loader}, {Do: state.StartRun},
	} {
		s.Apply(action)
	}
	s.Viewports["timeline"], s.Viewports["classes"] = state.Viewport{Height: 300}, state.Viewport{Height: 300}
	return s
}

func TestEachPaneHasItsElement(t *testing.T) {
	page, err := os.ReadFile("../index.html")
	if err != nil {
		t.Fatal(err)
	}
	for id := range render(state.New()) {
		if !regexp.MustCompile(`id="` + id + `"[^>]* data-pane`).Match(page) {
			t.Errorf("index.html has no pane %q", id)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const markup = `"><img src=x>`
	s := running(markup)
	for _, kind := range []trace.Kind{trace.LoaderBorn, trace.Request, trace.Search, trace.Define, trace.Error, trace.Output, trace.StepEnd} {
		s.Record([]trace.Event{{
			Kind: kind, Thread: markup, Class: markup, Loader: markup + string(kind[0]), Parent: markup, Source: markup,
			Type: markup, By: markup, Error: markup, Message: markup, Text: markup, Step: 1,
		}}, false)
	}
	s.Console.Write(markup, true)
	s.Finish(1, "")
	for position := range s.Timeline().Len() + 1 {
		s.Apply(state.Action{Do: state.Seek, Value: strconv.Itoa(position)})
		for id, html := range render(s) {
			if strings.Contains(html, "<img") {
				t.Errorf("%s at %d: %s", id, position, html)
			}
		}
	}
}

func TestARequestClimbsAndComesDown(t *testing.T) {
	s := running("a")
	flows := regexp.MustCompile(`data-flow="(\w+)"`)
	active := regexp.MustCompile(`data-loader="(\w+)"[^>]* data-active`)
	for _, c := range []struct {
		event trace.Event
		want  string // the active loader, then the lit edges from the top
	}{
		{trace.Event{Kind: trace.Request, Loader: "a"}, "a"},
		{trace.Event{Kind: trace.Delegate, From: "a", Loader: "app"}, "app up"},
		{trace.Event{Kind: trace.Delegate, From: "app", Loader: "bootstrap"}, "bootstrap up up waiting"},
		{trace.Event{Kind: trace.Miss, Loader: "bootstrap"}, "bootstrap down down waiting"},
		{trace.Event{Kind: trace.Miss, Loader: "app"}, "app down"},
		{trace.Event{Kind: trace.Define, Loader: "a"}, "a"},
	} {
		c.event.Class = "p.C"
		s.Record([]trace.Event{c.event}, false)
		canvas := render(s)["canvas"]
		var got []string
		for _, match := range append(active.FindAllStringSubmatch(canvas, -1), flows.FindAllStringSubmatch(canvas, -1)...) {
			got = append(got, match[1])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: lit %v, want %s", c.event.Sentence(), got, c.want)
		}
	}
}

func TestALongRunRendersLittle(t *testing.T) {
	s := running("a")
	for i := range 30_000 {
		loader := "Own#" + strconv.Itoa(i)
		s.Record([]trace.Event{{Kind: trace.LoaderBorn, Loader: loader, Parent: "a"}, {Kind: trace.Define, Loader: loader, Class: "p.C"}}, true)
	}
	panes := render(s)
	for id, html := range panes {
		if len(html) > 200<<10 {
			t.Errorf("%s is %d bytes", id, len(html))
		}
	}
	if !strings.Contains(panes["canvas"], "at most 200 loaders") || !strings.Contains(panes["summary"], "1,000,000 events") {
		t.Error("the page does not say that it reached its limits")
	}
}

func TestTerminalCodesAreNotShown(t *testing.T) {
	s := running("a")
	s.Console.Write("\x1b[1;31mERROR\x1b[0m [main] 5m\x1b[K\n", false)
	if console := render(s, "console")["console"]; !strings.Contains(console, ">ERROR [main] 5m\n<") {
		t.Error(console)
	}
}

func TestAFloodShowsItsTailUntilItEnds(t *testing.T) {
	s := running("a")
	s.Console.Write(strings.Repeat("line\n", 2*state.MaxConsoleLines), false)
	during := strings.Count(render(s)["console"], "line\n")
	s.Apply(state.Action{Do: state.StopRun})
	if after := strings.Count(render(s)["console"], "line\n"); during == 0 || during > 200 || after != state.MaxConsoleLines {
		t.Errorf("%d lines during the run, %d after", during, after)
	}
}
