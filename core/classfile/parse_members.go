package classfile

import "strings"

const (
	memberHeaderSize = 8
	maxArgumentSlots = 255
)

// parseFields reads the fields (JVMS 4.5).
func (p *parser) parseFields() { p.file.Fields = p.parseMembers("field", (*parser).parseField) }

// parseMethods reads the methods (JVMS 4.6).
func (p *parser) parseMethods() { p.file.Methods = p.parseMembers("method", (*parser).parseMethod) }

func (p *parser) parseMembers(kind string, parse func(*parser) Member) []Member {
	count := int(p.u2())
	members := make([]Member, 0, min(count, p.left()/memberHeaderSize))
	for ; count > 0 && p.ok(); count-- {
		p.need(memberHeaderSize)
		members = append(members, parse(p))
	}
	if !p.strict {
		return members
	}
	type identity struct{ name, descriptor string }
	if twice, found := firstRepeat(members, func(m *Member) identity { return identity{m.Name, m.Descriptor} }); found {
		p.fail(`Duplicate %s name "%s" with signature "%s"`, kind, twice.name, Dotted(twice.descriptor))
	}
	return members
}

func (p *parser) parseField() Member {
	field := Member{Flags: Flags(p.u2()) & fieldFlags}
	if p.strict && !p.file.allowsField(field.Flags) {
		p.failWith("Illegal field modifiers in class %s: 0x%X", theClass, field.Flags)
	}
	field.Name = p.text(p.u2(), "Invalid constant pool index %d for field name")
	if p.strict {
		p.checkFieldName(field.Name)
	}
	field.Descriptor = p.text(p.u2(), "Invalid constant pool index %d for field signature")
	if !p.strict {
		field.Attributes = p.attributes(&p.file.Pool, &field.Flags)
		return field
	}
	p.checkFieldDescriptor(field.Name, field.Descriptor)
	field.Attributes = p.checkFieldAttributes(&field)
	return field
}

func (p *parser) parseMethod() Member {
	stated := Flags(p.u2())
	method := Member{Flags: stated & methodFlags}
	method.Name = p.text(p.u2(), "Illegal constant pool index %d for method name")
	if p.strict {
		p.checkMethodName(method.Name)
	}
	method.Descriptor = p.text(p.u2(), "Illegal constant pool index %d for method signature")
	if method.Name == "<clinit>" {
		// JVMS 2.9.2, 4.6: an initialiser's other flags are ignored, and at first so was this one.
		if p.file.Major >= java7 && !method.Flags.Has(Static) {
			p.fail("Method <clinit> is not static")
		}
		method.Flags = Static
	}
	if !p.strict {
		method.Attributes = p.attributes(&p.file.Pool, &method.Flags)
		return method
	}
	method.Attributes = p.checkMethodAttributes(&method, p.checkMethodHeader(&method, stated))
	return method
}

// checkMethodHeader returns the number of local variables that the arguments fill.
func (p *parser) checkMethodHeader(m *Member, stated Flags) int {
	f, initializes := p.file, m.Name == "<clinit>"
	switch {
	case !initializes && !f.allowsMethod(m.Flags, m.Name == "<init>"):
		p.failWith("Method %s in class %s has illegal modifiers: 0x%X", m.Name, theClass, stated)
	case m.Name == "<init>" && f.Flags.Has(Interface):
		p.failWith("Interface cannot have a method named <init>, class file " + theClass)
	case initializes && f.Major >= java7 && m.Descriptor != "()V",
		strings.HasPrefix(m.Name, "<") && !strings.HasSuffix(m.Descriptor, "V"):
		p.failSignature("Method", m.Name, m.Descriptor)
	}
	slots := p.checkMethodDescriptor(m.Name, m.Descriptor)
	if !m.Flags.Has(Static) {
		slots++
	}
	if slots > maxArgumentSlots {
		p.fail("Too many arguments in method signature")
	}
	return slots
}
