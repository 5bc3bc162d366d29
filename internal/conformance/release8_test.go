package conformance_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/trace"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

// TestCasesOn8 runs each case that has a recording from HotSpot 8, through the command and on a prepared VM.
func TestCasesOn8(t *testing.T) {
	java, err := jdk.HotSpot(8)
	if jdk.CanSkip(err) {
		t.Skip("SKIPPED: the cases on Java 8: ", err)
	}
	launcher, builder := []string{must(java, err)(t)}, newBuilder(t)
	var engines chan *engine.Engine
	if !*record {
		launcher, engines = append(loaderlab(t), "--release", "8"), newEngines(t, 8)
	}
	section := conformance.StdoutSectionOf(8)
	for _, c := range must(conformance.Load())(t) {
		want, recorded := c.Section(section)
		if !recorded {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			dir, err := builder.Build(c)
			if conformance.Skippable(err) {
				t.Skip(err)
			}
			must(dir, err)(t)
			ctx, cancel := context.WithTimeout(t.Context(), patience)
			defer cancel()
			got := must(c.Run(ctx, dir, launcher...))(t)
			if *record && got.Exit == c.Exit {
				must(0, c.Record(section, got.Stdout))(t)
				return
			}
			if err := compareOutput(c, want, got); err != nil {
				t.Fatalf("%v\nin %s: java %s\nstderr:\n%.1500s", err, dir, strings.Join(c.Args, " "), got.Stderr)
			}
			e := <-engines
			defer func() { engines <- e }()
			got = runPrepared(ctx, t, e, c, dir)
			if err := compareOutput(c, want, got); err != nil {
				t.Errorf("on a prepared VM: %v\nstderr:\n%.1500s", err, got.Stderr)
			}
		})
	}
}

func newEngines(t *testing.T, release int) chan *engine.Engine {
	lib := must(library.OpenDir(must(checkout.Path("dist/library/" + library.Folder(release)))(t)))(t)
	engines := make(chan *engine.Engine, min(runtime.GOMAXPROCS(0), 4))
	for range cap(engines) {
		e := engine.New(lib)
		t.Cleanup(e.Close)
		engines <- e
	}
	return engines
}

// runPrepared runs a case as the page does, with a trace.
func runPrepared(ctx context.Context, t *testing.T, e *engine.Engine, c *conformance.Case, dir string) conformance.Outcome {
	var stdout, stderr strings.Builder
	job := engine.Job{Files: guestos.NewFS(), Args: c.Args, Stdout: &stdout, Stderr: &stderr, Trace: func(trace.Event) {}}
	must(0, errors.Join(job.Files.Mount("/lab", os.DirFS(dir), "."), e.Prepare()))(t)
	status, err := e.Run(ctx, job)
	if err != nil {
		fmt.Fprintln(&stderr, err)
	}
	return conformance.Outcome{Stdout: conformance.Normalize(stdout.String(), "/lab"), Stderr: stderr.String(), Exit: status}
}
