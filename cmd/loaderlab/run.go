package main

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"loaderlab/core/engine"
	"loaderlab/core/scenario"
)

// maxScenarioSize keeps a wrong file, or an endless one, from being read whole.
const maxScenarioSize = 16 << 20

// run is the command "loaderlab run".
func (t terminal) run(ctx context.Context, args []string) (int, error) {
	var o options
	name, err := scenarioName(&o, args)
	if err != nil {
		return 0, err
	}
	s, host, err := openScenario(name)
	if err != nil {
		return 0, err
	}
	defer host.close()
	report := &report{Printer: s.NewPrinter(t.stdout)}
	status, err := t.execute(ctx, engine.Job{Scenario: s, Trace: report.add}, host, o)
	if err == nil || ctx.Err() != nil {
		report.printTree()
	}
	report.print(report.Printer, host.guest, s)
	return status, err
}

// openScenario reads a scenario, and gives a guest its folder and the files that it names.
func openScenario(name string) (*scenario.Scenario, *hostFiles, error) {
	s, err := readScenario(name)
	if err != nil {
		return nil, nil, err
	}
	host, err := newHostFiles(filepath.Dir(name))
	if err != nil {
		return nil, nil, err
	}
	paths := []string{filepath.Base(name)}
	for _, file := range s.Files() {
		// A JVM passes over a missing entry, and the mistake would surface as a missing class.
		if _, err := os.Stat(host.hostPath(file.Path)); err != nil {
			host.close()
			return nil, nil, badInput("%s: %s: %w", name, file.Where, err)
		}
		paths = append(paths, file.Path)
	}
	if err := host.give(paths); err != nil {
		host.close()
		return nil, nil, err
	}
	return s, host, nil
}

// scenarioName returns the one argument that is not an option.
func scenarioName(o *options, args []string) (string, error) {
	args, err := o.take(args)
	if err != nil {
		return "", err
	}
	if len(args) == 0 {
		return "", badInput("run needs a scenario file")
	}
	extra, err := o.take(args[1:])
	if err == nil && len(extra) > 0 {
		err = badInput("run takes one scenario file and --trace FILE, and was given %q and %q", args[0], extra[0])
	}
	return args[0], err
}

func readScenario(name string) (*scenario.Scenario, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, inputError{err}
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxScenarioSize+1))
	if err != nil {
		return nil, inputError{err}
	}
	if len(data) > maxScenarioSize {
		return nil, badInput("%s: a scenario file can have up to %d MB", name, maxScenarioSize>>20)
	}
	s, err := scenario.Parse(data)
	if err != nil {
		return nil, badInput("%s: %w", name, err)
	}
	return s, nil
}
