package state

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/lab"
	"loaderlab/core/lesson"
	"loaderlab/core/scenario"
)

// jar holds the class p.Impl, and names a main class if one is given.
func jar(t *testing.T, name, mainClass string) archive.File {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for member, text := range map[string]string{"p/Impl.class": "", "META-INF/MANIFEST.MF": "Main-Class: " + mainClass + "\n"} {
		f, err := w.Create(member)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = fmt.Fprint(f, text)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return archive.File{Path: name, Data: out.Bytes()}
}

func opened(t *testing.T) *State {
	t.Helper()
	arrangement, err := scenario.Parse([]byte(`{
		"loaders": [{"name": "a", "path": ["plugin.jar"]}, {"name": "b", "parent": "a"}],
		"steps": [{"do": "new", "loader": "a", "class": "p.Impl", "as": "x"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	s := New()
	s.Example = &lesson.Pack{Start: lab.Lab{Scenario: *arrangement, Files: map[string][]byte{"plugin.jar": jar(t, "plugin.jar", "").Data}}}
	s.Apply(Action{Do: OpenExample})
	return s
}

// outline tells the whole arrangement in a line.
func outline(s *State) string {
	var parts []string
	for _, file := range s.Files {
		parts = append(parts, file.Name)
	}
	for _, l := range s.Scenario.Loaders {
		parts = append(parts, fmt.Sprintf("%s<%s%v", l.Name, s.Scenario.ParentOf(l.Name), l.Path))
	}
	for _, step := range s.Scenario.Steps {
		parts = append(parts, step.Describe())
	}
	return strings.Join(parts, "; ")
}

const example = "plugin.jar; app<platform[]; a<app[plugin.jar]; b<a[]; x = new p.Impl() in a"

func expect(t *testing.T, s *State, want string) {
	t.Helper()
	if got := outline(s); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEdits(t *testing.T) {
	for want, actions := range map[string][]Action{
		"plugin.jar; app<platform[]; c<app[plugin.jar]; b<c[]; x = new p.Impl() in c": {{Do: StartRename, Name: "a"}, {Do: Rename, Name: "a", Value: " c "}},
		"plugin.jar; app<platform[]; b<app[]; x = new p.Impl() in app":                {{Do: RemoveLoader, Name: "a"}},
		"app<platform[]; a<app[]; b<a[]; x = new p.Impl() in a":                       {{Do: RemoveFile, Name: "plugin.jar"}},
		"plugin.jar; app<platform[]; a<app[]; b<bootstrap[plugin.jar]": {
			{Do: SetParent, Name: "b", Value: "bootstrap"}, {Do: PutFile, Name: "plugin.jar", Value: "b"}, {Do: TakeFile, Name: "a"}, {Do: RemoveStep},
		},
		"app<platform[]; loader-1<app[]; loader-2<app[]": {{Do: Clear}, {Do: AddLoader}, {Do: AddLoader}},
		example + `; cast x to p.Impl in a; x.f("two words", x)`: {
			{Do: AddStep, Name: scenario.Call}, {Do: EditStep, Index: 1, Name: "method", Value: "f"},
			{Do: EditStep, Index: 1, Name: "args", Value: `"two words"  $x `}, {Do: AddStep, Name: scenario.Cast},
			{Do: EditStep, Index: 2, Name: "class", Value: "p.Impl"}, {Do: RaiseStep, Index: 2},
		},
		example + "; x.g()":            {{Do: AddStep, Name: scenario.Call}, {Do: OpenExample}, {Do: Undo}, {Do: EditStep, Index: 1, Name: "method", Value: "g"}},
		example + "; load p.Impl in a": {{Do: AddStep, Name: scenario.Load}, {Do: Clear}, {Do: Undo}, {Do: EditStep, Index: 1, Name: "class", Value: "p.Impl"}},
		example:                        {{Do: EditStep, Name: "class", Value: "Other"}, {Do: TakeFile, Name: "a"}, {Do: OpenExample}},
	} {
		s := opened(t)
		for _, action := range actions {
			s.Apply(action)
		}
		expect(t, s, want)
		if err := s.Scenario.Validate(); err != nil {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	for reason, action := range map[string]Action{
		"cycle a → b → a":        {Do: SetParent, Name: "a", Value: "b"},
		"parent cannot change":   {Do: SetParent, Name: "app", Value: "a"},
		"already a loader":       {Do: Rename, Name: "a", Value: "app"},
		"needs a name":           {Do: Rename, Name: "a", Value: " "},
		"only the JDK's modules": {Do: PutFile, Name: "plugin.jar", Value: "platform"},
		"already on the path":    {Do: PutFile, Name: "plugin.jar", Value: "a"},
	} {
		s := opened(t)
		s.Apply(Action{Do: StartRename, Name: "a"})
		s.Apply(action)
		if len(s.Notices) != 1 || !s.Notices[0].Problem || !strings.Contains(s.Notices[0].Text, reason) || s.Origin != FromExample {
			t.Errorf("want %q, got %v", reason, s.Notices)
		}
		expect(t, s, example)
	}
}

func TestAColourStaysWithItsLoader(t *testing.T) {
	s := opened(t)
	colour := s.Colour("b")
	for _, action := range []Action{{Do: RemoveLoader, Name: "a"}, {Do: StartRename, Name: "b"}, {Do: Rename, Name: "b", Value: "c"}, {Do: AddLoader}} {
		s.Apply(action)
	}
	if s.Colour("c") != colour || s.Colour("loader-1") == colour {
		t.Errorf("was %d, now %v", colour, s.colours)
	}
}

func TestAProgramReplacesOnlyTheUntouchedExample(t *testing.T) {
	s := opened(t)
	s.AddFiles([]archive.File{jar(t, "early.jar", "")}, nil, "")
	s.AddFiles([]archive.File{jar(t, "lib.jar", ""), jar(t, "app.jar", "p.Main")}, nil, "")
	s.AddFiles([]archive.File{jar(t, "late.jar", "")}, nil, "")
	expect(t, s, "early.jar; lib.jar; app.jar; late.jar; app<platform[app.jar lib.jar early.jar late.jar]; p.Main.main() in app")

	s = opened(t)
	s.Apply(Action{Do: SetPolicy, Name: "b", Value: string(scenario.ChildFirst)})
	for range 2 {
		s.AddFiles([]archive.File{jar(t, "app.jar", "p.Main")}, nil, "")
	}
	expect(t, s, "plugin.jar; app.jar; app<platform[app.jar]; a<app[plugin.jar]; b<a[]; x = new p.Impl() in a; p.Main.main() in app")
}

func TestADropOnALoaderGoesOnItsPath(t *testing.T) {
	s := opened(t)
	s.AddFiles([]archive.File{jar(t, "app.jar", "p.Main"), {Path: "notes.txt", Data: []byte("hello")}}, nil, "b")
	expect(t, s, "plugin.jar; app.jar; app<platform[]; a<app[plugin.jar]; b<a[app.jar]; x = new p.Impl() in a")
	if want := []Notice{{Text: "notes.txt: not a class file or a jar", Problem: true}}; !slices.Equal(s.Notices, want) {
		t.Errorf("got %v", s.Notices)
	}
}

func TestTheUsersFileOutlivesTheExamples(t *testing.T) {
	s := opened(t)
	s.AddFiles([]archive.File{jar(t, "plugin.jar", "")}, nil, "")
	own := s.File("plugin.jar")
	s.Apply(Action{Do: Clear})
	if s.Apply(Action{Do: OpenExample}); s.File("plugin.jar") != own {
		t.Error("the example took the place of the user's file")
	}
}

func TestArgumentsSurviveTheField(t *testing.T) {
	args := []string{"plain", "two words", "", `say "hi"`, "$x"}
	if got := splitArgs(JoinArgs(args)); !slices.Equal(got, args) {
		t.Errorf("got %q", got)
	}
}

func TestThePageCanCompleteAllThatItOffers(t *testing.T) {
	for _, policy := range scenario.Policies() {
		for _, do := range scenario.Actions() {
			s := opened(t)
			for _, action := range []Action{
				{Do: SetPolicy, Name: "a", Value: string(policy)}, {Do: AddStep, Name: do}, {Do: EditStep, Index: 1, Name: "class", Value: "p.Impl"},
			} {
				s.Apply(action)
			}
			if do == scenario.Call {
				s.Apply(Action{Do: EditStep, Index: 1, Name: "method", Value: "f"})
			}
			if err := s.Scenario.Validate(); err != nil {
				t.Errorf("%s, %s: %v", policy, do, err)
			}
		}
	}
}
