package deploy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/guestos"
	"loaderlab/core/launcher"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// maxLead is how many words may stand before "java": a prompt, sudo, variables, or the columns of ps.
const maxLead = 12

// Command is a java command line from another machine.
type Command struct {
	args []string
	env  map[string]string
}

// ReadCommand returns the command with which a text starts, or nil.
func ReadCommand(text string) *Command {
	text = strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\u00a0", " ").Replace(text))
	firstLine, _, _ := strings.Cut(text, "\n")
	words := shellWords(text, isForWindows(firstLine+"\n"))
	at := slices.IndexFunc(words, func(word string) bool {
		name := strings.ToLower(word[strings.LastIndexAny(word, `/\>`)+1:])
		return slices.Contains([]string{"java", "javaw"}, strings.TrimSuffix(name, ".exe"))
	})
	if at < 0 || at > maxLead || at+1 == len(words) {
		return nil
	}
	c := &Command{args: words[at+1:], env: map[string]string{}}
	if end := slices.IndexFunc(c.args, endsCommand); end >= 0 {
		c.args = c.args[:end]
	}
	for _, word := range words[:at] {
		name, value, _ := strings.Cut(word, "=")
		c.env[name] = value
	}
	// Prose and source code have the word too.
	first := words[at+1]
	isClass := isClassName(first) && strings.ContainsFunc(first, unicode.IsUpper) && at <= 1
	if !isClass && (len(c.args) < 2 || len(first) < 2 || first[0] != '-') && !strings.HasPrefix(first, "@") || strings.HasPrefix(text, "/*") || strings.HasPrefix(text, "//") {
		return nil
	}
	return c
}

// RunsJar reports whether the command has -jar.
func (c *Command) RunsJar() bool { return slices.Contains(c.args, "-jar") }

// LayOut arranges some jars and folders as the command would. What it names and they lack stays on the path.
func (c *Command) LayOut(files *guestos.FS, given []string) (*Layout, error) {
	m := &matcher{shelf: shelf{files: files, release: scenario.Release}, given: given}
	options, skipped, err := launcher.Skim(c.args, c.env, m.readArgFile)
	if err != nil {
		reason, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), "Error: "), "\n")
		if strings.HasPrefix(reason, "Usage") {
			reason = "it names no main class"
		}
		return nil, fmt.Errorf("the java command cannot be used: %s", reason)
	}
	layout := &Layout{Scenario: &scenario.Scenario{Version: scenario.Version, Loaders: []scenario.Loader{{Name: trace.App}}}}
	s, step := layout.Scenario, scenario.Step{Do: scenario.Main, Loader: trace.App, Class: classfile.Dotted(options.Main), Args: options.Args}
	switch options.Mode {
	case launcher.Jar:
		if folder := m.best(UnpackedName(slashed(options.Main))); folder != "" && m.best(slashed(options.Main)) == "" {
			if layout, err = LayOut(files, Inputs{Paths: []string{folder}}); err != nil {
				return nil, err
			}
			if s, step.Class = layout.Scenario, ""; len(s.Steps) > 0 {
				step.Loader, step.Class, s.Steps = s.Steps[0].Loader, s.Steps[0].Class, nil
			}
			break
		}
		s.Loaders[0].Path, step.Class = m.matchJar(options.Main)
	case launcher.Module:
		module, class, _ := strings.Cut(options.Main, "/")
		step.Loader, step.Class = "modules", class
		s.Loaders[0].Path = m.matchPath(options.ClassPath, "")
		s.Loaders = append(s.Loaders, scenario.Loader{Name: step.Loader, Parent: trace.App, Modules: []string{module}, Path: m.matchModules(property(options, "jdk.module.path"))})
	case launcher.MainClass:
		if strings.HasSuffix(options.Main, ".java") {
			return nil, errors.New("the java command runs a source file: add that file instead")
		}
		s.Loaders[0].Path = slices.Concat(m.matchPath(options.ClassPath, step.Class), m.matchModules(property(options, "jdk.module.path")))
	default:
		return nil, errors.New("the java command starts no class")
	}
	if boot := m.matchPath(strings.Join(options.BootAppend, ":"), ""); boot != nil {
		s.Loaders = append(s.Loaders, scenario.Loader{Name: trace.Bootstrap, Path: boot})
	}
	s.Steps, layout.Missing, layout.Skipped = append(s.Steps, step), m.missing, append(skipped, setProperties(s, options)...)
	return layout, nil
}

func property(options *launcher.Options, key string) string {
	if at := slices.IndexFunc(options.Properties, func(p launcher.Property) bool { return p.Key == key }); at >= 0 {
		return options.Properties[at].Value
	}
	return ""
}

// setProperties returns the options that change what classes can reach, and that a scenario cannot express.
func setProperties(s *scenario.Scenario, options *launcher.Options) (skipped []string) {
	for _, p := range options.Properties {
		one := scenario.Scenario{Properties: map[string]string{p.Key: p.Value}}
		switch {
		case p.Key == "java.system.class.loader":
			s.Loaders = append(s.Loaders, scenario.Loader{Name: "system", Class: p.Value, System: true})
		case one.CheckProperties() != nil:
		case s.Properties == nil:
			s.Properties = one.Properties
		default:
			s.Properties[p.Key] = p.Value
		}
	}
	for _, arg := range options.VMArgs {
		if name, _, _ := strings.Cut(arg, "="); strings.HasPrefix(name, "--add-") || name == "--patch-module" || name == "--enable-preview" {
			skipped = append(skipped, name)
		}
	}
	return slices.Compact(skipped)
}

// matchJar returns the path that -jar makes, and the main class if the jar is there.
func (m *matcher) matchJar(written string) (names []string, main string) {
	names = m.match([]string{slashed(written)})
	manifest := m.open(names[0]).Manifest.Main
	var references []string
	writtenAsFolder := map[string]bool{}
	for reference, isFolder := range classpath.ReferencesByKind(slashed(written), manifest["class-path"]) {
		if references = append(references, reference); isFolder {
			writtenAsFolder[reference], writtenAsFolder[m.best(reference)] = true, true
		}
	}
	for _, name := range m.match(references) {
		if stat, err := m.files.Stat(name); err == nil && stat.Mode.IsDir() == writtenAsFolder[name] { // the launcher passes over the others
			names = append(names, name)
		}
	}
	return names, classfile.Dotted(manifest["main-class"])
}

func (m *matcher) readArgFile(name string) ([]byte, error) {
	for _, folder := range m.given {
		if data, err := m.files.View(path.Join(folder, path.Base(slashed(name)))); err == nil {
			return data, nil
		}
	}
	return nil, fs.ErrNotExist
}

// slashed returns a path from any system with slashes, and without its drive.
func slashed(name string) string {
	if hasDrive(name) {
		name = name[2:]
	}
	return path.Clean(cmp.Or(strings.ReplaceAll(name, `\`, "/"), "."))
}
