package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"loaderlab/core/library"
	"loaderlab/core/scenario"
)

func openLibrary(release int) (*library.Library, error) {
	dir, err := libraryFolder()
	if err != nil {
		return nil, err
	}
	dir = filepath.Join(dir, library.Folder(release))
	if _, err := os.Stat(dir); err != nil && release != scenario.Release {
		return nil, badInput("this build has no Java %d: set JDK8_HOME to a JDK 8 for Linux, or install micromamba, and run ./build.sh", release)
	}
	lib, err := library.Open(func(name string) ([]byte, error) { return os.ReadFile(filepath.Join(dir, name)) })
	if err != nil {
		return nil, fmt.Errorf("the class library in %s: %w", dir, err)
	}
	return lib, nil
}

func libraryFolder() (string, error) {
	if dir := os.Getenv("LOADERLAB_LIBRARY"); dir != "" {
		return dir, nil
	}
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return "", err
	}
	bin := filepath.Dir(self)
	places := []string{filepath.Join(bin, "..", "dist", "library"), filepath.Join(bin, "library")}
	for _, dir := range places {
		if _, err := os.Stat(filepath.Join(dir, library.ManifestName)); err == nil {
			return dir, nil
		}
	}
	return "", fmt.Errorf("the class library is in neither %s nor %s: run ./build.sh, or set LOADERLAB_LIBRARY to its folder",
		places[0], places[1])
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
