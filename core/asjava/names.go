package asjava

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"loaderlab/core/scenario"
)

// maxStem keeps a class's name short enough for a file's.
const maxStem = 40

// identifier makes a Java name that ends in "Loader" from any text, and that is not taken.
func identifier(text string, initial func(rune) rune, taken func(string) bool) string {
	var stem []rune
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		stem = append(stem, letters...)
	}
	stem = []rune(strings.TrimSuffix(string(stem[:min(len(stem), maxStem)]), "Loader"))
	if len(stem) == 0 || !unicode.IsLetter(stem[0]) {
		stem = append([]rune("My"), stem...)
	}
	stem[0] = initial(stem[0])
	name := string(stem) + "Loader"
	for n := 2; taken(name); n++ {
		name = string(stem) + "Loader" + strconv.Itoa(n)
	}
	return name
}

// className avoids the scenario's own classes, and the JDK's that it would hide.
func className(s *scenario.Scenario, loader string) string {
	taken := []string{"ClassLoader", "URLClassLoader", "ServiceLoader"}
	for _, l := range s.Loaders {
		taken = append(taken, l.Class)
	}
	for _, unit := range s.Sources {
		for file := range unit.Files {
			taken = append(taken, strings.TrimSuffix(path.Base(file), ".java"))
		}
	}
	return identifier(loader, unicode.ToUpper, func(name string) bool {
		// An export may land on a file system that ignores case.
		return slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(name, other) })
	})
}
