package explain

import (
	"slices"

	"loaderlab/core/classfile"
)

// This file reads what the indexed class files declare and use. A member is spelt as in "void m(int)" or "int count".

func spell(name, descriptor string) string {
	if descriptor != "" && descriptor[0] == '(' {
		return classfile.SourceType(classfile.Result(descriptor)) + " " + name + "(" + classfile.SourceParameters(descriptor) + ")"
	}
	return classfile.SourceType(descriptor) + " " + name
}

// parse returns nil for a class file that cannot be read.
func (x *index) parse(m member) *classfile.File {
	data, _ := x.fs.ReadFile(workingFolder + m.entry + "/" + m.path)
	if m.zipped != nil {
		data, _ = m.zipped.Read()
	}
	file, err := classfile.Parse(data)
	if err != nil {
		return nil
	}
	return file
}

// ancestry returns a class file and those of its supertypes that are in the same entry.
func (x *index) ancestry(m member) (files []*classfile.File) {
	members := []member{m}
	for i := 0; i < len(members); i++ {
		file := x.parse(members[i])
		if file == nil {
			continue
		}
		files = append(files, file)
		for _, name := range append([]string{file.SuperName}, file.Interfaces...) {
			for _, super := range x.copies(classfile.Dotted(name)) {
				if super.entry == m.entry && !slices.Contains(members, super) {
					members = append(members, super)
				}
			}
		}
	}
	return files
}

// spellings returns the members that a class declares or inherits.
func (x *index) spellings(m member) (all []string) {
	for i, file := range x.ancestry(m) {
		for _, each := range slices.Concat(file.Fields, file.Methods) {
			if i == 0 || each.Name != "<init>" {
				all = append(all, spell(each.Name, each.Descriptor))
			}
		}
	}
	return all
}

// uses returns the members of a class that a class file refers to.
func (x *index) uses(m member, class string) (all []string) {
	file := x.parse(m)
	for i := 1; file != nil && i < file.Pool.Len(); i++ {
		if owner, name, descriptor := file.Pool.Member(uint16(i)); owner != 0 && file.Pool.ClassName(owner) == classfile.Slashed(class) {
			all = append(all, spell(name, descriptor))
		}
	}
	return all
}
