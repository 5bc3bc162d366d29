//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"loaderlab/core/engine"
	"loaderlab/core/interp"
	"loaderlab/core/launcher"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
	"loaderlab/wasm/protocol"
)

// gcPercent is low because Go counts the engine's arena as live, though little of it is ever touched.
// The usual 100 would let garbage pile up to the arena's size, and wasm memory never shrinks.
const gcPercent = 5

// idleBeforeTidying is how long a worker waits before it collects garbage, which then neither piles up nor delays the next job.
const idleBeforeTidying = 300 * time.Millisecond

type worker struct {
	host      workerHost
	engine    *engine.Engine
	compiler  *engine.Compiler
	release   int
	libraries map[int]*library.Library
	groups    map[string]map[string][]byte // the files of the last check
	borrower  protocol.Borrower
	stream    *protocol.Stream // of the job in hand, if there is one
}

// runWorker performs jobs one after another, with a VM booted ahead of each. Stop ends the whole worker.
func runWorker(host workerHost, role string, release int) {
	w := worker{host: host, release: release, libraries: map[int]*library.Library{}, borrower: protocol.Borrower{Fetch: host.group}}
	for {
		if role == workerRole {
			host.ready(w.prepare())
		}
		tidying := time.AfterFunc(idleBeforeTidying, runtime.GC)
		job, err := host.nextJob()
		tidying.Stop()
		status := 0
		if err == nil {
			status, err = w.run(job)
		}
		host.done(status, err)
	}
}

// open is tried again for each job, as the network may have come back.
func (w *worker) open() error {
	if w.engine != nil {
		return nil
	}
	lib, err := w.library(w.release)
	if err == nil {
		w.engine = engine.New(lib)
	}
	return err
}

func (w *worker) library(release int) (*library.Library, error) {
	if w.libraries[release] == nil {
		lib, err := openLibrary(release, w.fetch)
		if err != nil {
			return nil, err
		}
		w.libraries[release] = lib
		debug.SetGCPercent(gcPercent)
	}
	return w.libraries[release], nil
}

func openLibrary(release int, fetch func(name string, afresh bool) ([]byte, error)) (*library.Library, error) {
	fetching := func(afresh bool) library.Fetch {
		return func(name string) ([]byte, error) { return fetch(library.Folder(release)+name, afresh) }
	}
	return library.OpenCached(fetching(false), fetching(true))
}

// javac is a source.Compiler. It is the default release's, whichever release it compiles for.
func (w *worker) javac(request source.Request) (source.Result, error) {
	if w.compiler == nil {
		lib, err := w.library(scenario.Release)
		if err != nil {
			return source.Result{}, err
		}
		w.compiler = engine.NewCompiler(context.Background(), lib)
	}
	return w.compiler.Compile(request)
}

// fetch first sends what the run has produced, since a download may be slow, or be stopped.
func (w *worker) fetch(name string, afresh bool) ([]byte, error) {
	if w.stream != nil {
		w.stream.Flush()
	}
	return w.host.fetch(name, afresh)
}

func (w *worker) prepare() error {
	if err := w.open(); err != nil {
		return err
	}
	return w.engine.Prepare()
}

func (w *worker) run(job protocol.Job) (status int, err error) {
	stream := protocol.NewStream(job.Recording, w.host.send, time.Now)
	w.stream = stream
	defer func() {
		stream.Flush()
		w.stream = nil
	}()
	if job.Compile != nil {
		return 0, w.compile(job, stream.Stdout())
	}
	if job.Check != nil {
		return 0, w.check(job, stream)
	}
	run := engine.Job{Args: job.Args, Stdout: stream.Stdout(), Stderr: stream.Stderr(), Trace: stream.Event, Pulse: stream.Pulse}
	run.Stdin = strings.NewReader(job.Stdin)
	if run.Files, err = job.GuestFiles(); err != nil {
		return 0, err
	}
	if job.Scenario != nil {
		if run.Scenario, err = scenario.Parse(job.Scenario); err != nil {
			return 0, err
		}
	}
	if err := w.open(); err != nil {
		return 0, err
	}
	if status = 1; run.Scenario != nil {
		_, err = source.Prepare(run.Scenario, run.Files, w.javac)
	}
	if err == nil {
		status, err = w.engine.Run(context.Background(), run)
	}
	_, faulty := errors.AsType[source.Problems](err)
	_, stuck := errors.AsType[*interp.Deadlock](err)
	_, refused := errors.AsType[launcher.Error](err)
	if stuck || refused || faulty { // what java itself would do with the job, and so a result
		_, err = fmt.Fprintln(run.Stderr, err)
	}
	return status, err
}

func (w *worker) compile(job protocol.Job, answer io.Writer) error {
	job.Compile.Files = job.Files
	result, err := w.javac(*job.Compile)
	if err != nil {
		return err
	}
	return json.NewEncoder(answer).Encode(result)
}
