package lookup

import (
	"fmt"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/ui/state"
)

func TestWhatANameMeans(t *testing.T) {
	s := state.New()
	s.Files = []*archive.Entry{{Name: "c.jar", Classes: []string{"p.C"}}, {Name: "front.jar", ClassPath: []string{"gone.jar", "c.jar"}}}
	s.Scenario.Loaders = []scenario.Loader{
		{Name: "app", Path: []string{"c.jar"}},
		{Name: "middle", Path: []string{"front.jar"}},
		{Name: "low", Parent: "middle"},
		{Name: "web", Policy: scenario.ChildFirst, Path: []string{"c.jar"}},
		{Name: "alone", Policy: scenario.NoDelegation},
		{Name: "own", Class: "Own"},
	}
	s.Scenario.Steps = []scenario.Step{{Do: scenario.Load}, {Do: scenario.ForName}}
	record := func(events ...trace.Event) {
		for _, e := range events {
			if e.Kind != trace.StepStart {
				e.Class = "p.C"
			}
			s.Record([]trace.Event{e}, false)
		}
	}
	expect := func(loader, want string) {
		t.Helper()
		m := Of(s, "p.C").To(loader)
		if got := fmt.Sprintf("%s %s|%s", m.Standing, m.Definer, m.Shadowed); got != want {
			t.Errorf("%s: got %q, want %q", loader, got, want)
		}
	}
	expect("app", "loadable app|")
	expect("web", "loadable web|")
	expect("alone", "hidden |")
	expect("own", "unknown |")

	ask := func(step int, inApp trace.Event) {
		record(trace.Event{Kind: trace.StepStart, Step: step}, trace.Event{Kind: trace.Request, Loader: "low", Why: trace.Step},
			trace.Event{Kind: trace.Delegate, Loader: "middle"}, trace.Event{Kind: trace.Delegate, Loader: "app"}, inApp)
		for _, loader := range []string{"app", "middle", "low"} {
			record(trace.Event{Kind: trace.Found, Loader: loader, Definer: "app"})
		}
	}
	ask(1, trace.Event{Kind: trace.Define, Loader: "app"})
	expect("app", "defined app|")
	expect("low", "delegated app|") // loadClass was called, but not by the JVM

	ask(2, trace.Event{Kind: trace.CacheHit, Loader: "app", Definer: "app"})
	expect("low", "initiated app|")
	expect("middle", "delegated app|c.jar")
}
