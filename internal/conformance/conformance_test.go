package conformance_test

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

var (
	record  = flag.Bool("record", false, "run the cases on HotSpot and store what it prints")
	pending = flag.Bool("pending", false, "treat pending cases like the others, to see why they fail")
)

// These only end runs that hang. A pending case gets less, as many of them do.
const (
	patience        = 2 * time.Minute
	pendingPatience = 20 * time.Second
)

// TestMain lets -run name cases directly, as in -run tutorial-hot-swap.
func TestMain(m *testing.M) {
	flag.Parse()
	pattern := flag.Lookup("test.run").Value.String()
	if pattern != "" && !strings.Contains(pattern, "Test") && !strings.Contains(pattern, "/") {
		if err := flag.Set("test.run", "TestCases/("+pattern+")"); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func newBuilder(t *testing.T) *conformance.Builder {
	builder := conformance.NewBuilder(must(jdk.Find())(t))
	t.Cleanup(func() {
		if err := builder.Close(); err != nil {
			t.Error(err)
		}
	})
	return builder
}

func hotSpot(t *testing.T) []string { return []string{must(jdk.Find())(t).Tool("java")} }

// loaderlab builds the command afresh, so that the cases never judge a stale one.
func loaderlab(t *testing.T) []string {
	root := must(checkout.Path("."))(t)
	// go test reuses a result unless the test itself has looked at something that changed.
	for _, dir := range []string{"cmd", "core", "dist/library"} {
		err := filepath.WalkDir(filepath.Join(root, dir), func(_ string, _ fs.DirEntry, err error) error { return err })
		if err != nil {
			t.Fatalf("run ./build.sh first: %v", err)
		}
	}
	build := exec.Command("go", "build", "-trimpath", "-o", "bin/", "./cmd/loaderlab")
	build.Dir = root
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	return []string{filepath.Join(root, "bin", "loaderlab"), "java"}
}

func TestCases(t *testing.T) {
	launch, judge := loaderlab, compare
	logTo := func(file string) []string { return []string{"--trace", file} }
	if *record {
		launch, judge = hotSpot, store
		logTo = func(file string) []string { return []string{"-Xlog:class+load:file=" + file + "::filecount=0"} }
	}
	launcher, builder := launch(t), newBuilder(t)
	for _, c := range must(conformance.Load())(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			if c.OtherRelease() {
				t.Skip("not a case for Java 25")
			}
			dir, err := builder.Build(c)
			if conformance.Skippable(err) {
				t.Skip(err)
			}
			must(dir, err)(t)

			excused, limit := c.Pending && !*pending && !*record, patience
			if excused {
				limit = pendingPatience
			}
			ctx, cancel := context.WithTimeout(t.Context(), limit)
			defer cancel()
			log := filepath.Join(t.TempDir(), "log")
			got, err := c.Run(ctx, dir, append(slices.Clip(launcher), logTo(log)...)...)
			if err == nil {
				err = judge(c, got, dir, string(must(os.ReadFile(log))(t)))
			}
			switch {
			case excused && err == nil:
				t.Errorf("the case passes now: remove it from %s", conformance.PendingFile)
			case excused:
				t.Skip("pending")
			case err != nil:
				t.Errorf("%v\nin %s: java %s\nstderr:\n%.3000s", err, dir, strings.Join(c.Args, " "), got.Stderr)
			}
		})
	}
}

func compare(c *conformance.Case, got conformance.Outcome, built, log string) error {
	want, recorded := c.Stdout()
	if !recorded {
		return fmt.Errorf("nothing is recorded: run go test ./internal/conformance -run %s -record", c.Name)
	}
	if err := compareOutput(c, want, got); err != nil {
		return err
	}
	want, defines, err := c.Defines(built, log)
	if err == nil && defines != want {
		err = fmt.Errorf("order of definitions (-HotSpot +got):\n%s", cmp.Diff(strings.Split(want, "\n"), strings.Split(defines, "\n")))
	}
	return err
}

func store(c *conformance.Case, got conformance.Outcome, built, log string) error {
	if got.Exit != c.Exit {
		return fmt.Errorf("HotSpot exits with %d, and the case says %d", got.Exit, c.Exit)
	}
	if err := c.Record(conformance.StdoutSection, got.Stdout); err != nil {
		return err
	}
	return c.RecordDefines(built, log)
}

func compareOutput(c *conformance.Case, want string, got conformance.Outcome) error {
	if got.Stdout != want || got.Exit != c.Exit {
		diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(got.Stdout, "\n"))
		return fmt.Errorf("exit status %d, HotSpot's is %d; stdout (-HotSpot +got):\n%s", got.Exit, c.Exit, diff)
	}
	return nil
}
