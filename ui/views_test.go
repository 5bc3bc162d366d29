package ui

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/diagnose"
	"loaderlab/core/explain"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/ui/state"
)

// inEachTab selects two cells and a class, and renders the page with each tab open.
func inEachTab(s *state.State, a, b state.Cell, check func(id, html string)) {
	s.Apply(state.Action{Do: state.ToggleFilter})
	s.Selection.Picked, s.Selection.Inspected = []state.Cell{a, b}, a
	for _, tab := range []state.Tab{state.TimelineTab, state.SequenceTab, state.NamespacesTab, state.InspectorTab} {
		s.Viewports[string(tab)] = state.Viewport{Width: 800, Height: 300}
		s.Apply(state.Action{Do: state.OpenTab, Name: string(tab)})
		for id, html := range render(s, string(tab), "tabs", "transport") {
			check(id, html)
		}
	}
}

func TestUsersTextStaysTextInEachTab(t *testing.T) {
	const markup = `"><img src=x>{}`
	s := running(markup)
	for _, kind := range []trace.Kind{trace.Request, trace.Search, trace.Define, trace.Found} {
		s.Record([]trace.Event{{Kind: kind, Thread: markup, Class: markup, Loader: markup, Definer: markup, Source: markup, By: markup}}, false)
	}
	inEachTab(s, state.Cell{Loader: markup, Class: markup}, state.Cell{Loader: trace.App, Class: markup}, func(id, html string) {
		if strings.Contains(html, "<img") || !strings.Contains(html, "&lt;img") {
			t.Errorf("%s: %s", id, html)
		}
	})
}

// withReport returns a page whose Findings tab shows a report, and what is known of a name.
func withReport(report *diagnose.Report, sighting *diagnose.Sighting) *state.State {
	s := state.New()
	s.Apply(state.Action{Do: state.OpenTab, Name: string(state.FindingsTab)})
	s.Apply(state.Action{Do: state.TypeWhere, Value: sighting.Name})
	for question, due := s.FollowFindings(); due; question, due = s.FollowFindings() {
		s.FinishCheck(question, state.Answer{Report: report, Sighting: sighting})
	}
	return s
}

func TestUsersTextStaysTextInFindings(t *testing.T) {
	const markup = `"><img src=x>{}`
	names, text := []string{markup}, explain.Say("{}", markup)
	finding := &diagnose.Finding{
		Severity: diagnose.Error, Title: markup, Message: text, Fix: text, Throws: markup, Loaders: names, Jars: names, Others: names,
		Chain: []diagnose.Link{{Class: markup, Method: markup, Loader: markup, Jar: markup}},
	}
	copies := []diagnose.Copy{{Jar: markup, File: markup, Version: markup, Loaders: names}}
	s := withReport(&diagnose.Report{Findings: []*diagnose.Finding{finding}, Entries: names, Classes: 1},
		&diagnose.Sighting{Name: markup, File: markup, Copies: copies, NearMisses: copies, Winners: []diagnose.Winner{{Loader: markup, Definer: markup, Jar: markup}}})
	s.Apply(state.Action{Do: state.TypeTrace, Value: "java.lang.ClassNotFoundException: p.C\n</textarea>" + markup})
	html := render(s, "findings")["findings"]
	if strings.Contains(html, "<img") || !strings.Contains(html, "Reached from") || !strings.Contains(html, "Near misses") {
		t.Error(html)
	}
}

func TestALongReportRendersLittle(t *testing.T) {
	many := slices.Repeat([]string{"some.jar"}, 5000)
	finding := diagnose.Finding{Severity: diagnose.Error, Jars: many, Chain: make([]diagnose.Link, len(many))}
	report := &diagnose.Report{Classes: 1}
	for i := range many {
		report.Findings, report.Entries = append(report.Findings, new(finding)), append(report.Entries, strconv.Itoa(i))
	}
	s := withReport(report, &diagnose.Sighting{Name: "p.C", Copies: make([]diagnose.Copy, len(many))})
	if html := render(s, "findings")["findings"]; len(html) > 100<<10 || !strings.Contains(html, "4,950 are left") {
		t.Errorf("%d bytes: %.2000s", len(html), html)
	}
}

func TestEachTabRendersLittleOfALongRun(t *testing.T) {
	s := running("a")
	for i := range 20_000 {
		loader := "Own#" + strconv.Itoa(i)
		s.Record([]trace.Event{
			{Kind: trace.LoaderBorn, Loader: loader, Parent: "a", Thread: loader},
			{Kind: trace.Define, Loader: loader, Class: "p.C"}, {Kind: trace.Define, Loader: "a", Class: loader},
		}, true)
	}
	inEachTab(s, state.Cell{Loader: "Own#0", Class: "p.C"}, state.Cell{Loader: "Own#1", Class: "p.C"}, func(id, html string) {
		if len(html) > 200<<10 {
			t.Errorf("%s is %d bytes", id, len(html))
		}
	})
}

// classWithField returns a folder that holds the class C, with an int field whose name is one letter.
func classWithField(folder, field string) *archive.Entry {
	class := "\xca\xfe\xba\xbe\x00\x00\x00\x34\x00\x07" +
		"\x01\x00\x01C\x07\x00\x01\x01\x00\x10java/lang/Object\x07\x00\x03\x01\x00\x01" + field + "\x01\x00\x01I" +
		"\x00\x21\x00\x02\x00\x04\x00\x00" + "\x00\x01\x00\x01\x00\x05\x00\x06\x00\x00" + "\x00\x00\x00\x00"
	return &archive.Entry{Name: folder, Folder: true, Classes: []string{"C"}, Files: map[string][]byte{folder + "/C.class": []byte(class)}}
}

func TestTwoVersionsAreComparedByTheirMembers(t *testing.T) {
	s := state.New()
	s.Files = []*archive.Entry{classWithField("old", "x"), classWithField("new", "y")}
	s.Scenario.Loaders = []scenario.Loader{{Name: trace.App, Path: []string{"old"}}, {Name: "web", Policy: scenario.ChildFirst, Path: []string{"new"}}}
	s.Record([]trace.Event{{Kind: trace.Define, Loader: trace.App, Class: "C", Source: "file:/lab/old/"}}, false)
	s.Selection = state.Selection{Tab: state.NamespacesTab, Picked: []state.Cell{{Loader: trace.App, Class: "C"}, {Loader: "web", Class: "C"}}}
	html := render(s, "namespaces")["namespaces"]
	for _, want := range []string{"Different types, once loaded", "The bytes differ", "app</span>: <code>public int x<", "web</span>: <code>public int y<"} {
		if !strings.Contains(html, want) {
			t.Errorf("no %q in %s", want, html)
		}
	}
}
