// Package jimage reads the index of a JDK's lib/modules file. The index is a perfect
// hash table, so it is searched where it lies, and a search reads only a few dozen bytes.
package jimage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"strings"
)

const (
	headerSize     = 28
	magic          = 0xCAFEDADA
	version        = 1 << 16 // 1.0
	hashMultiplier = 0x01000193
)

// The kinds of attribute that make up a location.
const (
	attrEnd = iota
	attrModule
	attrParent
	attrBase
	attrExtension
	attrOffset
	attrCompressed
	attrUncompressed
	attrCount
)

type location [attrCount]uint64

// A Resource is the place of one file's bytes within the image.
type Resource struct {
	Offset, Size int64
	Compressed   bool
}

// Read returns some bytes of an image, which must never change.
type Read func(offset, size int64) ([]byte, error)

// An Index is the start of an image: everything before the resources.
type Index struct {
	read                              Read
	slots                             uint32
	offsets, locations, strings, size int64 // where each table starts, and where the last ends
}

// NewIndex returns the index of an image that is in memory.
func NewIndex(image []byte) (*Index, error) {
	return Open(func(offset, size int64) ([]byte, error) { return image[offset:][:size], nil }, int64(len(image)))
}

// Open returns the index of an image of some size.
func Open(read Read, size int64) (*Index, error) {
	header, err := read(0, min(headerSize, size))
	if err != nil {
		return nil, err
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(header[4*i:]) }
	if len(header) < headerSize || word(0) != magic {
		return nil, errors.New("not a little-endian jimage file")
	}
	if v := word(1); v != version {
		return nil, fmt.Errorf("jimage version %d.%d is not supported", v>>16, v&0xFFFF)
	}
	x := &Index{read: read, slots: word(4)}
	x.offsets = headerSize + 4*int64(x.slots)
	x.locations = x.offsets + 4*int64(x.slots)
	x.strings = x.locations + int64(word(5))
	x.size = x.strings + int64(word(6))
	if size < x.size {
		return nil, fmt.Errorf("the jimage index is cut off after %d of %d bytes", size, x.size)
	}
	if x.slots == 0 {
		return nil, errors.New("the jimage index is empty")
	}
	return x, nil
}

// Size returns the length of the index in bytes.
func (x *Index) Size() int64 { return x.size }

// FindClass looks up a module's class, named as in "java/lang/Object".
func (x *Index) FindClass(module, name string) (_ Resource, found bool, _ error) {
	r := reader{Index: x}
	slotFor := func(seed uint32) uint32 { return hash(seed, "/", module, "/", name, ".class") % x.slots }
	var slot uint32
	switch redirect := int32(r.word(headerSize, slotFor(hashMultiplier))); {
	case redirect < 0:
		slot = uint32(-1 - redirect)
	case redirect > 0:
		slot = slotFor(uint32(redirect))
	default:
		return Resource{}, false, r.err
	}
	parent, base, inPackage := strings.CutLast(name, "/")
	if !inPackage {
		parent, base = "", name
	}
	// An absent name also hashes to some slot.
	loc := r.location(slot)
	found = r.spells(loc[attrBase], base) && r.spells(loc[attrParent], parent) && r.spells(loc[attrModule], module) && r.spells(loc[attrExtension], "class")
	return x.resource(&loc), found && r.err == nil, r.err
}

// All yields every resource of an image in memory, in no particular order, with a name such as "/java.base/java/lang/Object.class".
func (x *Index) All() iter.Seq2[string, Resource] {
	return func(yield func(string, Resource) bool) {
		r := reader{Index: x}
		for slot := range x.slots {
			loc := r.location(slot)
			if !yield(r.name(&loc), x.resource(&loc)) {
				return
			}
		}
	}
}

func (x *Index) resource(loc *location) Resource {
	return Resource{
		Offset:     x.size + int64(loc[attrOffset]),
		Size:       int64(loc[attrUncompressed]),
		Compressed: loc[attrCompressed] != 0,
	}
}

// A reader yields zeros past the end of the index, and once a read has failed.
type reader struct {
	*Index
	err error
}

func (r *reader) bytes(offset, size int64) (data []byte) {
	if r.err == nil && offset >= 0 && offset <= r.size-size {
		if data, r.err = r.read(offset, size); r.err == nil {
			return data
		}
	}
	return make([]byte, size)
}

func (r *reader) word(table int64, i uint32) uint32 {
	return binary.LittleEndian.Uint32(r.bytes(table+4*int64(i), 4))
}

// location decodes a slot's attributes. Each is a byte of kind and length, then a big-endian value.
func (r *reader) location(slot uint32) (loc location) {
	at := r.locations + int64(r.word(r.offsets, slot))
	for head := r.bytes(at, 1)[0]; head>>3 != attrEnd && head>>3 < attrCount; {
		size := 1 + int64(head&7)
		data := r.bytes(at+1, size+1)
		for _, b := range data[:size] {
			loc[head>>3] = loc[head>>3]<<8 | uint64(b)
		}
		at, head = at+1+size, data[size]
	}
	return loc
}

// spells reports whether the string at an offset is text.
func (r *reader) spells(offset uint64, text string) bool {
	data := r.bytes(r.strings+int64(offset), int64(len(text))+1)
	return string(data[:len(text)]) == text && data[len(text)] == 0
}

// name spells "/module/parent/base.extension". String offset 0 is the empty string.
func (r *reader) name(loc *location) string {
	part := func(before string, kind int, after string) string {
		if loc[kind] == 0 {
			return ""
		}
		at := r.strings + int64(loc[kind])
		text, _, _ := bytes.Cut(r.bytes(at, max(0, r.size-at)), []byte{0})
		return before + string(text) + after
	}
	return part("/", attrModule, "/") + part("", attrParent, "/") + part("", attrBase, "") + part(".", attrExtension, "")
}

func hash(seed uint32, parts ...string) uint32 {
	for _, part := range parts {
		for i := range len(part) {
			seed = seed*hashMultiplier ^ uint32(part[i])
		}
	}
	return seed & 0x7FFFFFFF
}
