package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"

	"loaderlab/core/engine"
	"loaderlab/core/trace"
)

// execute runs a job on the host's files and the terminal's streams.
func (t terminal) execute(ctx context.Context, job engine.Job, host *hostFiles, o options) (status int, err error) {
	if job.Scenario != nil {
		o.release = job.Scenario.Release()
	}
	lib, err := openLibrary(o.release)
	if err != nil {
		return 0, err
	}
	job.Files, job.Stdin, job.Stdout, job.Stderr = host.guest, newInput(ctx, t.stdin), t.stdout, t.stderr
	if o.traceFile != "" {
		if host.isInput(o.traceFile) {
			return 0, badInput("--trace %s: that file is an input, and would be overwritten", o.traceFile)
		}
		file, createErr := os.Create(o.traceFile)
		if createErr != nil {
			return 0, badInput("--trace: %w", createErr)
		}
		lines := bufio.NewWriterSize(file, 64<<10)
		job.Trace = writeTrace(lines, job.Trace)
		defer func() {
			if failure := errors.Join(lines.Flush(), file.Close()); failure != nil {
				err = fmt.Errorf("the trace is incomplete: %w", failure)
			}
		}()
	}
	vm := engine.New(lib)
	defer vm.Close()
	status, err = vm.Run(ctx, job)
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	return status, err
}

// writeTrace returns a listener that writes JSON Lines and then calls next, if there is one.
func writeTrace(lines *bufio.Writer, next func(trace.Event)) func(trace.Event) {
	return func(e trace.Event) {
		_, _ = lines.Write(append(e.AppendJSON(lines.AvailableBuffer()), '\n')) // Flush reports a failure
		if next != nil {
			next(e)
		}
	}
}
