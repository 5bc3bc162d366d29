package classfile

const maxCodeLength = 0xffff

// checkCode checks a Code attribute (JVMS 4.7.3). Its instructions and stack map are the verifiers' concern.
func (p *parser) checkCode(argumentSlots int) {
	p.u2()
	maxLocals, length := int(p.u2()), int(p.u4())
	if argumentSlots > maxLocals {
		p.fail("Arguments can't fit into locals")
	}
	if length == 0 || length > maxCodeLength {
		p.fail("Invalid method Code length %d", length)
	}
	p.bytes(length)
	p.checkHandlers(length)
	t := p.table("Invalid code attribute name index %d", "")
	for t.next() {
		switch t.name {
		case "LineNumberTable":
			t.checkLines(length)
		case "LocalVariableTable":
			p.variables = t.checkVariables(p.variables, length, maxLocals)
		case "LocalVariableTypeTable":
			p.genericVariables = t.checkVariables(p.genericVariables, length, maxLocals)
		case "StackMapTable":
			t.once()
			t.skip()
		default:
			t.skip()
		}
	}
}

func (p *parser) checkHandlers(codeLength int) {
	count := int(p.u2())
	p.need(8 * count)
	for ; count > 0 && p.ok(); count-- {
		switch h := (Handler{p.u2(), p.u2(), p.u2(), p.u2()}); {
		case h.Start >= h.End || int(h.End) > codeLength:
			p.fail("Illegal exception table range")
		case int(h.Target) >= codeLength:
			p.fail("Illegal exception table handler")
		case h.CatchType != 0 && p.file.Pool.Tag(h.CatchType) != TagClass:
			p.fail("Catch type in exception table has bad constant type")
		}
	}
}

// checkLines follows JVMS 4.7.12.
func (t *table) checkLines(codeLength int) {
	size := 4 * int(t.u2())
	if t.length != 2+size {
		t.fail("LineNumberTable attribute has wrong length")
	}
	for entries := t.bytes(size); entries != ""; entries = entries[4:] {
		if int(U2(entries, 0)) >= codeLength {
			t.fail("Invalid pc in LineNumberTable")
		}
	}
}

// variable identifies an entry of a LocalVariableTable or LocalVariableTypeTable.
type variable struct{ start, length, name, slot uint16 }

// checkVariables follows JVMS 4.7.13 and 4.7.14, and appends the entries to those found so far.
func (t *table) checkVariables(found []variable, codeLength, maxLocals int) []variable {
	const entrySize = 10
	pool, size := &t.file.Pool, entrySize*int(t.u2())
	if t.length != 2+size {
		t.fail("%s has wrong length", t.name)
	}
	for entries := t.bytes(size); entries != "" && t.ok(); entries = entries[entrySize:] {
		v, typeIndex := variable{U2(entries, 0), U2(entries, 2), U2(entries, 4), U2(entries, 8)}, U2(entries, 6)
		switch {
		case int(v.start) >= codeLength:
			t.fail("Invalid start_pc %d in %s", v.start, t.name)
		case int(v.start)+int(v.length) > codeLength:
			t.fail("Invalid length %d in %s", v.length, t.name)
		case pool.Tag(v.name) != TagUtf8:
			t.fail("Name index %d in %s has bad constant type", v.name, t.name)
		case pool.Tag(typeIndex) != TagUtf8:
			t.fail("Signature index %d in %s has bad constant type", typeIndex, t.name)
		}
		name, slots := pool.Utf8(v.name), 1
		t.checkFieldName(name)
		if t.name == "LocalVariableTable" {
			descriptor := pool.Utf8(typeIndex)
			t.checkFieldDescriptor(name, descriptor)
			slots = Slots(descriptor)
		}
		if int(v.slot)+slots > maxLocals {
			t.fail("Invalid index %d in %s", v.slot, t.name)
		}
		found = append(found, v)
	}
	return found
}

// checkVariablesAgree checks that a method lists each variable once, and gives generic types only to listed ones.
func (p *parser) checkVariablesAgree() {
	if len(p.variables) == 0 || p.file.Major < java5 {
		return
	}
	pool := &p.file.Pool
	if v, found := firstRepeat(p.variables, func(v *variable) variable { return *v }); found {
		p.fail("Duplicated LocalVariableTable attribute entry for '%s'", pool.Utf8(v.name))
	}
	if len(p.genericVariables) == 0 {
		return
	}
	hasGenericType := make(map[variable]bool, len(p.variables))
	for _, v := range p.variables {
		hasGenericType[v] = false
	}
	for _, v := range p.genericVariables {
		switch already, listed := hasGenericType[v]; {
		case !listed:
			p.failWith("LVTT entry for '%s' in class file %s does not match any LVT entry", pool.Utf8(v.name), theClass)
		case already:
			p.fail("Duplicated LocalVariableTypeTable attribute entry for '%s'", pool.Utf8(v.name))
		}
		hasGenericType[v] = true
	}
}
