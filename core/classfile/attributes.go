package classfile

import "iter"

// Attributes is an attributes table with its count, as it stands in the file. Attributes are decoded
// when they are asked for, because most are never needed.
type Attributes string

// attributes passes over a table unchecked. A Synthetic attribute sets the flag that replaced it (JVMS 4.7.8).
func (r *reader) attributes(pool *Pool, flags *Flags) Attributes {
	start := r.at
	for count := r.u2(); count > 0 && !r.short; count-- {
		if name, body := r.u2(), r.bytes(int(r.u4())); body == "" && pool.Utf8(name) == "Synthetic" {
			*flags |= Synthetic
		}
	}
	return Attributes(r.data[start:r.at])
}

// All yields the name and the body of each attribute.
func (a Attributes) All(pool *Pool) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		r := reader{data: string(a)}
		for count := r.u2(); count > 0; count-- {
			name, body := r.u2(), r.bytes(int(r.u4()))
			if r.short || !yield(pool.Utf8(name), body) {
				return
			}
		}
	}
}

// firstVersion returns the version before which an attribute means nothing (JVMS table 4.7-B).
// HotSpot honours MethodParameters and SourceDebugExtension in every version.
func firstVersion(attribute string) uint16 {
	switch attribute {
	case "Signature", "EnclosingMethod", "LocalVariableTypeTable", "AnnotationDefault",
		"RuntimeVisibleAnnotations", "RuntimeVisibleParameterAnnotations", "RuntimeVisibleTypeAnnotations",
		"RuntimeInvisibleAnnotations", "RuntimeInvisibleParameterAnnotations", "RuntimeInvisibleTypeAnnotations":
		return java5
	case "StackMapTable":
		return java6
	case "BootstrapMethods":
		return java7
	case "NestHost", "NestMembers":
		return java11
	case "Record":
		return java16
	case "PermittedSubclasses":
		return java17
	}
	return 0
}

// knows reports whether the file is new enough for an attribute.
func (p *Pool) knows(attribute string) bool {
	return p.major >= java17 || p.major >= firstVersion(attribute)
}

// Find returns the body of the first attribute with a name, unless the file is too old to have one.
func (a Attributes) Find(pool *Pool, name string) (body string, found bool) {
	for each, body := range a.All(pool) {
		if each == name && pool.knows(name) {
			return body, true
		}
	}
	return "", false
}

func (a Attributes) reader(pool *Pool, name string) reader {
	body, _ := a.Find(pool, name)
	return reader{data: body}
}

// Index returns the body of an attribute that is one pool index, such as Signature, or 0.
func (a Attributes) Index(pool *Pool, name string) uint16 {
	r := a.reader(pool, name)
	return r.u2()
}

// Indexes returns the body of an attribute that is a list of pool indexes, such as Exceptions.
// It is nil only if there is no such attribute.
func (a Attributes) Indexes(pool *Pool, name string) []uint16 {
	r := a.reader(pool, name)
	if r.data == "" {
		return nil
	}
	return r.u2s()
}

// Code is a method's Code attribute (JVMS 4.7.3).
type Code struct {
	MaxStack, MaxLocals uint16
	Bytecode            string
	Handlers            []Handler
	Attributes          Attributes
}

// Handler is an entry of an exception table.
type Handler struct {
	Start, End, Target, CatchType uint16
}

// Covers reports whether the handler is active at an instruction.
func (h Handler) Covers(bci int) bool { return int(h.Start) <= bci && bci < int(h.End) }

// Code returns a method's code, or false if it has none or the attribute is cut short.
func (f *File) Code(method *Member) (Code, bool) {
	r := method.Attributes.reader(&f.Pool, "Code")
	code := Code{MaxStack: r.u2(), MaxLocals: r.u2(), Bytecode: r.bytes(int(r.u4()))}
	for count := r.u2(); count > 0 && !r.short; count-- {
		code.Handlers = append(code.Handlers, Handler{r.u2(), r.u2(), r.u2(), r.u2()})
	}
	code.Attributes = Attributes(r.data[r.at:])
	return code, !r.short
}

