// Package classpath reads the jars and folders of a scenario as the JDK does, and says which of them a loader takes a file from.
package classpath

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"

	"loaderlab/core/guestos"
	"loaderlab/core/library/zipdir"
)

const (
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
	Repeated []*Member
	// Folders are the entries that a jar has for them, each with its final slash.
	Folders []string
	// Data is the jar itself, unless that is sound and is read on demand.
	Data []byte

	byName      map[string]*Member
	services    []*Member
	maven       []*Member
	archive     *zipdir.Archive
	recordFault error // the first that the release's ZipFile finds
	size        int64
	files       *guestos.FS
	inflater    *inflater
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
			e.add(&Member{Entry: e, Name: folder + name, Size: stat.Size})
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

// IsJar is false for a folder, and for a file that a loader's table names.
func (e *Entry) IsJar() bool { return e.archive != nil }

// Member returns the file that a loader finds under a name, or nil.
func (e *Entry) Member(name string) *Member { return e.byName[name] }
