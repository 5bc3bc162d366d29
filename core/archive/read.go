package archive

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"

	"loaderlab/core/classfile"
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
	for _, member := range e.members {
		if !strings.HasSuffix(member.Name, "/") {
			names = append(names, member.Name)
		}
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
	data, err := readVersioned(e.members, name, release)
	if err != nil {
		return nil, &Error{Path: e.Name + "!/" + name, Err: err}
	}
	return data, nil
}

// readVersioned prefers the newest version of a member that a multi-release jar has for a release.
func readVersioned(jar []*zip.File, name string, release int) ([]byte, error) {
	manifest, _ := manifestOf(jar) // readJar has refused a jar in which this fails
	members, multiRelease := map[string]*zip.File{}, strings.EqualFold(mainAttributes(manifest)["multi-release"], "true")
	for _, member := range jar {
		if strings.HasSuffix(member.Name, name) {
			members[member.Name] = member
		}
	}
	const oldestVersioned = 8
	for ; multiRelease && release >= oldestVersioned; release-- {
		if member := members[fmt.Sprintf("META-INF/versions/%d/%s", release, name)]; member != nil {
			return inflate(member)
		}
	}
	if members[name] == nil {
		return nil, fs.ErrNotExist
	}
	return inflate(members[name])
}
