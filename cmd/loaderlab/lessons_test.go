package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/lab"
	"loaderlab/core/lesson"
	"loaderlab/core/scenario"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

func inCheckout(t *testing.T, name string) string {
	t.Helper()
	path, err := checkout.Path(name)
	check(t, err)
	return path
}

// The browser tests compare the page with the same recordings.
func TestLessonsAgreeWithHotSpot(t *testing.T) {
	packs, recordings := inCheckout(t, ".build/examples"), inCheckout(t, "testdata/lessons")
	t.Setenv("LOADERLAB_LIBRARY", inCheckout(t, "dist/library"))
	var gallery []lesson.Listing
	index, err := os.ReadFile(filepath.Join(packs, "index.json"))
	check(t, err)
	check(t, json.Unmarshal(index, &gallery))
	for _, listing := range gallery {
		t.Run(listing.Name, func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(packs, listing.Name+".json"))
			check(t, err)
			pack, err := lesson.Parse(data)
			check(t, err)
			if _, err := jdk.Find8(); pack.Start.Scenario.Release() == 8 && jdk.CanSkip(err) {
				t.Skip(err)
			}
			for suffix, given := range map[string]*lab.Lab{"": &pack.Start, ".solved": pack.Solution} {
				compareWithRecording(t, given, filepath.Join(recordings, listing.Name+suffix+".txt"))
			}
		})
	}
}

var retention = regexp.MustCompile("(?m)^" + scenario.RetentionLead + ".*\n")

func compareWithRecording(t *testing.T, given *lab.Lab, recording string) {
	dir := t.TempDir()
	file := filepath.Join(dir, "scenario.json")
	text, err := json.Marshal(given.Scenario)
	check(t, err)
	check(t, os.WriteFile(file, text, 0o644))
	if *record {
		hotSpot := exportAndRun(t, file, filepath.Join(dir, "out"))
		check(t, os.WriteFile(recording, []byte(hotSpot.Stdout+"-- stderr --\n"+hotSpot.Stderr), 0o644))
	}
	want, err := os.ReadFile(recording)
	check(t, err)
	_, stdout, stderr := command(t, "", "run "+file)
	steps, _, _ := strings.Cut(retention.ReplaceAllString(stdout, ""), "\nbootstrap\n├")
	steps, _, _ = strings.Cut(steps, "\nbootstrap\n└")
	if diff := cmp.Diff(string(want), conformance.Normalize(steps+"-- stderr --\n"+stderr, "/lab")); diff != "" {
		t.Errorf("%s:\n%s", filepath.Base(recording), diff)
	}
}

func TestARehearsalFindsWhatAReaderWould(t *testing.T) {
	t.Setenv("LOADERLAB_LIBRARY", inCheckout(t, "dist/library"))
	model := os.DirFS(inCheckout(t, "examples/07-same-bytes-two-types"))
	for _, c := range []struct {
		file, old, new string
		status         int
		says           string
	}{
		{"lesson.json", "", "", 0, "[x] The cast succeeds"},
		{"lesson.json", `"event": "cache-miss"`, `"event": "unload"`, 1, "note 3 matches no event"},
		{"lesson.json", `"step": 2`, `"step": 1`, 1, "the challenge is met as given"},
		{"solution/scenario.json", `"parent": "left"`, `"parent": "app"`, 1, "the solution does not meet"},
		{"lesson.json", `"summary"`, `"blurb"`, statusBadInput, `lesson.json: line 3: unknown key "blurb"`},
		{"lesson.json", `"summary"`, `"sentences": {"lesson.hnit": "Tipp"}, "summary"`, statusBadInput, "lesson.hnit"},
		{"src/shapes/shapes/Point.java", "= 3;", "= 3", statusBadInput, "shapes.jar/shapes/Point.java:4: error: ';' expected"},
	} {
		dir := filepath.Join(t.TempDir(), "lesson")
		check(t, os.CopyFS(dir, model))
		text, err := os.ReadFile(filepath.Join(dir, c.file))
		check(t, err)
		check(t, os.WriteFile(filepath.Join(dir, c.file), []byte(strings.Replace(string(text), c.old, c.new, 1)), 0o644))
		if status, stdout, stderr := command(t, "", "lesson "+dir); status != c.status || !strings.Contains(stdout+stderr, c.says) {
			t.Errorf("with %s: got status %d and %s%s", c.new, status, stdout, stderr)
		}
	}
}

// A jar in the extension directory makes the VM boot cold, with the recorder watching as the driver's loader is made.
func TestOn8TheCommandNamesOnlyTheLoadersThatAUserKnows(t *testing.T) {
	if _, err := jdk.Find8(); jdk.CanSkip(err) {
		t.Skip(err)
	}
	t.Setenv("LOADERLAB_LIBRARY", inCheckout(t, "dist/library"))
	dir := filepath.Join(t.TempDir(), "lesson")
	check(t, os.CopyFS(dir, os.DirFS(inCheckout(t, "examples/23-extension-directory"))))
	file := filepath.Join(dir, "load.json")
	check(t, os.WriteFile(file, []byte(`{"java": 8, "loaders": [{"name": "extension", "path": ["radio.jar"]}],
		"steps": [{"do": "load", "loader": "extension", "class": "radio.Radio"}], "sources": [
		{"into": "radio.jar", "folder": "src/radio-1"}, {"into": "antenna.jar", "folder": "src/antenna"}]}`), 0o644))
	for line, says := range map[string]string{
		"lesson " + dir: "extension defines radio.Radio",
		"run " + file:   "in extension\n   ok: radio.Radio, defined by extension",
	} {
		status, stdout, stderr := command(t, "", line)
		if status != 0 || !strings.Contains(stdout, says) || strings.Contains(stdout, "platform") || strings.Contains(stdout, "URLClassLoader") {
			t.Errorf("%s: got status %d and %s%s", line, status, stdout, stderr)
		}
	}
}
