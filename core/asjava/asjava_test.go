//go:build !js

package asjava_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/asjava"
	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
	"loaderlab/core/trace"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
	"loaderlab/internal/property"
)

var (
	update = flag.Bool("update", false, "rewrite the classes in testdata")
	count  = flag.Uint64("scenarios", 16, "how many generated scenarios to convert")
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var (
	lib      = sync.OnceValue(func() *library.Library { return must(library.OpenDir(must(checkout.Path("dist/library")))) })
	compiler = sync.OnceValue(func() *engine.Compiler { return engine.NewCompiler(context.Background(), lib()) })
	vm       = sync.OnceValue(func() *engine.Engine { return engine.New(lib()) })
)

// folder takes the classes. It is on app's path before the conversion too, so that the class path is the same.
const folder = "converted"

// behaviour returns a run's outcomes, output and definitions.
func behaviour(t *testing.T, s *scenario.Scenario, files *guestos.FS) (lines []string) {
	t.Helper()
	check(t, s.Validate())
	_, err := source.Prepare(s, files, compiler().Compile)
	check(t, err)
	check(t, vm().Prepare())
	var out strings.Builder
	must(vm().Run(t.Context(), engine.Job{Scenario: s, Files: files, Stdout: &out, Stderr: new(strings.Builder), Trace: func(e trace.Event) {
		if e.Kind == trace.StepEnd || e.Kind == trace.Define && !e.JDK && !strings.Contains(e.Source, folder) {
			fmt.Fprintln(&out, e.Sentence())
		}
	}}))
	lines = strings.Split(conformance.Normalize(out.String(), "/lab"), "\n")
	// A constructor defines its eager classes a little sooner than the driver does.
	slices.Sort(lines[:max(slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "Step 1 ") }), 0)])
	return lines
}

// compare converts all the loaders that it can, and returns why it cannot convert the other Listed ones.
func compare(t *testing.T, s *scenario.Scenario, files func() *guestos.FS) (refused []string) {
	t.Helper()
	if s.Loader(trace.App) == nil {
		s.Loaders = append(s.Loaders, scenario.Loader{Name: trace.App})
	}
	app, unit := s.Loader(trace.App), scenario.Unit{Into: folder, Files: map[string]string{"Empty.java": "class Empty {}"}}
	app.Path, s.Sources = append(app.Path, folder), append(s.Sources, unit)
	before := behaviour(t, s, files())
	if slices.ContainsFunc(before, func(line string) bool { return strings.HasPrefix(line, "Creating the loaders fails") }) &&
		slices.ContainsFunc(s.Loaders, func(l scenario.Loader) bool { return len(l.Eager) > 0 }) {
		t.Skip("a loader whose constructor fails cannot be a parent, as one that fails later can")
	}
	for i, l := range s.Loaders {
		if l.Kind() != scenario.Listed || scenario.IsBuiltIn(l.Name) {
			continue
		}
		c, err := asjava.Convert(s, l.Name)
		if err != nil {
			t.Log(err)
			refused = append(refused, l.Name)
			continue
		}
		s.Loaders[i], unit.Files[c.Class+".java"] = c.Loader, c.Text
		for line := range strings.SplitSeq(c.Text, "\n") {
			if utf8.RuneCountInString(line) > 64 && !strings.Contains(line, `"`) {
				t.Errorf("a long line: %s", line)
			}
		}
	}
	after := behaviour(t, s, files())
	// A constructor cannot do without a loader that has been dropped, as a policy can. From there on, the runs part.
	for i, line := range after {
		if strings.Contains(line, "could not be created") && strings.HasSuffix(line, "has been dropped") && i < len(before) && before[i] != line {
			before, after = before[:i], after[:i]
			break
		}
	}
	if diff := cmp.Diff(before, after); diff != "" {
		t.Errorf("before against after:\n%s", diff)
	}
	return refused
}

func TestTheCommandsScenariosBehaveAsBefore(t *testing.T) {
	dir := must(checkout.Path("cmd/loaderlab/testdata/scenarios"))
	builder := conformance.NewBuilder(must(jdk.Find()))
	defer builder.Close()
	built := must(builder.Build(must(conformance.ReadCase(filepath.Join(dir, "files.txtar")))))
	for name, want := range map[string][]string{"tour": nil, "policies": {"lib"}, "lifetime": nil, "own": nil, "network": nil} {
		t.Run(name, func(t *testing.T) {
			refused := compare(t, must(scenario.Parse(must(os.ReadFile(filepath.Join(dir, name+".json"))))), func() *guestos.FS {
				files := guestos.NewFS()
				check(t, files.Mount("/lab", os.DirFS(built), "."))
				return files
			})
			if !slices.Equal(refused, want) {
				t.Errorf("refused %v, want %v", refused, want)
			}
		})
	}
}

