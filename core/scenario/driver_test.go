package scenario

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"loaderlab/internal/jdk"
)

var record = flag.Bool("record", false, "write testdata/tour.out from HotSpot")

// TestDriverOnHotSpot runs a scenario that uses every kind of step.
func TestDriverOnHotSpot(t *testing.T) {
	tools, err := jdk.Find()
	check(t, err)
	driver, err := tools.Compile("driver")
	check(t, err)
	classes, err := tools.Compile("testdata/src")
	check(t, err)
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata")))
	check(t, os.Symlink(classes, filepath.Join(dir, "classes")))
	text, err := os.ReadFile("testdata/tour.json")
	check(t, err)
	s, err := Parse(text)
	check(t, err)

	args := []string{"-Dloaderlab.report", "-cp", driver + ":" + s.ClassPath(), DriverClass}
	java := exec.CommandContext(t.Context(), tools.Tool("java"), append(args, s.DriverArgs()...)...)
	var stderr strings.Builder
	java.Dir, java.Stderr = dir, &stderr
	stdout, err := java.Output()
	check(t, err)

	got := regexp.MustCompile(`(?m)^step \d+ started\n| @[0-9a-f]+`).ReplaceAll(stdout, nil)
	if *record {
		check(t, os.WriteFile("testdata/tour.out", got, 0o644))
	}
	want, err := os.ReadFile("testdata/tour.out")
	check(t, err)
	if string(got) != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	const trace = "java.lang.IllegalStateException: outer\n\tat a//p.Impl.fail(Impl.java:23)\nCaused by: java.lang.Error: inner\n"
	if traces := stderr.String(); !strings.Contains(traces, trace) || strings.Contains(strings.ToLower(traces), "loaderlab") ||
		strings.Contains(traces, "reflect") {
		t.Errorf("the stack traces are\n%s", traces)
	}
}
