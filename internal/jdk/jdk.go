// Package jdk finds the JDKs that the build and the tests use, and runs the compiler of 25.
package jdk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"loaderlab/internal/checkout"
)

// Feature is the Java release that Loaderlab is built from.
const Feature = "25"

const downloads = "https://adoptium.net/temurin/releases/?version=" + Feature

// ErrNotFound says that the machine has no JDK 25, and what to install.
var ErrNotFound = errors.New("no JDK 25 found. Install Temurin 25 from " + downloads +
	" and set JDK25_HOME to its folder, or install micromamba and run ./build.sh, which then fetches one")

// A JDK is an installed or unpacked JDK.
type JDK struct {
	Home    string
	Release map[string]string // the properties in its release file
}

// At returns the JDK in a folder, or says why it is not a JDK 25.
func At(home string) (*JDK, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(filepath.Join(home, "release"))
	if err != nil {
		return nil, fmt.Errorf("%s is not a JDK: %w", home, err)
	}
	j := &JDK{Home: home, Release: map[string]string{}}
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		j.Release[key] = strings.Trim(value, `"`)
	}
	version := j.Release["JAVA_VERSION"]
	if feature, _, _ := strings.Cut(version, "."); feature != Feature {
		return nil, fmt.Errorf("%s is Java %q, and Loaderlab needs JDK %s", home, version, Feature)
	}
	if !strings.Contains(j.Release["MODULES"], "jdk.compiler") {
		return nil, fmt.Errorf("%s is a runtime without a compiler, and Loaderlab needs a full JDK %s", home, Feature)
	}
	return j, nil
}

// Find returns the JDK whose tools run on this machine: the one that JDK25_HOME
// names, else the first JDK 25 among JAVA_HOME and the usual folders.
func Find() (*JDK, error) {
	if home := os.Getenv("JDK25_HOME"); home != "" {
		j, err := At(home)
		if err != nil {
			return nil, fmt.Errorf("JDK25_HOME: %w", err)
		}
		return j, nil
	}
	for _, home := range candidates() {
		if j, err := At(home); err == nil {
			return j, nil
		}
	}
	return nil, ErrNotFound
}

func candidates() []string {
	var homes []string
	if home := os.Getenv("JAVA_HOME"); home != "" {
		homes = append(homes, home)
	}
	patterns := []string{
		"/usr/lib/jvm/*", "/usr/lib64/jvm/*", "/usr/java/*", "/opt/java/*", "/opt/*jdk*",
		"/Library/Java/JavaVirtualMachines/*/Contents/Home",
		"/opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home",
		"C:/Program Files/Eclipse Adoptium/*", "C:/Program Files/Java/*",
	}
	if user, err := os.UserHomeDir(); err == nil {
		patterns = append(patterns, user+"/.sdkman/candidates/java/*", user+"/.jdks/*")
	}
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(pattern) // only a malformed pattern fails
		homes = append(homes, matches...)
	}
	if prefix, err := checkout.Path(condaPrefix); err == nil {
		homes = append(homes, condaHome(prefix))
	}
	return homes
}

// Library returns the JDK whose files are packed: the one that JDK25_LINUX_HOME
// names, else j. It must be built for Linux, as our native methods are Linux's.
func (j *JDK) Library() (*JDK, error) {
	if home := os.Getenv("JDK25_LINUX_HOME"); home != "" {
		var err error
		if j, err = At(home); err != nil {
			return nil, fmt.Errorf("JDK25_LINUX_HOME: %w", err)
		}
	}
	if system := j.Release["OS_NAME"]; system != "Linux" {
		return nil, fmt.Errorf("%s is a JDK for %q, and the class library must come from a JDK for Linux. "+
			"Unpack the Linux x64 .tar.gz from %s and set JDK25_LINUX_HOME to its folder; "+
			"its files are only read, so it need not run here", j.Home, system, downloads)
	}
	return j, nil
}

// Tool returns the path of one of the JDK's programs, such as "javac".
func (j *JDK) Tool(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(j.Home, "bin", name)
}
