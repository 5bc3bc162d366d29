package jdk

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"loaderlab/internal/checkout"
)

const condaPrefix8 = ".build/jdk8"

// ErrNo8 says that the machine has no JDK 8, and how to add one.
var ErrNo8 = errors.New("no JDK 8 for Linux found. To add Java 8, unpack the Linux x64 JDK from " +
	"https://adoptium.net/temurin/releases/?version=8 and set JDK8_HOME to its folder, or on Linux install micromamba, and run ./build.sh")

// CanSkip reports whether an error says only that there is no JDK 8. In CI there must be one.
func CanSkip(err error) bool { return errors.Is(err, ErrNo8) && os.Getenv("CI") != "true" }

// at8 returns the JDK in a folder, or says why it is not a JDK 8 for Linux. Not every one has a release file.
func at8(home string) (*JDK, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return nil, err
	}
	jar, err := zip.OpenReader(filepath.Join(home, "jre", "lib", "rt.jar"))
	if err != nil {
		return nil, fmt.Errorf("%s is not a JDK 8: %w", home, err)
	}
	defer jar.Close()
	manifest, _ := fs.ReadFile(jar, "META-INF/MANIFEST.MF") // without one, the version is wrong
	_, version, _ := strings.Cut(string(manifest), "Implementation-Version: ")
	version, _, _ = strings.Cut(version, "\n")
	if version = strings.TrimSpace(version); !strings.HasPrefix(version, "1.8.") {
		return nil, fmt.Errorf("%s is Java %q, and not 8", home, version)
	}
	if _, err := fs.Stat(jar, "sun/nio/fs/LinuxFileSystem.class"); err != nil {
		return nil, fmt.Errorf("%s is not a JDK for Linux", home)
	}
	if _, err := os.Stat(filepath.Join(home, "lib", "tools.jar")); err != nil {
		return nil, fmt.Errorf("%s is a runtime without a compiler: %w", home, err)
	}
	return &JDK{Home: home, Release: map[string]string{"JAVA_VERSION": version}}, nil
}

// Find8 returns the JDK 8 that JDK8_HOME names, else the first among JAVA_HOME and the usual folders.
func Find8() (*JDK, error) {
	if home := os.Getenv("JDK8_HOME"); home != "" {
		j, err := at8(home)
		if err != nil {
			return nil, fmt.Errorf("JDK8_HOME: %w", err)
		}
		return j, nil
	}
	prefix, _ := checkout.Path(condaPrefix8) // outside a checkout, there is none to find
	for _, home := range append(candidates(), prefix) {
		if j, err := at8(home); err == nil {
			return j, nil
		}
	}
	return nil, ErrNo8
}

// FindOrInstall8 is Find8, except that on Linux it installs conda-forge's JDK 8 as FindOrInstall does.
func FindOrInstall8(progress io.Writer) (*JDK, error) {
	j, err := Find8()
	if !errors.Is(err, ErrNo8) || runtime.GOOS != "linux" {
		return j, err
	}
	prefix, err := install(condaPrefix8, "8", ErrNo8, progress)
	if err != nil {
		return nil, err
	}
	return at8(prefix)
}

// HotSpot returns the java command of a release.
func HotSpot(release int) (string, error) {
	find := Find
	if release == 8 {
		if runtime.GOOS != "linux" {
			return "", fmt.Errorf("HotSpot 8 is run only on Linux: %w", ErrNo8)
		}
		find = Find8
	}
	j, err := find()
	if err != nil {
		return "", err
	}
	return j.Tool("java"), nil
}
