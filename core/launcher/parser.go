package launcher

import (
	"slices"
	"strconv"
	"strings"
)

// parser reads the options that the launcher handles itself, and passes the others to vmOption.
type parser struct {
	Options
	dialect
	args         arguments
	hasClassPath bool
	wildcards    bool     // the class path was given in a way that allows them
	modulePaths  []string // the entries of all module options and extension directories
	numbered     map[string]int
	refusal      error // of an option that the dialect has taken
	skips        bool  // the VM's options that are refused go to skipped
	skipped      []string
}

func newParser(release int, args []string, env map[string]string, readFile func(string) ([]byte, error)) *parser {
	p := &parser{args: arguments{given: args, readFile: readFile}, numbered: map[string]int{}}
	p.dialect = dialectOf(release)
	p.args.disabled = !p.readsArgFiles
	if classPath, ok := env["CLASSPATH"]; ok {
		p.setClassPath(classPath, true)
	}
	return p
}

// valueOption returns the long name of an option whose value may be the next argument, and the words
// in which java asks for that value.
func valueOption(name string) (long, wanted string) {
	switch name {
	case "-cp", "-classpath", "--class-path":
		return "--class-path", "class path specification"
	case "-p", "--module-path":
		return "--module-path", "module path specification"
	case "--upgrade-module-path":
		return name, "module path specification"
	case "-m", "--module":
		return "--module", "module name"
	case "--source":
		return name, "source version"
	case "--add-modules", "--limit-modules", "--add-opens", "--add-exports", "--add-reads",
		"--patch-module", "--enable-native-access":
		return name, "modules to be specified"
	}
	return "", ""
}

func (p *parser) parse() error {
	for {
		arg, ok, err := p.args.next()
		switch {
		case err != nil:
			return err
		case !ok && p.Mode == Jar:
			return "Error: -jar requires jar file specification\n" + usage
		case !ok:
			return usage
		case !strings.HasPrefix(arg, "-"):
			p.setMain(arg)
			return nil
		case p.takes(p, arg):
			if p.refusal != nil {
				return p.refusal
			}
			continue
		case arg == "-version" || arg == "--version":
			p.Mode, p.ShowVersion, p.VersionToStdout = None, true, arg == "--version"
			return nil
		}
		if err := p.option(arg); err != nil || p.Mode == Module {
			return err
		}
	}
}

func (p *parser) setMain(main string) {
	p.Main, p.Args = main, p.args.rest()
	if p.Mode == None {
		p.Mode = MainClass
	}
	switch {
	case p.Mode == Jar:
		p.setClassPath(main, false)
	case p.Mode != Module && !p.hasClassPath:
		p.ClassPath = "."
	}
}

func (p *parser) setClassPath(path string, wildcards bool) {
	p.ClassPath, p.hasClassPath, p.wildcards = path, true, wildcards
}

func (p *parser) option(arg string) error {
	name, value, joined := arg, "", false
	if strings.HasPrefix(arg, "--") {
		name, value, joined = strings.Cut(arg, "=")
	}
	long, wanted := valueOption(name)
	if long == "" {
		return p.flag(arg)
	}
	missing := value == "" && long == "--module"
	if !joined {
		next, ok, err := p.args.next()
		if err != nil {
			return err
		}
		value, missing = next, !ok || strings.HasPrefix(next, "-")
	}
	if missing {
		return Error("Error: " + arg + " requires " + wanted)
	}
	switch long {
	case "--class-path":
		p.setClassPath(value, true)
	case "--module":
		module, _, _ := strings.Cut(value, "/")
		p.setProperty("jdk.module.main", module)
		p.Mode = Module
		p.setMain(value)
	case "--source":
		p.setProperty("jdk.internal.javac.source", value)
		p.Mode = Source
	default:
		p.VMArgs = append(p.VMArgs, long+"="+value)
		return p.moduleOption(long, value)
	}
	return nil
}

func (p *parser) flag(arg string) error {
	switch arg {
	case "-jar":
		p.Mode = Jar
	case "-showversion", "--show-version":
		p.ShowVersion, p.VersionToStdout = true, arg == "--show-version"
	case "--disable-@files":
		p.args.disabled = true
	case "-server", "-client":
	case "-h", "-?", "-help", "--help":
		return usage
	default:
		if classPath, ok := strings.CutPrefix(arg, "-Djava.class.path="); ok {
			p.setClassPath(classPath, false)
			return nil
		}
		p.VMArgs = append(p.VMArgs, arg)
		if err := p.vmOption(arg); err != nil && p.skips {
			name, _, _ := strings.Cut(strings.ReplaceAll(arg, "=", ":"), ":")
			p.skipped = append(p.skipped, name)
		} else {
			return err
		}
	}
	return nil
}

// moduleOption sets the property from which jdk.internal.module.ModuleBootstrap reads the option.
func (p *parser) moduleOption(name, value string) error {
	switch name {
	case "--module-path":
		p.setProperty("jdk.module.path", value)
		p.modulePaths = append(p.modulePaths, splitPath(value)...)
	case "--upgrade-module-path":
		p.setProperty("jdk.module.upgrade.path", value)
		p.modulePaths = append(p.modulePaths, splitPath(value)...)
	case "--limit-modules":
		p.setProperty("jdk.module.limitmods", value)
	case "--add-modules":
		p.addNumbered("jdk.module.addmods.", value)
	case "--add-opens", "--add-exports", "--add-reads":
		p.addNumbered("jdk.module.add"+strings.TrimPrefix(name, "--add-")+".", value)
	case "--enable-native-access":
		p.addNumbered("jdk.module.enable.native.access.", value)
	case "--patch-module":
		_, path, ok := strings.Cut(value, "=")
		if !ok {
			return vmError("Missing '=' in --patch-module specification")
		}
		p.addNumbered("jdk.module.patch.", value)
		p.modulePaths = append(p.modulePaths, splitPath(path)...)
	}
	return nil
}

func (p *parser) addNumbered(prefix, value string) {
	p.setProperty(prefix+strconv.Itoa(p.numbered[prefix]), value)
	p.numbered[prefix]++
}

func (p *parser) setProperty(key, value string) {
	p.Properties = slices.DeleteFunc(p.Properties, func(old Property) bool { return old.Key == key })
	p.Properties = append(p.Properties, Property{key, value})
}