// Line returns the source line of an instruction, or -1.
func (c *Code) Line(pool *Pool, bci int) int {
	line, nearest := -1, -1
	for name, body := range c.Attributes.All(pool) {
		for at := 2; name == "LineNumberTable" && at+4 <= len(body); at += 4 {
			start := int(U2(body, at))
			if start == bci {
				return int(U2(body, at+2))
			}
			if start < bci && start >= nearest {
				line, nearest = int(U2(body, at+2)), start
			}
		}
	}
	return line
}

// LocalName returns the source name of a local variable at an instruction, or "".
func (c *Code) LocalName(pool *Pool, slot, bci int) string {
	for name, body := range c.Attributes.All(pool) {
		for at := 2; name == "LocalVariableTable" && at+10 <= len(body); at += 10 {
			start, length := int(U2(body, at)), int(U2(body, at+2))
			if start <= bci && bci <= start+length && int(U2(body, at+8)) == slot {
				return pool.Utf8(U2(body, at+4))
			}
		}
	}
	return ""
}

// SourceFile returns the name of the file that the class was compiled from, or "".
func (f *File) SourceFile() string { return f.Pool.Utf8(f.Attributes.Index(&f.Pool, "SourceFile")) }

// InnerClass is an entry of the InnerClasses attribute. Each index may be 0.
type InnerClass struct {
	Inner, Outer, Name uint16
	Flags              Flags
}

// InnerClasses returns the InnerClasses attribute (JVMS 4.7.6).
func (f *File) InnerClasses() iter.Seq[InnerClass] {
	return func(yield func(InnerClass) bool) {
		r := f.Attributes.reader(&f.Pool, "InnerClasses")
		for count := r.u2(); count > 0 && !f.innerClassesIgnored; count-- {
			if entry := f.readInnerClass(&r); r.short || !yield(entry) {
				return
			}
		}
	}
}

func (f *File) readInnerClass(r *reader) InnerClass {
	return InnerClass{r.u2(), r.u2(), r.u2(), f.classModifiers(r.u2(), innerClassFlags)}
}

// EnclosingMethod returns the indexes in the EnclosingMethod attribute (JVMS 4.7.7), or zeros.
func (f *File) EnclosingMethod() (class, nameAndType uint16) {
	r := f.Attributes.reader(&f.Pool, "EnclosingMethod")
	return r.u2(), r.u2()
}

// BootstrapMethod returns one entry of the BootstrapMethods attribute (JVMS 4.7.23).
func (f *File) BootstrapMethod(number uint16) (handle uint16, arguments []uint16) {
	r := f.Attributes.reader(&f.Pool, "BootstrapMethods")
	r.u2()
	for range number {
		r.u2()
		r.bytes(2 * int(r.u2()))
	}
	return r.u2(), r.u2s()
}

// RecordComponents returns the Record attribute (JVMS 4.7.30), or false if there is none.
func (f *File) RecordComponents() ([]Member, bool) {
	body, found := f.Attributes.Find(&f.Pool, "Record")
	r := reader{data: body}
	var components []Member
	for count := r.u2(); count > 0 && !r.short; count-- {
		components = append(components, Member{Name: f.Pool.Utf8(r.u2()), Descriptor: f.Pool.Utf8(r.u2()), Attributes: r.attributes(&f.Pool, new(Flags))})
	}
	return components, found
}

// HasAnnotation reports whether a run-time visible annotation of the given descriptor is present.
func (a Attributes) HasAnnotation(pool *Pool, descriptor string) bool {
	r := a.reader(pool, "RuntimeVisibleAnnotations")
	for count := r.u2(); count > 0 && !r.short; count-- {
		if pool.Utf8(r.u2()) == descriptor {
			return true
		}
		r.skipElementPairs()
	}
	return false
}

func (r *reader) skipElementPairs() {
	for count := r.u2(); count > 0 && !r.short; count-- {
		r.u2()
		r.skipElementValue()
	}
}

func (r *reader) skipElementValue() {
	switch r.u1() {
	case 'e':
		r.u4()
	case '@':
		r.u2()
		r.skipElementPairs()
	case '[':
		for count := r.u2(); count > 0 && !r.short; count-- {
			r.skipElementValue()
		}
	default:
		r.u2()
	}
}
