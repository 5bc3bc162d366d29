package main

import (
	"context"
	"path/filepath"
	"strconv"
	"strings"

	"loaderlab/core/deploy"
	"loaderlab/core/diagnose"
	"loaderlab/core/engine"
	"loaderlab/core/scenario"
)

const statusErrorFound = 1

// checkOptions are the arguments of "loaderlab check".
type checkOptions struct {
	deploy.Inputs
	json, markdown bool
	where          string
}

// check is the command "loaderlab check".
func (t terminal) check(ctx context.Context, args []string) (int, error) {
	o, err := parseCheck(args)
	if err != nil {
		return 0, err
	}
	layout, host, err := t.openInputs(ctx, o.Inputs)
	if err != nil {
		return 0, err
	}
	defer host.close()
	s := layout.Scenario
	lib, err := libraryFor(s.TargetRelease())
	if err != nil {
		return 0, err
	}
	checker, request := engine.New(lib), diagnose.Request{Files: host.guest, Scenario: s}
	defer checker.Close()
	if o.where != "" {
		sighting, err := checker.Where(ctx, request, o.where)
		if err == nil {
			say(t.stdout, "%s", sighting.Text())
		}
		return 0, err
	}
	report, err := checker.Check(ctx, request)
	switch {
	case err != nil:
		return 0, err
	case o.json:
		say(t.stdout, "%s\n", strings.TrimSpace(string(report.JSON())))
	case o.markdown:
		say(t.stdout, "%s", report.Markdown())
	default:
		if layout.Preset != nil && layout.Preset.Host != nil && o.Host == "" {
			say(t.stdout, "Laid out for %s. Choose another host with --host.\n\n", layout.Preset.Title)
		}
		say(t.stdout, "%s", report.Text())
	}
	if report.Count(diagnose.Error) > 0 {
		return statusErrorFound, nil
	}
	return 0, nil
}

func parseCheck(args []string) (o checkOptions, err error) {
	var target string
	flags := map[string]*bool{"--json": &o.json, "--markdown": &o.markdown}
	values := map[string]*string{"--main": &o.Main, "--host": &o.Host, "--where": &o.where, "--target": &target}
	for ; len(args) > 0; args = args[1:] {
		switch name, _, _ := strings.Cut(args[0], "="); {
		case isHelp(name):
			return o, errHelp
		case args[0] == "--":
			o.Paths, args = append(o.Paths, args[1:]...), args[:1]
		case !strings.HasPrefix(name, "-"):
			o.Paths = append(o.Paths, filepath.ToSlash(args[0]))
		case flags[args[0]] != nil:
			*flags[args[0]] = true
		case values[name] == nil:
			return o, badInput("check has no option %s (it has --json, --markdown, --main, --target, --host and --where)", args[0])
		default:
			if *values[name], args, err = optionValue(args); err != nil {
				return o, err
			}
		}
	}
	o.Target, _ = strconv.Atoi(strings.TrimPrefix(target, "1."))
	switch {
	case target != "" && (o.Target < scenario.OldestTarget || o.Target > scenario.Release):
		return o, badInput("--target %s: it must be a Java release from %d to %d", target, scenario.OldestTarget, scenario.Release)
	case o.json && o.markdown, o.where != "" && (o.json || o.markdown):
		return o, badInput("give only one of --json, --markdown and --where")
	case len(o.Paths) == 0:
		return o, badInput("check needs a scenario, a war, an ear, or the jars and folders of a class path")
	}
	return o, nil
}
