//go:build !js

package verify_test

import (
	"encoding/binary"
	"strings"

	"loaderlab/core/classfile"
)

func u2(data []byte, values ...int) []byte {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}

func u4(data []byte, values ...int) []byte {
	for _, value := range values {
		data = binary.BigEndian.AppendUint32(data, uint32(value))
	}
	return data
}

// pool builds a constant pool.
type pool struct {
	data    []byte
	indexes map[string]int
	count   int
}

func (p *pool) add(tag classfile.Tag, body []byte) int {
	entry := string(append([]byte{byte(tag)}, body...))
	if p.indexes == nil {
		p.indexes = map[string]int{}
	}
	if p.indexes[entry] == 0 {
		p.count++
		p.data, p.indexes[entry] = append(p.data, entry...), p.count
		if tag == classfile.TagLong {
			p.count++
		}
	}
	return p.indexes[entry]
}

func (p *pool) text(text string) int {
	return p.add(classfile.TagUtf8, append(u2(nil, len(text)), text...))
}

func (p *pool) class(name string) int { return p.add(classfile.TagClass, u2(nil, p.text(name))) }

// constant adds a class, a string, a long, or a member given as "field|method|interface CLASS NAME DESCRIPTOR".
func (p *pool) constant(spelling string) int {
	switch words := strings.Fields(spelling); words[0] {
	case "string":
		return p.add(classfile.TagString, u2(nil, p.text("text")))
	case "long":
		return p.add(classfile.TagLong, u4(nil, 0, 7))
	case "field", "method", "interface":
		tag := map[string]classfile.Tag{"field": classfile.TagFieldref, "method": classfile.TagMethodref, "interface": classfile.TagInterfaceMethodref}
		return p.add(tag[words[0]], u2(nil, p.class(words[1]), p.add(classfile.TagNameAndType, u2(nil, p.text(words[2]), p.text(words[3])))))
	}
	return p.class(spelling)
}

func (p *pool) attribute(name string, body []byte) []byte {
	return append(u4(u2(nil, p.text(name)), len(body)), body...)
}

// testClass is the class p/Test, which extends ArrayList and has one field and one method.
type testClass struct {
	pool
	major               int
	name, descriptor    string
	maxStack, maxLocals int
	code                []byte
	handlers            []int // four numbers each
	stackMap            []byte
}

func (c *testClass) bytes() []byte {
	code := append(u4(u2(nil, c.maxStack, c.maxLocals), len(c.code)), c.code...)
	code = u2(u2(code, len(c.handlers)/4), c.handlers...)
	if c.stackMap == nil {
		code = u2(code, 0)
	} else {
		code = append(u2(code, 1), c.attribute("StackMapTable", c.stackMap)...)
	}
	body := u2(nil, int(classfile.Super), c.class("p/Test"), c.class("java/util/ArrayList"), 1, c.class("java/lang/Runnable"))
	body = u2(body, 1, 0, c.text("own"), c.text("Ljava/lang/Object;"), 0)
	body = append(u2(body, 1, 0, c.text(c.name), c.text(c.descriptor), 1), c.attribute("Code", code)...)
	header := append(u2(nil, 0xcafe, 0xbabe, 0, c.major, c.count+1), c.data...)
	return u2(append(header, body...), 0)
}
