package main

import (
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/scenario"
)

// options are the command's own. The flag package cannot stop at java's, which also start with a dash.
type options struct {
	traceFile string
	explain   bool
	release   int // 0 unless it is given
}

func isHelp(arg string) bool { return arg == "-h" || arg == "-help" || arg == "--help" }

// take reads options from the front of args, and returns what follows them.
func (o *options) take(args []string) ([]string, error) {
	for len(args) > 0 {
		name, value, joined := strings.Cut(args[0], "=")
		switch {
		case isHelp(name):
			return nil, errHelp
		case args[0] == "--explain":
			o.explain, args = true, args[1:]
			continue
		case name == "--trace" || name == "--release":
			args = args[1:]
		default:
			return args, nil
		}
		if !joined && len(args) > 0 && !strings.HasPrefix(args[0], "-") {
			value, args = args[0], args[1:]
		}
		switch {
		case value == "":
			return nil, badInput("%s needs a value", name)
		case name == "--trace":
			o.traceFile = value
		default:
			if o.release, _ = strconv.Atoi(value); !slices.Contains(scenario.Releases(), o.release) {
				return nil, badInput("--release %s: only Java 25 and 8 are available", value)
			}
		}
	}
	return nil, nil
}
