// Package jimage reads the index of a JDK's lib/modules file. The index is a
// perfect hash table, so it is searched where it lies, with nothing parsed ahead.
package jimage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
)

// HeaderSize is the number of bytes that IndexSize needs.
const HeaderSize = 28

const (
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

// An Index is the start of an image: everything before the resources.
type Index struct {
	size                                  int64
	redirect, offsets, locations, strings []byte
}

// IndexSize returns the length of the index that begins with header.
func IndexSize(header []byte) (int64, error) {
	if len(header) < HeaderSize || word(header, 0) != magic {
		return 0, errors.New("not a little-endian jimage file")
	}
	if v := word(header, 1); v != version {
		return 0, fmt.Errorf("jimage version %d.%d is not supported", v>>16, v&0xFFFF)
	}
	return HeaderSize + 8*int64(word(header, 4)) + int64(word(header, 5)) + int64(word(header, 6)), nil
}

// NewIndex returns the index at the start of image, which it keeps and never changes.
func NewIndex(image []byte) (*Index, error) {
	size, err := IndexSize(image)
	if err != nil {
		return nil, err
	}
	if int64(len(image)) < size {
		return nil, fmt.Errorf("the jimage index is cut off after %d of %d bytes", len(image), size)
	}
	table, locations := 4*int(word(image, 4)), int(word(image, 5))
	if table == 0 {
		return nil, errors.New("the jimage index is empty")
	}
	rest := image[HeaderSize:size]
	return &Index{
		size:      size,
		redirect:  rest[:table],
		offsets:   rest[table : 2*table],
		locations: rest[2*table : 2*table+locations],
		strings:   rest[2*table+locations:],
	}, nil
}

// Size returns the length of the index in bytes.
func (x *Index) Size() int64 { return x.size }

// Find looks up a resource by its full name, such as "/java.base/java/lang/Object.class".
func (x *Index) Find(name []byte) (Resource, bool) {
	slots := uint32(len(x.offsets) / 4)
	var slot uint32
	switch redirect := int32(word(x.redirect, hash(name, hashMultiplier)%slots)); {
	case redirect < 0:
		slot = uint32(-1 - redirect)
	case redirect > 0:
		slot = hash(name, uint32(redirect)) % slots
	default:
		return Resource{}, false
	}
	// An absent name also hashes to some slot.
	loc := x.location(slot)
	var buffer [256]byte
	if string(x.appendName(buffer[:0], &loc)) != string(name) {
		return Resource{}, false
	}
	return x.resource(&loc), true
}

// All yields every resource with its full name, in no particular order.
func (x *Index) All() iter.Seq2[string, Resource] {
	return func(yield func(string, Resource) bool) {
		for slot := range uint32(len(x.offsets) / 4) {
			loc := x.location(slot)
			if !yield(string(x.appendName(nil, &loc)), x.resource(&loc)) {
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

// location decodes a slot's attributes. Each is a byte of kind and length, then a big-endian value.
func (x *Index) location(slot uint32) (loc location) {
	if int(slot) >= len(x.offsets)/4 {
		return loc
	}
	for at := int(word(x.offsets, slot)); at < len(x.locations); {
		kind, end := x.locations[at]>>3, at+2+int(x.locations[at]&7)
		if kind == attrEnd || kind >= attrCount || end > len(x.locations) {
			break
		}
		for _, b := range x.locations[at+1 : end] {
			loc[kind] = loc[kind]<<8 | uint64(b)
		}
		at = end
	}
	return loc
}

// appendName spells "/module/parent/base.extension". String offset 0 is the empty string.
func (x *Index) appendName(name []byte, loc *location) []byte {
	if loc[attrModule] != 0 {
		name = append(x.appendString(append(name, '/'), loc[attrModule]), '/')
	}
	if loc[attrParent] != 0 {
		name = append(x.appendString(name, loc[attrParent]), '/')
	}
	name = x.appendString(name, loc[attrBase])
	if loc[attrExtension] != 0 {
		name = x.appendString(append(name, '.'), loc[attrExtension])
	}
	return name
}

func (x *Index) appendString(name []byte, offset uint64) []byte {
	for ; offset < uint64(len(x.strings)) && x.strings[offset] != 0; offset++ {
		name = append(name, x.strings[offset])
	}
	return name
}

func hash(name []byte, seed uint32) uint32 {
	for _, b := range name {
		seed = seed*hashMultiplier ^ uint32(b)
	}
	return seed & 0x7FFFFFFF
}

func word(table []byte, i uint32) uint32 {
	return binary.LittleEndian.Uint32(table[4*i:])
}
