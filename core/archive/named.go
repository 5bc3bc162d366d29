package archive

import (
	"iter"
	"path"
	"slices"
	"strings"

	"loaderlab/core/classfile"
)

// maxLookedAt bounds the classes of one entry that LoadedByHand reads, as a page waits for it.
const maxLookedAt = 100

// LoadedByHand returns the entries that a program seems to give to loaders of its own: those that it names
// in a string, by path, file name or enclosing folder, and that nothing on its class path needs.
// On that path, they would be found by delegation first, and the program would behave differently.
func LoadedByHand(program *Entry, others []*Entry) []*Entry {
	texts := slices.Collect(program.constants(classfile.TagString))
	classPath := []*Entry{program}
	var named []*Entry
	for _, e := range others {
		if slices.ContainsFunc(texts, e.isNamedBy) {
			named = append(named, e)
		} else {
			classPath = append(classPath, e)
		}
	}
	for i := 0; i < len(classPath) && len(named) > 0; i++ {
		for name := range classPath[i].constants(classfile.TagClass) {
			class := classfile.Dotted(name)
			has := func(e *Entry) bool { return e.Has(class) }
			if at := slices.IndexFunc(named, has); at >= 0 && !slices.ContainsFunc(classPath, has) {
				classPath = append(classPath, named[at])
				named = slices.Delete(named, at, at+1)
			}
		}
	}
	return named
}

func (e *Entry) isNamedBy(text string) bool {
	text = strings.TrimSuffix(strings.TrimPrefix(text, "./"), "/")
	return text != "" && (strings.HasPrefix(e.Name+"/", text+"/") || !e.Folder && text == path.Base(e.Name))
}

// constants yields the strings or the class names in the entry's first classes.
func (e *Entry) constants(tag classfile.Tag) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, class := range e.Classes[:min(len(e.Classes), maxLookedAt)] {
			data, _ := e.ClassFile(class, 0)
			file, err := classfile.Parse(data)
			for i := 1; err == nil && i < file.Pool.Len(); i++ {
				if index := uint16(i); file.Pool.Tag(index) == tag && !yield(file.Pool.String(index)+file.Pool.ClassName(index)) {
					return
				}
			}
		}
	}
}
