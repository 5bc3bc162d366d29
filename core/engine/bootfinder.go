package engine

import (
	"bytes"
	"errors"
	"path"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/guestos"
	"loaderlab/core/launcher"
	"loaderlab/core/library/zipdir"
	"loaderlab/core/loading"
)

// moduleFinder finds the boot loader's classes in the library's modules, their patches and the appended boot class path.
type moduleFinder struct {
	search *pathSearch
	paths  map[string][]string // a module's patches, and for "" the appended path
}

func newModuleFinder(e *Engine, options *launcher.Options, files *guestos.FS) *moduleFinder {
	b := &moduleFinder{newPathSearch(e, files), map[string][]string{"": options.BootAppend}}
	for _, p := range options.Properties {
		if module, patches, _ := strings.Cut(p.Value, "="); strings.HasPrefix(p.Key, "jdk.module.patch.") {
			b.paths[module] = strings.Split(patches, ":")
		}
	}
	return b
}

func (b *moduleFinder) find(module, name string) (*classfile.File, string, error) {
	if file, source, err := b.search.find(b.paths[module], name); source != "" || module == "" {
		return file, source, err
	}
	e := b.search.engine
	file, err := e.libraryClass(name, func() ([]byte, error) { return e.library.Class(module, name) })
	return file, "jrt:/" + module, err
}

// libraryClass parses one of the library's classes once for all VMs. It returns nil if read does.
func (e *Engine) libraryClass(key string, read func() ([]byte, error)) (*classfile.File, error) {
	if file := e.parsed[key]; file != nil {
		return file, nil
	}
	data, err := read()
	if data == nil || err != nil {
		return nil, err
	}
	file, err := classfile.Parse(data)
	if err == nil {
		e.parsed[key] = file
	}
	return file, err
}

// libraryJar returns the library's jar at a guest's path, or nil.
func (e *Engine) libraryJar(path string) (*zipdir.Archive, error) {
	if name, inJDK := strings.CutPrefix(path, javaHome+"/"); inJDK {
		return e.library.Jar(name)
	}
	return nil, nil
}

// pathSearch finds classes in the jars and folders of a boot class path.
type pathSearch struct {
	engine *Engine
	files  *guestos.FS
	jars   map[string]*zipdir.Archive // nil for an entry that is not a jar
	opened map[string]*zipdir.Archive // by real path
}

func newPathSearch(e *Engine, files *guestos.FS) *pathSearch {
	return &pathSearch{e, files, map[string]*zipdir.Archive{}, map[string]*zipdir.Archive{}}
}

// sharedJar returns a jar that the boot loader has open. On HotSpot 8 a ZipFile gets that one, even if the file has been replaced.
func (s *pathSearch) sharedJar(path string) (*zipdir.Archive, error) {
	if jar := s.opened[path]; jar != nil {
		return jar, nil
	}
	return s.engine.libraryJar(path)
}

func inLab(entry string) string {
	if path.IsAbs(entry) {
		return entry
	}
	return path.Join(guestos.WorkDir, entry)
}

// find passes over entries that cannot be read, as HotSpot does.
func (s *pathSearch) find(entries []string, name string) (*classfile.File, string, error) {
	member := name + ".class"
	for _, entry := range entries {
		entry = inLab(entry)
		jar, err := s.engine.libraryJar(entry)
		var file *classfile.File
		if jar != nil {
			file, err = s.engine.libraryClass(entry+"!"+member, func() ([]byte, error) { return jar.ReadFile(member) })
		} else if data := s.read(entry, member); err == nil && data != nil {
			file, err = classfile.Parse(data)
			if fault, ok := errors.AsType[*classfile.FormatError](err); ok {
				err = &loading.Throw{Class: loading.ClassFormatError, Message: fault.Naming(name)}
			}
		}
		if file != nil || err != nil {
			return file, "file:" + entry, err
		}
	}
	return nil, "", nil
}

// read returns nil if a folder or jar of the guest's does not yield the file.
func (s *pathSearch) read(entry, member string) []byte {
	if _, known := s.jars[entry]; !known {
		data, _ := s.files.ReadFile(entry)
		if jar, err := zipdir.Open(bytes.NewReader(data), int64(len(data))); err == nil {
			name, _ := s.files.Realpath(entry) // it has just been read
			s.jars[entry], s.opened[name] = jar, jar
		} else {
			s.jars[entry] = nil
		}
	}
	data, err := s.files.ReadFile(entry + "/" + member)
	if jar := s.jars[entry]; jar != nil {
		data, err = jar.ReadFile(member)
	}
	if err != nil {
		return nil
	}
	return data
}
