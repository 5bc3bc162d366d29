// Package archive turns the files that a person hands over (class files, jars, folders) into class
// path entries, and says what each holds.
package archive

import (
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"loaderlab/core/classpath"
)

// File is a file as it was handed over. Its Path has slashes and starts with its folder, if one was given.
type File struct {
	Path string
	Data []byte
}

// Entry is something that can go on a class path: a jar or a folder. Only one goroutine may read its classes at a time.
type Entry struct {
	Name   string // its path in the working folder
	Folder bool
	// Files holds the jar itself, or the folder's files, by their paths in the working folder.
	Files   map[string][]byte
	Classes []string // binary names, sorted
	Mains   []string // the Classes that declare a main method which the launcher accepts

	// From a jar's manifest:
	MainClass string
	ClassPath []string // the entries of its Class-Path that lie in the working folder, by their Names
	Options   []string // the launcher's options that do what its other attributes do under -jar

	// Assembled marks one that was made from sources, and Base is the given entry that they were added to, if any.
	Assembled bool
	Base      *Entry

	digest string
	jar    *classpath.Entry // kept, since reading the directory of a large jar again would hold up a browser
	// versioned is a multi-release jar as release sees it.
	versioned *classpath.Entry
	release   int
}

// Size returns the number of bytes in the entry's files.
func (e *Entry) Size() (size int) {
	for _, data := range e.Files {
		size += len(data)
	}
	return size
}

// Named returns the entry of that name, or nil.
func Named(entries []*Entry, name string) *Entry {
	if i := slices.IndexFunc(entries, func(e *Entry) bool { return e.Name == name }); i >= 0 {
		return entries[i]
	}
	return nil
}

// Digest stands for the entry's content. It guards against accident only, as it has to be quick on large jars.
func (e *Entry) Digest() string {
	if e.digest == "" {
		sum := crc32.NewIEEE()
		for _, name := range slices.Sorted(maps.Keys(e.Files)) {
			_, _ = fmt.Fprintf(sum, "%q %d", strings.TrimPrefix(name, e.Name), len(e.Files[name])) // a hash takes any write
			_, _ = sum.Write(e.Files[name])
		}
		e.digest = fmt.Sprintf("%08x-%x", sum.Sum32(), e.Size())
	}
	return e.digest
}

// Merged returns a folder with the files of both folders. Those of newer win.
func (e *Entry) Merged(newer *Entry) *Entry {
	merged := &Entry{Name: e.Name, Folder: true, Files: maps.Clone(e.Files)}
	maps.Copy(merged.Files, newer.Files)
	keptMains := slices.DeleteFunc(slices.Clone(e.Mains), func(class string) bool { return slices.Contains(newer.Classes, class) })
	merged.Classes, merged.Mains = slices.Concat(e.Classes, newer.Classes), slices.Concat(keptMains, newer.Mains)
	merged.sort(func() {})
	return merged
}

// Renamed returns the entry under another name.
func (e *Entry) Renamed(name string) *Entry {
	renamed := *e
	renamed.Name, renamed.Files = name, make(map[string][]byte, len(e.Files))
	for path, data := range e.Files {
		renamed.Files[name+strings.TrimPrefix(path, e.Name)] = data
	}
	return &renamed
}

func (e *Entry) sort(yield func()) {
	const comparisonsPerTurn = 4096
	compared := 0
	slices.SortFunc(e.Classes, func(a, b string) int {
		if compared++; compared%comparisonsPerTurn == 0 {
			yield()
		}
		return strings.Compare(a, b)
	})
	slices.Sort(e.Mains)
	e.Classes, e.Mains = slices.Compact(e.Classes), slices.Compact(e.Mains)
}

// Error says why a file cannot be used.
type Error struct {
	Path string
	Err  error
}

func (e *Error) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

var (
	errEmpty   = errors.New("the file is empty")
	errForeign = errors.New("not a class file or a jar")
)
