package main

import (
	"testing"

	"loaderlab/core/trace"
)

func TestTheTreeSaysWhereAClassCameFrom(t *testing.T) {
	for source, want := range map[string]string{"file:/lab/a.jar": "p.C from a.jar", "bytes from p.L.findClass": "p.C (bytes from p.L.findClass)"} {
		if got := origin(&trace.Event{Kind: trace.Define, Class: "p.C", Source: source}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
