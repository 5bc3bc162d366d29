package main

import (
	"cmp"
	"context"
	"os"

	"loaderlab/core/engine"
	"loaderlab/core/launcher"
	"loaderlab/core/scenario"
)

// java is the command "loaderlab java".
func (t terminal) java(ctx context.Context, args []string) (int, error) {
	var o options
	args, err := o.take(args)
	if err != nil {
		return 0, err
	}
	o.release = cmp.Or(o.release, scenario.Release)
	env := map[string]string{}
	if classPath, ok := os.LookupEnv("CLASSPATH"); ok {
		env["CLASSPATH"] = classPath
	}
	host, err := newHostFiles(".")
	if err != nil {
		return 0, err
	}
	defer host.close()
	if err := host.give(launcher.NamedPaths(o.release, args, env, os.ReadFile)); err != nil {
		return 0, err
	}
	// A refused command line must not cost the user an earlier trace.
	if _, err := launcher.Parse(o.release, args, env, host.guest); err != nil {
		return 0, err
	}
	job, failures := engine.Job{Args: args, Env: env}, new(explainer)
	if o.explain {
		job.Trace = failures.add
	}
	status, err := t.execute(ctx, job, host, o)
	failures.print(new(scenario.Scenario).NewPrinter(t.stderr), host.guest, nil, o.release)
	return status, err
}
