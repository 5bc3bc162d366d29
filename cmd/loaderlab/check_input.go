package main

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"loaderlab/core/classpath"
	"loaderlab/core/deploy"
	"loaderlab/core/scenario"
)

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
