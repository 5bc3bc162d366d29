package jdk

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"loaderlab/internal/checkout"
)

// Compile compiles every .java file under dir, for Java 8 or else 11 if they allow it, and
// returns the folder of classes. The result is cached by the sources' content.
func (j *JDK) Compile(dir string) (string, error) {
	var sources []string
	key := sha256.New()
	key.Write([]byte(j.Release["JAVA_RUNTIME_VERSION"]))
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".java" {
			return err
		}
		text, err := os.ReadFile(path)
		key.Write(fmt.Appendf(nil, "%s %d\n%s", filepath.Base(path), len(text), text))
		sources = append(sources, path)
		return err
	})
	if err != nil {
		return "", err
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
