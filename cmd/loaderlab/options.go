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

// optionValue reads the value of the option that args starts with, from after its "=" or else from the next argument.
// It returns the arguments from the last that it has read.
func optionValue(args []string) (value string, rest []string, err error) {
	name, value, joined := strings.Cut(args[0], "=")
	if !joined && len(args) > 1 && !strings.HasPrefix(args[1], "-") {
		value, args = args[1], args[1:]
	}
	if value == "" {
		return "", nil, badInput("%s needs a value", name)
	}
	return value, args, nil
}

// take reads options from the front of args, and returns what follows them.
func (o *options) take(args []string) (rest []string, err error) {
	for ; len(args) > 0; args = args[1:] {
		switch name, _, _ := strings.Cut(args[0], "="); {
		case isHelp(name):
			return nil, errHelp
		case args[0] == "--explain":
			o.explain = true
		case name == "--trace":
			if o.traceFile, args, err = optionValue(args); err != nil {
				return nil, err
			}
		case name == "--release":
			var release string
			if release, args, err = optionValue(args); err != nil {
				return nil, err
			}
			if o.release, _ = strconv.Atoi(release); !slices.Contains(scenario.Releases(), o.release) {
				return nil, badInput("--release %s: only Java 25 and 8 are available", release)
			}
		default:
			return args, nil
		}
	}
	return nil, nil
}
