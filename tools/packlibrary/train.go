package main

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/core/lab"
	"loaderlab/core/lesson"
	"loaderlab/core/library/pack"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
	"loaderlab/core/trace"
	"loaderlab/internal/jdk"
)

const (
	trainingSources = "tools/packlibrary/training"
	trainingJar     = "training.jar"
	patience        = time.Minute
)

// commonPrograms each get a tier of what no earlier one read, so the likeliest come first.
var commonPrograms = []string{
	"Loaders", "Language", "NioFiles", "Threads", "Streams", "Patterns",
	"Services", "Formats", "Proxies", "Serialization", "Logging",
}

// A trainer runs programs on our engine to learn which parts of the library they read.
type trainer struct {
	engine  *engine.Engine
	classes fs.FS
	jar     []byte
	release int
	javac   source.Compiler // for lessons that come compiled for another release
}

// train returns the hot tiers, even if some programs fail.
// The first lessons are those that a first visit opens. The others lie beside them.
func train(content *pack.Content, tools *jdk.JDK, javac source.Compiler, first []string) ([]pack.Tier, error) {
	lib, recorder := content.Record()
	sources := []string{trainingSources}
	if lib.Release() == 8 {
		sources = append(sources, trainingSources+"8")
	}
	classes, err := tools.Compile(sources...)
	if err != nil {
		return nil, err
	}
	t := &trainer{engine: engine.New(lib), classes: os.DirFS(classes), release: lib.Release(), javac: javac}
	defer t.engine.Close()
	if t.jar, err = zipOf(t.classes); err != nil {
		return nil, err
	}

	var tiers []pack.Tier
	var faults []error
	endTier := func(stage pack.Stage, errs ...error) {
		tiers, faults = append(tiers, pack.Tier{Stage: stage, Spans: recorder.Take()}), append(faults, errs...)
	}
	faults = append(faults, t.runProgram("Hello"), t.engine.Prepare())
	var lessons []string
	for _, file := range first {
		lessons, err = filepath.Glob(filepath.Join(filepath.Dir(file), "*.json"))
		faults = append(faults, err, t.runExample(file))
	}
	endTier(pack.Startup)
	recorder.SkipIndex()
	for _, name := range commonPrograms {
		endTier(pack.Common, t.runProgram(name))
	}
	for _, file := range lessons {
		if filepath.Base(file) != lesson.IndexName {
			endTier(pack.Lessons, t.runExample(file))
		}
	}
	if t.release == scenario.Release {
		compiler := engine.NewCompiler(context.Background(), lib)
		defer compiler.Close()
		endTier(pack.Compiler, t.compile(compiler, t.release, commonPrograms))
		endTier(pack.OnDemand, t.compile(compiler, 8, []string{"Services", "Proxies", "Threads", "NioFiles"}))
	}
	return tiers, errors.Join(faults...)
}

func (t *trainer) runProgram(name string) error {
	var stderr strings.Builder
	job := engine.Job{Files: guestos.NewFS(), Args: []string{"-cp", ".:" + trainingJar, name}, Stderr: &stderr}
	if err := errors.Join(job.Files.AddFile("/lab/"+trainingJar, t.jar), job.Files.Mount("/lab", t.classes, ".")); err != nil {
		return err
	}
	status, err := t.run(job)
	if err == nil && status != 0 {
		err = fmt.Errorf("exit status %d", status)
	}
	if err != nil {
		return fmt.Errorf("%s/%s.java: %w\n%s", trainingSources, name, err, &stderr)
	}
	return nil
}

// runExample ignores the exit status, as a step may be meant to fail.
func (t *trainer) runExample(file string) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	example, err := lesson.Parse(data)
	if err != nil {
		return err
	}
	for _, given := range []*lab.Lab{&example.Start, example.Solution} {
		if given == nil || given.RunsJavac() {
			continue
		}
		job := engine.Job{Scenario: &given.Scenario}
		written := job.Scenario.Release()
		if job.Scenario.Java = t.release; job.Scenario.Validate() != nil {
			continue // it needs another release
		}
		job.Files, err = given.Guest(t.javac)
		if _, refused := errors.AsType[source.Problems](err); refused && written != t.release {
			continue
		} else if err == nil {
			_, err = t.run(job)
		}
		if err = errors.Join(err, t.engine.Prepare()); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
	}
	return nil
}

// compile has javac compile the training programs against their own jar, and then fail on a mistake.
func (t *trainer) compile(compiler *engine.Compiler, release int, programs []string) error {
	request := source.Request{Release: release, ClassPath: []string{trainingJar}, Files: map[string][]byte{trainingJar: t.jar}}
	for _, name := range programs {
		text, err := os.ReadFile(filepath.Join(trainingSources, name+".java"))
		if err != nil {
			return err
		}
		request.Sources = append(request.Sources, source.File{Name: name + ".java", Text: string(text)})
	}
	_, err := compiler.Compile(request)
	request.Sources = []source.File{{Name: "Wrong.java", Text: `class Wrong extends Hello { File f; int n = "" + nothing; int m = ""; }`}}
	_, wrongErr := compiler.Compile(request)
	return errors.Join(err, wrongErr)
}

// run traces the job, as the page does.
func (t *trainer) run(job engine.Job) (int, error) {
	job.Trace = func(trace.Event) {}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return t.engine.Run(ctx, job)
}

func zipOf(files fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	err := errors.Join(archive.AddFS(files), archive.Close())
	return packed.Bytes(), err
}
