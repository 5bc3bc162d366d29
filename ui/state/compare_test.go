package state

import (
	"fmt"
	"testing"

	"loaderlab/core/trace"
)

func define(class, loader, jar string) trace.Event {
	return trace.Event{Kind: trace.Define, Class: class, Loader: loader, Source: "file:/lab/" + jar}
}

func TestARunIsComparedWithTheOneBefore(t *testing.T) {
	failed := trace.Event{Kind: trace.StepEnd, Step: 1, Error: "Boom"}
	first := []trace.Event{define("p.A", "a", "1.jar"), define("p.B", "a", "1.jar"), failed}
	const nothing = "{[] [] []}"
	for name, c := range map[string]struct {
		between []Action
		second  []trace.Event
		cut     bool
		want    string
	}{
		"the same":    {second: first, want: nothing},
		"another jar": {second: []trace.Event{first[0], define("p.B", "a", "2.jar"), failed}, want: "{[] [] [{[p.B] [{a 1.jar}] [{a 2.jar}]}]}"},
		"another loader": {
			second: []trace.Event{define("p.B", "b", "1.jar"), define("p.A", "b", "1.jar"), define("p.New", "b", "1.jar")},
			want:   "{[] [{Boom p.Impl false}] [{[p.A p.B] [{a 1.jar}] [{b 1.jar}]}]}",
		},
		"another error": {second: []trace.Event{{Kind: trace.StepEnd, Step: 1, Error: "Bang"}}, want: "{[{Bang p.Impl false}] [{Boom p.Impl false}] []}"},
		"a rename": {
			between: []Action{{Do: StartRename, Name: "a"}, {Do: Rename, Name: "a", Value: "c"}},
			second:  []trace.Event{define("p.A", "c", "1.jar"), failed}, want: nothing,
		},
		"another arrangement": {between: []Action{{Do: OpenExample}}, want: nothing},
		"a trace that is cut": {cut: true, want: nothing},
	} {
		s := opened(t)
		run := func(events []trace.Event, cut bool) {
			s.Apply(Action{Do: StartRun})
			s.Record(events, cut)
			s.Finish(0, "")
		}
		run(first, false)
		for _, action := range c.between {
			s.Apply(action)
		}
		if run(c.second, c.cut); fmt.Sprint(s.Run.Changes) != c.want {
			t.Errorf("%s: got %v, want %s", name, s.Run.Changes, c.want)
		}
	}
}
