package mutation

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/internal/checkout"
	"loaderlab/internal/jdk"
)

// Build compiles the judge and the seeds, and returns their folder. The result is cached by the sources' content.
func Build(tools *jdk.JDK) (string, error) {
	sources, err := checkout.Path("internal/mutation/testdata")
	if err != nil {
		return "", err
	}
	key := sha256.New()
	key.Write([]byte(tools.Release["JAVA_RUNTIME_VERSION"]))
	err = fs.WalkDir(os.DirFS(sources), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(sources, name))
		key.Write(fmt.Appendf(nil, "%s %d\n%s", name, len(text), text))
		return err
	})
	if err != nil {
		return "", err
	}
	return checkout.Cached(fmt.Sprintf("mutation/%x", key.Sum(nil)[:8]), func(out string) error {
		build := exec.Command(tools.Tool("java"), "-XX:TieredStopAtLevel=1", "Build.java", out)
		build.Dir = sources
		if output, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building the seeds: %w\n%s", err, output)
		}
		return nil
	})
}

// Seeds returns the classes in a built folder, and copies of those for Java 8 in each of the versions 45 to 50.
func Seeds(built string) ([]Class, error) {
	paths, err := filepath.Glob(filepath.Join(built, "seeds", "*", "p", "*.class"))
	if err != nil {
		return nil, err
	}
	var seeds []Class
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		release := filepath.Base(filepath.Dir(filepath.Dir(path)))
		name := "p." + strings.TrimSuffix(filepath.Base(path), ".class")
		seeds = append(seeds, Class{Family: "release " + release, Name: name, Data: data})
		for major := classfile.OldestVersion; release == "8" && major <= 50; major++ {
			if old, possible := backdate(data, major); possible {
				seeds = append(seeds, Class{Family: fmt.Sprint("version ", major), Name: name, Data: old})
			}
		}
	}
	return seeds, nil
}

// backdate gives a class an older version, unless it needs method handles.
func backdate(data []byte, major int) (old []byte, possible bool) {
	m := mutator{class: decode(data)}
	for index := range m.pool().parts {
		if m.tag(index) == classfile.TagMethodHandle {
			return nil, false
		}
	}
	m.class.parts[majorPart].value = major
	if major == classfile.OldestVersion {
		m.class.parts[minorPart].value = 3
	}
	for _, table := range m.class.all(asAttributes) {
		table.parts = slices.DeleteFunc(table.parts, func(attribute *node) bool { return major < 50 && m.class.isNamed(attribute, "StackMapTable") })
	}
	return m.class.encode(nil), true
}
