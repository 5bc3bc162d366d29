package library

import (
	"io"
	"strings"

	"loaderlab/core/library/zipdir"
)

// The files of a library whose classes are in jars, as Java 8's are.
const (
	// BootJarName holds the core of it.
	BootJarName = "jre/lib/rt.jar"
	// ExtensionFolder holds the jars of the extension loader.
	ExtensionFolder = "jre/lib/ext/"
	// IndexFolder holds the encoded zipdir.Index of each jar, under the jar's own name.
	IndexFolder = "lab/index/"
	// PackagesName lists the packages of the jars, a line each. Those of the boot class path start with a plus sign.
	PackagesName = IndexFolder + "packages"
)

// Folder returns where a release's pack lies within the folder of packs, with a final slash unless it is empty.
func Folder(release int) string {
	if release == 8 {
		return "8/"
	}
	return ""
}

// Release returns the Java release that the library is of.
func (l *Library) Release() int {
	if _, hasJars := l.spans[BootJarName]; hasJars {
		return 8
	}
	return 25
}

// Has reports whether the library has a file.
func (l *Library) Has(name string) bool { return l.spans[name].Size > 0 }

// Jar returns one of the library's jars, or nil if it has none of that name.
func (l *Library) Jar(name string) (*zipdir.Archive, error) {
	if jar, isOpen := l.jars.Load(name); isOpen {
		return jar.(*zipdir.Archive), nil
	}
	if !l.Has(name) || !l.Has(IndexFolder+name) {
		return nil, nil
	}
	index, err := l.source.Slice(l.spans[IndexFolder+name])
	if err != nil {
		return nil, err
	}
	jar := zipdir.OpenIndexed(io.NewSectionReader(sourceReader{l.source}, l.spans[name].Offset, l.spans[name].Size), index)
	l.jars.Store(name, jar)
	return jar, nil
}

// Packages holds packages by their names, with slashes. The value says whether the boot loader has the package.
type Packages map[string]bool

// Packages returns the packages of the library's jars. A library of modules has none.
func (l *Library) Packages() (Packages, error) {
	text, err := l.source.Slice(l.spans[PackagesName])
	packages := Packages{}
	for line := range strings.FieldsSeq(string(text)) {
		name, isBoot := strings.CutPrefix(line, "+")
		packages[name] = packages[name] || isBoot
	}
	return packages, err
}
