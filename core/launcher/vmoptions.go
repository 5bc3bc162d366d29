package launcher

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// HotSpot's bounds on Linux x64.
const (
	minHeap = 2 << 20

	maxStack = 1 << 30
)

// vmOption reads an option that java hands to the VM.
func (p *parser) vmOption(arg string) error {
	if definition, ok := strings.CutPrefix(arg, "-D"); ok {
		return p.define(definition)
	}
	if len(arg) >= 4 && slices.Contains([]string{"-Xmx", "-Xms", "-Xmn", "-Xss"}, arg[:4]) {
		return p.size(arg)
	}
	name, value, _ := strings.Cut(arg, ":")
	if strings.HasPrefix(arg, "--") {
		name, value, _ = strings.Cut(arg, "=")
	}
	switch name {
	case "-ea", "-enableassertions", "-da", "-disableassertions":
		p.Assertions = append(p.Assertions, Assertion{value, name[1] == 'e'})
	case "-esa", "-enablesystemassertions", "-dsa", "-disablesystemassertions":
		p.SystemAssertions = name[1] == 'e'
	case "-verbose":
		p.VerboseClass = p.VerboseClass || value == "" || value == "class"
	case "-Xlog":
		p.VerboseClass = p.VerboseClass || value == "class+load" || value == "class+load=info"
	case "-Xbootclasspath/a":
		p.BootAppend = append(p.BootAppend, splitPath(value)...)
	case "-Xbootclasspath", "-Xbootclasspath/p":
		return vmError(name + " is no longer a supported option.")
	case "--enable-preview":
		p.EnablePreview = true
	case "--show-module-resolution":
		p.setProperty("jdk.module.showModuleResolution", "true")
	case "--illegal-native-access":
		p.setProperty("jdk.module.illegal.native.access", value)
	case "--sun-misc-unsafe-memory-access":
		p.setProperty("sun.misc.unsafe.memory.access", value)
	case "-XX", "-Xint", "-Xmixed", "-Xcomp", "-Xbatch", "-Xshare", "-Xrs", "-Xnoclassgc", "-Xloggc", "-Xcheck",
		"-Xverify", "-noverify", "-Xdebug", "-Xdiag", "-splash", "--illegal-access", "--finalization":
		// These tune HotSpot, or ask it for reports.
	case "-javaagent", "-agentlib", "-agentpath", "-XshowSettings", "-X", "--help-extra", "--list-modules",
		"-d", "--describe-module", "--validate-modules", "--dry-run":
		return Error("Error: Loaderlab does not support the option " + name)
	default:
		return vmError("Unrecognized option: " + arg)
	}
	return nil
}

func (p *parser) define(definition string) error {
	key, value, _ := strings.Cut(definition, "=")
	switch {
	case key == "java.ext.dirs" && value != "":
		return vmError("-D" + definition + " is not supported.  Use -classpath instead.")
	case key == "java.endorsed.dirs" && value != "":
		return vmError("-D" + definition + " is not supported. Endorsed standards and standalone APIs\n" +
			"in modular form will be supported via the concept of upgradeable modules.")
	case !isReserved(key):
		p.setProperty(key, value)
	}
	return nil
}

// isReserved reports whether only a module option may set the property. HotSpot ignores a -D for it.
func isReserved(key string) bool {
	name, ok := strings.CutPrefix(key, "jdk.module.")
	return ok && slices.ContainsFunc([]string{
		"addexports", "addreads", "addopens", "addmods", "patch", "limitmods", "path", "upgrade.path",
		"enable.native.access", "illegal.native.access",
	}, func(reserved string) bool { return strings.HasPrefix(name, reserved) })
}

func (p *parser) size(arg string) error {
	bytes, ok := parseSize(arg[4:])
	switch arg[:4] {
	case "-Xmx":
		p.MaxHeap = bytes
		if !ok || bytes == 0 {
			return vmError("Invalid maximum heap size: " + arg)
		}
		if bytes < minHeap {
			return Error("Error occurred during initialization of VM\nToo small maximum heap")
		}
	case "-Xss":
		p.StackSize = bytes
		return p.checkStack(arg, bytes, ok)
	case "-Xms":
		if !ok {
			return vmError("Invalid initial heap size: " + arg)
		}
	case "-Xmn":
		if !ok {
			return vmError("Invalid initial young generation size: " + arg)
		}
	}
	return nil
}

func (p *parser) checkStack(arg string, bytes int64, ok bool) error {
	switch {
	case !ok:
		return vmError("Invalid thread stack size: " + arg)
	case bytes > maxStack:
		return vmError("Invalid thread stack size: " + arg + "\nThe specified size exceeds the maximum representable size.")
	case bytes != 0 && bytes < p.minStack:
		return vmError(p.smallStack)
	}
	return nil
}

// parseSize reads a number of bytes with an optional k, m, g or t.
func parseSize(text string) (int64, bool) {
	shift := 0
	if text != "" {
		if unit := strings.IndexByte("kKmMgGtT", text[len(text)-1]); unit >= 0 {
			shift, text = 10*(unit/2+1), text[:len(text)-1]
		}
	}
	count, err := strconv.ParseUint(text, 10, 63)
	return int64(count) << shift, err == nil && count <= math.MaxInt64>>shift
}
