// Package conformance builds and runs the Java programs under testdata, whose
// expected output was recorded from HotSpot. testdata/conformance/README.md
// describes their format.
package conformance

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kballard/go-shellquote"
	"golang.org/x/tools/txtar"

	"loaderlab/core/scenario"
	"loaderlab/internal/checkout"
)

const (
	// StdoutSection is what HotSpot 25 printed.
	StdoutSection = "stdout"
	// PendingFile names the cases that do not pass yet.
	PendingFile = "testdata/conformance/pending.txt"
)

var caseFolders = []string{"testdata/conformance/cases", "testdata/conformance/programs", "testdata/vm"}

// A Case is one program, with the way to build and launch it.
type Case struct {
	Name    string
	Args    []string // of the launcher
	Exit    int
	Pending bool

	path    string
	archive *txtar.Archive
	jars    []string
	steps   []step
}

// A step compiles a unit, or else removes built files.
type step struct {
	unit   *unit
	remove []string
}

type unit struct {
	name, classPath, release string
	flags                    []string
}

// Load reads all the cases in the checkout.
func Load() ([]*Case, error) {
	root, err := checkout.Path(".")
	if err != nil {
		return nil, err
	}
	var cases []*Case
	for _, folder := range caseFolders {
		entries, err := os.ReadDir(filepath.Join(root, folder))
		if err != nil && !errors.Is(err, os.ErrNotExist) {
			return nil, err
		}
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".txtar" {
				c, err := ReadCase(filepath.Join(root, folder, entry.Name()))
				if err != nil {
					return nil, err
				}
				cases = append(cases, c)
			}
		}
	}
	return cases, markPending(cases, filepath.Join(root, PendingFile))
}

func markPending(cases []*Case, path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for _, name := range significantLines(text) {
		i := slices.IndexFunc(cases, func(c *Case) bool { return c.Name == name })
		if i < 0 {
			return fmt.Errorf("%s: there is no case %q", path, name)
		}
		cases[i].Pending = true
	}
	return nil
}

// significantLines drops blank lines and comments.
func significantLines(text []byte) (lines []string) {
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

// ReadCase reads one txtar file.
func ReadCase(path string) (*Case, error) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		return nil, err
	}
	c := &Case{Name: strings.TrimSuffix(filepath.Base(path), ".txtar"), path: path, archive: archive}
	for _, line := range significantLines(archive.Comment) {
		if err := c.addDirective(line); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", path, line, err)
		}
	}
	if c.Args == nil {
		return nil, fmt.Errorf("%s: there is no java directive", path)
	}
	return c, nil
}

func (c *Case) addDirective(line string) error {
	words, err := shellquote.Split(line)
	if err != nil {
		return err
	}
	if len(words) < 2 {
		return errors.New("a directive needs arguments")
	}
	switch args := words[1:]; words[0] {
	case "jars":
		c.jars = append(c.jars, args...)
	case "unit":
		var u *unit
		u, err = parseUnit(args[0], args[1:])
		c.steps = append(c.steps, step{unit: u})
	case "remove":
		c.steps = append(c.steps, step{remove: args})
	case "java":
		c.Args = args
	case "exit":
		c.Exit, err = strconv.Atoi(args[0])
	default:
		err = errors.New("unknown directive")
	}
	return err
}

func parseUnit(name string, options []string) (u *unit, err error) {
	u = &unit{name: name, classPath: name, release: "8"}
	for _, option := range options {
		switch key, value, _ := strings.Cut(option, "="); key {
		case "cp":
			u.classPath = value
		case "release":
			u.release = value
		case "flags":
			if u.flags, err = shellquote.Split(value); err != nil {
				return nil, err
			}
		default:
			return nil, fmt.Errorf("unknown option %q", key)
		}
	}
	return u, nil
}

// Stdout returns what HotSpot 25 printed, if that was recorded.
func (c *Case) Stdout() (text string, recorded bool) { return c.Section(StdoutSection) }

// StdoutSectionOf names the section that holds what a release's HotSpot printed.
func StdoutSectionOf(release int) string {
	if release == scenario.Release {
		return StdoutSection
	}
	return StdoutSection + "." + strconv.Itoa(release)
}

// Section returns one of the case's recordings.
func (c *Case) Section(name string) (text string, recorded bool) {
	if i := c.index(name); i >= 0 {
		return string(c.archive.Files[i].Data), true
	}
	return "", false
}

// Record stores a recording in the case's file.
func (c *Case) Record(name, text string) error {
	section := txtar.File{Name: name, Data: []byte(text)}
	if i := c.index(name); i >= 0 {
		c.archive.Files[i] = section
	} else {
		c.archive.Files = append(c.archive.Files, section)
	}
	return os.WriteFile(c.path, txtar.Format(c.archive), 0o644)
}

// OtherRelease reports whether the case has been recorded, but only on another release of Java.
func (c *Case) OtherRelease() bool {
	return c.index(StdoutSection) < 0 && slices.ContainsFunc(c.archive.Files, isRecording)
}

func (c *Case) index(section string) int {
	return slices.IndexFunc(c.archive.Files, func(f txtar.File) bool { return f.Name == section })
}

func isRecording(f txtar.File) bool {
	return f.Name == StdoutSection || strings.HasPrefix(f.Name, definesSection) || strings.HasPrefix(f.Name, StdoutSection+".")
}

// unitOf returns the innermost unit that holds a file, or "".
func (c *Case) unitOf(file string) (innermost string) {
	for _, s := range c.steps {
		if s.unit != nil && strings.HasPrefix(file, s.unit.name+"/") && len(s.unit.name) > len(innermost) {
			innermost = s.unit.name
		}
	}
	return innermost
}
