//go:build !js

package recorder_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheProgramsEventsLeaveOutTheMachinery(t *testing.T) {
	vm, builder := engine.New(must(library.OpenDir(must(checkout.Path("dist/library"))))), conformance.NewBuilder(must(jdk.Find()))
	defer vm.Close()
	defer builder.Close()
	dir := must(builder.Build(must(conformance.ReadCase("testdata/compiler.txtar"))))
	for option, want := range map[string][]string{
		"-proc:none": {"loader a", "request Build"},
		"-proc:full": {"loader a", "request Build", "loader URLClassLoader", "request Idle", "close URLClassLoader"},
	} {
		var got []string
		job := engine.Job{Files: guestos.NewFS(), Trace: func(e trace.Event) {
			switch {
			case e.JDK || e.Kind == trace.LoaderBorn && scenario.IsBuiltIn(e.Loader):
			case e.Kind == trace.LoaderBorn || e.Kind == trace.Close:
				got = append(got, string(e.Kind)+" "+e.Loader)
			case e.Kind == trace.Request || e.Kind == trace.Swallowed:
				got = append(got, string(e.Kind)+" "+e.Class)
			}
		}}
		job.Scenario = must(scenario.Parse(fmt.Appendf(nil, `{"loaders": [{"name": "a", "path": ["host.jar"]}],
			"steps": [{"do": "call", "loader": "a", "class": "Build", "method": "compile", "args": [%q]}]}`, option)))
		if err := job.Files.Mount("/lab", os.DirFS(dir), "."); err != nil {
			t.Fatal(err)
		}
		if status := must(vm.Run(t.Context(), job)); status != 0 || !slices.Equal(got, want) {
			t.Errorf("%s: status %d and %q, want %q", option, status, got, want)
		}
	}
}
