package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/scenario"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

var record = flag.Bool("record", false, "write testdata/scenarios/*.out from the exported scenarios on HotSpot")

// enterLab makes a new current folder, in which "lab" holds the test scenarios and their files. It returns testdata's copy.
func enterLab(t *testing.T) (testdata string) {
	t.Helper()
	testdata, err := filepath.Abs("testdata/scenarios")
	check(t, err)
	enterCase(t, filepath.Join(testdata, "files.txtar"))
	check(t, os.CopyFS("lab", os.DirFS(testdata)))
	return testdata
}

// enterCase makes a new current folder, in which "lab" holds what a case builds.
func enterCase(t *testing.T, file string) {
	t.Helper()
	lib, err := checkout.Path("dist/library")
	check(t, err)
	t.Setenv("LOADERLAB_LIBRARY", lib)
	tools, err := jdk.Find()
	check(t, err)
	t.Setenv("JDK25_HOME", tools.Home)
	files, err := conformance.ReadCase(file)
	check(t, err)
	builder := conformance.NewBuilder(tools)
	defer builder.Close()
	built, err := builder.Build(files)
	check(t, err)
	t.Chdir(t.TempDir())
	check(t, os.CopyFS("lab", os.DirFS(built)))
}

type outcome struct {
	Status         int
	Stdout, Stderr string
}

func exportAndRun(t *testing.T, file, dir string) outcome {
	t.Helper()
	if status, _, stderr := command(t, "", "export "+file+" "+dir); status != 0 {
		t.Fatalf("export gave status %d and %s", status, stderr)
	}
	return runExport(t, dir)
}

func runExport(t *testing.T, dir string) outcome {
	t.Helper()
	readMe, err := os.ReadFile(filepath.Join(dir, "README.txt"))
	check(t, err)
	hotSpot, err := jdk.HotSpot(map[bool]int{true: 8, false: 25}[strings.Contains(string(readMe), "with Java 8")])
	check(t, err)
	var stdout, stderr strings.Builder
	java := exec.CommandContext(t.Context(), hotSpot, "-jar", filepath.Join(dir, "scenario.jar"))
	java.Stdout, java.Stderr = &stdout, &stderr
	if err := java.Run(); java.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{java.ProcessState.ExitCode(), conformance.Normalize(stdout.String(), "/lab"), conformance.Normalize(stderr.String(), "/lab")}
}

func TestRunAndExportAgreeWithHotSpot(t *testing.T) {
	testdata := enterLab(t)
	for _, name := range []string{"tour", "policies", "lifetime", "own", "network"} {
		t.Run(name, func(t *testing.T) {
			file, recording := "lab/"+name+".json", filepath.Join(testdata, name+".out")
			exported := exportAndRun(t, file, name)
			if *record {
				check(t, os.WriteFile(recording, []byte(exported.Stdout), 0o644))
			}
			want, err := os.ReadFile(recording)
			check(t, err)
			if diff := cmp.Diff(outcome{1, string(want), exported.Stderr}, exported); diff != "" {
				t.Errorf("the export, against the recording:\n%s", diff)
			}
			if diff := cmp.Diff(exported, runExport(t, name)); diff != "" {
				t.Errorf("the export's second run:\n%s", diff)
			}
			status, stdout, stderr := command(t, "", "run "+file)
			steps, _, _ := strings.Cut(retention.ReplaceAllString(stdout, ""), "\nbootstrap\n")
			if diff := cmp.Diff(exported, outcome{status, conformance.Normalize(steps, "/lab"), conformance.Normalize(stderr, "/lab")}); diff != "" {
				t.Errorf("run, against the export:\n%s", diff)
			}
			if strings.Contains(stderr, "at loaderlab") || strings.Contains(stderr, "reflect") {
				t.Errorf("the stack traces show the driver:\n%s", stderr)
			}
		})
	}
}

func TestRunShowsLoadersByTheirNames(t *testing.T) {
	enterLab(t)
	for name, c := range map[string]struct {
		printed     []string
		definitions [][3]string
	}{
		"tour": {
			[]string{"bootstrap", "│  └─ app", "│     ├─ a", "│     │  └─ below", "└─ aloof", "       p.Impl from classes/"},
			[][3]string{{"p.Impl", "a", "file:/lab/classes/"}},
		},
		"policies": {nil, [][3]string{{"zoo.Mammal", "eager", "file:/lab/zoo.jar"}, {"remote.Forecast", "table", "file:/lab/site/remote/Forecast.class"}}},
		"lifetime": {
			[]string{scenario.RetentionLead + "static field kept: tools.Saw"},
			[][3]string{{"tools.Saw", "a#2", "file:/lab/v1.jar"}},
		},
		"own": {[]string{scenario.RetentionLead + "the scenario: loader upper"}, [][3]string{
			{"zoo.Badger", "house", "file:/lab/zoo.jar"}, {"api.Tool", "mine", "file:/lab/api.jar"}, {"polite.Polite", "upper", "file:/lab/polite.jar"},
		}},
		"network": {nil, [][3]string{{"remote.Forecast", "url", "http://localhost/java/"}}},
	} {
		_, stdout, _ := command(t, "", "run lab/"+name+".json --trace t.jsonl")
		for _, line := range c.printed {
			if !slices.Contains(strings.Split(stdout, "\n"), line) {
				t.Errorf("%s does not print %q:\n%s", name, line, stdout)
			}
		}
		for _, d := range c.definitions {
			wantDefinition(t, "t.jsonl", d[0], d[1], d[2])
		}
		events, err := os.ReadFile("t.jsonl")
		check(t, err)
		if shown := regexp.MustCompile(`"(loader|definer|from)":"(loaderlab|Bootstrap|Outsider)|"event":"define".*"class":"loaderlab`).Find(events); shown != nil {
			t.Errorf("the trace of %s shows the driver: %s", name, shown)
		}
	}
}

func TestExportTakesFilesFromOutsideAndLosesNothing(t *testing.T) {
	enterLab(t)
	check(t, os.Mkdir("near", 0o755))
	check(t, os.WriteFile("near/.secret", nil, 0o644))
	check(t, os.WriteFile("near/s.json", []byte(`{"loaders": [{"name": "app", "path": ["../lab/api.jar"]}, {"name": "a", "path": ["../lab/v1.jar"]}],
		"steps": [{"do": "replace", "file": "../lab/v1.jar", "with": "../lab/v2.jar"}, {"do": "new", "loader": "a", "class": "tools.Saw", "as": "x"},
			{"do": "call", "value": "x", "method": "use"}]}`), 0o644))
	for range 2 {
		if got := exportAndRun(t, "near/s.json", "near/out"); got.Status != 0 || !strings.HasSuffix(got.Stdout, "ok: \"saw 2\"\n") {
			t.Errorf("got %+v", got)
		}
	}
	for _, unwanted := range []string{"near/out/files/out", "near/out/files/.secret", "near/out/files/.outside/zoo.jar"} {
		if _, err := os.Stat(unwanted); err == nil {
			t.Errorf("the export has %s", unwanted)
		}
	}
	for _, mine := range []string{"near/out/files/s.json", "near/out/a.txt"} {
		check(t, os.WriteFile(mine, []byte("mine"), 0o644))
		status, _, stderr := command(t, "", "export near/s.json near/out")
		if kept, _ := os.ReadFile(mine); status != statusBadInput || !strings.Contains(stderr, filepath.Base(mine)) || string(kept) != "mine" {
			t.Errorf("with %s: got status %d and %q, and it holds %q", mine, status, stderr, kept)
		}
	}
}
