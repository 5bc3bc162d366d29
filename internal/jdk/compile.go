package jdk

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"loaderlab/internal/checkout"
)

// Compile compiles every .java file under some folders, for Java 8 or else 11 if they allow it, and returns the folder
// of classes. A file takes the place of its namesake in an earlier folder. The result is cached by the sources' content.
func (j *JDK) Compile(dirs ...string) (string, error) {
	paths := map[string]string{}
	for _, dir := range dirs {
		err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
			if filepath.Ext(name) == ".java" {
				paths[name] = filepath.Join(dir, name)
			}
			return err
		})
		if err != nil {
			return "", fmt.Errorf("%s: %w", dir, err)
		}
	}
	sources, key := slices.Sorted(maps.Values(paths)), sha256.New()
	key.Write([]byte(j.Release["JAVA_RUNTIME_VERSION"]))
	for _, path := range sources {
		text, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		key.Write(fmt.Appendf(nil, "%s %d\n%s", filepath.Base(path), len(text), text))
	}
	return checkout.Cached(fmt.Sprintf("classes/%x", key.Sum(nil)[:8]), func(out string) error {
		if len(sources) == 0 || j.javac("8", out, sources) == nil || j.javac("11", out, sources) == nil {
			return nil
		}
		return j.javac(Feature, out, sources)
	})
}

func (j *JDK) javac(release, out string, sources []string) error {
	args := []string{"-J-XX:TieredStopAtLevel=1", "-Xlint:-options", "-encoding", "UTF-8", "--release", release, "-cp", out, "-d", out}
	if output, err := exec.Command(j.Tool("javac"), append(args, sources...)...).CombinedOutput(); err != nil {
		return fmt.Errorf("javac: %w\n%s", err, output)
	}
	return nil
}
