package archive

import (
	"cmp"
	"iter"
	"slices"

	"loaderlab/core/classfile"
)

// maxLookedAt bounds the classes of one entry that are read for what they use, as a page waits for it.
const maxLookedAt = 100

// Program returns the entry whose one main method is most likely the program's, or nil. Libraries often have
// tools of their own, so it is the smallest entry with a main method, provided that it uses all the others with one.
func Program(entries []*Entry) *Entry {
	runnable := slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return len(e.Mains) == 0 })
	slices.SortStableFunc(runnable, func(a, b *Entry) int { return cmp.Compare(len(a.Classes), len(b.Classes)) })
	if len(runnable) == 0 || len(runnable[0].Mains) > 1 {
		return nil
	}
	program, unused := runnable[0], runnable[1:]
	if len(unused) == 0 {
		return program
	}
	for class := range program.uses() {
		if unused = slices.DeleteFunc(unused, func(e *Entry) bool { return e.Has(class) && !program.Has(class) }); len(unused) == 0 {
			return program
		}
	}
	return nil
}

// uses yields the binary names that the entry's first classes ask of their own loader.
func (e *Entry) uses() iter.Seq[string] {
	return func(yield func(string) bool) {
		for file := range e.firstClasses() {
			for _, name := range slices.Concat(constants(file, classfile.TagClass), forNames(file)) {
				if !yield(classfile.Dotted(name)) {
					return
				}
			}
		}
	}
}

func (e *Entry) firstClasses() iter.Seq[*classfile.File] {
	return func(yield func(*classfile.File) bool) {
		for _, class := range e.Classes[:min(len(e.Classes), maxLookedAt)] {
			data, _ := e.ClassFile(class, 0)
			if file, err := classfile.Parse(data); err == nil && !yield(file) {
				return
			}
		}
	}
}

// constants returns a class's strings or its class names.
func constants(file *classfile.File, tag classfile.Tag) (texts []string) {
	for i := 1; i < file.Pool.Len(); i++ {
		if index := uint16(i); file.Pool.Tag(index) == tag {
			texts = append(texts, file.Pool.String(index)+file.Pool.ClassName(index))
		}
	}
	return texts
}

// forNames returns the literals that a class passes to the Class.forName which takes no loader, and so uses the caller's.
func forNames(file *classfile.File) (names []string) {
	for i := range file.Methods {
		code, _ := file.Code(&file.Methods[i])
		var previous classfile.Instruction
		for _, in := range code.Instructions() {
			if previous.Op == classfile.Ldc && in.Op == classfile.Invokestatic && isForName(&file.Pool, uint16(in.Index)) {
				names = append(names, file.Pool.String(uint16(previous.Index)))
			}
			previous = in
		}
	}
	return names
}

func isForName(pool *classfile.Pool, method uint16) bool {
	class, name, descriptor := pool.Member(method)
	return pool.ClassName(class) == "java/lang/Class" && name == "forName" && descriptor == "(Ljava/lang/String;)Ljava/lang/Class;"
}
