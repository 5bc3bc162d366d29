package archive

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
)

// Has reports whether the entry holds a class, given by its binary name.
func (e *Entry) Has(class string) bool {
	_, found := slices.BinarySearch(e.Classes, class)
	return found
}

// Resources returns the names by which a loader finds the entry's files, class files among them.
func (e *Entry) Resources() (names []string) {
	if e.Folder {
		for file := range e.Files {
			names = append(names, strings.TrimPrefix(file, e.Name+"/"))
		}
		slices.Sort(names)
	}
	for _, member := range e.members() {
		names = append(names, member.Name)
	}
	return names
}

// ClassFile returns the bytes that a loader on a Java release reads from the entry for a class.
func (e *Entry) ClassFile(class string, release int) ([]byte, error) {
	name := classfile.Slashed(class) + ".class"
	if e.Folder {
		if data, found := e.Files[path.Join(e.Name, name)]; found {
			return data, nil
		}
		return nil, &Error{Path: path.Join(e.Name, name), Err: fs.ErrNotExist}
	}
	var data []byte
	err := fs.ErrNotExist
	if member := e.memberFor(name, release); member != nil {
		data, err = member.ReadUpTo(classpath.MaxClassSize, nil)
	}
	if err != nil {
		return nil, &Error{Path: e.Name + "!/" + name, Err: err}
	}
	return data, nil
}

func (e *Entry) memberFor(name string, release int) *classpath.Member {
	switch {
	case e.jar == nil:
		return nil
	case release <= unversioned || !e.jar.Manifest.IsMultiRelease():
		return e.jar.Member(name)
	case e.versioned == nil || e.release != release:
		e.versioned, e.release = classpath.OpenJar(e.Name, e.jar.Data, release), release
	}
	return e.versioned.Member(name)
}
