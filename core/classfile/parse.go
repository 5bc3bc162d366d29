package classfile

import (
	"slices"
	"unsafe"
)

const (
	magic      = 0xCAFEBABE
	objectName = "java/lang/Object"
)

// Parse reads the structure of a class file that is trusted, as the boot loader's are. The File refers to data,
// which must not change afterwards. The error is a *FormatError.
func Parse(data []byte) (*File, error) { return (&parser{}).run(data) }

// Check is Parse with the format checks of JVMS 4.8, apart from that of the version. Of several faults it reports
// the one that HotSpot does. The error is a *FormatError, or one from the definer, which may be nil.
func Check(data []byte, definer Definer) (*File, error) {
	return (&parser{strict: true, definer: definer}).run(data)
}

// A Definer takes the steps of JVMS 5.3.5 that HotSpot takes before it has checked the rest of the file.
// An error from it ends the check.
type Definer interface {
	// Named gets the file as soon as its pool, flags and name are known.
	Named(*File) error
	// Implements gets each direct superinterface.
	Implements(name string) error
}

// Version returns the version in a class file's header, or false if data does not start like a class file.
func Version(data []byte) (major, minor uint16, ok bool) {
	r := reader{data: string(data[:min(len(data), 8)])}
	found := r.u4()
	minor, major = r.u2(), r.u2()
	return major, minor, found == magic && !r.short
}

// parser reads a file in one pass. It calls need wherever HotSpot looks ahead, since that decides
// whether a short file counts as truncated or as having another fault.
type parser struct {
	reader
	file    *File
	err     error
	strict  bool
	definer Definer

	moduleTag        Tag // of the first constant that only a module may have
	bootstrapsNeeded int
	// The entries of the current method's LocalVariableTables and LocalVariableTypeTables.
	variables, genericVariables []variable
}

func (p *parser) run(data []byte) (*File, error) {
	p.data, p.file = unsafe.String(unsafe.SliceData(data), len(data)), &File{}
	for _, step := range [...]func(*parser){
		(*parser).parseHeader, (*parser).parsePool, (*parser).parseIdentity, (*parser).parseSupertypes,
		(*parser).parseFields, (*parser).parseMethods, (*parser).parseEnd,
	} {
		if step(p); !p.ok() {
			return nil, p.err
		}
	}
	return p.file, nil
}

func (p *parser) parseHeader() {
	found := p.u4()
	p.file.Minor, p.file.Major = p.u2(), p.u2()
	if found != magic {
		p.fail("Incompatible magic value %d", found)
	}
}

func (p *parser) parseIdentity() {
	f := p.file
	p.need(8)
	f.Flags, f.ThisIndex = f.classModifiers(p.u2(), classFlags), p.u2()
	if p.strict {
		p.checkClassModifiers(f.Flags)
	}
	if p.moduleTag != 0 && !f.Flags.Has(Module) {
		p.fail("Unknown constant tag %d", p.moduleTag)
	}
	p.expect(f.ThisIndex, TagClass, "Invalid this class index %d in constant pool")
	name := f.Pool.ClassName(f.ThisIndex)
	if isArray(name) {
		p.fail("Bad class name")
	}
	if f.Name = name; p.ok() && p.definer != nil {
		p.err = p.definer.Named(f)
	}
}

func (p *parser) parseSupertypes() {
	f := p.file
	super, count := p.u2(), p.u2()
	if rootless := super == 0 && (f.Name == objectName || f.Flags.Has(Module)); !rootless {
		p.expect(super, TagClass, "Invalid superclass index %d")
	}
	if f.SuperName = f.Pool.ClassName(super); isArray(f.SuperName) {
		p.fail("Bad superclass name")
	}
	for ; count > 0 && p.ok(); count-- {
		index := p.u2()
		p.expect(index, TagClass, "Interface name has bad constant pool index %d")
		name := f.Pool.ClassName(index)
		if isArray(name) {
			p.fail("Bad interface name")
		}
		if f.Interfaces = append(f.Interfaces, name); p.ok() && p.definer != nil {
			p.err = p.definer.Implements(name)
		}
	}
	if !p.strict {
		return
	}
	if name, found := firstRepeat(f.Interfaces, func(name *string) string { return *name }); found {
		p.fail(`Duplicate interface name "%s"`, name)
	}
}

func (p *parser) parseEnd() {
	f := p.file
	if !p.strict {
		f.Attributes = p.attributes(&f.Pool, &f.Flags)
	} else {
		f.Attributes = p.checkClassAttributes()
	}
	switch {
	case p.left() > 0:
		p.failWith("Extra bytes at the end of class file " + theClass)
	case f.Name == objectName && len(f.Interfaces) > 0:
		p.fail("java.lang.Object cannot implement an interface")
	case f.Flags.Has(Interface) && f.SuperName != objectName && f.SuperName != "":
		p.fail("Interfaces must have java.lang.Object as superclass")
	}
}

// firstRepeat returns the first key that occurs for the second time.
func firstRepeat[T any, K comparable](items []T, keyOf func(*T) K) (key K, found bool) {
	const fewEnoughToCompare = 48
	if len(items) <= fewEnoughToCompare {
		var keys [fewEnoughToCompare]K
		for i := range items {
			keys[i] = keyOf(&items[i])
			if slices.Contains(keys[:i], keys[i]) {
				return keys[i], true
			}
		}
		return key, false
	}
	seen := make(map[K]struct{}, len(items))
	for i := range items {
		key = keyOf(&items[i])
		if seen[key] = struct{}{}; len(seen) <= i {
			return key, true
		}
	}
	return key, false
}
