package classfile

// postponed is where an attribute's body lies. HotSpot checks some only after it has seen all the others.
type postponed struct{ start, length int }

func (t *table) postpone() postponed {
	body := postponed{t.at, t.length}
	t.skip()
	return body
}

// checkClassAttributes checks the attributes of the class itself.
func (p *parser) checkClassAttributes() Attributes {
	var innerClasses, nestMembers, record, permitted postponed
	t := p.table("Attribute name has bad constant pool index %d", "")
	for t.next() {
		switch t.name {
		case "InnerClasses":
			t.once()
			innerClasses = t.postpone()
		case "NestMembers":
			if t.once(); t.has("NestHost") {
				p.fail("Conflicting NestHost and NestMembers attributes")
			}
			nestMembers = t.postpone()
		case "Record":
			t.once()
			record = t.postpone()
		case "PermittedSubclasses":
			if t.once(); p.file.Flags.Has(Final) {
				p.failWith("PermittedSubclasses attribute in final class file " + theClass)
			}
			permitted = t.postpone()
		default:
			t.checkClassAttribute()
		}
	}
	p.resume(innerClasses, (*parser).checkInnerClasses, p.file.Major >= java5, "Wrong InnerClasses attribute length")
	p.resume(nestMembers, (*parser).checkNestMembers, true, "Wrong NestMembers attribute length")
	p.resume(record, (*parser).checkRecord, true, "Record attribute has wrong length")
	p.resume(permitted, (*parser).checkPermitted, true, "Wrong PermittedSubclasses attribute length")
	if p.bootstrapsNeeded > 0 && !t.has("BootstrapMethods") {
		p.fail("Missing BootstrapMethods attribute")
	}
	return t.whole()
}

func (p *parser) resume(body postponed, check func(*parser), lengthMatters bool, wrongLength string) {
	if body.start == 0 || !p.ok() {
		return
	}
	end := p.at
	p.at = body.start
	if check(p); lengthMatters && p.at != body.start+body.length {
		p.fail(wrongLength)
	}
	p.at = end
}

func (t *table) checkClassAttribute() {
	switch t.name {
	case "SourceFile":
		if t.length != 2 {
			t.fail("Wrong SourceFile attribute length")
		}
		t.once()
		t.text(t.u2(), "Invalid SourceFile attribute at constant pool index %d")
	case "SourceDebugExtension":
		t.once()
		t.skip()
	case "Synthetic", "Deprecated":
		t.marker("classfile", &t.file.Flags)
	case "Signature":
		t.signature("Wrong Signature attribute length %d", "Invalid constant pool index %d in Signature attribute")
	case "EnclosingMethod":
		t.once()
		t.measures(4, "Wrong EnclosingMethod attribute length %d")
		t.checkEnclosingMethod()
	case "BootstrapMethods":
		t.once()
		t.checkBootstrapMethods()
	case "NestHost":
		if t.once(); t.has("NestMembers") {
			t.fail("Conflicting NestMembers and NestHost attributes")
		}
		if t.length != 2 {
			t.fail("Wrong NestHost attribute length")
		}
		t.expect(t.u2(), TagClass, "Nest-host class_info_index %d has bad constant type")
	default:
		t.other()
	}
}

func (p *parser) checkNestMembers() {
	p.classes("Nest member class_info_index %d has bad constant type")
}

func (p *parser) checkPermitted() {
	p.classes("Permitted subclass class_info_index %d has bad constant type")
}

// checkEnclosingMethod follows JVMS 4.7.7.
func (p *parser) checkEnclosingMethod() {
	switch pool, class, method := &p.file.Pool, p.u2(), p.u2(); {
	case class == 0:
		p.fail("Invalid class index in EnclosingMethod attribute")
	case pool.Tag(class) != TagClass:
		p.fail("Invalid or out-of-bounds class index in EnclosingMethod attribute")
	case method != 0 && pool.Tag(method) != TagNameAndType:
		p.fail("Invalid or out-of-bounds method index in EnclosingMethod attribute")
	}
}

// checkBootstrapMethods follows JVMS 4.7.23.
func (t *table) checkBootstrapMethods() {
	if t.need(t.length); t.length < 2 {
		t.fail("Invalid BootstrapMethods attribute length %d", t.length)
	}
	end := t.at + t.length
	count := int(t.u2())
	if count < t.bootstrapsNeeded {
		t.fail("Short length on BootstrapMethods")
	}
	for ; count > 0 && t.ok(); count-- {
		handle, arguments := t.u2(), int(t.u2())
		t.expect(handle, TagMethodHandle, "bootstrap_method_index %d has bad constant type")
		if t.at+2*arguments > end {
			t.fail("Invalid BootstrapMethods num_bootstrap_methods or num_bootstrap_arguments value")
		}
		for ; arguments > 0 && t.ok(); arguments-- {
			if index := t.u2(); !t.file.Pool.Tag(index).isLoadable() {
				t.fail("argument_index %d has bad constant type", index)
			}
		}
	}
	if t.at != end {
		t.fail("Bad length on BootstrapMethods")
	}
}

// isLoadable follows JVMS table 4.4-C.
func (t Tag) isLoadable() bool {
	return TagInteger <= t && t <= TagString || TagMethodHandle <= t && t <= TagDynamic
}

// checkRecord follows JVMS 4.7.30.
func (p *parser) checkRecord() {
	for count := p.u2(); count > 0 && p.ok(); count-- {
		p.need(6)
		name := p.text(p.u2(), "Invalid constant pool index %d for name in Record attribute")
		p.checkFieldName(name)
		p.checkFieldDescriptor(name, p.text(p.u2(), "Invalid constant pool index %d for descriptor in Record attribute"))
		t := p.table("Invalid Record attribute name index %d", " for Record component")
		for t.next() {
			if t.name == "Signature" {
				t.signature("Invalid Signature attribute length %d in Record component", badSignatureIndex)
			} else {
				t.other()
			}
		}
	}
}