func TestGeneratedScenariosBehaveAsBefore(t *testing.T) {
	for seed := range *count {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s, generated, err := property.Generate(seed, scenario.Release)
			check(t, err)
			compare(t, s, func() *guestos.FS {
				files := guestos.NewFS()
				for name, data := range generated {
					check(t, files.AddFile(name, data))
				}
				return files
			})
		})
	}
}

func TestAnyNameAndEveryResourceOrder(t *testing.T) {
	resources := func(text string) map[string]string {
		return map[string]string{"api/r": text, "api.txt": text, "r": text}
	}
	s := &scenario.Scenario{
		Loaders: []scenario.Loader{{Name: "app", Path: []string{"host"}}},
		Sources: []scenario.Unit{{Into: "host", Files: resources("host")}, {Into: "own", Files: resources("own")}},
	}
	s.Sources[1].Files["P.java"] = `package p; public class P { static String see() {
		ClassLoader l = P.class.getClassLoader();
		return l.getName() + java.util.stream.Stream.of("api/r", "api.txt", "r", "java/lang/Object.class").map(l::getResource).toList(); } }`
	for _, l := range []scenario.Loader{
		{Name: "class"},
		{Name: "Class", Policy: scenario.ChildFirst, Shared: []string{"api"}},
		{Name: `*/ "\u000a\`, Policy: scenario.NoDelegation, Imports: map[string]string{"api": "class", "x\n\"": "Class"}},
		{Name: "1\u00a0😀", Parent: "bootstrap", Policy: scenario.ChildFirst},
		{Name: "загрузчик 类", Parent: "bootstrap", Eager: []string{"p"}},
		{Name: "-", Places: []scenario.Place{{Ask: "path", Only: []string{"p", "api"}}, {Ask: "loader", Loader: "app", Except: []string{"p"}}}},
	} {
		l.Path = []string{"own"}
		s.Loaders = append(s.Loaders, l)
		s.Steps = append(s.Steps, scenario.Step{Do: "call", Loader: l.Name, Class: "p.P", Method: "see"}, scenario.Step{Do: "load", Loader: l.Name, Class: "q.Absent"})
		for _, resource := range []string{"api/r", "api.txt", "java/lang/Object.class"} {
			s.Steps = append(s.Steps, scenario.Step{Do: "resources", Loader: l.Name, Resource: resource})
		}
	}
	if refused := compare(t, s, guestos.NewFS); refused != nil {
		t.Errorf("refused %v", refused)
	}
}

func TestTheClassesReadAsRecorded(t *testing.T) {
	s := must(scenario.Parse([]byte(`{"loaders": [
		{"name": "alpha"},
		{"name": "web", "policy": "child-first"},
		{"name": "bundle", "policy": "no-delegation", "imports": {"com.lib": "alpha"}},
		{"name": "eager", "eager": ["zoo"], "table": {"zoo.Otter": "otter.bin"}}]}`)))
	for _, l := range s.Loaders {
		c := must(asjava.Convert(s, l.Name))
		file := filepath.Join("testdata", c.Class+".java")
		if *update {
			check(t, os.WriteFile(file, []byte(c.Text), 0o644))
		}
		if diff := cmp.Diff(string(must(os.ReadFile(file))), c.Text); diff != "" {
			t.Errorf("%s differs; -update rewrites it:\n%s", file, diff)
		}
	}
}

func TestWhatCannotBeConvertedSaysWhy(t *testing.T) {
	s := must(scenario.Parse([]byte(`{"loaders": [
		{"name": "layer", "modules": ["m"]}, {"name": "own", "class": "Own"},
		{"name": "upper", "imports": {"p": "lower"}}, {"name": "lower", "parent": "upper", "policy": "no-delegation"},
		{"name": "first", "eager": ["p"]}, {"name": "second", "parent": "first", "eager": ["q"]}]}`)))
	for loader, want := range map[string]string{
		"app": "JDK's own", "absent": "no loader named", "layer": "module layer", "own": "already",
		"upper": "upper → lower → upper", "second": "before first has defined",
	} {
		if _, err := asjava.Convert(s, loader); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", loader, err, want)
		}
	}
}
