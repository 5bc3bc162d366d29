// Package checkout locates the source tree and its caches for build tools and tests.
package checkout

import (
	"errors"
	"os"
	"path/filepath"
)

// Tests change the working folder, so it is noted before any starts.
var startedIn, errStartedIn = os.Getwd()

// Path returns the absolute form of a slash-separated path within the checkout in which the program started.
func Path(name string) (string, error) {
	if errStartedIn != nil {
		return "", errStartedIn
	}
	dir := startedIn
	for !exists(filepath.Join(dir, "go.mod")) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", errors.New("the working folder is not inside Loaderlab's source tree")
		}
		dir = parent
	}
	return filepath.Join(dir, filepath.FromSlash(name)), nil
}

// Cached returns the folder .build/name, which fill writes if it does not exist yet.
// The name must determine the content. The folder appears whole or not at all.
func Cached(name string, fill func(dir string) error) (string, error) {
	dir, err := Path(".build/" + name)
	if err != nil || exists(dir) {
		return dir, err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	staging, err := os.MkdirTemp(filepath.Dir(dir), "staging-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(staging)
	if err := fill(staging); err != nil {
		return "", err
	}
	// Another process may have been quicker.
	if err := os.Rename(staging, dir); err != nil && !exists(dir) {
		return "", err
	}
	return dir, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
