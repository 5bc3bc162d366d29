package classpath

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// Need is what a jar's metadata says of its need for a package.
type Need byte

// The needs. Where declarations differ, the last applies.
const (
	Undeclared Need = iota
	Required
	Optional
)

// Declarations are the dependencies that a jar declares, in its OSGi imports, its pom and its Class-Path.
type Declarations struct {
	imports   map[string]Need // by package, with slashes
	artifacts []artifact
}

// artifact is a dependency that names no package. It is taken to hold those that have all the words of its name.
type artifact struct {
	words []string
	need  Need
}

func artifactNamed(name string, need Need) artifact {
	return artifact{slices.DeleteFunc(wordsOf(name), func(word string) bool {
		return unicode.IsDigit(rune(word[0])) || slices.Contains([]string{"api", "core", "java", "jar"}, word)
	}), need}
}

// Declarations reads the jar's.
func (e *Entry) Declarations() Declarations {
	d := Declarations{imports: importsIn(e.Manifest.Main["import-package"])}
	poms := slices.DeleteFunc(slices.Clone(e.maven), func(m *Member) bool { return path.Base(m.Name) != "pom.xml" })
	if len(poms) == 1 { // several come from shading, which may have left out much of each
		text, _ := poms[0].Read() // then it declares nothing
		d.artifacts = dependenciesIn(string(text))
	}
	for _, jar := range e.ClassPath() {
		d.artifacts = append(d.artifacts, artifactNamed(path.Base(jar), Required))
	}
	return d
}

// Of returns the need for a package, named with slashes.
func (d Declarations) Of(pkg string) Need {
	need, segments := d.imports[pkg], wordsOf(pkg)
	for _, a := range d.artifacts {
		if len(a.words) > 0 && !slices.ContainsFunc(a.words, func(word string) bool { return !slices.Contains(segments, word) }) {
			need = max(need, a.need)
		}
	}
	return need
}

func importsIn(header string) map[string]Need {
	imports, quoted := map[string]Need{}, false
	for clause := range strings.FieldsFuncSeq(header, func(c rune) bool {
		quoted = quoted != (c == '"')
		return c == ',' && !quoted
	}) {
		name, parameters, _ := strings.Cut(clause, ";")
		name = strings.ReplaceAll(strings.TrimSpace(name), ".", "/")
		if imports[name] = Required; strings.Contains(parameters, "optional") {
			imports[name] = Optional
		}
	}
	return imports
}

func dependenciesIn(pom string) (artifacts []artifact) {
	pom = without(pom, "<!--", "-->")
	for _, name := range []string{"dependencyManagement", "build", "profiles", "exclusions"} {
		pom = without(pom, "<"+name+">", "</"+name+">")
	}
	for _, dependency := range strings.Split(pom, "<dependency>")[1:] {
		value := func(name string) string {
			_, rest, _ := strings.Cut(dependency, "<"+name+">")
			text, _, _ := strings.Cut(rest, "<")
			return strings.TrimSpace(text)
		}
		switch scope := value("scope"); {
		case value("optional") == "true":
			artifacts = append(artifacts, artifactNamed(value("artifactId"), Optional))
		case scope == "" || scope == "compile":
			artifacts = append(artifacts, artifactNamed(value("artifactId"), Required))
		}
	}
	return artifacts
}

// without removes each stretch of a text from one mark to another.
func without(text, from, to string) string {
	var kept strings.Builder
	for text != "" {
		before, rest, _ := strings.Cut(text, from)
		kept.WriteString(before)
		_, text, _ = strings.Cut(rest, to)
	}
	return kept.String()
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}
