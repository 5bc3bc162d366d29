package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"loaderlab/core/engine"
	"loaderlab/core/explain"
	"loaderlab/core/lab"
	"loaderlab/core/lesson"
	"loaderlab/core/source"
	"loaderlab/core/trace"
)

// lesson is the command "loaderlab lesson".
func (t terminal) lesson(ctx context.Context, args []string) (status int, err error) {
	if slices.ContainsFunc(args, isHelp) {
		return 0, errHelp
	}
	if len(args) == 0 || len(args) > 2 {
		return 0, badInput("lesson needs a lesson's folder, and takes a file to write")
	}
	dir, err := filepath.Abs(args[0])
	if err != nil {
		return 0, err
	}
	r := rehearsal{terminal: t, ctx: ctx}
	err = withCompiler(ctx, func(compile source.Compiler) error {
		// Lessons side by side can share a translation.
		if r.Pack, err = lesson.Load(os.DirFS(filepath.Dir(dir)), filepath.Base(dir), compile); err != nil {
			return badInput("%s: %w", args[0], err)
		}
		return r.rehearse(compile)
	})
	switch {
	case err != nil:
		return 0, err
	case r.faults > 0:
		return 1, nil
	case len(args) == 1:
		return 0, nil
	}
	data, _ := json.Marshal(r.Pack) // strings and numbers cannot fail
	if err := os.WriteFile(args[1], data, 0o644); err != nil {
		return 0, inputError{err}
	}
	return 0, nil
}

// rehearsal runs a lesson as given and as solved, and reports what a reader would find wrong.
type rehearsal struct {
	terminal
	*lesson.Pack
	ctx    context.Context
	faults int
}

func (r *rehearsal) fault(format string, args ...any) {
	r.faults++
	say(r.stdout, "FAULT: "+format+"\n", args...)
}

func (r *rehearsal) rehearse(compile source.Compiler) error {
	log, err := r.perform("As given", &r.Start, compile)
	if err != nil {
		return err
	}
	previous := -1
	for i, note := range r.Lesson.Notes {
		switch at := note.At.First(log); {
		case at < 0:
			r.fault("note %d matches no event", i+1)
		case at <= previous:
			r.fault("note %d does not come after the one before it", i+1)
		default:
			previous = at
			say(r.stdout, "note %d: %s\n", i+1, explain.Text(log.Event(at).Phrases()).Titled(r.Start.Scenario.Release()))
		}
	}
	if r.Solution == nil {
		return nil
	}
	if r.met(log) {
		r.fault("the challenge is met as given")
	}
	if log, err = r.perform("Solved", r.Solution, compile); err == nil && !r.met(log) {
		r.fault("the solution does not meet the challenge")
	}
	return err
}

func (r *rehearsal) met(log *trace.Log) bool {
	all := true
	for _, check := range r.Lesson.Challenge.Checks {
		holds := check.Holds(log)
		say(r.stdout, "%s %s\n", map[bool]string{true: "[x]", false: "[ ]"}[holds], check.Text)
		all = all && holds
	}
	return all
}

func (r *rehearsal) perform(title string, given *lab.Lab, compile source.Compiler) (*trace.Log, error) {
	say(r.stdout, "== %s\n", title)
	guest, err := given.Guest(compile)
	if err != nil {
		return nil, err
	}
	log, printer := new(trace.Log), given.Scenario.NewPrinter(r.stdout)
	job := engine.Job{Scenario: &given.Scenario, Trace: func(e trace.Event) {
		log.Append(e)
		printer.Print(e)
	}}
	_, err = r.execute(r.ctx, job, &hostFiles{guest: guest}, options{})
	return log, err
}
