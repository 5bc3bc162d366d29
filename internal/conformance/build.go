package conformance

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"loaderlab/internal/checkout"
	"loaderlab/internal/jdk"
)

const debianJars = "/usr/share/java"

// ErrMissingJar says that a case needs third-party software that is not installed.
var ErrMissingJar = errors.New("a Debian jar is missing; install them with " +
	"`xargs sudo apt-get install -y < testdata/conformance/programs/debian-packages.txt`")

// Skippable reports whether a failed build may be skipped. In CI nothing may.
func Skippable(err error) bool {
	return errors.Is(err, ErrMissingJar) && os.Getenv("CI") != "true"
}

// A Builder builds cases into the checkout's cache. It is safe for concurrent use.
type Builder struct{ javac compiler }

// NewBuilder returns a builder that compiles with j. It must be closed.
func NewBuilder(j *jdk.JDK) *Builder { return &Builder{compiler{jdk: j}} }

// Close ends the compiler, if it was started.
func (b *Builder) Close() error { return b.javac.close() }

// Build returns the case's working folder, which the caller must not change.
func (b *Builder) Build(c *Case) (string, error) {
	key := sha256.New()
	key.Write(c.archive.Comment)
	for _, file := range c.archive.Files {
		if !isRecording(file) {
			key.Write(fmt.Appendf(nil, "%s %d\n%s", file.Name, len(file.Data), file.Data))
		}
	}
	for _, jar := range c.jars {
		info, err := os.Stat(filepath.Join(debianJars, jar))
		if err != nil {
			return "", fmt.Errorf("%s needs %s: %w", c.Name, jar, ErrMissingJar)
		}
		key.Write(fmt.Append(nil, info.Size(), info.ModTime().Unix()))
	}
	dir, err := checkout.Cached(fmt.Sprintf("cases/%s-%x", c.Name, key.Sum(nil)[:6]), func(dir string) error {
		return b.build(c, dir)
	})
	if err != nil {
		return "", fmt.Errorf("%s: %w", c.path, err)
	}
	return dir, nil
}

func (b *Builder) build(c *Case, dir string) error {
	for _, jar := range c.jars {
		data, err := os.ReadFile(filepath.Join(debianJars, jar))
		if err != nil {
			return err
		}
		if err := writeFile(filepath.Join(dir, "lib", jar), data); err != nil {
			return err
		}
	}
	var archives []string
	for _, s := range c.steps {
		for _, name := range s.remove {
			if err := os.Remove(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
		if s.unit == nil {
			continue
		}
		if err := b.buildUnit(c, s.unit, dir); err != nil {
			return fmt.Errorf("unit %s: %w", s.unit.name, err)
		}
		if ext := filepath.Ext(s.unit.name); ext == ".jar" || ext == ".war" {
			archives = append(archives, s.unit.name)
		}
	}
	// An archive within another has the longer name.
	slices.SortFunc(archives, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, name := range archives {
		if err := zipInPlace(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func (b *Builder) buildUnit(c *Case, u *unit, dir string) error {
	out := filepath.Join(dir, u.name)
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "loaderlab-sources-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	var sources []string
	for _, file := range c.archive.Files {
		if c.unitOf(file.Name) != u.name {
			continue
		}
		target := filepath.Join(dir, file.Name)
		if filepath.Ext(file.Name) == ".java" {
			target = filepath.Join(scratch, file.Name)
			sources = append(sources, target)
		}
		if err := writeFile(target, file.Data); err != nil {
			return err
		}
	}
	if len(sources) == 0 {
		return nil
	}
	options := []string{"-nowarn", "-Xlint:-options", "-proc:none", "-encoding", "UTF-8", "--release", u.release, "-d", out, "-cp", u.classPath}
	return b.javac.compile(append(anchorPaths(append(options, u.flags...), dir), sources...))
}

// anchorPaths makes javac's path options absolute, as the compiler's working folder is not the case's.
func anchorPaths(options []string, dir string) []string {
	for i := 1; i < len(options); i++ {
		if slices.Contains([]string{"-cp", "--class-path", "-p", "--module-path"}, options[i-1]) {
			entries := strings.Split(options[i], ":")
			for j, entry := range entries {
				entries[j] = filepath.Join(dir, entry)
			}
			options[i] = strings.Join(entries, string(filepath.ListSeparator))
		}
	}
	return options
}

// zipInPlace replaces a folder by an archive of the same name. As with the jar
// tool, the manifest comes first and folders have entries.
func zipInPlace(folder string) error {
	files := os.DirFS(folder)
	var names []string
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			name += "/"
		}
		names = append(names, name)
		return nil
	})
	if err != nil {
		return err
	}
	rank := map[string]int{"META-INF/": -2, "META-INF/MANIFEST.MF": -1}
	slices.SortStableFunc(names, func(a, b string) int { return rank[a] - rank[b] })

	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range names {
		if err := addEntry(archive, files, name); err != nil {
			return err
		}
	}
	if err := errors.Join(archive.Close(), os.RemoveAll(folder)); err != nil {
		return err
	}
	return writeFile(folder, packed.Bytes())
}

func addEntry(archive *zip.Writer, files fs.FS, name string) error {
	entry, err := archive.Create(name)
	if err != nil || strings.HasSuffix(name, "/") {
		return err
	}
	data, err := fs.ReadFile(files, name)
	if err == nil {
		_, err = entry.Write(data)
	}
	return err
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
