package archive

import (
	"path"
	"slices"
	"strings"

	"loaderlab/core/classfile"
)

// LoadedByHand returns the entries that a program seems to give to loaders of its own: those that it names
// in a string, by path, file name or enclosing folder, and that nothing on its class path needs.
// On that path, they would be found by delegation first, and the program would behave differently.
func LoadedByHand(program *Entry, others []*Entry) []*Entry {
	var texts []string
	for file := range program.firstClasses() {
		texts = append(texts, constants(file, classfile.TagString)...)
	}
	classPath := []*Entry{program}
	var named []*Entry
	for _, e := range others {
		if slices.ContainsFunc(texts, e.IsNamedBy) {
			named = append(named, e)
		} else {
			classPath = append(classPath, e)
		}
	}
	for i := 0; i < len(classPath) && len(named) > 0; i++ {
		for class := range classPath[i].uses() {
			has := func(e *Entry) bool { return e.Has(class) }
			if at := slices.IndexFunc(named, has); at >= 0 && !slices.ContainsFunc(classPath, has) {
				classPath = append(classPath, named[at])
				named = slices.Delete(named, at, at+1)
			}
		}
	}
	return named
}

// IsNamedBy reports whether a string in a program is the entry's path, its file name or a folder around it.
func (e *Entry) IsNamedBy(text string) bool {
	text = strings.TrimSuffix(strings.TrimPrefix(text, "./"), "/")
	return text != "" && (strings.HasPrefix(e.Name+"/", text+"/") || !e.Folder && text == path.Base(e.Name))
}
