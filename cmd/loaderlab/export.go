package main

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"loaderlab/core/export"
)

// export is the command "loaderlab export".
func (t terminal) export(ctx context.Context, args []string) error {
	for _, arg := range args {
		if isHelp(arg) {
			return errHelp
		}
		if strings.HasPrefix(arg, "-") {
			return badInput("export takes no options, and was given %q", arg)
		}
	}
	if len(args) != 2 || args[1] == "" {
		return badInput("export needs a scenario file and a folder to write")
	}
	name, dir := args[0], args[1]
	s, host, err := t.buildScenario(ctx, name, 0)
	if err != nil {
		return err
	}
	defer host.close()
	lib, err := openLibrary(s.Release())
	if err != nil {
		return err
	}
	folder, err := export.Build(s, host.guest, lib)
	if _, inFiles := errors.AsType[export.FileError](err); inFiles {
		return badInput("%s: %w", name, err)
	} else if err != nil {
		return err
	}
	if err := folder.Write(dir); err != nil {
		return inputError{err}
	}
	say(t.stdout, "Wrote %s, with a copy of the scenario's folder. To perform it with %s:\n  java -jar %s\n",
		dir, export.Needs(s), filepath.Join(dir, export.JarName))
	return nil
}
