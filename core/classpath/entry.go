// Package classpath reads the jars and folders of a scenario as the JDK does, and says which of them a loader takes a file from.
package classpath

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/url"
	"path"
	"strconv"
	"strings"

	"github.com/klauspost/compress/flate"

	"loaderlab/core/archive"
	"loaderlab/core/guestos"
	"loaderlab/core/library/zipdir"
)

const (
	// MaxMemberSize bounds a file inside a jar, once inflated.
	MaxMemberSize = 64 << 20
	// MaxFolderFiles bounds the files of one folder on a path, and those below it.
	MaxFolderFiles = 200_000

	// ManifestName is where a jar has its manifest.
	ManifestName = "META-INF/MANIFEST.MF"
	// ServicesFolder holds a list of providers under the name of each service.
	ServicesFolder = "META-INF/services/"
	// Versions is the folder of a multi-release jar's versioned entries.
	Versions = "META-INF/versions/"

	mavenFolder   = "META-INF/maven/"
	deepestFolder = 64
)

// Entry is a jar or a folder. Only one goroutine may read it at a time.
type Entry struct {
	Path   string
	Folder bool
	// Err says why loaders pass over it.
	Err error
	// Members are the files that loaders find, in the jar's order.
	Members  []*Member
	Manifest Manifest
	// Repeated holds the earlier of two members of one name. Loaders find the last.
	Repeated   []*Member
	HasFolders bool
	// Data is the jar itself, unless that is sound and is read on demand.
	Data []byte

	byName   map[string]*Member
	services []*Member
	maven    []*Member
	archive  *zipdir.Archive
	size     int64
	files    *guestos.FS
	inflater *inflater
}

// Member is a file in an Entry.
type Member struct {
	Entry *Entry
	// Name is what a loader asks for. It is the file's name, less the folder of a release that applies.
	Name string
	// Release is that release, or 0.
	Release int

	record int64
	crc    uint32
	hasCRC bool
}

// Open reads the list of a jar's or a folder's files, as they are for a Java release.
func Open(files *guestos.FS, name string, release int) *Entry {
	return open(files, name, release, new(inflater))
}

