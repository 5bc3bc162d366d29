package main

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/classpath"
	"loaderlab/core/deploy"
	"loaderlab/core/diagnose"
	"loaderlab/core/engine"
	"loaderlab/core/library"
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
	if slices.ContainsFunc(report.Findings, func(f *diagnose.Finding) bool { return f.Severity == diagnose.Error }) {
		return statusErrorFound, nil
	}
	return 0, nil
}

func parseCheck(args []string) (o checkOptions, err error) {
	var target string
	flags := map[string]*bool{"--json": &o.json, "--markdown": &o.markdown}
	values := map[string]*string{"--main": &o.Main, "--host": &o.Host, "--where": &o.where, "--target": &target}
	for ; len(args) > 0; args = args[1:] {
		switch name, value, joined := strings.Cut(args[0], "="); {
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
			if !joined && len(args) > 1 && !strings.HasPrefix(args[1], "-") {
				value, args = args[1], args[1:]
			}
			if *values[name] = value; value == "" {
				return o, badInput("%s needs a value", name)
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

// libraryFor falls back on the newest library, in a build that lacks the target's.
func libraryFor(target int) (*library.Library, error) {
	if slices.Contains(scenario.Releases(), target) {
		lib, err := openLibrary(target)
		if _, isLacking := errors.AsType[inputError](err); !isLacking {
			return lib, err
		}
	}
	return openLibrary(scenario.Release)
}

func (t terminal) openInputs(ctx context.Context, in deploy.Inputs) (layout *deploy.Layout, host *hostFiles, err error) {
	if len(in.Paths) == 1 && deploy.IsScenario(in.Paths[0]) {
		layout = new(deploy.Layout)
		if layout.Scenario, host, err = t.buildScenario(ctx, in.Paths[0], 0); err != nil {
			return nil, nil, err
		}
		err = in.Adjust(host.guest, layout.Scenario)
	} else {
		if host, err = newHostFiles("."); err != nil {
			return nil, nil, err
		}
		if err = host.giveInputs(in.Paths); err == nil {
			layout, err = deploy.LayOut(host.guest, in)
		}
	}
	if err != nil {
		host.close()
		return nil, nil, inputError{err}
	}
	return layout, host, nil
}

// giveInputs gives the guest the inputs, what links in their folders lead to, and the jars beside the first that its manifest names.
func (h *hostFiles) giveInputs(inputs []string) error {
	var names []string
	for _, input := range inputs {
		if _, err := os.Stat(input); err == nil {
			names = append(names, input)
			continue
		}
		for _, name := range deploy.SplitPath(input) {
			matches, _ := filepath.Glob(name) // deploy reports one that matches nothing
			names = append(append(names, name), slices.DeleteFunc(matches, func(string) bool { return path.Base(name) == "*" })...)
		}
	}
	for _, name := range names {
		names = append(names, linkedJars(name)...)
	}
	if err := h.give(names); err != nil || len(names) == 0 || !strings.EqualFold(path.Ext(names[0]), ".jar") {
		return err
	}
	var beside []string
	for reference := range strings.FieldsSeq(classpath.Open(h.guest, names[0], scenario.Release).Manifest.Main["class-path"]) {
		if !path.IsAbs(reference) && !strings.Contains(reference, ":") {
			beside = append(beside, classpath.References(names[0], reference)...)
		}
	}
	if len(beside) == 0 {
		return nil
	}
	return h.give(beside)
}

// linkedJars returns the symbolic links to jars within a folder, as a Linux distribution's lib folders have them.
func linkedJars(folder string) (links []string) {
	visited := 0
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read holds none
		if visited++; visited > classpath.MaxFolderFiles {
			return fs.SkipAll
		} else if err == nil && entry.Type() == fs.ModeSymlink && strings.EqualFold(path.Ext(name), ".jar") {
			links = append(links, path.Join(folder, name))
		}
		return nil
	})
	return links
}
