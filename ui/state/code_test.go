package state

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
)

// dropped takes pairs of a path and a text.
func dropped(pairs ...string) (files []archive.File) {
	for pair := range slices.Chunk(pairs, 2) {
		files = append(files, archive.File{Path: pair[0], Data: []byte(pair[1])})
	}
	return files
}

// compile finishes the build that is due. In place of javac's classes it makes files that hold the source.
func compile(s *State) {
	arrangement, given := s.BuildInput()
	units, problems, err := source.Build(arrangement, given, func(request source.Request) (result source.Result, _ error) {
		result.Compiled.Classes = map[string][]byte{}
		for _, file := range request.Sources {
			if strings.Contains(file.Text, "#") {
				result.Problems = append(result.Problems, source.Problem{File: file.Name, Line: 1, Error: true})
			}
			outline := source.Scan(file.Name, file.Text)
			for _, name := range outline.Types {
				result.Compiled.Classes[classfile.Slashed(outline.Qualified(name))+".class"] = []byte(file.Text)
			}
		}
		return result, nil
	})
	s.FinishBuild(s.Build.Edition, units, problems, err)
}

func typeInto(id, text string) Action {
	return Action{Do: EditSource, Name: id, Value: text, Typed: true}
}

func TestClassesLeaveWithTheLastSource(t *testing.T) {
	for _, action := range []Action{{Do: RemoveSource, Name: "classes/A.java"}, {Do: MoveSource, Name: "classes/A.java", Value: NewFolder}} {
		s := New()
		s.AddFiles(dropped("A.java", "class A {}"), nil, "")
		compile(s)
		s.Apply(action)
		if compile(s); s.JobFiles()["classes/A.class"] != nil {
			t.Errorf("the class is still there after %s", action.Do)
		}
		s.Apply(Action{Do: Undo})
		if compile(s); s.JobFiles()["classes/A.class"] == nil {
			t.Errorf("undoing %s did not bring the class back", action.Do)
		}
	}
}

func TestOnlyRunItselfLeadsToTheError(t *testing.T) {
	run := Action{Do: StartRun}
	for name, c := range map[string]struct {
		actions []Action
		jumps   int
	}{
		"run":              {[]Action{run}, 1},
		"run, and type on": {[]Action{run, typeInto("classes/A.java", "##")}, 0},
	} {
		s := New()
		s.AddFiles(dropped("A.java", "class A { void main() { # } }"), nil, "")
		do(s, c.actions...)
		if compile(s); s.Code.Jumps != c.jumps || !s.Build.Refused || s.Busy() {
			t.Errorf("%s: %d jumps, %+v", name, s.Code.Jumps, s.Build)
		}
	}
}

func TestAProjectHasItsResourcesAndNotItsTests(t *testing.T) {
	s := New()
	s.AddFiles(dropped(
		"p/src/main/java/a/App.java", "package a; class App { void main() {} }",
		"p/src/main/java/a/icon.png", "\x89PNG",
		"p/src/main/resources/META-INF/services/a.S", "a.App",
		"p/src/test/java/a/AppTest.java", "package a; class AppTest { # }"), nil, "")
	compile(s)
	const root = "p/src/main/java"
	want := []string{root + "/META-INF/services/a.S", root + "/a/App.class", root + "/a/icon.png"}
	if got := slices.Sorted(maps.Keys(s.File(root).Files)); !slices.Equal(got, want) || s.Build.Fails() {
		t.Errorf("%v, %+v", got, s.Build)
	}
}

func TestWhatSourcesLoadByHandStaysOffApp(t *testing.T) {
	for body, want := range map[string]string{
		``:                                       "host v1 v2 plugin.jar",
		`load("v1/", "./v2", "plugin.jar");`:     "host",
		`load("plugin.jar"); new p.Impl();`:      "host v1 v2 plugin.jar",
		`load("plugin.jar"); forName("p.Impl");`: "host v1 v2 plugin.jar",
		`forName("p.Impl", true, "plugin.jar");`: "host v1 v2",
	} {
		s := New()
		files := dropped("v2/Lib.java", "class Lib {}", "host/Host.java", "class Host { void main() {"+body+"} }", "v1/Lib.java", "class Lib {}")
		s.AddFiles(append(files, jar(t, "plugin.jar", "")), nil, "")
		if got := slices.Sorted(slices.Values(s.app().Path)); !slices.Equal(got, slices.Sorted(strings.FieldsSeq(want))) {
			t.Errorf("%s: app has %v, want %s", body, got, want)
		}
	}
}

func TestAMainStepFollowsItsProgramThroughAnEmptyFile(t *testing.T) {
	s := New()
	s.AddFiles(dropped("A.java", "class A { void main() {} }"), nil, "")
	for _, mains := range [][]string{{"A"}, nil, {"B"}} {
		before := slices.Clone(s.Files)
		s.Files = []*archive.Entry{{Name: "classes", Assembled: true, Classes: mains, Mains: mains}}
		s.followMain(before)
	}
	if step := s.Scenario.Steps[0]; step.Do != scenario.Main || step.Class != "B" {
		t.Errorf("%+v", step)
	}
}
