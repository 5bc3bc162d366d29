package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"loaderlab/core/lab"
)

func readSaved(t *testing.T, name string) (*lab.Lab, []byte) {
	t.Helper()
	data, err := os.ReadFile(name)
	check(t, err)
	l, err := lab.ReadFile(data)
	check(t, err)
	return l, data
}

func TestPack(t *testing.T) {
	enter(t, "testdata", map[string]string{
		"s.json": "\uFEFF{\r\n" + `"loaders": [{"name": "a", "path": ["hi.jar", "dätä"]}], "sources": [{"into": "hi.jar", "folder": "src"}],
			"steps": [{"do": "main", "loader": "a", "class": "Hi"}]}`,
		"src/Hi.java": `public class Hi { public static void main(String[] a) throws Exception { Hi.class.getResourceAsStream("word").transferTo(System.out); } }`,
		"dätä/word":   "hello\n",
	})
	if status, _, stderr := command(t, "", "pack s.json first.loaderlab"); status != 0 {
		t.Fatal(stderr)
	}
	check(t, os.RemoveAll("src"))
	check(t, os.RemoveAll("dätä"))
	if status, stdout, stderr := command(t, "", "run first.loaderlab"); status != 0 || !strings.Contains(stdout, "\nhello\n") {
		t.Errorf("got status %d, %q and %q", status, stdout, stderr)
	}
	l, _ := readSaved(t, "first.loaderlab")
	if len(l.Files) != 1 || l.Scenario.Sources[0].Compiled.Classes["Hi.class"] == nil {
		t.Errorf("got %d files and %s", len(l.Files), l.Head())
	}

	// A lab from the page has more than its scenario names.
	l.Files["webapps/a.txt"], l.Entries, l.Stdin, l.View = []byte("a"), []string{"webapps"}, "input", &lab.View{Step: "end"}
	want, err := l.File()
	check(t, err)
	check(t, os.WriteFile("page.loaderlab", want, 0o644))
	if status, _, stderr := command(t, "", "pack page.loaderlab again.loaderlab"); status != 0 {
		t.Fatal(stderr)
	}
	if again, got := readSaved(t, "again.loaderlab"); !bytes.Equal(got, want) {
		t.Errorf("packed again, it has %d files and %s", len(again.Files), again.Head())
	}
}

func TestPackRefusals(t *testing.T) {
	enter(t, "testdata", map[string]string{
		"empty.json":    "{}",
		"in/out.json":   `{"loaders": [{"name": "a", "path": ["../classes"]}]}`,
		"broken.json":   `{"sources": [{"into": "a.jar", "files": {"A.java": "class A {"}}]}`,
		"cut.loaderlab": "PK",
	})
	for args, says := range map[string]string{
		"empty.json":              "needs a scenario file and a file to write",
		"empty.json empty.json":   "would be overwritten",
		"empty.json no/folder/to": "no/folder/to",
		"in/out.json out":         "inside its folder",
		"broken.json out":         "do not compile",
		"cut.loaderlab out":       "damaged or cut off",
	} {
		if status, _, stderr := command(t, "", "pack "+args); status != statusBadInput || !strings.Contains(stderr, says) {
			t.Errorf("%s: got status %d and %q", args, status, stderr)
		}
		if _, err := os.Stat("out"); err == nil {
			t.Fatalf("%s: a file was written", args)
		}
	}
}
