package archive

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// Regroup makes entries of files that have their places already, and so moves and refuses none. Each file
// goes to the nearest of the named jars and folders, or else to its outermost folder.
func Regroup(files map[string][]byte, names []string, yield func()) (entries []*Entry) {
	groups, order := map[string]map[string][]byte{}, slices.Clone(names)
	for _, name := range names {
		groups[name] = map[string][]byte{}
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		root := file
		for groups[root] == nil && strings.LastIndex(root, "/") > 0 {
			root = path.Dir(root)
		}
		if groups[root] == nil {
			groups[root], order = map[string][]byte{}, append(order, root)
		}
		groups[root][strings.TrimPrefix(file, root+"/")] = files[file]
	}
	for _, name := range order {
		group := groups[name]
		delete(groups, name)
		if data, isFile := files[name]; isFile && group != nil {
			jar, err := readJar(File{name, data}, yield)
			if err != nil {
				jar = &Entry{Name: name, Files: map[string][]byte{name: data}}
			}
			entries = append(entries, jar)
		} else if len(group) > 0 {
			folder := assembleFolder(name, group, nil)
			entries = append(entries, folder)
		}
	}
	complete(entries, yield)
	return entries
}
