package classfile

import (
	"iter"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// typeLength returns the length of the field descriptor that text starts with.
func typeLength(text string) int {
	n := 0
	for n < len(text) && text[n] == '[' {
		n++
	}
	if n < len(text) && text[n] == 'L' {
		if end := strings.IndexByte(text[n:], ';'); end >= 0 {
			return n + end + 1
		}
	}
	return min(n+1, len(text))
}

// Parameters yields the field descriptor of each parameter of a method descriptor.
func Parameters(descriptor string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := strings.TrimPrefix(descriptor, "("); rest != "" && rest[0] != ')'; {
			n := typeLength(rest)
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Result returns the return descriptor of a method descriptor.
func Result(descriptor string) string {
	at := 1
	for parameter := range Parameters(descriptor) {
		at += len(parameter)
	}
	return descriptor[min(at+1, len(descriptor)):]
}

// Slots returns the number of local variables that a value of a field descriptor fills.
func Slots(descriptor string) int {
	switch descriptor {
	case "V":
		return 0
	case "J", "D":
		return 2
	}
	return 1
}

// ParameterSlots returns the number of local variables that a method's parameters fill, without the receiver.
func ParameterSlots(descriptor string) int {
	slots := 0
	for parameter := range Parameters(descriptor) {
		slots += Slots(parameter)
	}
	return slots
}

// IsReference reports whether a field descriptor names a class or an array.
func IsReference(descriptor string) bool { return len(descriptor) > 1 }

// ClassOf returns the name that a CONSTANT_Class would hold for a reference descriptor.
func ClassOf(descriptor string) string {
	if len(descriptor) > 2 && descriptor[0] == 'L' {
		return descriptor[1 : len(descriptor)-1]
	}
	return descriptor
}

// PrimitiveName returns the Java keyword for a descriptor's letter, or "".
func PrimitiveName(letter byte) string {
	keywords := [...]string{"boolean", "byte", "char", "short", "int", "long", "float", "double", "void"}
	if at := strings.IndexByte(PrimitiveLetters, letter); at >= 0 {
		return keywords[at]
	}
	return ""
}

// PrimitiveLetters holds the descriptors of the primitive types and void.
const PrimitiveLetters = "ZBCSIJFDV"

// Dotted turns an internal name into a binary name.
func Dotted(name string) string { return strings.ReplaceAll(name, "/", ".") }

// Slashed turns a binary name into an internal name.
func Slashed(name string) string { return strings.ReplaceAll(name, ".", "/") }

// PackageOf returns the package part of an internal name.
func PackageOf(name string) string { return name[:max(strings.LastIndexByte(name, '/'), 0)] }

// SourceType spells a field descriptor as Java source does, as in "java.lang.String[]".
func SourceType(descriptor string) string {
	element := strings.TrimLeft(descriptor, "[")
	brackets := strings.Repeat("[]", len(descriptor)-len(element))
	if len(element) == 1 {
		return PrimitiveName(element[0]) + brackets
	}
	return Dotted(ClassOf(element)) + brackets
}

// SourceParameters spells a method descriptor's parameters as Java source does, without parentheses.
func SourceParameters(descriptor string) string {
	var types []string
	for parameter := range Parameters(descriptor) {
		types = append(types, SourceType(parameter))
	}
	return strings.Join(types, ", ")
}

// IsASCII reports whether text reads the same in UTF-8, modified UTF-8 and Latin-1.
func IsASCII(text string) bool {
	for i := range len(text) {
		if text[i]-1 >= 0x7f {
			return false
		}
	}
	return true
}

// decodeChar decodes the UTF-16 unit that text starts with in modified UTF-8. The size is 0 if there is none.
func decodeChar(text string) (char uint16, size int) {
	continues := func(at int) bool { return at < len(text) && text[at]&0xc0 == 0x80 }
	switch lead := uint16(text[0]); {
	case lead < 0x80:
		return lead, 1
	case lead&0xe0 == 0xc0 && continues(1):
		return lead&0x1f<<6 | uint16(text[1]&0x3f), 2
	case lead&0xf0 == 0xe0 && continues(1) && continues(2):
		return lead<<12 | uint16(text[1]&0x3f)<<6 | uint16(text[2]&0x3f), 3
	}
	return 0, 0
}

// Chars decodes modified UTF-8 (JVMS 4.4.7) into UTF-16. Standard UTF-8 decodes too, as the two never clash.
func Chars(text string) []uint16 {
	chars := make([]uint16, 0, len(text))
	for len(text) > 0 {
		char, size := decodeChar(text)
		if size > 0 {
			chars = append(chars, char)
		} else {
			var standard rune
			standard, size = utf8.DecodeRuneInString(text)
			chars = utf16.AppendRune(chars, standard)
		}
		text = text[size:]
	}
	return chars
}

// AppendChar appends one UTF-16 unit in modified UTF-8.
func AppendChar(text []byte, char uint16) []byte {
	switch {
	case char != 0 && char < 0x80:
		return append(text, byte(char))
	case char < 0x800:
		return append(text, 0xc0|byte(char>>6), 0x80|byte(char&0x3f))
	}
	return append(text, 0xe0|byte(char>>12), 0x80|byte(char>>6&0x3f), 0x80|byte(char&0x3f))
}

// Text converts modified UTF-8 into standard UTF-8.
func Text(modified string) string {
	if utf8.ValidString(modified) {
		return modified
	}
	return string(utf16.Decode(Chars(modified)))
}
