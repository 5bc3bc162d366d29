package trace

import (
	"reflect"
	"slices"
	"testing"
)

func twoPlugins() *Log {
	log := new(Log)
	for _, e := range []Event{
		0:  {Kind: LoaderBorn, Loader: "a", Parent: App},
		1:  {Kind: StepStart, Step: 1},
		2:  {Kind: Request, Thread: "main", Loader: "a", Class: "p.C"},
		3:  {Kind: Delegate, Thread: "main", From: "a", Loader: App, Class: "p.C"},
		4:  {Kind: Request, Thread: "other", Loader: App, Class: "p.D"},
		5:  {Kind: Miss, Thread: "main", Loader: App, Class: "p.C"},
		6:  {Kind: Define, Thread: "main", Loader: "a", Class: "p.C"},
		7:  {Kind: Found, Thread: "main", Loader: "a", Class: "p.C", Definer: "a"},
		8:  {Kind: StepEnd, Step: 1, OK: true},
		9:  {Kind: LoaderBorn, Loader: "b", Parent: "a"},
		10: {Kind: Define, Loader: "b", Class: "p.C"},
		11: {Kind: Define, Loader: "b", Class: "$Proxy0", JDK: true},
	} {
		log.Append(e)
	}
	return log
}

func TestStateAtAnyStep(t *testing.T) {
	log := twoPlugins()
	for name, c := range map[string]struct{ got, want []int }{
		"open before the request": {log.At(2).Open("main"), nil},
		"open while delegating":   {log.At(5).Open("main"), []int{2, 3}},
		"open after the miss":     {log.At(6).Open("main"), []int{2}},
		"open after the answer":   {log.At(8).Open("main"), nil},
		"open on another thread":  {log.At(12).Open("other"), []int{4}},
		"defined before":          {log.At(6).Defined("a", false), nil},
		"defined after":           {log.At(7).Defined("a", false), []int{6}},
		"defined, JDK folded":     {log.At(12).Defined("b", false), []int{10}},
		"defined, JDK shown":      {log.At(12).Defined("b", true), []int{10, 11}},
		"one of a name":           {log.At(10).Namesakes("p.C"), []int{6}},
		"two of a name":           {log.At(11).Namesakes("p.C"), []int{6, 10}},
		"current step":            {[]int{log.At(1).Step(), log.At(2).Step()}, []int{0, 1}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
	if _, ended := log.At(8).Outcome(1); ended {
		t.Error("step 1 has an outcome before it ends")
	}
	if at, ended := log.At(9).Outcome(1); !ended || at != 8 {
		t.Errorf("outcome at %d, %v", at, ended)
	}
	if !reflect.DeepEqual(log.Span(5), log.Event(3)) || log.Span(2) != nil {
		t.Error("an event is in the wrong span")
	}
}

func TestLoadersAppearWhenBorn(t *testing.T) {
	if got, _ := new(Log).At(0).Loaders(9); !slices.Equal(got, BuiltIn()) {
		t.Errorf("an empty log has %v", got)
	}
	log := twoPlugins()
	if got, _ := log.At(9).Loaders(9); !slices.Equal(got, append(BuiltIn(), Loader{Name: "a", Parent: App})) {
		t.Errorf("got %v", got)
	}
	if got, total := log.At(10).Loaders(2); len(got) != 2 || total != 5 {
		t.Errorf("got %v of %d", got, total)
	}
}
