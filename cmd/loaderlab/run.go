package main

import (
	"context"
	"strings"

	"loaderlab/core/engine"
)

// run is the command "loaderlab run".
func (t terminal) run(ctx context.Context, args []string) (int, error) {
	var o options
	name, err := scenarioName(&o, args)
	if err != nil {
		return 0, err
	}
	s, host, err := t.buildScenario(ctx, name, o.release)
	if err != nil {
		return 0, err
	}
	defer host.close()
	if host.saved != nil && host.saved.Stdin != "" {
		t.stdin = strings.NewReader(host.saved.Stdin)
	}
	o.release = s.Release()
	report := &report{release: o.release, Printer: s.NewPrinter(t.stdout)}
	status, err := t.execute(ctx, engine.Job{Scenario: s, Trace: report.add}, host, o)
	if err == nil || ctx.Err() != nil {
		report.printTree()
	}
	report.print(report.Printer, host.guest, s, o.release)
	return status, err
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
