package lookup

import (
	"strings"

	"loaderlab/core/classfile"
)

// Declaration returns a field or a method much as its source declares it.
func Declaration(member *classfile.Member) string {
	var text strings.Builder
	for _, modifier := range []struct {
		flag classfile.Flags
		word string
	}{
		{classfile.Public, "public "}, {classfile.Protected, "protected "}, {classfile.Private, "private "},
		{classfile.Abstract, "abstract "}, {classfile.Static, "static "}, {classfile.Final, "final "}, {classfile.Native, "native "},
	} {
		if member.Flags.Has(modifier.flag) {
			text.WriteString(modifier.word)
		}
	}
	if !strings.HasPrefix(member.Descriptor, "(") {
		return classfile.Text(text.String() + classfile.SourceType(member.Descriptor) + " " + member.Name)
	}
	if !strings.HasPrefix(member.Name, "<") {
		text.WriteString(classfile.SourceType(classfile.Result(member.Descriptor)) + " ")
	}
	return classfile.Text(text.String() + member.Name + "(" + classfile.SourceParameters(member.Descriptor) + ")")
}

// Declarations returns a class's fields and then its methods.
func Declarations(class *classfile.File) (all []string) {
	for _, members := range [][]classfile.Member{class.Fields, class.Methods} {
		for i := range members {
			all = append(all, Declaration(&members[i]))
		}
	}
	return all
}
