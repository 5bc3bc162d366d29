package launcher

import "strings"

// dialect is what sets one release's java command apart. The parser itself speaks that of 25.
type dialect struct {
	// takes handles an option that means something else, or nothing, to the release, and reports whether it was one.
	takes                      func(p *parser, arg string) bool
	readsArgFiles, runsSources bool
	alwaysChecksJar            bool
	minStack                   int64
	smallStack                 string
}

func dialectOf(release int) dialect {
	if release == 8 {
		return dialect{takes: option8, alwaysChecksJar: true, minStack: 228 << 10, smallStack: "\nThe stack size specified is too small, Specify at least 228k"}
	}
	return dialect{
		takes: func(*parser, string) bool { return false }, readsArgFiles: true, runsSources: true,
		minStack: 136 << 10, smallStack: "\nThe Java thread stack size specified is too small. Specify at least 136k",
	}
}

func option8(p *parser, arg string) bool {
	name, value, _ := strings.Cut(arg, ":")
	key, directories, _ := strings.Cut(arg, "=")
	switch {
	case strings.HasPrefix(arg, "--") || arg == "-p" || arg == "-m" || arg == "-d" || name == "-Xlog":
		p.refusal = vmError("Unrecognized option: " + arg)
	case name == "-Xbootclasspath/p":
		p.BootPrepend = append(splitPath(value), p.BootPrepend...)
	case name == "-Xbootclasspath":
		p.BootPrepend, p.BootPath, p.BootAppend = nil, append([]string{}, splitPath(value)...), nil
	case key == "-Djava.ext.dirs" || key == "-Djava.endorsed.dirs":
		p.setProperty(key[2:], directories)
		p.modulePaths = append(p.modulePaths, splitPath(directories)...)
	case arg == "-XX:+TraceClassLoading":
		p.VerboseClass = true
	case arg == "-d64":
		return true
	default:
		return false
	}
	p.VMArgs = append(p.VMArgs, arg)
	return true
}
