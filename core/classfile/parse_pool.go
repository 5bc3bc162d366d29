package classfile

import (
	"cmp"
	"strings"
)

// parsePool reads and checks the constant pool (JVMS 4.4).
func (p *parser) parsePool() {
	p.need(3)
	count := int(p.u2())
	if count == 0 {
		p.fail("Illegal constant pool size 0")
		return
	}
	offsets := make([]uint32, count)
	for i := 1; i < count && p.ok(); i++ {
		offsets[i] = uint32(p.at)
		tag := Tag(p.u1())
		if tag == TagLong || tag == TagDouble {
			if i++; i == count {
				p.fail("Invalid constant pool entry %d", i-1)
			}
		}
		p.skipConstant(tag)
	}
	if !p.ok() {
		return
	}
	p.file.Pool = Pool{p.data, offsets, p.file.Major}
	if p.moduleTag != 0 {
		return // the flags will tell which fault this is
	}
	for i := 1; i < count && p.err == nil; i++ {
		p.checkReferences(uint16(i))
	}
	for i := 1; i < count && p.err == nil && p.strict; i++ {
		p.checkTexts(uint16(i))
	}
}

func (p *parser) skipConstant(tag Tag) {
	size, since := 4, uint16(0)
	switch tag {
	case TagUtf8:
		size = int(p.u2())
	case TagClass, TagString:
		size = 2
	case TagInteger, TagFloat, TagFieldref, TagMethodref, TagInterfaceMethodref, TagNameAndType:
	case TagLong, TagDouble:
		size = 8
	case TagMethodHandle:
		size, since = 3, java7
	case TagMethodType:
		size, since = 2, java7
	case TagInvokeDynamic:
		since = java7
	case TagDynamic:
		since = java11
	default:
		if tag != TagModule && tag != TagPackage || p.file.Major < java9 {
			p.fail("Unknown constant tag %d", tag)
		}
		size, p.moduleTag = 2, cmp.Or(p.moduleTag, tag)
	}
	if p.file.Major < since {
		p.fail("Class file version does not support constant tag %d", tag)
	}
	p.need(size + 1)
	if body := p.bytes(size); p.strict && tag == TagUtf8 && !isModifiedUTF8(body, p.file.Major < java1_4) {
		p.fail("Illegal UTF8 string in constant pool")
	}
}

const badReference = "Invalid constant pool index %d"

// checkReferences checks that a constant points to constants of the right kinds.
func (p *parser) checkReferences(index uint16) {
	pool := &p.file.Pool
	at := int(pool.offsets[index])
	switch pool.Tag(index) {
	case TagClass, TagString, TagMethodType:
		p.expect(U2(p.data, at+1), TagUtf8, badReference)
	case TagFieldref, TagMethodref, TagInterfaceMethodref:
		p.expect(U2(p.data, at+1), TagClass, badReference)
		p.expect(U2(p.data, at+3), TagNameAndType, badReference)
	case TagNameAndType:
		p.expect(U2(p.data, at+1), TagUtf8, badReference)
		p.expect(U2(p.data, at+3), TagUtf8, badReference)
	case TagDynamic, TagInvokeDynamic:
		p.bootstrapsNeeded = max(p.bootstrapsNeeded, int(U2(p.data, at+1))+1)
		p.expect(U2(p.data, at+3), TagNameAndType, badReference)
	case TagMethodHandle:
		p.checkHandleTarget(index)
	}
}

// JVMS 4.4.8: a handle's kind decides what it may refer to.
func (p *parser) checkHandleTarget(index uint16) {
	pool := &p.file.Pool
	kind, member := pool.MethodHandle(index)
	want, what := TagMethodref, "a method"
	switch {
	case member == 0 || int(member) >= pool.Len():
		p.fail(badReference, member)
	case kind < RefGetField || kind > RefInvokeInterface:
		p.fail("Bad method handle kind at constant pool index %d", index)
	case kind <= RefPutStatic:
		want, what = TagFieldref, "a field"
	case kind == RefInvokeInterface:
		want, what = TagInterfaceMethodref, "an interface method"
	case (kind == RefInvokeStatic || kind == RefInvokeSpecial) && p.file.Major >= java8 && pool.Tag(member) == TagInterfaceMethodref:
		return
	}
	if pool.Tag(member) != want {
		p.failWith(badReference+" in class file %s (not %s)", member, theClass, what)
	}
}

// checkTexts checks the names and descriptors that a constant uses.
func (p *parser) checkTexts(index uint16) {
	pool := &p.file.Pool
	switch tag := pool.Tag(index); tag {
	case TagClass:
		p.checkClassName(pool.ClassName(index))
	case TagNameAndType:
		p.checkNameAndType(index)
	case TagMethodType:
		p.checkMethodDescriptor("type", pool.MethodType(index))
	case TagFieldref, TagMethodref, TagInterfaceMethodref, TagDynamic, TagInvokeDynamic:
		p.checkUse(tag, pool.NameAndTypeIndex(index))
	case TagMethodHandle:
		kind, member := pool.MethodHandle(index)
		name := pool.nameIndex(pool.NameAndTypeIndex(member))
		switch constructs := pool.Utf8(name) == "<init>"; {
		case kind == RefNewInvokeSpecial && !constructs:
			p.fail("Bad constructor name at constant pool index %d", name)
		case kind >= RefInvokeVirtual && kind <= RefInvokeSpecial && constructs:
			p.fail(badMethodName, name)
		}
	}
}

const badMethodName = "Bad method name at constant pool index %d"

func (p *Pool) nameIndex(nameAndType uint16) uint16 {
	return p.word(nameAndType, 1, TagNameAndType, TagNameAndType)
}

func (p *parser) checkNameAndType(index uint16) {
	const empty = "Illegal zero length constant pool entry at %d in class " + theClass
	pool := &p.file.Pool
	switch name, descriptor := pool.NameAndType(index); {
	case descriptor == "":
		p.failWith(empty, pool.word(index, 3, TagNameAndType, TagNameAndType))
	case name == "":
		p.failWith(empty, pool.nameIndex(index))
	case descriptor[0] == '(':
		p.checkMethodName(name)
		p.checkMethodDescriptor(name, descriptor)
	default:
		p.checkFieldName(name)
		p.checkFieldDescriptor(name, descriptor)
	}
}

// checkUse checks that a CONSTANT_NameAndType suits the kind of constant that uses it.
func (p *parser) checkUse(user Tag, nameAndType uint16) {
	pool := &p.file.Pool
	name, descriptor := pool.NameAndType(nameAndType)
	switch isMethod := strings.HasPrefix(descriptor, "("); {
	case user == TagFieldref && isMethod:
		p.failSignature("Field", name, descriptor)
	case user == TagDynamic && isMethod:
		p.failSignature("CONSTANT_Dynamic", name, descriptor)
	case user == TagFieldref || user == TagDynamic:
	case !isMethod:
		p.failSignature("Method", name, descriptor)
	case user != TagMethodref || !strings.HasPrefix(name, "<"):
	case name != "<init>":
		p.fail(badMethodName, pool.nameIndex(nameAndType))
	case !strings.HasSuffix(descriptor, "V"):
		p.failSignature("Method", name, descriptor)
	}
}
