package loading

import (
	"slices"
	"unsafe"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// The values of String.coder.
const (
	latin1Coder = 0
	utf16Coder  = 1
)

// NewString returns a new String of text in UTF-8, modified or standard.
func (r *Registry) NewString(text string) heap.Ref {
	h := r.Heap
	s := h.New(r.String.Type)
	var value heap.Ref
	if !r.Release.compactStrings {
		chars := classfile.Chars(text)
		value = h.NewArray(r.charArray.Type, len(chars))
		copy(heap.Elements[uint16](h, value), chars)
	} else if classfile.IsASCII(text) {
		value = h.NewArray(r.byteArray.Type, len(text))
		copy(h.Bytes(value), text)
	} else if chars := classfile.Chars(text); slices.Max(chars) <= 0xff {
		value = h.NewArray(r.byteArray.Type, len(chars))
		for i, char := range chars {
			h.Bytes(value)[i] = byte(char)
		}
	} else {
		value = r.NewBytes(unsafe.Slice((*byte)(unsafe.Pointer(&chars[0])), 2*len(chars)))
		*h.U8(s.Field(r.offsets.stringCoder)) = utf16Coder
	}
	*h.RefAt(s.Field(r.offsets.stringValue)) = value
	return s
}

// Text returns a String in modified UTF-8, as class files hold names. Null gives "".
func (r *Registry) Text(s heap.Ref) string {
	if s == heap.Null {
		return ""
	}
	array := *r.Heap.RefAt(s.Field(r.offsets.stringValue))
	var text []byte
	if !r.Release.compactStrings {
		chars := heap.Elements[uint16](r.Heap, array)
		text = make([]byte, 0, len(chars))
		for _, char := range chars {
			text = classfile.AppendChar(text, char)
		}
		return string(text)
	}
	value := r.Heap.Bytes(array)
	if *r.Heap.U8(s.Field(r.offsets.stringCoder)) == latin1Coder {
		if plain := string(value); classfile.IsASCII(plain) {
			return plain
		}
		for _, char := range value {
			text = classfile.AppendChar(text, uint16(char))
		}
	} else {
		for i := 0; i+1 < len(value); i += 2 {
			text = classfile.AppendChar(text, uint16(value[i])|uint16(value[i+1])<<8)
		}
	}
	return string(text)
}

// Intern returns the one String that stands for some modified UTF-8 (JVMS 5.1).
func (r *Registry) Intern(text string) heap.Ref {
	s, known := r.interned[text]
	if known {
		return r.Heap.Keep(s)
	}
	s = r.NewString(text)
	r.interned[text] = s
	return s
}

// InternObject does what String.intern does.
func (r *Registry) InternObject(s heap.Ref) heap.Ref {
	text := r.Text(s)
	if known := r.interned[text]; known != heap.Null {
		return known
	}
	r.interned[text] = s
	return s
}
