package engine

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"path"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/guestos"
	"loaderlab/core/launcher"
	"loaderlab/core/loading"
)

// bootFinder finds the boot loader's classes, in the library, its patches and the appended boot class path.
type bootFinder struct {
	engine *Engine
	files  *guestos.FS
	paths  map[string][]string    // a module's patches, and for "" the appended path
	jars   map[string]*zip.Reader // nil for an entry that is not a jar
}

func newBootFinder(e *Engine, options *launcher.Options, files *guestos.FS) *bootFinder {
	b := &bootFinder{engine: e, files: files, paths: map[string][]string{"": options.BootAppend}, jars: map[string]*zip.Reader{}}
	for _, p := range options.Properties {
		if module, patches, _ := strings.Cut(p.Value, "="); strings.HasPrefix(p.Key, "jdk.module.patch.") {
			b.paths[module] = strings.Split(patches, ":")
		}
	}
	return b
}

func (b *bootFinder) find(module, name string) (*classfile.File, string, error) {
	if file, source, err := b.search(b.paths[module], name); source != "" || module == "" {
		return file, source, err
	}
	e := b.engine
	file := e.parsed[name]
	if file == nil {
		data, err := e.library.Class(module, name)
		if data == nil {
			return nil, "", err
		}
		if file, err = classfile.Parse(data); err != nil {
			return nil, "", err
		}
		e.parsed[file.Name] = file
	}
	return file, "jrt:/" + module, nil
}

// search passes over entries that cannot be read, as HotSpot does.
func (b *bootFinder) search(entries []string, name string) (*classfile.File, string, error) {
	for _, entry := range entries {
		if !path.IsAbs(entry) {
			entry = path.Join("/lab", entry)
		}
		data, err := b.files.ReadFile(entry + "/" + name + ".class")
		if jar := b.jar(entry); jar != nil {
			data, err = fs.ReadFile(jar, name+".class")
		}
		if err == nil {
			file, err := classfile.Parse(data)
			if fault, ok := errors.AsType[*classfile.FormatError](err); ok {
				err = &loading.Throw{Class: loading.ClassFormatError, Message: fault.Naming(name)}
			}
			return file, "file:" + entry, err
		}
	}
	return nil, "", nil
}

func (b *bootFinder) jar(entry string) *zip.Reader {
	if _, known := b.jars[entry]; !known {
		data, _ := b.files.ReadFile(entry)
		b.jars[entry], _ = zip.NewReader(bytes.NewReader(data), int64(len(data)))
	}
	return b.jars[entry]
}
