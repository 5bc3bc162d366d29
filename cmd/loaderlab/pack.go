package main

import (
	"context"
	"os"
	"slices"

	"loaderlab/core/lab"
	"loaderlab/core/source"
)

// pack is the command "loaderlab pack".
func (t terminal) pack(ctx context.Context, args []string) error {
	if slices.ContainsFunc(args, isHelp) {
		return errHelp
	}
	if len(args) != 2 {
		return badInput("pack needs a scenario file and a file to write")
	}
	s, host, err := openScenario(args[0])
	if err != nil {
		return err
	}
	defer host.close()
	if host.isInput(args[1]) {
		return badInput("%s is an input, and would be overwritten", args[1])
	}
	l := host.saved // whole, as its program may read files that its scenario does not name
	if l == nil {
		if l, _, err = lab.Gather(s, host.guest); err != nil { // openScenario has found them all
			return badInput("%s: %w", args[0], err)
		}
	}
	err = withCompiler(ctx, func(compile source.Compiler) error {
		_, err := l.Guest(compile)
		return err
	})
	if err != nil {
		return blameSources(args[0], err)
	}
	data, err := l.File()
	if err == nil {
		err = os.WriteFile(args[1], data, 0o644)
	}
	if err != nil {
		return inputError{err}
	}
	return nil
}
