package archive

import (
	"maps"
	"path"
	"slices"

	"loaderlab/core/classpath"
)

// Assemble makes a jar or folder of some files, by their paths in it. They are laid over those of base, unless that is nil.
func Assemble(name string, isJar bool, files map[string][]byte, base *Entry) (entry *Entry, err error) {
	if base != nil {
		isJar = !base.Folder
	}
	if isJar {
		entry, err = assembleJar(name, files, base)
	} else {
		entry = assembleFolder(name, files, base)
	}
	if err != nil {
		return nil, &Error{name, err}
	}
	complete([]*Entry{entry}, func() {})
	entry.Assembled, entry.Base = true, base
	return entry, nil
}

func assembleFolder(name string, files map[string][]byte, base *Entry) *Entry {
	folder := &Entry{Name: name, Folder: true, Files: map[string][]byte{}}
	for path, data := range files {
		folder.Files[name+"/"+path] = data
		if class, err := readClass(data); err == nil && class.path == path && loadable(class.name) {
			if folder.Classes = append(folder.Classes, class.name); class.hasMain {
				folder.Mains = append(folder.Mains, class.name)
			}
		}
	}
	if base != nil {
		return base.Merged(folder)
	}
	return folder
}

func assembleJar(name string, files map[string][]byte, base *Entry) (*Entry, error) {
	var kept []*classpath.Member
	all := maps.Collect(maps.All(files))
	for file := range files { // the jar tool gives each folder an entry, and scanners of packages rely on that
		for folder := path.Dir(file); folder != "." && folder != "/"; folder = path.Dir(folder) {
			all[folder+"/"] = nil
		}
	}
	if base != nil && base.jar != nil {
		kept = slices.DeleteFunc(slices.Clone(base.members()), func(member *classpath.Member) bool { return files[member.Name] != nil })
		for _, folder := range base.jar.Folders {
			all[folder] = nil
		}
	}
	data, err := zipWith(kept, all, classpath.ManifestName)
	if err != nil {
		return nil, err
	}
	return readJar(File{name, data}, func() {})
}
