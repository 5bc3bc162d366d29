package inspector

import (
	"slices"
	"strings"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/ui/state"
)

func TestLosingCopiesUnusedJarsAndRetention(t *testing.T) {
	s := state.New()
	for _, name := range []string{"one.jar", "two.jar", "child.jar", "spare.jar"} {
		s.Files = append(s.Files, &archive.Entry{Name: name, Classes: []string{"p.C"}})
	}
	s.Scenario.Loaders = []scenario.Loader{{Name: "app", Path: []string{"one.jar", "two.jar"}}, {Name: "a", Path: []string{"child.jar"}}}
	s.Record([]trace.Event{
		{Kind: trace.Request, Loader: "a", Class: "p.C", By: "Main.main"},
		{Kind: trace.Delegate, Loader: "app", Class: "p.C"},
		{Kind: trace.Define, Loader: "app", Class: "p.C", Source: "file:/lab/one.jar"},
		{Kind: trace.Retained, Loader: "a", Path: []string{"a root: thread main", "contextClassLoader: loader a"}},
	}, false)
	for subject, wanted := range map[state.Cell][]string{
		{Loader: "app", Class: "p.C"}: {"Main.main", "loses to <code>one.jar", "before it looks at its own path", "spare.jar</code> is on no path"},
		{Loader: "app"}:               {"one.jar</code></li>", `two.jar</code><span class="aside"> is unused`},
		{Loader: "a"}:                 {"contextClassLoader</span><code>loader a"},
		{Loader: "a", Class: "p.C"}:   {"has not defined this class"},
	} {
		s.Apply(state.Action{Do: state.Inspect, Name: subject.Loader, Value: subject.Class})
		var html strings.Builder
		_ = View(s).Render(&html)
		for _, want := range wanted {
			if !strings.Contains(html.String(), want) {
				t.Errorf("%v lacks %q: %s", subject, want, html.String())
			}
		}
	}
}

func TestDisassembly(t *testing.T) {
	const code = "\x2a\x10\xff\x84\x01\x02\xbc\x0a\xc6\xff\xf8\xc4\x15\x01\x00\xbb\x00"
	var got []string
	for _, at := range instructions(code) {
		got = append(got, disassemble(new(classfile.Pool), code, at))
	}
	if want := []string{"aload_0", "bipush -1", "iinc 1, 2", "newarray int", "ifnull 0", "wide iload 256", "new (damaged)"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
