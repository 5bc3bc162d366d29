package scenario

import (
	"fmt"
	"slices"
	"strings"

	"loaderlab/core/classfile"
)

// Reference is a symbolic reference, with the instruction that uses it. It is what a Resolve step resolves.
type Reference struct {
	// Use is one of ReferenceUses: an instruction, or "class" for any other use of a class.
	Use string
	// Compiled is "class" or "interface": what Class was when an invokestatic or invokespecial was compiled. It may be empty.
	Compiled         string
	Class            string // as Class.getName spells it
	Name, Descriptor string // of the member, as a class file has them
}

// ReferenceUses lists the values of Reference.Use. Those for members are in the order of their opcodes.
func ReferenceUses() []string {
	return []string{"getstatic", "putstatic", "getfield", "putfield", "invokevirtual", "invokespecial", "invokestatic", "invokeinterface", "new", "class"}
}

// String returns the reference as a step spells it.
func (r Reference) String() string {
	text := strings.TrimSpace(r.Use+" "+r.Compiled) + " " + r.Class
	switch {
	case r.Name == "":
		return text
	case r.isCall():
		return text + "." + r.Name + r.Descriptor
	}
	return text + "." + r.Name + ":" + r.Descriptor
}

func (r Reference) isCall() bool { return strings.HasPrefix(r.Use, "invoke") }

// ParseReference reads a step's reference.
func ParseReference(text string) (Reference, error) {
	var r Reference
	r.Use, r.Class, _ = strings.Cut(text, " ")
	if !slices.Contains(ReferenceUses(), r.Use) {
		return r, fmt.Errorf("the reference %q must start with one of %s", text, list(ReferenceUses()))
	}
	if word, rest, _ := strings.Cut(r.Class, " "); (word == "class" || word == "interface") && (r.Use == "invokestatic" || r.Use == "invokespecial") {
		r.Compiled, r.Class = word, rest
	}
	example, valid := "a.B", true
	switch {
	case r.isCall():
		example, valid = "a.B.name(ILjava/lang/String;)V", r.cutMember("(") && r.isMethod()
	case r.Use != "class" && r.Use != "new":
		example, valid = "a.B.name:Ljava/lang/String;", r.cutMember(":") && isType(r.Descriptor)
	}
	isArray := r.Use != "new" && strings.HasPrefix(r.Class, "[") && isType(classfile.Slashed(r.Class))
	if !valid || strings.Contains(r.Class, "/") || !isArray && !isInternalName(classfile.Slashed(r.Class)) {
		return r, fmt.Errorf("the reference %q is not of the form %q", text, r.Use+" "+example)
	}
	return r, nil
}

// cutMember takes the name and the descriptor, which starts at a mark, off the end of Class.
func (r *Reference) cutMember(mark string) bool {
	start := strings.Index(r.Class, mark)
	dot := strings.LastIndex(r.Class[:max(start, 0)], ".")
	if dot < 0 {
		return false
	}
	r.Class, r.Name, r.Descriptor = r.Class[:dot], r.Class[dot+1:start], strings.TrimPrefix(r.Class[start:], ":")
	return isInternalName(r.Name) && !strings.Contains(r.Name, "/")
}

func (r Reference) isMethod() bool {
	parameters, result := slices.Collect(classfile.Parameters(r.Descriptor)), classfile.Result(r.Descriptor)
	if strings.ContainsAny(r.Name, "<>") && (r.Name != "<init>" || r.Use != "invokespecial" || result != "V") {
		return false
	}
	return (result == "V" || isType(result)) && !slices.ContainsFunc(parameters, func(p string) bool { return !isType(p) })
}

// isType reports whether text is a field descriptor (JVMS 4.3.2).
func isType(text string) bool {
	element := strings.TrimLeft(text, "[")
	if len(element) == 1 {
		return element != "V" && classfile.PrimitiveName(element[0]) != ""
	}
	return strings.HasPrefix(element, "L") && strings.HasSuffix(element, ";") && isInternalName(element[1:len(element)-1])
}

func isInternalName(name string) bool {
	return !strings.ContainsAny(name, ".;[") && !slices.Contains(strings.Split(name, "/"), "")
}

// ReferenceAt returns the reference that an instruction resolves, if it resolves one.
func ReferenceAt(pool *classfile.Pool, in classfile.Instruction) (r Reference, found bool) {
	class := uint16(in.Index)
	switch in.Op {
	case classfile.New:
		r.Use = "new"
	case classfile.Ldc, classfile.Anewarray, classfile.Multianewarray, classfile.Checkcast, classfile.Instanceof:
		r.Use = "class"
	default:
		if in.Op < classfile.Getstatic || in.Op > classfile.Invokeinterface {
			return r, false
		}
		r.Use = ReferenceUses()[in.Op-classfile.Getstatic]
		if pool.Tag(class) == classfile.TagInterfaceMethodref && in.Op != classfile.Invokeinterface {
			r.Compiled = "interface"
		}
		class, r.Name, r.Descriptor = pool.Member(class)
	}
	r.Class, r.Name, r.Descriptor = classfile.Text(classfile.Dotted(pool.ClassName(class))), classfile.Text(r.Name), classfile.Text(r.Descriptor)
	return r, r.Class != ""
}

// ReferencesIn returns the references that a method's code resolves, in its order.
func ReferencesIn(file *classfile.File, method *classfile.Member) (references []Reference) {
	code, _ := file.Code(method)
	for _, in := range code.Instructions() {
		if r, found := ReferenceAt(&file.Pool, in); found {
			references = append(references, r)
		}
	}
	return references
}
