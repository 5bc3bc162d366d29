package diagnose_test

import (
	"flag"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loaderlab/core/deploy"
	"loaderlab/core/diagnose"
	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

var record = flag.Bool("record", false, "rewrite the examples' reports, and ask HotSpot what the programs need")

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newEngine(t testing.TB) *engine.Engine {
	e := engine.New(must(library.OpenDir(must(checkout.Path("dist/library"))(t)))(t))
	t.Cleanup(e.Close)
	return e
}

// files are by their paths.
type files map[string][]byte

func readFolder(t testing.TB, dir string) files {
	all, folder := files{}, os.DirFS(dir)
	check(t, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[name], err = fs.ReadFile(folder, name)
		}
		return err
	}))
	return all
}

func (all files) guest(t testing.TB) *guestos.FS {
	guest := guestos.NewFS()
	for name, data := range all {
		check(t, guest.AddFile(name, data))
	}
	return guest
}

func newBuilder(t testing.TB) *conformance.Builder {
	builder := conformance.NewBuilder(must(jdk.Find())(t))
	t.Cleanup(func() { check(t, builder.Close()) })
	return builder
}

func build(t testing.TB, builder *conformance.Builder, c *conformance.Case) files {
	dir, err := builder.Build(c)
	if conformance.Skippable(err) {
		t.Skip(err)
	}
	return readFolder(t, must(dir, err)(t))
}

func casesNamed(t testing.TB, prefix string) []*conformance.Case {
	return slices.DeleteFunc(must(conformance.Load())(t), func(c *conformance.Case) bool { return !strings.HasPrefix(c.Name, prefix) })
}

// requestFor takes a scenario, or what follows "loaderlab check".
func requestFor(t testing.TB, guest *guestos.FS, input string) diagnose.Request {
	if strings.HasPrefix(input, "{") {
		return diagnose.Request{Files: guest, Scenario: must(scenario.Parse([]byte(input)))(t)}
	}
	var in deploy.Inputs
	for words := strings.Fields(input); len(words) > 0; words = words[1:] {
		switch words[0] {
		case "--main":
			in.Main, words = words[1], words[1:]
		case "--target":
			in.Target, words = must(strconv.Atoi(words[1]))(t), words[1:]
		default:
			in.Paths = append(in.Paths, words[0])
		}
	}
	return diagnose.Request{Files: guest, Scenario: must(deploy.Open(guest, in))(t)}
}

func reportOn(t testing.TB, e *engine.Engine, guest *guestos.FS, input string) *diagnose.Report {
	return must(e.Check(t.Context(), requestFor(t, guest, input)))(t)
}
