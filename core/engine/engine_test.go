//go:build !js

package engine_test

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

var update = flag.Bool("update", false, "rewrite the golden traces")

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func libraryFolder(t *testing.T) string {
	dir, err := checkout.Path("dist/library")
	check(t, err)
	return dir
}

func newEngine(t *testing.T) *engine.Engine {
	lib, err := library.OpenDir(libraryFolder(t))
	check(t, err)
	e := engine.New(lib)
	t.Cleanup(e.Close)
	return e
}

func build(t *testing.T, c *conformance.Case) string {
	tools, err := jdk.Find()
	check(t, err)
	builder := conformance.NewBuilder(tools)
	defer builder.Close()
	dir, err := builder.Build(c)
	check(t, err)
	return dir
}

func buildFixture(t *testing.T, name string) string {
	c, err := conformance.ReadCase(filepath.Join("testdata", name+".txtar"))
	check(t, err)
	return build(t, c)
}

type outcome struct {
	Stdout, Stderr string
	Status         int
	// Trace holds the events that concern the program's classes, as JSON.
	Trace []string
}

func run(ctx context.Context, t *testing.T, e *engine.Engine, dir string, job engine.Job) (outcome, error) {
	var o outcome
	var stdout, stderr strings.Builder
	job.Files, job.Stdout, job.Stderr = guestos.NewFS(), &stdout, &stderr
	check(t, job.Files.Mount("/lab", os.DirFS(dir), "."))
	job.Trace = func(e trace.Event) {
		if !e.JDK && e.Stream != "stderr" {
			o.Trace = append(o.Trace, string(e.AppendJSON(nil)))
		}
	}
	var err error
	o.Status, err = e.Run(ctx, job)
	o.Stdout, o.Stderr = stdout.String(), stderr.String()
	return o, err
}

func compareWithGolden(t *testing.T, name string, lines []string) {
	path, got := filepath.Join("testdata", name+".jsonl"), conformance.Normalize(strings.Join(lines, "\n"), "/lab")
	if *update {
		check(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	check(t, err)
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("the trace differs from %s; -update rewrites it:\n%s", path, diff)
	}
}

func TestAHandlerThatThrowsIsReported(t *testing.T) {
	got, err := run(t.Context(), t, newEngine(t), buildFixture(t, "handler"), engine.Job{Args: []string{"-cp", "app", "Main"}})
	check(t, err)
	const want = "\nException: java.lang.IllegalStateException thrown from the UncaughtExceptionHandler in thread \"main\"\n"
	if got.Stderr != want || got.Status != 1 {
		t.Errorf("status %d, stderr %q", got.Status, got.Stderr)
	}
}

func TestTraceOfAScenario(t *testing.T) {
	s, err := scenario.Parse([]byte(`{"version": 1, "java": 25,
		"loaders": [
			{"name": "app", "path": ["host.jar"]},
			{"name": "a", "policy": "child-first", "path": ["other.jar", "plugin.jar"]},
			{"name": "b", "path": ["plugin.jar"]}],
		"steps": [
			{"do": "new", "loader": "a", "class": "p.Impl", "as": "x"},
			{"do": "call", "value": "x", "method": "greet"},
			{"do": "cast", "value": "x", "loader": "b", "class": "p.Impl"}]}`))
	check(t, err)
	o, err := run(t.Context(), t, newEngine(t), buildFixture(t, "plugins"), engine.Job{Scenario: s})
	check(t, err)
	compareWithGolden(t, "scenario", o.Trace)
}

func TestTraceOfAProgram(t *testing.T) {
	o, err := run(t.Context(), t, newEngine(t), buildFixture(t, "plugins"), engine.Job{Args: []string{"-cp", "host.jar", "Main"}})
	check(t, err)
	compareWithGolden(t, "program", o.Trace)
}

func TestTraceOfALoadersLife(t *testing.T) {
	o, err := run(t.Context(), t, newEngine(t), buildFixture(t, "plugins"), engine.Job{Args: []string{"-cp", "host.jar", "Life"}})
	check(t, err)
	kinds := []trace.Kind{trace.Constraint, trace.Resource, trace.ResourceAnswer, trace.ContextLoader, trace.Swallowed, trace.Unload, trace.Retained}
	compareWithGolden(t, "life", slices.DeleteFunc(o.Trace, func(line string) bool {
		return !slices.ContainsFunc(kinds, func(kind trace.Kind) bool { return strings.Contains(line, `"`+string(kind)+`"`) })
	}))
}

func TestColdAndPreparedVMsAgree(t *testing.T) {
	cases, err := conformance.Load()
	check(t, err)
	e := newEngine(t)
	for _, c := range cases {
		if c.Pending || !strings.HasPrefix(c.Name, "tutorial-") || c.OtherRelease() {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			dir := build(t, c)
			cold, err := run(t.Context(), t, e, dir, engine.Job{Args: c.Args})
			check(t, err)
			check(t, e.Prepare())
			prepared, err := run(t.Context(), t, e, dir, engine.Job{Args: c.Args})
			check(t, err)
			if diff := cmp.Diff(cold, prepared); diff != "" {
				t.Errorf("cold against prepared:\n%s", diff)
			}
		})
	}
}

