package jdk

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"runtime"

	"loaderlab/internal/checkout"
)

// condaPrefix is the environment, within the checkout, that FindOrInstall creates.
const condaPrefix = ".build/jdk"

func condaHome(prefix string) string {
	if runtime.GOOS == "windows" {
		prefix = filepath.Join(prefix, "Library")
	}
	return filepath.Join(prefix, "lib", "jvm")
}

// FindOrInstall is Find, except that it installs conda-forge's JDK into the
// checkout where there is no other and micromamba is on PATH.
func FindOrInstall(progress io.Writer) (*JDK, error) {
	j, err := Find()
	if !errors.Is(err, ErrNotFound) {
		return j, err
	}
	prefix, err := install(condaPrefix, Feature, ErrNotFound, progress)
	if err != nil {
		return nil, err
	}
	return At(condaHome(prefix))
}

// install creates an environment within the checkout and returns its folder. If it cannot, the error wraps advice.
func install(folder, feature string, advice error, progress io.Writer) (string, error) {
	micromamba, err := exec.LookPath("micromamba")
	if err != nil {
		return "", advice
	}
	prefix, err := checkout.Path(folder)
	if err != nil {
		return "", err
	}
	create := exec.Command(micromamba, "create", "--yes", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", "openjdk="+feature)
	create.Stdout, create.Stderr = progress, progress
	if err := create.Run(); err != nil {
		return "", fmt.Errorf("micromamba could not install a JDK (%w): %w", err, advice)
	}
	return prefix, nil
}
