package classfile

import "slices"

const (
	attributeHeaderSize = 6
	badSignatureIndex   = "Invalid Signature attribute at constant pool index %d"
)

// table walks an attributes table (JVMS 4.7). As in HotSpot, a body is read by its own counts, even where those
// lead past its stated length.
type table struct {
	*parser
	badName string // the message for a name that is no text
	owner   string // as the message for a repeated attribute puts it
	start   int
	unread  uint16

	// The current attribute. Its name is empty if the file's version does not know it.
	name   string
	length int

	seen      [16]string // no place has more attributes that may occur only once
	seenCount int
}

func (p *parser) table(badName, owner string) table {
	start := p.at
	return table{parser: p, badName: badName, owner: owner, start: start, unread: p.u2()}
}

// next reads the header of the next attribute. The caller reads or skips its body.
func (t *table) next() bool {
	if t.unread == 0 || !t.ok() {
		return false
	}
	t.unread--
	t.need(attributeHeaderSize)
	index := t.u2()
	t.length, t.name = int(t.u4()), t.text(index, t.badName)
	if !t.file.Pool.knows(t.name) {
		t.name = ""
	}
	return t.ok()
}

func (t *table) skip() { t.bytes(t.length) }

// whole returns the table, once it has been walked.
func (t *table) whole() Attributes { return Attributes(t.data[t.start:t.at]) }

func (t *table) has(name string) bool { return slices.Contains(t.seen[:t.seenCount], name) }

// once refuses a second attribute of the current name.
func (t *table) once() {
	if t.has(t.name) {
		t.fail("Multiple %s attributes%s", t.name, t.owner)
		return
	}
	t.seen[t.seenCount] = t.name
	t.seenCount++
}

// measures checks the current attribute's length. The message has a verb for it.
func (t *table) measures(length int, message string) {
	if t.length != length {
		t.fail(message, t.length)
	}
}

// marker checks Synthetic or Deprecated, which have no body. The first sets a flag.
func (t *table) marker(place string, flags *Flags) {
	if t.name == "Synthetic" {
		*flags |= Synthetic
	}
	if t.length != 0 {
		t.fail("Invalid %s %s attribute length %d", t.name, place, t.length)
	}
}

func (t *table) signature(badLength, badIndex string) {
	t.once()
	t.measures(2, badLength)
	t.text(t.u2(), badIndex)
}

// other passes over an attribute that the place has no rule for. What annotations hold is left to reflection.
func (t *table) other() {
	switch t.name {
	case "RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations", "RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations":
		t.once()
	}
	t.skip()
}

// classes checks a count and that many indexes of classes.
func (p *parser) classes(badIndex string) {
	count := int(p.u2())
	p.need(2 * count)
	for ; count > 0 && p.ok(); count-- {
		p.expect(p.u2(), TagClass, badIndex)
	}
}

func (p *parser) checkFieldAttributes(field *Member) Attributes {
	t := p.table("Invalid field attribute index %d", " for field")
	for t.next() {
		switch {
		case t.name == "ConstantValue" && field.Flags.Has(Static):
			if t.has(t.name) {
				p.fail("Duplicate ConstantValue attribute")
			}
			t.once()
			t.measures(2, "Invalid ConstantValue field attribute length %d")
			p.checkConstantValue(p.u2(), field.Descriptor)
		case t.name == "Synthetic" || t.name == "Deprecated":
			t.marker("field", &field.Flags)
		case t.name == "Signature":
			t.signature("Wrong size %d for field's Signature attribute", badSignatureIndex)
		default:
			t.other()
		}
	}
	return t.whole()
}

// JVMS 4.7.2: the constant has the field's type.
func (p *parser) checkConstantValue(index uint16, descriptor string) {
	pool, want := &p.file.Pool, TagInteger
	switch descriptor {
	case "J":
		want = TagLong
	case "F":
		want = TagFloat
	case "D":
		want = TagDouble
	}
	switch {
	case index == 0 || int(index) >= pool.Len():
		p.fail("Bad initial value index %d in ConstantValue attribute", index)
	case isArray(descriptor):
		p.fail("Unable to set initial value %d", index)
	case IsReference(descriptor):
		if pool.Tag(index) != TagString || descriptor != "Ljava/lang/String;" {
			p.fail("Bad string initial value")
		}
	case pool.Tag(index) != want:
		p.fail("Inconsistent constant value type")
	}
}

func (p *parser) checkMethodAttributes(method *Member, argumentSlots int) Attributes {
	p.variables, p.genericVariables = p.variables[:0], p.genericVariables[:0]
	hasBody := !method.Flags.Has(Native | Abstract)
	t := p.table("Invalid method attribute name index %d", " for method")
	for t.next() {
		switch start := p.at; t.name {
		case "Code":
			if !hasBody {
				p.fail("Code attribute in native or abstract methods")
			}
			t.onceAnywhere()
			if p.checkCode(argumentSlots); p.at-start != t.length {
				p.fail("Code segment has wrong length")
			}
		case "Exceptions":
			t.onceAnywhere()
			if p.classes("Exception name has bad type at constant pool %d"); p.at-start != t.length {
				p.fail("Exceptions attribute has wrong length")
			}
		case "MethodParameters":
			t.onceAnywhere()
			size := 4 * int(p.u1())
			if t.length != 1+size {
				p.failWith("Invalid MethodParameters method attribute length %d in class file", t.length)
			}
			p.bytes(size)
		case "Synthetic", "Deprecated":
			t.marker("method", &method.Flags)
		case "Signature":
			t.signature("Invalid Signature attribute length %d", badSignatureIndex)
		case "RuntimeVisibleParameterAnnotations", "RuntimeInvisibleParameterAnnotations", "AnnotationDefault":
			t.once()
			t.skip()
		default:
			t.other()
		}
	}
	if hasBody && !t.has("Code") {
		p.fail("Absent Code attribute in method that is not native or abstract")
	}
	p.checkVariablesAgree()
	return t.whole()
}

// onceAnywhere is once for an attribute that has only one place, which the message therefore leaves out.
func (t *table) onceAnywhere() {
	if t.has(t.name) {
		t.fail("Multiple %s attributes", t.name)
	}
	t.once()
}
