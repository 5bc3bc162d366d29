package scenario

import (
	"slices"
	"strings"
)

// LoaderArg returns the argument by which a Custom loader's constructor receives another loader.
func LoaderArg(name string) string { return "$" + name }

// readArgument returns the loader or value that an argument names, or else the text that it stands for.
func readArgument(arg string) (text string, isName bool) {
	if len(arg) < 2 || arg[0] != '$' {
		return arg, false
	}
	return arg[1:], !strings.HasPrefix(arg, "$$")
}

// LoaderArgs returns the loaders that a Custom loader's Args name.
func (l *Loader) LoaderArgs() (names []string) {
	for _, arg := range l.Args {
		if name, isLoader := readArgument(arg); isLoader {
			names = append(names, name)
		}
	}
	return names
}

// RenameLoaderArgs points the Args that name one loader at another, and reports whether any did.
// Copies of the Loader keep their Args.
func (l *Loader) RenameLoaderArgs(from, to string) (found bool) {
	l.Args = slices.Clone(l.Args)
	for i, arg := range l.Args {
		if name, isLoader := readArgument(arg); isLoader && name == from {
			l.Args[i], found = LoaderArg(to), true
		}
	}
	return found
}
