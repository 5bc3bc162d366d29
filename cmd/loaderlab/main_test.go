package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loaderlab/core/trace"
	"loaderlab/internal/checkout"
	"loaderlab/internal/jdk"
)

// enter makes a new current folder with some files, in which "classes" holds the compiled sources.
func enter(t *testing.T, sources string, files map[string]string) {
	t.Helper()
	lib, err := checkout.Path("dist/library")
	check(t, err)
	t.Setenv("LOADERLAB_LIBRARY", lib)
	tools, err := jdk.Find()
	check(t, err)
	classes, err := tools.Compile(sources)
	check(t, err)
	dir := makeTree(t, files)
	check(t, os.CopyFS(filepath.Join(dir, "classes"), os.DirFS(classes)))
	t.Chdir(dir)
}

func command(t *testing.T, stdin, line string) (status int, stdout, stderr string) {
	var out, errOut strings.Builder
	status = terminal{strings.NewReader(stdin), &out, &errOut}.main(t.Context(), strings.Fields(line))
	return status, out.String(), errOut.String()
}

func wantDefinition(t *testing.T, traceFile, class, loader, source string) {
	t.Helper()
	text, err := os.ReadFile(traceFile)
	check(t, err)
	found := false
	for line := range strings.Lines(string(text)) {
		var e trace.Event
		check(t, json.Unmarshal([]byte(line), &e))
		found = found || e.Kind == trace.Define && e.Class == class && e.Loader == loader && e.Source == source
	}
	if !found {
		t.Errorf("the trace does not say that %s defined %s from %s", loader, class, source)
	}
}

func TestJava(t *testing.T) {
	enter(t, "testdata", nil)
	t.Setenv("CLASSPATH", "classes")
	status, stdout, stderr := command(t, "quiet\n", "java --release 25 --trace=t.jsonl Shout --trace x --help")
	if status != 3 || stdout != "QUIET\n" || stderr != "" {
		t.Errorf("got status %d, %q and %q", status, stdout, stderr)
	}
	wantDefinition(t, "t.jsonl", "Shout", "app", "file:/lab/classes/")
}

func TestExplain(t *testing.T) {
	enter(t, "testdata", nil)
	status, stdout, stderr := command(t, "", "java --explain -cp classes shout")
	if status != 1 || stdout != "" || !strings.Contains(stderr, "[near-miss]") || !strings.Contains(stderr, "Fix: Ask for Shout exactly.") {
		t.Errorf("got status %d, %q and %q", status, stdout, stderr)
	}
}

// interrupter presses Ctrl-C when the program first waits for input, which then never comes.
type interrupter struct {
	press context.CancelFunc
	never io.Reader
}

func (i interrupter) Read(b []byte) (int, error) {
	i.press()
	return i.never.Read(b)
}

func TestInterruptKeepsTheTrace(t *testing.T) {
	enter(t, "testdata", nil)
	ctx, press := context.WithCancel(t.Context())
	never, unused := io.Pipe()
	defer unused.Close()
	status := terminal{interrupter{press, never}, io.Discard, io.Discard}.main(ctx, strings.Fields("java --trace t.jsonl -cp classes Shout"))
	if status != statusInterrupted {
		t.Errorf("got status %d", status)
	}
	wantDefinition(t, "t.jsonl", "Shout", "app", "file:/lab/classes/")
}

func TestRefusals(t *testing.T) {
	enter(t, "testdata", map[string]string{
		"empty.json": "{}", "typo.json": "{\n\"loader\": []}", "gone.json": `{"loaders": [{"name": "a", "path": ["gone.jar"]}]}`,
	})
	for _, c := range []struct {
		line   string
		status int
		says   string
	}{
		{"", 2, "Usage:"},
		{"jump", 2, `unknown command "jump"`},
		{"java --release 11 Shout", 2, "only Java 25 and 8 are available"},
		{"java --trace -cp classes Shout", 2, "--trace needs a value"},
		{"java --trace no/folder/t -cp classes Shout", 2, "no/folder/t"},
		{"java --trace empty.json -jump Shout", 1, "Unrecognized option: -jump"},
		{"java Missing", 1, "Could not find or load main class Missing"},
		{"run", 2, "needs a scenario file"},
		{"run empty.json typo.json", 2, "one scenario file"},
		{"run missing.json", 2, "missing.json"},
		{"run typo.json", 2, `typo.json: line 2: unknown key "loader"`},
		{"run gone.json", 2, "gone.jar"},
		{"export empty.json", 2, "a scenario file and a folder"},
		{"export empty.json --trace", 2, "takes no options"},
		{"export gone.json out", 2, "gone.json: the path of a"},
		{"export empty.json typo.json", 2, "typo.json"},
		{"export empty.json .", 2, "nothing was written"},
		{"run empty.json --trace ./empty.json", 2, "would be overwritten"},
	} {
		if status, _, stderr := command(t, "", c.line); status != c.status || !strings.Contains(stderr, c.says) {
			t.Errorf("%s: got status %d and %q", c.line, status, stderr)
		}
	}
	if kept, err := os.ReadFile("empty.json"); string(kept) != "{}" {
		t.Errorf("a refused command left %q, %v", kept, err)
	}
	t.Setenv("LOADERLAB_LIBRARY", "nowhere")
	if status, _, stderr := command(t, "", "java Shout"); status != statusFault || !strings.Contains(stderr, "nowhere") {
		t.Errorf("without a library: got status %d and %q", status, stderr)
	}
}
