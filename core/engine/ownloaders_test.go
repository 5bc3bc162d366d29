//go:build !js

package engine_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/engine"
	"loaderlab/core/trace"
)

func TestEventsSayWhereTheProgramsLoaderStands(t *testing.T) {
	fixture, err := os.ReadFile("testdata/ownloaders.txtar")
	check(t, err)
	_, source, _ := strings.Cut(string(fixture), "-- app/Main.java --")
	lines := strings.Split(source, "\n")
	e, dir := newEngine(t), buildFixture(t, "ownloaders")
	for args, want := range map[string]string{
		"child Sub": "request Sub lock, cache-miss Sub cache, find Sub own, search Sub own, " +
			"request Base lock, cache-miss Base cache, find Base own, search Base own, define Base own, found Base answer, define Sub own, found Sub answer",
		"forName Base": "request Base lock, cache-miss Base cache, find Base own, search Base own, define Base own, found Base answer",
		"child Absent": "request Absent lock, cache-miss Absent cache, find Absent own, search Absent own, " +
			"delegate Absent parent, miss Absent parent",
		"child Banned": "request Banned lock, cache-miss Banned cache, failed Banned ban",
		"finder Sub": "request Sub, cache-miss Sub, delegate Sub, find Sub start, " +
			"request Base, cache-miss Base, delegate Base, find Base start, define Base define, found Base return, define Sub define, found Sub return",
		"finder Absent": "request Absent, cache-miss Absent, delegate Absent, find Absent start, miss Absent absent",
		"unasked":       "define Base define",
	} {
		o, err := run(t.Context(), t, e, dir, engine.Job{Args: strings.Fields("-cp app Main " + args)})
		check(t, err)
		var got []string
		for _, line := range o.Trace {
			var event trace.Event
			check(t, json.Unmarshal([]byte(line), &event))
			if event.In != "" && (!strings.HasPrefix(event.In, "Main$") || event.InLoader != trace.App) {
				t.Errorf("%s: %s", args, line)
			}
			isOurs := func(loader string) bool { return loader == "child" || loader == "child#2" || loader == "finder" }
			if event.Class == "" || strings.HasPrefix(event.Class, "java.") || !isOurs(event.Loader) && !isOurs(event.From) ||
				slices.Contains([]trace.Kind{trace.Verify, trace.Link}, event.Kind) {
				continue
			}
			_, mark, _ := strings.Cut(lines[event.InLine], "//")
			got = append(got, string(event.Kind)+" "+event.Class+mark)
		}
		if diff := cmp.Diff(strings.Split(want, ", "), got); diff != "" {
			t.Errorf("%s:\n%s", args, diff)
		}
	}
}
