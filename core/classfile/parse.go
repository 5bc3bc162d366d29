package classfile

import (
	"fmt"
	"strings"
	"unsafe"
)

const magic = 0xCAFEBABE

// Parse reads the structure of a class file. The File refers to data, which must not change afterwards.
// The error is a *FormatError.
func Parse(data []byte) (*File, error) {
	p := parser{reader: reader{data: unsafe.String(unsafe.SliceData(data), len(data))}}
	p.parse()
	if p.fault != nil {
		return nil, p.fault
	}
	return p.file, nil
}

// Version returns the version in a class file's header, or false if data does not start like a class file.
func Version(data []byte) (major, minor uint16, ok bool) {
	r := reader{data: string(data[:min(len(data), 8)])}
	found := r.u4()
	minor, major = r.u2(), r.u2()
	return major, minor, found == magic && !r.short
}

type parser struct {
	reader
	file  *File
	fault *FormatError
}

// fail records the first fault. A file that has run out is truncated, whatever else looks wrong.
func (p *parser) fail(format string, args ...any) {
	if p.fault != nil {
		return
	}
	reason := "Truncated class file"
	if !p.short {
		reason = strings.ReplaceAll(fmt.Sprintf(format, args...), theClass, "%s")
	}
	p.fault = &FormatError{Offset: p.at, Reason: reason}
}

// theClass stands for the class's name in a reason. A zero byte cannot occur in a constant.
const theClass = "\x00"

func fillName(reason, class string) string {
	at := strings.LastIndex(reason, "%s")
	if at < 0 {
		return reason
	}
	return reason[:at] + class + reason[at+2:]
}

func (p *parser) ok() bool {
	if p.short {
		p.fail("")
	}
	return p.fault == nil
}

func (p *parser) parse() {
	f := &File{}
	p.file = f
	found := p.u4()
	f.Minor, f.Major = p.u2(), p.u2()
	if found != magic {
		p.fail("Incompatible magic value %d in class file %s", found, theClass)
		return
	}
	if p.parsePool(); !p.ok() {
		return
	}
	if p.checkPoolReferences(); !p.ok() {
		return
	}
	f.Flags = Flags(p.u2()) & classFlags
	if f.Major < 53 {
		f.Flags &^= Module
	}
	if f.Flags.Has(Interface) && f.Major < 50 {
		f.Flags |= Abstract // old compilers left it out
	}
	p.parseSupertypes()
	f.Fields = p.parseMembers("field", fieldFlags)
	f.Methods = p.parseMembers("method", methodFlags)
	f.Attributes = p.parseAttributes()
	if p.ok() && p.at != len(p.data) {
		p.fail("Extra bytes at the end of class file %s", theClass)
	}
}

func (p *parser) parseSupertypes() {
	f := p.file
	f.ThisIndex = p.u2()
	super, count := p.u2(), p.u2()
	if f.Pool.Tag(f.ThisIndex) != TagClass {
		p.fail("Invalid this class index %d in constant pool in class file %s", f.ThisIndex, theClass)
	}
	f.Name, f.SuperName = f.Pool.ClassName(f.ThisIndex), f.Pool.ClassName(super)
	rootless := super == 0 && (f.Name == "java/lang/Object" || f.Flags.Has(Module))
	if f.Pool.Tag(super) != TagClass && !rootless {
		p.fail("Invalid superclass index %d in class file %s", super, theClass)
	}
	for ; count > 0 && p.ok(); count-- {
		index := p.u2()
		if f.Pool.Tag(index) != TagClass {
			p.fail("Interface name has bad constant pool index %d in class file %s", index, theClass)
		}
		f.Interfaces = append(f.Interfaces, f.Pool.ClassName(index))
	}
}

func (p *parser) parseMembers(kind string, known Flags) []Member {
	const smallestMember = 8
	pool := &p.file.Pool
	count := int(p.u2())
	members := make([]Member, 0, min(count, p.left()/smallestMember))
	for ; count > 0 && p.ok(); count-- {
		flags, name, descriptor := Flags(p.u2()), p.u2(), p.u2()
		p.checkMemberText(kind, "name", name)
		p.checkMemberText(kind, "signature", descriptor)
		members = append(members, Member{pool.Utf8(name), pool.Utf8(descriptor), p.parseAttributes(), flags & known})
	}
	return members
}

func (p *parser) checkMemberText(kind, part string, index uint16) {
	switch {
	case p.file.Pool.Tag(index) == TagUtf8:
	case kind == "field":
		p.fail("Invalid constant pool index %d for field %s in class file %s", index, part, theClass)
	default:
		p.fail("Illegal constant pool index %d for method %s in class file %s", index, part, theClass)
	}
}

func (p *parser) parseAttributes() Attributes {
	start := p.at
	for count := p.u2(); count > 0 && !p.short; count-- {
		p.u2()
		p.bytes(int(p.u4()))
	}
	return Attributes(p.data[start:p.at])
}

// reader reads big-endian values. Past the end it gives zeros and sets short.
type reader struct {
	data  string
	at    int
	short bool
}

func (r *reader) left() int { return len(r.data) - r.at }

func (r *reader) runOut() {
	r.at, r.short = len(r.data), true
}

func (r *reader) bytes(n int) string {
	if n < 0 || n > r.left() {
		r.runOut()
		return ""
	}
	r.at += n
	return r.data[r.at-n : r.at]
}

func (r *reader) u1() byte {
	if r.left() < 1 {
		r.runOut()
		return 0
	}
	r.at++
	return r.data[r.at-1]
}

func (r *reader) u2() uint16 {
	if r.left() < 2 {
		r.runOut()
		return 0
	}
	r.at += 2
	return U2(r.data, r.at-2)
}

func (r *reader) u4() uint32 { return uint32(r.u2())<<16 | uint32(r.u2()) }

// u2s reads a count and that many values.
func (r *reader) u2s() []uint16 {
	raw := r.bytes(2 * int(r.u2()))
	values := make([]uint16, len(raw)/2)
	for i := range values {
		values[i] = U2(raw, 2*i)
	}
	return values
}

// U2 returns the big-endian 16 bits at an offset.
func U2(data string, at int) uint16 { return uint16(data[at])<<8 | uint16(data[at+1]) }

// U4 returns the big-endian 32 bits at an offset.
func U4(data string, at int) uint32 { return uint32(U2(data, at))<<16 | uint32(U2(data, at+2)) }
