package property

import (
	"encoding/json"
	"flag"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/engine"
	"loaderlab/core/export"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first scenario")
	count     = flag.Uint64("scenarios", 36, "how many scenarios to try")
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// outcome is a run's lines. The last is its status, so two that differ in length also differ in a line that both have.
type outcome []string

func newOutcome(status int, stdout, stderr string) outcome {
	text := conformance.Normalize(stdout+"-- stderr --\n"+stderr, "/lab") + "-- status " + strconv.Itoa(status)
	return filter(strings.Split(text, "\n"), func(line string) bool { return !strings.HasPrefix(line, scenario.RetentionLead) })
}

// bench is what the scenarios of a test share.
type bench struct {
	library *library.Library
	java    string
	engines chan *engine.Engine

	mu    sync.Mutex
	tally map[string]int // how steps have ended
}

func TestGeneratedScenariosAgreeWithHotSpot(t *testing.T) { agreeWithHotSpot(t, scenario.Release) }

func TestGeneratedScenariosAgreeWithHotSpot8(t *testing.T) { agreeWithHotSpot(t, 8) }

func agreeWithHotSpot(t *testing.T, release int) {
	java, err := jdk.HotSpot(release)
	if jdk.CanSkip(err) {
		t.Skip("SKIPPED: ", err)
	}
	check(t, err)
	dir, err := checkout.Path("dist/library/" + library.Folder(release))
	check(t, err)
	b := &bench{java: java, engines: make(chan *engine.Engine, min(runtime.GOMAXPROCS(0), 4)), tally: map[string]int{}}
	b.library, err = library.OpenDir(dir)
	check(t, err)
	for range cap(b.engines) {
		e := engine.New(b.library)
		t.Cleanup(e.Close)
		b.engines <- e
	}
	t.Cleanup(func() {
		for _, ending := range slices.Sorted(maps.Keys(b.tally)) {
			t.Logf("%6d %s", b.tally[ending], ending)
		}
	})
	for seed := *firstSeed; seed < *firstSeed+*count; seed++ {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			t.Parallel()
			b.compare(t, seed)
		})
	}
}

func (b *bench) compare(t *testing.T, seed uint64) {
	s, files, err := Generate(seed, b.library.Release())
	check(t, err)
	files["scenario.json"], err = json.MarshalIndent(s, "", " ")
	check(t, err)
	guest := guestos.NewFS()
	for name, data := range files {
		check(t, guest.AddFile(name, data))
	}
	exported, err := export.Build(s, guest, b.library)
	check(t, err)
	dir := t.ArtifactDir()
	check(t, exported.Write(dir))
	got, want := b.onLoaderlab(t, s, guest), b.onHotSpot(t, dir)
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			if b.library.Release() == 8 && isStandInOrPrivate(want[i], got[i]) {
				t.Skip("HotSpot 8 chose between a private method and a stand-in by the addresses of names")
			}
			t.Fatalf("-seed %d -scenarios 1 -artifacts keeps the export. After\n%s\nHotSpot:   %s\nLoaderlab: %s",
				seed, strings.Join(want[max(i-3, 0):i], "\n"), want[i], got[i])
		}
	}
}

var standIn = regexp.MustCompile(`AbstractMethodError: Method (\w+)/(\S+) is abstract`)

func isStandInOrPrivate(hotSpot, ours string) bool {
	return hotSpot == standIn.ReplaceAllString(ours, "IllegalAccessError: $1.$2")
}

// exportsLab matches the temporary folder in which an export runs.
var exportsLab = regexp.MustCompile(`/[^\s:]*/loaderlab\d+/lab`)

func (b *bench) onHotSpot(t *testing.T, dir string) outcome {
	var stdout, stderr strings.Builder
	// The options make the first JVM start sooner, and do not reach the second, which performs the scenario.
	java := exec.CommandContext(t.Context(), b.java, "-Xint", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-jar", filepath.Join(dir, export.JarName))
	java.Stdout, java.Stderr = &stdout, &stderr
	if err := java.Run(); java.ProcessState == nil {
		t.Fatal(err)
	}
	if strings.Contains(stdout.String(), "# A fatal error has been detected by the Java Runtime Environment") {
		t.Skip("HotSpot itself crashed, so there is nothing to compare with")
	}
	return newOutcome(java.ProcessState.ExitCode(), exportsLab.ReplaceAllString(stdout.String(), "/lab"), exportsLab.ReplaceAllString(stderr.String(), "/lab"))
}

func (b *bench) onLoaderlab(t *testing.T, s *scenario.Scenario, guest *guestos.FS) outcome {
	e := <-b.engines
	defer func() { b.engines <- e }()
	check(t, e.Prepare())
	var stdout, stderr strings.Builder
	printer := s.NewPrinter(&stdout)
	status, err := e.Run(t.Context(), engine.Job{Scenario: s, Files: guest, Stdout: &stdout, Stderr: &stderr, Trace: func(event trace.Event) {
		if printer.Print(event); event.Kind == trace.StepEnd {
			b.note(s, event)
		}
	}})
	check(t, err)
	return newOutcome(status, stdout.String(), stderr.String())
}

func (b *bench) note(s *scenario.Scenario, end trace.Event) {
	ending := end.Error
	if end.OK {
		if ending = "ok"; s.Steps[end.Step-1].Do == scenario.Drop {
			ending = end.Text
		}
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.tally[ending]++
}

func TestASeedAlwaysGivesTheSameScenario(t *testing.T) {
	s, files, err := Generate(7, scenario.Release)
	check(t, err)
	again, filesAgain, err := Generate(7, scenario.Release)
	check(t, err)
	if !cmp.Equal(s, again) || !cmp.Equal(files, filesAgain) {
		t.Error("the two differ")
	}
}
