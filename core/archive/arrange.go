package archive

import (
	"bytes"
	"path"
	"slices"
	"strconv"
	"strings"
)

// LooseFolder receives class files that do not come in a folder named after their package.
const LooseFolder = "classes"

// Arrange sorts files into class path entries, and returns an *Error for each file that it leaves out.
//
// A jar is an entry. A class file goes by the name inside it: where its path ends in that name, the
// folder above the package is an entry, and otherwise it moves to LooseFolder. Other files are kept as
// resources if they came in a folder.
func Arrange(files []File) ([]*Entry, []error) { return ArrangeInTurns(files, func() {}) }

// ArrangeInTurns is Arrange for a caller that shares its thread. It calls yield after every few kilobytes of work.
func ArrangeInTurns(files []File, yield func()) ([]*Entry, []error) {
	a := arrangement{yield: yield}
	var refused []error
	for _, file := range files {
		yield()
		// A colon would split the entry in two on a class path.
		if err := a.add(File{strings.ReplaceAll(file.Path, ":", "_"), file.Data}); err != nil {
			refused = append(refused, &Error{file.Path, err})
		}
	}
	for _, resource := range a.resources {
		yield()
		a.folderAround(resource.Path).Files[resource.Path] = resource.Data
	}
	complete(a.entries, yield)
	return a.entries, refused
}

// complete finds the main classes of new jars, and puts the names of all the entries in order.
func complete(entries []*Entry, yield func()) {
	findMains(entries, yield)
	for _, entry := range entries {
		entry.sort(yield)
	}
}

type arrangement struct {
	entries   []*Entry
	resources []File
	yield     func()
}

func (a *arrangement) add(file File) error {
	extension := strings.ToLower(path.Ext(file.Path))
	inFolder := strings.Contains(file.Path, "/")
	switch {
	case inFolder && extension != ".class" && extension != ".jar":
		a.resources = append(a.resources, file)
		return nil
	case len(file.Data) == 0:
		return errEmpty
	case extension == ".class" || bytes.HasPrefix(file.Data, classMagic):
		return a.addClass(file)
	}
	jar, err := readJar(file, a.yield)
	if err == nil {
		a.entries = append(a.entries, jar)
	}
	return err
}

func (a *arrangement) addClass(file File) error {
	class, err := readClass(file.Data)
	if err != nil {
		return err
	}
	root, inPlace := strings.CutSuffix(file.Path, "/"+class.path)
	if !inPlace {
		root = a.looseFolderFor(class.path, file.Data)
	}
	folder := a.folder(root)
	folder.Files[root+"/"+class.path] = file.Data
	if loadable(class.name) {
		folder.Classes = append(folder.Classes, class.name)
	}
	if class.hasMain {
		folder.Mains = append(folder.Mains, class.name)
	}
	return nil
}

// looseFolderFor keeps different versions of one class apart, in "classes", "classes-2" and so on.
func (a *arrangement) looseFolderFor(classPath string, data []byte) string {
	for name, n := LooseFolder, 2; ; name, n = LooseFolder+"-"+strconv.Itoa(n), n+1 {
		if other, taken := a.folder(name).Files[name+"/"+classPath]; !taken || bytes.Equal(other, data) {
			return name
		}
	}
}

func (a *arrangement) find(folder string) int {
	return slices.IndexFunc(a.entries, func(e *Entry) bool { return e.Folder && e.Name == folder })
}

func (a *arrangement) folder(name string) *Entry {
	if i := a.find(name); i >= 0 {
		return a.entries[i]
	}
	folder := &Entry{Name: name, Folder: true, Files: map[string][]byte{}}
	a.entries = append(a.entries, folder)
	return folder
}

// folderAround returns the nearest entry above a file, or else makes one of its outermost folder.
func (a *arrangement) folderAround(file string) *Entry {
	dir := path.Dir(file)
	for a.find(dir) < 0 && strings.LastIndex(dir, "/") > 0 {
		dir = path.Dir(dir)
	}
	return a.folder(dir)
}
