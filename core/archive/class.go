package archive

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"loaderlab/core/classfile"
)

var classMagic = []byte{0xCA, 0xFE, 0xBA, 0xBE}

// class is what matters about a class file before it runs.
type class struct {
	path    string // where a loader looks for it, as in "p/C.class"
	name    string
	hasMain bool
}

func readClass(data []byte) (class, error) {
	if !bytes.HasPrefix(data, classMagic) {
		return class{}, errors.New("not a class file: it does not start with CAFEBABE")
	}
	file, err := classfile.Check(data, nil)
	if fault, ok := errors.AsType[*classfile.FormatError](err); ok && fault.IsModule {
		file, err = classfile.Parse(data)
	}
	if err != nil {
		return class{}, err
	}
	name := classfile.Text(file.Name)
	// The name becomes a path, so it must not be able to leave its folder. The format lets an old class's start with a slash.
	if strings.Contains(name, ".") || slices.Contains(strings.Split(name, "/"), "") {
		return class{}, errors.New("the class has the illegal name " + name)
	}
	return class{path: name + ".class", name: classfile.Dotted(name), hasMain: hasMain(file)}, nil
}

// MainClassIn returns the binary name of the class in a file if the launcher can start it, or else "".
func MainClassIn(data []byte) string {
	const mainConstant = "\x01\x00\x04main" // a class whose pool lacks it needs no parsing
	if !bytes.Contains(data, []byte(mainConstant)) {
		return ""
	}
	if class, err := readClass(data); err == nil && class.hasMain {
		return class.name
	}
	return ""
}

// hasMain follows JLS 12.1.4: main may be an instance method, may take no arguments, and need not be public.
func hasMain(file *classfile.File) bool {
	main := accessible(file, "main", "([Ljava/lang/String;)V")
	if main == nil {
		main = accessible(file, "main", "()V")
	}
	if main == nil {
		return false
	}
	return main.Flags.Has(classfile.Static) || !file.Flags.Has(classfile.Abstract) && accessible(file, "<init>", "()V") != nil
}

func accessible(file *classfile.File, name, descriptor string) *classfile.Member {
	for i := range file.Methods {
		if m := &file.Methods[i]; m.Name == name && m.Descriptor == descriptor && !m.Flags.Has(classfile.Private) {
			return m
		}
	}
	return nil
}

// loadable reports whether a binary name is a class's, and not that of a module or package descriptor.
func loadable(name string) bool { return !strings.HasSuffix(name, "-info") }
