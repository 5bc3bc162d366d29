package deploy

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
)

const (
	// maxSearched bounds the bytes of one loader's libraries whose classes are read for entry points. The smallest go first,
	// as an application's own modules mostly are.
	maxSearched = 4 << 20
	// A jar with more classes or main methods than these is a library with tools of its own.
	maxProgramClasses, maxProgramMains = 300, 3
)

// entryRules says how a host finds the classes that it creates and calls.
type entryRules struct {
	// Program is set if it starts a main method.
	Program bool `json:"program"`
	// Files name classes in XML elements or after keys. Each is sought in every jar, and in a war.
	Files []struct {
		Name     string   `json:"name"`
		Elements []string `json:"elements"`
		Keys     []string `json:"keys"`
	} `json:"files"`
	Services    []string `json:"services"`
	Annotations []string `json:"annotations"`
	// Components, which are annotations too, and Supertypes count only in the application's own code, unless Everywhere is set.
	Components []string `json:"components"`
	Supertypes []string `json:"supertypes"`
	Everywhere bool     `json:"everywhere"`
}

// entriesOf returns the entry points of a bundle, or of a path made to look like one.
func (a *application) entriesOf(b *bundle, rules *entryRules) []string {
	entries := a.namedEntries(b, rules)
	for _, name := range b.own {
		entries = append(entries, markedClasses(a.open(name), slices.Concat(rules.Annotations, rules.Components), rules.Supertypes)...)
	}
	var supertypes []string
	if rules.Everywhere {
		supertypes = rules.Supertypes
	}
	if len(rules.Annotations)+len(supertypes) > 0 {
		libraries := slices.DeleteFunc(slices.Clone(b.path), func(name string) bool { return slices.Contains(b.own, name) })
		slices.SortStableFunc(libraries, func(x, y string) int { return cmp.Compare(len(a.open(x).Data), len(a.open(y).Data)) })
		searched := 0
		for _, name := range libraries {
			if searched += len(a.open(name).Data); searched <= maxSearched || len(rules.namedIn(a.open(name))) > 0 {
				entries = append(entries, markedClasses(a.open(name), rules.Annotations, supertypes)...)
			}
		}
	}
	slices.Sort(entries)
	return slices.Compact(entries)
}

// namedEntries returns the entry points that descriptors and service files name.
func (a *application) namedEntries(b *bundle, rules *entryRules) (entries []string) {
	if b.folder != "" {
		entries = rules.named(func(file string) string { return a.text(b.folder + "/" + file) })
	}
	for _, name := range b.path {
		if len(rules.Files)+len(rules.Services) > 0 {
			entries = append(entries, rules.namedIn(a.open(name))...)
		}
	}
	return entries
}

func (r *entryRules) namedIn(e *classpath.Entry) []string {
	return r.named(func(file string) string {
		if member := e.Member(file); member != nil {
			data, _ := member.Read() // then it names nothing
			return string(data)
		}
		return ""
	})
}

func (r *entryRules) named(read func(file string) string) (classes []string) {
	for _, file := range r.Files {
		text := read(file.Name)
		classes = slices.Concat(classes, elementTexts(text, file.Elements...), keyValues(text, file.Keys...))
	}
	for _, service := range r.Services {
		for _, line := range lines(read(classpath.ServicesFolder + service)) {
			classes = append(classes, strings.TrimSpace(line))
		}
	}
	return slices.DeleteFunc(classes, func(name string) bool { return !isClassName(name) })
}

// classFiles yields the bytes of each class that can be read, with its internal name.
func classFiles(e *classpath.Entry) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for _, member := range e.Members {
			if class := member.Class(); class != "" {
				if data, err := member.Read(); err == nil && !yield(class, data) {
					return
				}
			}
		}
	}
}

// markedClasses returns the concrete classes that have one of some annotations, or that reach one of some supertypes within their jar.
func markedClasses(e *classpath.Entry, annotations, supertypes []string) (classes []string) {
	if len(annotations)+len(supertypes) == 0 {
		return nil
	}
	var descriptors []string
	for _, annotation := range annotations {
		descriptors = append(descriptors, "L"+classfile.Slashed(annotation)+";")
	}
	subtypes, isConcrete := map[string][]string{}, map[string]bool{}
	for name, data := range classFiles(e) {
		if len(supertypes) == 0 && !bytes.Contains(data, []byte("RuntimeVisibleAnnotations")) {
			continue
		}
		file, err := classfile.Parse(data)
		if err != nil || file.Name != name {
			continue
		}
		class := classfile.Dotted(name)
		isConcrete[class] = !file.Flags.Has(classfile.Abstract | classfile.Interface)
		for _, super := range append([]string{file.SuperName}, file.Interfaces...) {
			subtypes[classfile.Dotted(super)] = append(subtypes[classfile.Dotted(super)], class)
		}
		if slices.ContainsFunc(descriptors, func(d string) bool { return file.Attributes.HasAnnotation(&file.Pool, d) }) {
			classes = append(classes, class)
		}
	}
	for reached := slices.Clone(supertypes); len(reached) > 0; reached = reached[1:] {
		below := subtypes[reached[0]]
		delete(subtypes, reached[0]) // which ends a cycle
		reached, classes = append(reached, below...), append(classes, below...)
	}
	return slices.DeleteFunc(classes, func(class string) bool { return !isConcrete[class] || !isClassName(class) })
}

func isProgramSized(e *classpath.Entry) bool {
	count := 0
	for _, member := range e.Members {
		if member.Class() != "" {
			count++
		}
	}
	return e.Folder || count <= maxProgramClasses
}

// programAmong returns the index of the only small jar whose Main-Class uses the others, or -1. Many libraries have a Main-Class too.
func (s *shelf) programAmong(jars []string) int {
	found := -1
	for i, name := range jars {
		if e := s.open(name); isProgramSized(e) && s.mainUses(e, jars) {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// mainUses reports whether references lead from a jar's Main-Class to a class that only some other jars have.
func (s *shelf) mainUses(e *classpath.Entry, jars []string) bool {
	seen := map[string]bool{"": true}
	for reached := []string{classfile.Slashed(e.Manifest.Main["main-class"])}; len(reached) > 0; reached = reached[1:] {
		member := e.Member(reached[0] + ".class")
		if member == nil {
			if len(seen) > 1 && slices.ContainsFunc(jars, func(jar string) bool { return s.has(jar, reached[0]) }) {
				return true
			}
			continue
		}
		data, _ := member.Read() // then it does not parse
		file, err := classfile.Parse(data)
		for index := 1; err == nil && index < file.Pool.Len(); index++ {
			if class := file.Pool.ClassName(uint16(index)); !seen[class] {
				seen[class], reached = true, append(reached, class)
			}
		}
	}
	return false
}

// mainClasses returns the classes with a main method, provided that the jar or folder looks like a program.
func mainClasses(e *classpath.Entry) (classes []string) {
	if !isProgramSized(e) {
		return nil
	}
	for name, data := range classFiles(e) {
		if class := archive.MainClassIn(data); class == classfile.Dotted(name) && isClassName(class) {
			classes = append(classes, class)
		}
	}
	if !e.Folder && len(classes) > maxProgramMains {
		return nil
	}
	return classes
}
