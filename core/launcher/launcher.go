// Package launcher reads the arguments of the java command, with its rules and its error messages.
package launcher

import (
	"slices"
	"strings"

	"loaderlab/core/guestos"
)

// Mode says what Options.Main names. The values are those of sun.launcher.LauncherHelper.
type Mode int

// The modes.
const (
	None Mode = iota // nothing runs, as for -version
	MainClass
	Jar
	Module
	Source
)

// Property is a system property.
type Property struct{ Key, Value string }

// Assertion is one -ea or -da option. Pattern is "" for all classes, a class, or a package with "...".
type Assertion struct {
	Pattern string
	Enable  bool
}

// Options is what a command line asks of the VM.
type Options struct {
	// ClassPath is the final java.class.path.
	ClassPath string
	Mode      Mode
	// Main is the class, jar, module[/class] or source file.
	Main string
	Args []string
	// Properties holds the -D options, apart from the class path, and the jdk.module properties that
	// stand for the module options. Each key occurs once.
	Properties []Property
	BootAppend []string
	// BootPrepend and BootPath, which is nil unless it is replaced, are the rest of Java 8's boot class path.
	BootPrepend, BootPath []string
	Assertions            []Assertion

	SystemAssertions bool
	VerboseClass     bool
	EnablePreview    bool
	// ShowVersion asks for the version on standard error, unless VersionToStdout is set too.
	ShowVersion, VersionToStdout bool

	// MaxHeap and StackSize are in bytes, and 0 for the default.
	MaxHeap, StackSize int64
	// VMArgs are the VM's options as RuntimeMXBean.getInputArguments lists them.
	VMArgs []string
}

// Error is a command line that java refuses with exit status 1. Its text is what java prints.
type Error string

func (e Error) Error() string { return string(e) }

// vmError is a refusal by the VM, to which the launcher adds its own two lines.
func vmError(text string) Error {
	return Error(text + "\nError: Could not create the Java Virtual Machine." +
		"\nError: A fatal exception has occurred. Program will exit.")
}

const usage Error = `Usage: java [options] <mainclass> [args...]
   or  java [options] -jar <jarfile>.jar [args...]
   or  java [options] -m <module>[/<mainclass>] [args...]
   or  java [options] <sourcefile>.java [args...]`

// Parse reads a command line for a release. Argument files and wildcards are looked up in files.
func Parse(release int, args []string, env map[string]string, files *guestos.FS) (*Options, error) {
	p := newParser(release, args, env, files.ReadFile)
	if err := p.parse(); err != nil {
		return nil, err
	}
	_, missing := files.Stat(p.Main)
	if p.runsSources && p.Mode == MainClass && strings.HasSuffix(p.Main, ".java") && missing == nil {
		p.Mode = Source
	}
	switch {
	case p.Mode == Jar && missing != nil:
		return nil, Error("Error: Unable to access jarfile " + p.Main)
	case p.Mode == Jar && p.checksJar() && !isLaunchable(p.Main, files):
		return nil, Error("Error: Invalid or corrupt jarfile " + p.Main)
	case p.Mode == Source:
		p.addNumbered("jdk.module.addmods.", "ALL-DEFAULT")
	}
	if p.wildcards {
		p.ClassPath = expandWildcards(p.ClassPath, files)
	}
	return &p.Options, nil
}

// Skim reads a command line that was meant for another machine and JVM. It looks no file up but argument files,
// and returns the options that Parse would refuse, in place of an error.
func Skim(args []string, env map[string]string, readFile func(string) ([]byte, error)) (o *Options, skipped []string, err error) {
	p := newParser(0, args, env, readFile)
	p.skips = true
	err = p.parse()
	return &p.Options, p.skipped, err
}

// NamedPaths returns the files and folders that the launcher's own arguments name, as they are
// written: argument files, the entries of every kind of path, and the jar or source file. A class path
// entry may be a wildcard. It reads argument files with readFile, and stops at what Parse refuses.
func NamedPaths(release int, args []string, env map[string]string, readFile func(string) ([]byte, error)) []string {
	p := newParser(release, args, env, readFile)
	_ = p.parse() // Parse reports the error, given the paths that lead up to it
	paths := append(p.args.files, p.modulePaths...)
	paths = slices.Concat(paths, p.BootPrepend, p.BootPath, p.BootAppend)
	paths = append(paths, splitPath(p.ClassPath)...)
	if p.Mode == Source || p.Mode == MainClass && strings.HasSuffix(p.Main, ".java") {
		paths = append(paths, p.Main)
	}
	return paths
}

// splitPath returns the entries of a path that are not empty.
func splitPath(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == ':' })
}
