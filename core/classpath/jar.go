package classpath

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/library/zipdir"
	"loaderlab/core/scenario"
)

// OpenJar is Open for a jar that is in memory.
func OpenJar(name string, data []byte, release int) *Entry {
	e := &Entry{Path: name, Data: data, inflater: new(inflater)}
	e.Err = e.listJar(bytes.NewReader(data), int64(len(data)), release)
	return e
}

// OpenNested opens a member that is itself a jar.
func (m *Member) OpenNested(release int) *Entry {
	e := &Entry{Path: m.Entry.Path + "!/" + m.Name, inflater: m.Entry.inflater}
	if e.Data, e.Err = m.Read(); e.Err == nil {
		e.Err = e.listJar(bytes.NewReader(e.Data), int64(len(e.Data)), release)
	}
	return e
}

func (e *Entry) listJar(jar io.ReaderAt, size int64, release int) (err error) {
	e.size = size
	if e.archive, err = zipdir.OpenAny64(jar, size); err != nil {
		return err
	}
	members := make([]Member, 0, e.archive.Len())
	var manifest *Member
	var classBytes int64
	for record, each := range e.archive.All() {
		if release > scenario.OldestTarget && e.recordFault == nil {
			e.recordFault = each.CheckStrictly()
		}
		if bytes.HasSuffix(each.Name, []byte("/")) {
			e.Folders = append(e.Folders, string(each.Name))
			continue
		}
		members = append(members, Member{Entry: e, Name: string(each.Name), Size: each.Size, record: record, crc: uint32(each.CRC), hasCRC: true})
		if m := &members[len(members)-1]; strings.EqualFold(m.Name, ManifestName) {
			manifest = m
		} else if strings.HasSuffix(m.Name, ".class") {
			classBytes += min(each.Size, MaxClassSize)
		}
	}
	if err := checkContent(size, len(members), classBytes); err != nil {
		return err
	}
	if manifest != nil {
		text, err := manifest.ReadUpTo(MaxClassSize, nil)
		if err != nil {
			return fmt.Errorf("its manifest cannot be read: %w", err)
		}
		e.Manifest = ParseManifest(string(text))
	}
	e.byName = make(map[string]*Member, len(members))
	const firstWithVersions, oldestVersioned = 9, 8
	versioned := release >= firstWithVersions && e.Manifest.IsMultiRelease()
	for i := range members {
		m := &members[i]
		if version, name, ok := CutVersion(m.Name); ok && versioned && version >= oldestVersioned && version <= release {
			m.Name, m.Release = name, version
		}
		e.add(m)
	}
	return nil
}

// refusal says why the library's loaders get no class from a jar that can be listed, or is nil. They read a
// manifest to follow its Class-Path, and to define a package.
func (e *Entry) refusal() error {
	isInPackage := func(m *Member) bool { return strings.Contains(m.Class(), "/") }
	if e.recordFault == nil && e.Manifest.Fault != "" && (e.Manifest.Main["class-path"] != "" || slices.ContainsFunc(e.Members, isInPackage)) {
		return fmt.Errorf("in its manifest, %s", e.Manifest.Fault)
	}
	return e.recordFault
}

// CutVersion splits the name of a file under Versions into its release and the name that it stands in for.
func CutVersion(file string) (release int, name string, ok bool) {
	rest, isVersioned := strings.CutPrefix(file, Versions)
	if !isVersioned {
		return 0, "", false
	}
	number, name, _ := strings.Cut(rest, "/")
	release, err := strconv.Atoi(number)
	return release, name, err == nil && strconv.Itoa(release) == number && !strings.HasPrefix(name, "META-INF/")
}
