package mutation

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
)

// role says what a part of a class file means. A layout is a string of roles.
type role byte

const (
	asIndex       role = 'i' // into the constant pool
	asNarrowIndex role = 'j' // ldc's
	asFlags       role = 'f'
	asOffset      role = 'p' // into the code, or a branch's distance
	asNumber      role = 'n'
	asByte        role = 'b'
	asWord        role = 'w'
	asOpcode      role = 'o'
	asTypeTag     role = 'v' // of a stack map's verification type
	asText        role = 't'
	asRest        role = '*' // bytes that are not taken apart
	asList        role = '[' // a count, then that many elements, whose layout runs up to ']'
	asByteList    role = '{' // the same with a count of one byte, up to '}'
	asAttributes  role = 'A'
	asCode        role = 'C'
	asFrame       role = 'F'
	asType        role = 'T'
	asPool        role = 'P'
	asSized       role = 'S' // a length, then that many bytes
	asGroup       role = 'G'
)

const classLayout = "wnnPfii[i][fiiA][fiiA]A"

// The parts of a class, in the order of classLayout.
const (
	minorPart = iota + 1
	majorPart
	poolPart
)

var attributeLayouts = map[string]string{
	"Code": "nnC[pppi]A", "StackMapTable": "[F]", "LineNumberTable": "[pn]",
	"LocalVariableTable": "[ppiin]", "LocalVariableTypeTable": "[ppiin]",
	"ConstantValue": "i", "Signature": "i", "SourceFile": "i", "NestHost": "i", "EnclosingMethod": "ii",
	"Exceptions": "[i]", "NestMembers": "[i]", "PermittedSubclasses": "[i]", "InnerClasses": "[iiif]",
	"BootstrapMethods": "[i[i]]", "Record": "[iiA]", "MethodParameters": "{if}",
}

var constantLayouts = map[classfile.Tag]string{
	classfile.TagUtf8: "t", classfile.TagInteger: "w", classfile.TagFloat: "w", classfile.TagLong: "ww", classfile.TagDouble: "ww",
	classfile.TagClass: "i", classfile.TagString: "i", classfile.TagMethodType: "i", classfile.TagNameAndType: "ii",
	classfile.TagFieldref: "ii", classfile.TagMethodref: "ii", classfile.TagInterfaceMethodref: "ii",
	classfile.TagMethodHandle: "bi", classfile.TagDynamic: "ni", classfile.TagInvokeDynamic: "ni",
}

// node is a part of a class file: a number, bytes, or a sequence of parts after an optional count or length.
type node struct {
	role  role
	width int // of the number, count or length
	value int // the number, or the error in the count or length
	bytes string
	parts []*node
}

func number(r role, width, value int) *node { return &node{role: r, width: width, value: value} }

func group(parts ...*node) *node { return &node{role: asGroup, parts: parts} }

func (n *node) clone() *node {
	twin := *n
	twin.parts = slices.Clone(n.parts)
	for i, part := range twin.parts {
		twin.parts[i] = part.clone()
	}
	return &twin
}

// all returns the nodes of a tree that have one of the roles.
func (n *node) all(roles ...role) []*node {
	var found []*node
	var visit func(*node)
	visit = func(each *node) {
		if slices.Contains(roles, each.role) {
			found = append(found, each)
		}
		for _, part := range each.parts {
			visit(part)
		}
	}
	visit(n)
	return found
}

// encode appends the node's bytes. Counts and lengths follow from the content.
func (n *node) encode(out []byte) []byte {
	start := len(out)
	out = append(append(out, make([]byte, n.width)...), n.bytes...)
	for _, part := range n.parts {
		out = part.encode(out)
	}
	value := n.value
	switch n.role {
	case asList, asAttributes, asPool:
		value += len(n.parts)
	case asSized, asCode, asText:
		value += len(out) - start - n.width
	}
	for i := range n.width {
		out[start+i] = byte(value >> (8 * (n.width - 1 - i)))
	}
	return out
}

// decoder takes apart a class file that is known to be well formed.
type decoder struct {
	rest string
	pool *node
}

func decode(data []byte) *node {
	return (&decoder{rest: string(data)}).group(classLayout)
}

func (d *decoder) take(n int) string {
	taken := d.rest[:n]
	d.rest = d.rest[n:]
	return taken
}

func (d *decoder) number(r role, width int) *node {
	n := number(r, width, 0)
	for _, b := range []byte(d.take(width)) {
		n.value = n.value<<8 | int(b)
	}
	return n
}

