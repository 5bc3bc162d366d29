package fuzz

import (
	"maps"
	"slices"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
	"loaderlab/internal/corpus"
)

func smallClasses() (classes [][]byte) {
	jdk := must(corpus.JDK())
	for i, name := range slices.Sorted(maps.Keys(jdk)) {
		if i%150 == 0 && len(jdk[name]) < 2500 {
			classes = append(classes, slices.Clone(jdk[name]))
		}
	}
	return classes
}

// FuzzClassFile also walks what has only been parsed, as the findings and the inspector do.
func FuzzClassFile(f *testing.F) {
	fuzz(f, smallClasses(), func(t *testing.T, data []byte) {
		file, err := classfile.Parse(data)
		if _, checkErr := classfile.Check(data, nil); checkErr == nil && err != nil {
			t.Errorf("the format checks pass, but parsing fails: %v", err)
		}
		if archive.MainClassIn(data); err != nil {
			return
		}
		file.SourceFile()
		for i := range file.Pool.Len() + 1 {
			file.Pool.Member(uint16(i))
			file.Pool.ClassName(uint16(i))
		}
		for i := range file.Methods {
			method := &file.Methods[i]
			classfile.SourceParameters(method.Descriptor)
			classfile.SourceType(classfile.Result(method.Descriptor))
			classfile.Text(method.Name)
			scenario.ReferencesIn(file, method)
		}
	})
}
