package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loaderlab/core/archive"
	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
	"loaderlab/internal/conformance"
	"loaderlab/internal/jdk"
)

// resolveThenCall returns steps that resolve each reference of each method of p.User, and then call that method.
func resolveThenCall(t *testing.T) []scenario.Step {
	jar, err := os.ReadFile("lab/user.jar")
	check(t, err)
	entries, _ := archive.Arrange([]archive.File{{Path: "user.jar", Data: jar}})
	data, err := entries[0].ClassFile("p.User", scenario.Release)
	check(t, err)
	file, err := classfile.Parse(data)
	check(t, err)
	steps := []scenario.Step{
		{Do: scenario.Load, Loader: "a", Class: "p.User"},
		{Do: scenario.Resolve, Loader: "a", Class: "p.User", Reference: "putfield p.User.own:I"},
		{Do: scenario.New, Loader: "a", Class: "p.User", As: "user"},
	}
	for i, method := range file.Methods {
		if strings.HasPrefix(method.Name, "<") {
			continue
		}
		for _, reference := range scenario.ReferencesIn(file, &file.Methods[i]) {
			steps = append(steps, scenario.Step{Do: scenario.Resolve, Loader: "a", Class: "p.User", Reference: reference.String()})
		}
		steps = append(steps, scenario.Step{Do: scenario.Call, Value: "user", Method: method.Name})
	}
	return steps
}

// wantResolvingToFailAsCalling compares each call's outcome with the first failure among the steps that resolve its references.
func wantResolvingToFailAsCalling(t *testing.T, printed string) {
	step, first := "", ""
	for line := range strings.Lines(printed) {
		switch isCall := strings.Contains(step, ". user."); {
		case line == "ran\n":
			if !isCall {
				t.Errorf("%s ran the method", step)
			}
		case !strings.HasPrefix(line, "   "):
			step = line
		case isCall:
			if strings.HasPrefix(line, "   ok") {
				line = ""
			}
			if line != first {
				t.Errorf("%sresolving: %q\ncalling:   %q", step, first, line)
			}
			first = ""
		case first == "" && strings.HasPrefix(line, "   failed"):
			first = line
		}
	}
}

func TestResolveFailsAsTheInstructionDoes(t *testing.T) {
	for _, release := range scenario.Releases() {
		t.Run(fmt.Sprint(release), func(t *testing.T) {
			if _, err := jdk.HotSpot(release); jdk.CanSkip(err) {
				t.Skip("SKIPPED: ", err)
			}
			recording, err := filepath.Abs(fmt.Sprintf("testdata/resolve%d.out", release))
			check(t, err)
			enterCase(t, "testdata/resolve.txtar")
			text, err := json.Marshal(scenario.Scenario{Java: release, Steps: resolveThenCall(t), Loaders: []scenario.Loader{
				{Name: "app", Path: []string{"new.jar"}}, {Name: "a", Policy: scenario.ChildFirst, Path: []string{"user.jar", "twin.jar"}},
			}})
			check(t, err)
			check(t, os.WriteFile("lab/s.json", text, 0o644))
			exported := exportAndRun(t, "lab/s.json", "export")
			wantResolvingToFailAsCalling(t, exported.Stdout)
			if *record {
				check(t, os.WriteFile(recording, []byte(exported.Stdout), 0o644))
			}
			want, err := os.ReadFile(recording)
			check(t, err)
			status, stdout, stderr := command(t, "", "run lab/s.json")
			steps, _, _ := strings.Cut(stdout, "\nbootstrap\n")
			got := outcome{status, conformance.Normalize(steps, "/lab"), conformance.Normalize(stderr, "/lab")}
			if diff := cmp.Diff(outcome{1, string(want), exported.Stderr}, got); diff != "" {
				t.Errorf("run, against HotSpot:\n%s", diff)
			}
			if strings.Contains(stdout+stderr, "Loaderlab") {
				t.Errorf("the stand-in shows:\n%s%s", stdout, stderr)
			}
		})
	}
}

func TestWhyExplainsAFailedResolve(t *testing.T) {
	enterCase(t, "testdata/resolve.txtar")
	for _, c := range [][]string{
		{"class lib.Gone", "p.User was compiled against lib.Gone", "old.jar"},
		{"invokestatic lib.Lib.gone(ZLjava/lang/String;J)V", "p.User was compiled against a lib.Lib with the method", "The copy in old.jar has it"},
		{"getstatic lib.Lib.goneField:I", "p.User was compiled against a lib.Lib with the field", "The copy in old.jar has it"},
		{"getstatic lib.Lib.hiddenField:I", "class p.User tried to access field", "a class has changed since"},
		{"new lib.ToAbstract", "a class has changed since"},
		{"putstatic lib.Lib.token:Llib/Token;", "passes a lib.Token between"},
	} {
		check(t, os.WriteFile("lab/s.json", fmt.Appendf(nil, `{"loaders": [{"name": "app", "path": ["new.jar"]}, {"name": "b", "path": ["old.jar"]},
			{"name": "a", "policy": "child-first", "path": ["user.jar", "twin.jar"]}], "steps": [{"do": "forName", "loader": "a", "class": "lib.Token"},
			{"do": "resolve", "loader": "a", "class": "p.User", "reference": %q}]}`, c[0]), 0o644))
		_, stdout, stderr := command(t, "", "run --explain lab/s.json")
		_, cards, _ := strings.Cut(stdout+stderr, "Why: ")
		if cards = strings.Join(strings.Fields(cards), " "); slices.ContainsFunc(c[1:], func(words string) bool { return !strings.Contains(cards, words) }) {
			t.Errorf("%s: want %q in:\n%s%s", c[0], c[1:], stdout, stderr)
		}
	}
}
