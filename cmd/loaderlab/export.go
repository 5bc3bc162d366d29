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
	s, host, err := t.buildScenario(ctx, name)
	if err != nil {
		return err
	}
	defer host.close()
	lib, err := openLibrary()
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
	say(t.stdout, "Wrote %s, with a copy of the scenario's folder. To perform it with Java 11 or later:\n  java -jar %s\n",
		dir, filepath.Join(dir, export.JarName))
	return nil
}
