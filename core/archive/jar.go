package archive

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/library/zipdir"
)

// maxScanned bounds the inflated bytes of the jars that come together that are searched for main methods.
const maxScanned = 128 << 20

// unversioned is a release that sees every member of a jar under its own name.
const unversioned = 8

var zipMagic = []byte("PK\x03\x04")

// readJar takes a jar with a damaged class too: the JDK notices that only when asked for the class.
func readJar(file File, yield func()) (*Entry, error) {
	jar := classpath.OpenJar(file.Path, file.Data, unversioned)
	switch _, unlisted := jar.Err.(zipdir.Error); { //nolint:errorlint // wrapped, it is about the manifest
	case unlisted && bytes.HasPrefix(file.Data, zipMagic):
		return nil, errors.New("the jar is truncated or damaged: its table of contents cannot be read")
	case unlisted:
		return nil, errForeign
	case jar.Err != nil:
		return nil, jar.Err
	}
	entry := &Entry{Name: file.Path, Files: map[string][]byte{file.Path: file.Data}, jar: jar}
	for _, member := range jar.Members {
		if yield(); classOf(member) != "" {
			entry.Classes = append(entry.Classes, classOf(member))
		}
	}
	entry.readManifest()
	return entry, nil
}

// classOf returns the binary name under which a member can be loaded, or "".
func classOf(member *classpath.Member) string { return classfile.Dotted(member.Class()) }

func (e *Entry) members() []*classpath.Member {
	if e.jar == nil {
		return nil
	}
	return e.jar.Members
}

// readManifest notes what a jar's manifest tells the launcher.
func (e *Entry) readManifest() {
	attributes := e.jar.Manifest.Main
	e.MainClass = classfile.Dotted(attributes["main-class"])
	e.ClassPath = slices.DeleteFunc(e.jar.ClassPath(), func(name string) bool { return strings.HasPrefix(name, "/") })
	for _, option := range []string{"add-exports", "add-opens"} {
		for modulePackage := range strings.FieldsSeq(attributes[option]) {
			if strings.Count(modulePackage, "/") == 1 { // the launcher passes over anything else
				e.Options = append(e.Options, "--"+option+"="+modulePackage+"=ALL-UNNAMED")
			}
		}
	}
	if attributes["enable-native-access"] == "ALL-UNNAMED" {
		e.Options = append(e.Options, "--enable-native-access=ALL-UNNAMED")
	}
}

// findMains has to inflate each class, so it starts with the smallest jars: a program is seldom as large as its libraries.
func findMains(entries []*Entry, yield func()) {
	scanned := 0
	buffer := make([]byte, 64<<10) // reused, since each collection of garbage holds up a browser
	for _, entry := range slices.SortedStableFunc(slices.Values(entries), func(a, b *Entry) int { return cmp.Compare(len(a.members()), len(b.members())) }) {
		for _, member := range entry.members() {
			class := classOf(member)
			if class == "" || scanned > maxScanned {
				continue
			}
			yield()
			data, _ := member.ReadUpTo(classpath.MaxClassSize, buffer)
			if scanned += len(data); MainClassIn(data) == class {
				entry.Mains = append(entry.Mains, class)
			}
		}
	}
}
