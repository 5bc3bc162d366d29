// Package engine is the front door of the JVM: it runs a launcher's command line or a scenario, and traces it.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/launcher"
	"loaderlab/core/library"
	"loaderlab/core/natives"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// Job is one run.
type Job struct {
	// Files are the guest's. Its working folder is /lab, and the engine adds the JDK as /jdk.
	Files *guestos.FS
	// Args are the java launcher's arguments. A Scenario takes their place.
	Args     []string
	Scenario *scenario.Scenario
	Env      map[string]string

	Stdin          io.Reader // empty if nil
	Stdout, Stderr io.Writer // dropped if nil
	// Trace, if set, gets each event as it happens. Output arrives here too.
	Trace func(trace.Event)
	// Pulse, if set, is called about once per million instructions.
	Pulse func()
}

// Engine runs one job at a time, and no job sees what an earlier one did. Its VMs share the parsed and translated library.
type Engine struct {
	library      *library.Library
	release      release
	packages     library.Packages // read on first need
	parsed       map[string]*classfile.File
	translations *interp.Translations
	arena        *heap.Arena
	warm         *machine // the VM that Prepare restores
	checkpoint   *interp.Checkpoint
	isReady      bool // warm is in the arena
}

// New returns an engine that runs the release of a class library.
func New(lib *library.Library) *Engine {
	return &Engine{library: lib, release: releaseOf(lib), parsed: map[string]*classfile.File{}, translations: interp.NewTranslations()}
}

// Prepare gets a VM ready for the next job, unless one is waiting already. The first time, it boots
// one and warms it up. From then on, it puts that one back into the state that it had then.
func (e *Engine) Prepare() error {
	if e.isReady {
		return nil
	}
	if e.warm == nil {
		m, err := e.newMachine(&launcher.Options{}, guestos.Job{Files: guestos.NewFS()})
		if err != nil {
			return err
		}
		e.checkpoint, err = m.warmCheckpoint()
		if m.close(); err != nil {
			return err
		}
		e.warm = m
	}
	e.checkpoint.Restore()
	e.isReady = true
	return nil
}

// Run runs a job and returns its exit status. The error says why the job could not run, or not to its end:
// bad arguments, a part of the library that did not arrive, a deadlock, a fault of the VM, or the context.
func (e *Engine) Run(ctx context.Context, job Job) (exitStatus int, err error) {
	options, err := optionsOf(job, e.library.Release())
	extended := false
	if err == nil && job.Scenario != nil {
		extended, err = e.release.addExtensions(job.Scenario.PathOf(trace.Platform), job.Files)
	}
	if err != nil {
		return 1, err
	}
	r := &run{Job: job, options: options}
	if e.isReady && bootsAlike(options) && !extended {
		r.machine, r.booted, e.isReady = e.warm, true, false
	} else {
		e.dropReady()
		if r.machine, err = e.newMachine(options, r.guestJob()); err != nil {
			return 1, err
		}
	}
	defer r.close()
	err = r.vm.Run(ctx, r.main)
	if exit, ok := errors.AsType[*natives.Exit](err); ok {
		r.status, err = exit.Status, nil
	}
	if _, stuck := errors.AsType[*interp.Deadlock](err); r.recorder != nil && (err == nil || stuck) {
		err = cmp.Or(err, r.vm.Inspect(r.recorder.Finish))
	}
	last := trace.Event{Kind: trace.Exit, Status: r.status}
	if err != nil {
		last.Status, last.Message = 1, err.Error()
	}
	r.emit(last)
	return last.Status, err
}

func optionsOf(job Job, release int) (*launcher.Options, error) {
	if job.Scenario == nil {
		return launcher.Parse(release, job.Args, job.Env, job.Files)
	}
	if wanted := job.Scenario.Release(); wanted != release {
		return nil, cmp.Or(job.Scenario.Validate(), fmt.Errorf("the scenario is for Java %d, and this engine has the library of Java %d", wanted, release))
	}
	options := &launcher.Options{ClassPath: job.Scenario.ClassPath(), BootAppend: job.Scenario.PathOf(trace.Bootstrap)}
	if l := job.Scenario.SystemLoader(); l != nil {
		options.Properties = []launcher.Property{{Key: "java.system.class.loader", Value: l.Class}}
	}
	for _, name := range slices.Sorted(maps.Keys(job.Scenario.Properties)) {
		options.Properties = append(options.Properties, launcher.Property{Key: name, Value: job.Scenario.Properties[name]})
	}
	return options, job.Scenario.Validate()
}

// bootsAlike reports whether options leave the boot as it is, so that a prepared VM can serve.
func bootsAlike(o *launcher.Options) bool {
	for _, assertion := range o.Assertions {
		if assertion.Pattern != "" {
			return false
		}
	}
	return len(o.Properties) == 0 && len(o.BootAppend)+len(o.BootPrepend) == 0 && o.BootPath == nil && !o.SystemAssertions && !o.EnablePreview && o.MaxHeap == 0
}

func (e *Engine) dropReady() {
	if e.isReady {
		e.warm.close()
		e.isReady = false
	}
}

// Close frees the engine's memory.
func (e *Engine) Close() {
	if e.dropReady(); e.arena != nil {
		e.arena.Close()
		e.arena, e.warm, e.checkpoint = nil, nil, nil
	}
}