func open(files *guestos.FS, name string, release int, inflater *inflater) *Entry {
	e := &Entry{Path: name, files: files, inflater: inflater}
	stat, err := files.Stat(name)
	switch {
	case err != nil:
		e.Err = errors.New("it does not exist")
	case stat.Mode.IsDir():
		e.Folder, e.byName = true, map[string]*Member{}
		e.Err = e.listFolder("", 0)
	case files.OnDemand(name) != nil && e.listJar(files.OnDemand(name), stat.Size, release) == nil:
	default:
		if e.Data, e.Err = files.View(name); e.Err == nil {
			e.Err = e.listJar(bytes.NewReader(e.Data), int64(len(e.Data)), release)
		}
	}
	if e.Err != nil {
		e.Members, e.byName = nil, nil
	}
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

func (e *Entry) listFolder(folder string, depth int) error {
	names, _ := e.files.ReadDir(path.Join(e.Path, folder)) // one that cannot be read holds nothing
	for _, name := range names {
		stat, err := e.files.Stat(path.Join(e.Path, folder, name))
		switch {
		case err != nil || strings.HasPrefix(name, ".") || depth > deepestFolder:
		case len(e.Members) == MaxFolderFiles:
			return fmt.Errorf("it has more than the limit of %d files", MaxFolderFiles)
		case stat.Mode.IsDir():
			if err := e.listFolder(folder+name+"/", depth+1); err != nil {
				return err
			}
		default:
			e.add(&Member{Entry: e, Name: folder + name})
		}
	}
	return nil
}

func (e *Entry) add(m *Member) {
	switch earlier := e.byName[m.Name]; {
	case earlier == nil:
		e.byName[m.Name], e.Members = m, append(e.Members, m)
		if strings.HasPrefix(m.Name, ServicesFolder) {
			e.services = append(e.services, m)
		} else if strings.HasPrefix(m.Name, mavenFolder) {
			e.maven = append(e.maven, m)
		}
	case earlier.Release == m.Release:
		e.Repeated = append(e.Repeated, new(*earlier))
		*earlier = *m
	case earlier.Release < m.Release:
		*earlier = *m
	}
}

func (e *Entry) listJar(jar io.ReaderAt, size int64, release int) (err error) {
	e.size = size
	if e.archive, err = zipdir.Open(jar, size); err != nil {
		return err
	}
	members := make([]Member, 0, e.archive.Len())
	var manifest *Member
	var classBytes int64
	for record, each := range e.archive.All() {
		if bytes.HasSuffix(each.Name, []byte("/")) {
			e.HasFolders = true
			continue
		}
		members = append(members, Member{Entry: e, Name: string(each.Name), record: record, crc: uint32(each.CRC), hasCRC: true})
		if m := &members[len(members)-1]; strings.EqualFold(m.Name, ManifestName) {
			manifest = m
		} else if strings.HasSuffix(m.Name, ".class") {
			classBytes += min(each.Size, archive.MaxClassSize)
		}
	}
	if err := archive.CheckContent(len(e.Data), len(members), classBytes); err != nil {
		return err
	}
	if manifest != nil {
		text, err := manifest.Read()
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

// CutVersion splits the name of a file under Versions into its release and the name that it stands in for.
func CutVersion(file string) (release int, name string, ok bool) {
	rest, isVersioned := strings.CutPrefix(file, Versions)
	if !isVersioned {
		return 0, "", false
	}
	number, name, _ := strings.Cut(rest, "/")
	release, err := strconv.Atoi(number)
	return release, name, err == nil && !strings.HasPrefix(name, "META-INF/")
}

// Member returns the file that a loader finds under a name, or nil.
func (e *Entry) Member(name string) *Member { return e.byName[name] }

// ClassPath returns the jars and folders that the manifest adds to the path.
func (e *Entry) ClassPath() []string { return References(e.Path, e.Manifest.Main["class-path"]) }

// References returns the paths that the value of a jar's Class-Path stands for.
func References(jar, classPath string) (paths []string) {
	for reference := range strings.FieldsSeq(classPath) {
		name, err := url.PathUnescape(strings.TrimPrefix(reference, "file:"))
		switch {
		case err != nil || strings.Contains(name, ":"):
		case path.IsAbs(name):
			paths = append(paths, path.Clean(name))
		default:
			paths = append(paths, path.Join(path.Dir(jar), name))
		}
	}
	return paths
}

// Class returns the internal name of the class that a loader takes the member for, or "".
func (m *Member) Class() string {
	name, isClass := strings.CutSuffix(m.Name, ".class")
	if !isClass || strings.HasSuffix(name, "-info") || strings.HasPrefix(name, "META-INF/") {
		return ""
	}
	return name
}

// File returns the member's name in its jar or folder.
func (m *Member) File() string {
	if m.Release == 0 {
		return m.Name
	}
	return Versions + strconv.Itoa(m.Release) + "/" + m.Name
}

// Checksum tells copies apart.
func (m *Member) Checksum() uint32 {
	if !m.hasCRC {
		data, _ := m.Read() // unreadable files count as empty
		m.crc, m.hasCRC = crc32.ChecksumIEEE(data), true
	}
	return m.crc
}

// Read returns the member's bytes, which must not be changed. Like the JDK, it does not compare checksums.
func (m *Member) Read() ([]byte, error) { return m.readWith(m.Entry.inflater) }

func (m *Member) readWith(inflater *inflater) ([]byte, error) {
	e := m.Entry
	switch {
	case e.Folder:
		return e.files.View(path.Join(e.Path, m.Name))
	case e.archive == nil:
		return e.Data, e.Err
	}
	record, err := e.archive.EntryAt(m.record)
	if err != nil {
		return nil, err
	}
	start, err := e.archive.DataOffset(record)
	var packed []byte
	switch {
	case err != nil:
		return nil, err
	case start > e.size || record.CompressedSize > e.size-start:
		return nil, io.ErrUnexpectedEOF
	case e.Data != nil:
		packed = e.Data[start:][:record.CompressedSize]
	default:
		packed = make([]byte, record.CompressedSize)
		if err := e.archive.ReadFull(packed, start); err != nil {
			return nil, err
		}
	}
	if record.Method == zipdir.Stored {
		return packed, nil
	}
	return inflater.inflate(packed, record.Size)
}

// inflater serves one member after another with a single set of tables.
type inflater struct {
	source bytes.Reader
	reader io.ReadCloser
}

func (i *inflater) inflate(packed []byte, size int64) ([]byte, error) {
	const bestRatio = 1032 // that the format allows
	switch {
	case size > MaxMemberSize:
		return nil, fmt.Errorf("it is larger than the limit of %d MB", MaxMemberSize>>20)
	case size > int64(len(packed)+1)*bestRatio:
		return nil, io.ErrUnexpectedEOF
	}
	i.source.Reset(packed)
	if resetter, ok := i.reader.(flate.Resetter); !ok || resetter.Reset(&i.source, nil) != nil {
		i.reader = flate.NewReader(&i.source)
	}
	data := make([]byte, size)
	_, err := io.ReadFull(i.reader, data)
	return data, err
}