func misbehave(how string) engine.Job { return engine.Job{Args: []string{"-cp", "app", "Main", how}} }

func TestARunThatEndsBadlySaysWhyAndLeavesNothing(t *testing.T) {
	e, dir := newEngine(t), buildFixture(t, "misbehaviour")
	for how, want := range map[string]string{
		"deadlock":     `deadlock: thread "main" waits to lock a java.lang.String that "rival" holds; thread "rival" waits to lock a java.lang.Class that "main" holds`,
		"initializers": `deadlock: thread "main" waits for "rival" to initialise Main$Egg; thread "rival" waits for "main" to initialise Main$Hen`,
		"join":         `deadlock: thread "main" waits for "rival" to end; thread "rival" waits for a java.util.concurrent.locks.ReentrantLock$NonfairSync that "main" holds`,
		"wait":         `the program would wait for ever: thread "main" waits to be unparked`,
		"native":       "java.lang.UnsatisfiedLinkError: 'void Main.absent(int)'",
		"process":      "cannot start a process",
		"scribble":     "corrupted",
	} {
		t.Run(how, func(t *testing.T) {
			o, err := run(t.Context(), t, e, dir, misbehave(how))
			if err != nil {
				o.Stderr += err.Error()
			}
			if o.Status != 1 || !strings.Contains(o.Stderr, want) {
				t.Errorf("status %d and %q, want 1 and %q", o.Status, o.Stderr, want)
			}
			check(t, e.Prepare())
			if next, err := run(t.Context(), t, e, dir, misbehave("leave")); err != nil || next.Stdout != "null false []\n" {
				t.Errorf("the next run prints %q: %v", next.Stdout, err)
			}
		})
	}
}

func TestCancellingKeepsTheTraceSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	job, pulses := misbehave("spin"), 0
	job.Pulse = func() {
		if pulses++; pulses == 50 {
			cancel()
		}
	}
	o, err := run(ctx, t, newEngine(t), buildFixture(t, "misbehaviour"), job)
	printed := slices.ContainsFunc(o.Trace, func(line string) bool { return strings.Contains(line, `"text":"spinning`) })
	if !errors.Is(err, context.Canceled) || !printed {
		t.Errorf("got %v and %q", err, o.Trace)
	}
}

func TestAMissingChunkIsNotAMissingClass(t *testing.T) {
	offline, folder := false, libraryFolder(t)
	lib, err := library.Open(func(name string) ([]byte, error) {
		if offline {
			return nil, errors.New("offline")
		}
		return os.ReadFile(filepath.Join(folder, name))
	})
	check(t, err)
	e, dir := engine.New(lib), buildFixture(t, "misbehaviour")
	defer e.Close()
	_, err = run(t.Context(), t, e, dir, misbehave("leave"))
	check(t, err)
	offline = true
	o, err := run(t.Context(), t, e, dir, misbehave("sql"))
	if _, isFetch := errors.AsType[*library.FetchError](err); !isFetch || o.Stderr != "" {
		t.Errorf("got %v and %q", err, o.Stderr)
	}
	offline = false
	if o, err = run(t.Context(), t, e, dir, misbehave("sql")); err != nil || o.Stdout != "interface javax.sql.rowset.Predicate\n" {
		t.Errorf("back online: got %v and %q", err, o.Stdout)
	}
}
