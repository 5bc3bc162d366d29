package classfile

// Tag is the kind of a constant (JVMS 4.4).
type Tag byte

// The tags of JVMS table 4.4-B. An index that names no constant has tag 0.
const (
	TagUtf8               Tag = 1
	TagInteger            Tag = 3
	TagFloat              Tag = 4
	TagLong               Tag = 5
	TagDouble             Tag = 6
	TagClass              Tag = 7
	TagString             Tag = 8
	TagFieldref           Tag = 9
	TagMethodref          Tag = 10
	TagInterfaceMethodref Tag = 11
	TagNameAndType        Tag = 12
	TagMethodHandle       Tag = 15
	TagMethodType         Tag = 16
	TagDynamic            Tag = 17
	TagInvokeDynamic      Tag = 18
	TagModule             Tag = 19
	TagPackage            Tag = 20
)

// RefKind is the behaviour of a method handle (JVMS 5.4.3.5).
type RefKind byte

// The kinds of JVMS table 5.4.3.5-A.
const (
	RefGetField RefKind = iota + 1
	RefGetStatic
	RefPutField
	RefPutStatic
	RefInvokeVirtual
	RefInvokeStatic
	RefInvokeSpecial
	RefNewInvokeSpecial
	RefInvokeInterface
)

// Pool is a constant pool. An accessor given the index of another kind of constant returns zeros.
type Pool struct {
	data    string
	offsets []uint32 // of each constant's tag; 0 for an unusable index
	major   uint16   // the file's version, which decides what its attributes' names mean
}

// Len returns constant_pool_count.
func (p *Pool) Len() int { return len(p.offsets) }

// Tag returns the kind of a constant.
func (p *Pool) Tag(index uint16) Tag {
	if int(index) >= len(p.offsets) || p.offsets[index] == 0 {
		return 0
	}
	return Tag(p.data[p.offsets[index]])
}

// word returns the 16 bits at an offset within a constant, if its tag lies between the two given.
func (p *Pool) word(index uint16, at int, first, last Tag) uint16 {
	if tag := p.Tag(index); tag < first || tag > last {
		return 0
	}
	return U2(p.data, int(p.offsets[index])+at)
}

// Utf8 returns a CONSTANT_Utf8.
func (p *Pool) Utf8(index uint16) string {
	if p.Tag(index) != TagUtf8 {
		return ""
	}
	start := int(p.offsets[index]) + 3
	return p.data[start : start+int(U2(p.data, start-2))]
}

// Number returns the bits of an int, float, long or double.
func (p *Pool) Number(index uint16) uint64 {
	switch p.Tag(index) {
	case TagInteger, TagFloat:
		return uint64(U4(p.data, int(p.offsets[index])+1))
	case TagLong, TagDouble:
		at := int(p.offsets[index]) + 1
		return uint64(U4(p.data, at))<<32 | uint64(U4(p.data, at+4))
	}
	return 0
}

// ClassName returns the name in a CONSTANT_Class.
func (p *Pool) ClassName(index uint16) string { return p.Utf8(p.word(index, 1, TagClass, TagClass)) }

// String returns the text of a CONSTANT_String.
func (p *Pool) String(index uint16) string { return p.Utf8(p.word(index, 1, TagString, TagString)) }

// MethodType returns the descriptor in a CONSTANT_MethodType.
func (p *Pool) MethodType(index uint16) string {
	return p.Utf8(p.word(index, 1, TagMethodType, TagMethodType))
}

// NameAndType returns the parts of a CONSTANT_NameAndType.
func (p *Pool) NameAndType(index uint16) (name, descriptor string) {
	return p.Utf8(p.word(index, 1, TagNameAndType, TagNameAndType)), p.Utf8(p.word(index, 3, TagNameAndType, TagNameAndType))
}

// Member returns the parts of a field or method reference; class is the index of its CONSTANT_Class.
func (p *Pool) Member(index uint16) (class uint16, name, descriptor string) {
	name, descriptor = p.NameAndType(p.word(index, 3, TagFieldref, TagInterfaceMethodref))
	return p.word(index, 1, TagFieldref, TagInterfaceMethodref), name, descriptor
}

// NameAndTypeIndex returns the index of the CONSTANT_NameAndType of a member reference or a dynamic constant or call site.
func (p *Pool) NameAndTypeIndex(index uint16) uint16 {
	return max(p.word(index, 3, TagFieldref, TagInterfaceMethodref), p.word(index, 3, TagDynamic, TagInvokeDynamic))
}

// Dynamic returns the parts of a dynamically computed constant or call site.
func (p *Pool) Dynamic(index uint16) (bootstrap uint16, name, descriptor string) {
	name, descriptor = p.NameAndType(p.word(index, 3, TagDynamic, TagInvokeDynamic))
	return p.word(index, 1, TagDynamic, TagInvokeDynamic), name, descriptor
}

// MethodHandle returns the parts of a CONSTANT_MethodHandle.
func (p *Pool) MethodHandle(index uint16) (kind RefKind, member uint16) {
	return RefKind(p.word(index, 0, TagMethodHandle, TagMethodHandle)), p.word(index, 2, TagMethodHandle, TagMethodHandle)
}

// Letter returns the descriptor of a loadable constant's type if that is primitive, and otherwise 'L'.
func (p *Pool) Letter(index uint16) byte {
	switch tag := p.Tag(index); tag {
	case TagInteger, TagFloat, TagLong, TagDouble:
		return "IFJD"[tag-TagInteger]
	case TagDynamic:
		if _, _, descriptor := p.Dynamic(index); len(descriptor) == 1 {
			return descriptor[0]
		}
	}
	return 'L'
}
