package engine

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"path"

	"loaderlab/core/classfile"
	"loaderlab/core/guestos"
)

// bootFinder finds the boot loader's classes, in the library and on the appended boot class path.
type bootFinder struct {
	machine  *machine
	files    *guestos.FS
	appended []string
	jars     map[string]*zip.Reader // nil for an entry that is not a jar
}

func (b *bootFinder) find(module, name string) (*classfile.File, string, error) {
	if module == "" {
		return b.findAppended(name)
	}
	e := b.machine.engine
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

// findAppended passes over entries that cannot be read, as HotSpot does.
func (b *bootFinder) findAppended(name string) (*classfile.File, string, error) {
	for _, entry := range b.appended {
		if !path.IsAbs(entry) {
			entry = path.Join("/lab", entry)
		}
		data, err := b.files.ReadFile(entry + "/" + name + ".class")
		if jar := b.jar(entry); jar != nil {
			data, err = fs.ReadFile(jar, name+".class")
		}
		if err == nil {
			file, err := b.machine.vm.Parse(data, name)
			return file, "file:" + entry, err
		}
	}
	return nil, "", nil
}

func (b *bootFinder) jar(entry string) *zip.Reader {
	if _, known := b.jars[entry]; !known {
		if b.jars == nil {
			b.jars = map[string]*zip.Reader{}
		}
		data, _ := b.files.ReadFile(entry)
		b.jars[entry], _ = zip.NewReader(bytes.NewReader(data), int64(len(data)))
	}
	return b.jars[entry]
}
