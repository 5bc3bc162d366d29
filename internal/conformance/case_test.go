package conformance_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loaderlab/internal/conformance"
)

func TestNormalize(t *testing.T) {
	got := conformance.Normalize("Main$$Lambda/0x00007f01@1b6d3586 in /tmp/x/lab/app, me@example", "/tmp/x/lab")
	if want := "Main$$Lambda/0xADDR@HASH in /lab/app, me@example\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFaultyCasesAreExplained(t *testing.T) {
	builder := newBuilder(t)
	for text, want := range map[string]string{
		"compile app\njava Main\n":     "compile app: unknown directive",
		"unit app path=x\njava Main\n": `unknown option "path"`,
		"unit app\n":                   "no java directive",
		"jars absent.jar\njava Main\n": "needs absent.jar",
		"unit app\njava Main\n-- app/Main.java --\nclass Main { Absent field; }\n": "Main.java:1: error",
	} {
		path := filepath.Join(t.TempDir(), "faulty.txtar")
		must(path, os.WriteFile(path, []byte(text), 0o644))(t)
		c, err := conformance.ReadCase(path)
		if err == nil {
			_, err = builder.Build(c)
		}
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "faulty") {
			t.Errorf("%q: got %v, want the case's name and %q", text, err, want)
		}
	}
}
