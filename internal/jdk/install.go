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
	micromamba, err := exec.LookPath("micromamba")
	if err != nil {
		return nil, ErrNotFound
	}
	prefix, err := checkout.Path(condaPrefix)
	if err != nil {
		return nil, err
	}
	install := exec.Command(micromamba, "create", "--yes", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", "openjdk="+Feature)
	install.Stdout, install.Stderr = progress, progress
	if err := install.Run(); err != nil {
		return nil, fmt.Errorf("micromamba could not install a JDK (%w): %w", err, ErrNotFound)
	}
	return At(condaHome(prefix))
}
