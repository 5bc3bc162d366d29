package state

import (
	"slices"
	"strings"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/trace"
)

func TestOneProgramGoesToTheLauncher(t *testing.T) {
	app := jar(t, "app.jar", "p.Main\nClass-Path: b.jar a.jar gone.jar\nAdd-Opens: m/p")
	for want, files := range map[string][]archive.File{
		"-jar app.jar x":   {jar(t, "a.jar", ""), app, jar(t, "b.jar", "")},
		"-jar ./@at.jar x": {jar(t, "@at.jar", "p.Main")},
		"-jar 1.jar x":     {jar(t, "1.jar", "p.Main"), jar(t, "2.jar", "p.Main")},
		"--add-opens=m/p=ALL-UNNAMED -cp app.jar:other.jar p.Main x": {app, jar(t, "other.jar", "")},
	} {
		s := opened(t)
		s.AddFiles(files, nil, "")
		s.Apply(Action{Do: EditStep, Name: "args", Value: "x"})
		if got := strings.Join(s.LauncherArgs(), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnythingMoreGoesToTheDriver(t *testing.T) {
	for _, action := range []Action{{Do: AddLoader}, {Do: AddStep, Name: "main"}, {Do: EditStep, Name: "class", Value: "-version"}, {Do: TakeFile, Name: "app"}} {
		s := opened(t)
		s.AddFiles([]archive.File{jar(t, "app.jar", "p.Main")}, nil, "")
		if s.Apply(action); s.LauncherArgs() != nil {
			t.Errorf("after %v: %q", action, s.LauncherArgs())
		}
	}
}

func TestOnlyAnUncaughtErrorFailsALaunch(t *testing.T) {
	for _, uncaught := range []bool{true, false} {
		s := opened(t)
		s.AddFiles([]archive.File{jar(t, "app.jar", "p.Main")}, nil, "")
		s.Apply(Action{Do: StartRun})
		s.Record([]trace.Event{{Kind: trace.Error, Thread: "main", Error: "java.lang.LinkageError", Uncaught: uncaught}}, false)
		if s.Finish(1, ""); s.Run.Outcome(1) != nil != uncaught {
			t.Errorf("uncaught %v: %v", uncaught, s.Run.Outcome(1))
		}
	}
}

func TestVersionsOfOneJar(t *testing.T) {
	s := opened(t)
	second := jar(t, "plugin.jar", "\nVersion: 2")
	s.AddFiles([]archive.File{second}, nil, "b")
	expect(t, s, "plugin.jar; plugin-2.jar; app<platform[]; a<app[plugin.jar]; b<a[plugin-2.jar]; x = new p.Impl() in a")
	third := jar(t, "plugin.jar", "\nVersion: 3")
	s.AddFiles([]archive.File{third}, nil, "a")
	if files := s.JobFiles(); len(files) != 2 || !slices.Equal(files["plugin.jar"], third.Data) || !slices.Equal(files["plugin-2.jar"], second.Data) {
		t.Errorf("wrong contents: %s", outline(s))
	}
}

func TestRoutineEventsAreFolded(t *testing.T) {
	s := opened(t)
	s.Record([]trace.Event{
		{Kind: trace.Output, Text: "\n"},
		{Kind: trace.Output, Text: "\tat p.Main.main(Main.java:3)\n"},
		{Kind: trace.Constraint, Class: "java.lang.String", OK: true},
		{Kind: trace.Constraint, Class: "p.Api", OK: true},
	}, false)
	if timeline := s.Timeline(); timeline.Len() != 1 || timeline.Index(0) != 3 {
		t.Errorf("%d rows", timeline.Len())
	}
}

func TestRunWaitsForFilesThatAreBeingRead(t *testing.T) {
	s := opened(t)
	s.Reading++
	if s.Apply(Action{Do: StartRun}); s.Run.Phase != NotRun {
		t.Errorf("phase %d", s.Run.Phase)
	}
}
