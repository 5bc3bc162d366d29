//go:build !js

package engine_test

import (
	"strings"
	"testing"

	"loaderlab/core/engine"
)

func TestWhatCannotWorkGivesAJavaErrorThatSaysSo(t *testing.T) {
	const cannot, hasNo = "a program in Loaderlab cannot ", "a program in Loaderlab has no "
	o, err := run(t.Context(), t, newEngine(t), buildFixture(t, "impossible"), engine.Job{Args: []string{"-cp", "app", "Main"}})
	check(t, err)
	outcomes := map[string]string{}
	for line := range strings.Lines(o.Stdout) {
		what, outcome, _ := strings.Cut(line, ": ")
		outcomes[what] = outcome
	}
	for what, want := range map[string]struct{ start, reason string }{
		"process":         {"java.io.IOException", cannot + "start a process"},
		"library":         {"java.lang.UnsatisfiedLinkError: /tmp/libmine.so", cannot + "load a native library"},
		"foreign library": {"java.lang.IllegalArgumentException", cannot + "load a native library"},
		"foreign call":    {"java.lang.UnsupportedOperationException", "native linker"},
		"window":          {"java.awt.HeadlessException", hasNo + "display"},
		"swing":           {"java.awt.HeadlessException", hasNo + "display"},
		"draw":            {"java.lang.UnsatisfiedLinkError: 'void sun.awt.image.", cannot + "draw"},
		"font":            {"java.lang.UnsatisfiedLinkError", hasNo + "fonts"},
		"jpeg":            {"java.lang.UnsatisfiedLinkError", "JPEG"},
		"profile":         {"java.lang.UnsatisfiedLinkError", "colour profiles"},
		"mixers":          {"0", ""},
		"sound":           {"java.lang.IllegalArgumentException", "No line matching"},
		"printers":        {"0", ""},
		"print":           {"java.awt.print.PrinterException", "No print service found"},
		"attach":          {"java.lang.UnsatisfiedLinkError", cannot + "attach"},
		"list":            {"java.lang.InternalError", cannot + "attach"},
		"recorder":        {"java.lang.IllegalStateException", "Flight Recorder is not supported"},
		"event":           {"ignored", ""},
		"heap dump":       {"java.io.IOException", cannot + "dump its heap"},
		"sctp":            {"java.lang.UnsatisfiedLinkError", cannot + "use SCTP"},
	} {
		if got := outcomes[what]; !strings.HasPrefix(got, want.start) || !strings.Contains(got, want.reason) {
			t.Errorf("%s gave %q, want %q with %q", what, got, want.start, want.reason)
		}
	}
}