func (d *decoder) count(width int) int { return d.number(asNumber, width).value }

func (d *decoder) group(layout string) *node {
	g := group()
	for layout != "" {
		r, element := role(layout[0]), ""
		layout = layout[1:]
		if r == asList || r == asByteList {
			end := closing(layout)
			element, layout = layout[:end], layout[end+1:]
		}
		g.parts = append(g.parts, d.part(r, element))
	}
	return g
}

// closing finds the end of a list's element.
func closing(layout string) int {
	at := strings.IndexAny(layout, "[]}")
	if layout[at] != '[' {
		return at
	}
	at += closing(layout[at+1:]) + 2
	return at + closing(layout[at:])
}

func (d *decoder) part(r role, element string) *node {
	switch r {
	case asByte, asOpcode, asNarrowIndex:
		return d.number(r, 1)
	case asWord:
		return d.number(r, 4)
	case asText:
		return &node{role: r, width: 2, bytes: d.take(d.count(2))}
	case asRest:
		return &node{role: r, bytes: d.take(len(d.rest))}
	case asList:
		return d.list(asList, 2, func() *node { return d.group(element) })
	case asByteList:
		return d.list(asList, 1, func() *node { return d.group(element) })
	case asAttributes:
		return d.list(r, 2, d.attribute)
	case asPool:
		return d.constants()
	case asCode:
		return d.code()
	case asFrame:
		return d.frame()
	case asType:
		return d.verificationType()
	}
	return d.number(r, 2)
}

func (d *decoder) list(r role, width int, element func() *node) *node {
	list := &node{role: r, width: width}
	for range d.count(width) {
		list.parts = append(list.parts, element())
	}
	return list
}

// constants gives each index a part, which is empty where the index is unusable.
func (d *decoder) constants() *node {
	d.pool = &node{role: asPool, width: 2, parts: []*node{group()}}
	for count := d.count(2); len(d.pool.parts) < count; {
		tag := classfile.Tag(d.rest[0])
		d.pool.parts = append(d.pool.parts, d.group("b"+constantLayouts[tag]))
		if tag == classfile.TagLong || tag == classfile.TagDouble {
			d.pool.parts = append(d.pool.parts, group())
		}
	}
	return d.pool
}

func (d *decoder) attribute() *node {
	name := d.number(asIndex, 2)
	body := decoder{d.take(d.count(4)), d.pool}
	layout, known := attributeLayouts[d.pool.parts[name.value].parts[1].bytes]
	if !known {
		layout = "*"
	}
	return group(name, &node{role: asSized, width: 4, parts: body.group(layout).parts})
}

func (d *decoder) code() *node {
	code, text := &node{role: asCode, width: 4}, d.take(d.count(4))
	for at := 0; at < len(text); {
		in, _ := classfile.Decode(text, at)
		one := decoder{rest: text[at:in.Next]}
		code.parts = append(code.parts, one.group("o"+operandLayout(classfile.Opcode(text[at]), in.Next-at-1)))
		at = in.Next
	}
	return code
}

func operandLayout(op classfile.Opcode, size int) string {
	switch in := (classfile.Instruction{Op: op}); {
	case in.Branches():
		return "p"
	case in.IsSwitch():
		return strings.Repeat("b", size%4) + strings.Repeat("w", size/4)
	case op == classfile.Ldc:
		return "j"
	case op == classfile.LdcW || op == classfile.Ldc2W || op >= classfile.Getstatic && op != classfile.Wide && size >= 2:
		return "i" + strings.Repeat("b", size-2)
	}
	return strings.Repeat("b", size)
}

// frame follows JVMS 4.7.4.
func (d *decoder) frame() *node {
	switch kind := int(d.rest[0]); {
	case kind < 64:
		return d.group("b")
	case kind < 128:
		return d.group("bT")
	case kind == 247:
		return d.group("bpT")
	case kind < 255:
		return d.group("bp" + strings.Repeat("T", max(kind-251, 0)))
	}
	return d.group("bp[T][T]")
}

// The tags of the verification types that have an operand.
const (
	objectType        = 7
	uninitializedType = 8
)

func (d *decoder) verificationType() *node {
	t := &node{role: asType, parts: []*node{d.number(asTypeTag, 1)}}
	switch t.parts[0].value {
	case objectType:
		t.parts = append(t.parts, d.number(asIndex, 2))
	case uninitializedType:
		t.parts = append(t.parts, d.number(asOffset, 2))
	}
	return t
}
