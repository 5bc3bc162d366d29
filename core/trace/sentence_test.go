package trace

import (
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
		"Step 2 fails with p.Oops: no":                                    {Kind: StepEnd, Step: 2, Error: "p.Oops", Message: "no"},
	} {
		if got := e.Sentence(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryKindHasASentence(t *testing.T) {
	for _, kind := range []Kind{
		LoaderBorn, Request, Delegate, CacheHit, CacheMiss, Find, Search, Found, Miss, Failed,
		Define, Link, Initialize, Error, Output, StepStart, StepEnd, Exit,
		Verify, Constraint, Resource, ResourceAnswer, ContextLoader, Swallowed, Unload, Retained, Close, Deadlock,
	} {
		for _, e := range []Event{{}, filled("x")} {
			e.Kind = kind
			if got := e.Sentence(); !strings.Contains(got, " ") || strings.ContainsAny(got, "{}") {
				t.Errorf("%s: %q", kind, got)
			}
		}
	}
}
