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
	"loaderlab/core/library/pack"
	"loaderlab/core/scenario"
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
}

// train returns the hot tiers, even if some programs fail.
// The example is the folder of the page's opening scenario, or "".
func train(content *pack.Content, tools *jdk.JDK, example string) ([]pack.Tier, error) {
	classes, err := tools.Compile(trainingSources)
	if err != nil {
		return nil, err
	}
	lib, recorder := content.Record()
	t := &trainer{engine: engine.New(lib), classes: os.DirFS(classes)}
	defer t.engine.Close()
	if t.jar, err = zipOf(t.classes); err != nil {
		return nil, err
	}

	var tiers []pack.Tier
	var faults []error
	endTier := func(stage pack.Stage, errs ...error) {
		tiers, faults = append(tiers, pack.Tier{Stage: stage, Spans: recorder.Take()}), append(faults, errs...)
	}
	endTier(pack.Boot, t.runProgram("Hello"))
	endTier(pack.Startup, t.engine.Prepare(), t.runExample(example))
	for _, name := range commonPrograms {
		endTier(pack.Common, t.runProgram(name))
	}
	return tiers, errors.Join(faults...)
}

func (t *trainer) runProgram(name string) error {
	var stderr strings.Builder
	job := engine.Job{Files: guestos.NewFS(), Args: []string{"-cp", ".:" + trainingJar, name}, Stderr: &stderr}
	if err := job.Files.AddFile("/lab/"+trainingJar, t.jar); err != nil {
		return err
	}
	status, err := t.run(job, t.classes)
	if err == nil && status != 0 {
		err = fmt.Errorf("exit status %d", status)
	}
	if err != nil {
		return fmt.Errorf("%s/%s.java: %w\n%s", trainingSources, name, err, &stderr)
	}
	return nil
}

// runExample ignores the exit status, as a step may be meant to fail.
func (t *trainer) runExample(dir string) error {
	if dir == "" {
		return nil
	}
	text, err := os.ReadFile(filepath.Join(dir, "scenario.json"))
	if err != nil {
		return err
	}
	job := engine.Job{Files: guestos.NewFS()}
	if job.Scenario, err = scenario.Parse(text); err == nil {
		_, err = t.run(job, os.DirFS(dir))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	return nil
}

// run traces the job, as the page does, with folder's files in /lab.
func (t *trainer) run(job engine.Job, folder fs.FS) (int, error) {
	if err := job.Files.Mount("/lab", folder, "."); err != nil {
		return 0, err
	}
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
