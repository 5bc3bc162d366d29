package classfile

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf16"
)

const maxDimensions = 255

func isArray(name string) bool { return name != "" && name[0] == '[' }

// isModifiedUTF8 follows JVMS 4.4.7. The oldest files may spell a character with more bytes than it needs.
func isModifiedUTF8(text string, allowPadded bool) bool {
	for at := asciiWords(text); at < len(text); {
		if text[at]-1 < 0x7f {
			at++
			continue
		}
		char, size := decodeChar(text[at:])
		if size < 2 || !allowPadded && (size == 2 && char != 0 && char < 0x80 || size == 3 && char < 0x800) {
			return false
		}
		at += size
	}
	return true
}

// asciiWords measures the start of text that holds only the bytes 1 to 127, in steps of eight.
func asciiWords(text string) int {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	rest := text
	for ; len(rest) >= 8; rest = rest[8:] {
		if word := binary.LittleEndian.Uint64([]byte(rest[:8])); (word|(word-ones))&highBits != 0 {
			break
		}
	}
	return len(text) - len(rest)
}

// isName follows JVMS 4.2.2 or, for a class, 4.2.1.
func (p *parser) isName(name string, ofClass bool) bool {
	if p.file.Major < java5 {
		return name != "" && identifierLength(name, ofClass) == len(name)
	}
	// A bit for each of . / ; [ counted from the first. Comparisons would branch on every change of case.
	const punctuation uint64 = 1 | 1<<('/'-'.') | 1<<(';'-'.') | 1<<('['-'.')
	for i := range len(name) {
		if punctuation>>(name[i]-'.')&1 == 0 {
			continue
		}
		if name[i] != '/' || !ofClass || i == 0 || i == len(name)-1 || name[i-1] == '/' {
			return false
		}
	}
	return name != ""
}

// identifierLength measures the name that text starts with, by the rule before Java 5: names are the language's.
func identifierLength(text string, ofClass bool) int {
	at := 0
	for at < len(text) {
		char, size := rune(text[at]), 1
		switch {
		case 'a' <= char && char <= 'z', 'A' <= char && char <= 'Z', char == '_', char == '$', '0' <= char && char <= '9' && at > 0:
		case char == '/' && ofClass:
			if at > 0 && text[at-1] == '/' {
				return 0
			}
		case char <= unicode.MaxASCII:
			return at
		default:
			if char, size = decodeCodePoint(text[at:]); !isIdentifierPart(char, at == 0) {
				return at
			}
		}
		at += size
	}
	return at
}

func decodeCodePoint(text string) (rune, int) {
	char, size := decodeChar(text)
	if utf16.IsSurrogate(rune(char)) && size < len(text) {
		low, more := decodeChar(text[size:])
		if pair := utf16.DecodeRune(rune(char), rune(low)); pair != unicode.ReplacementChar {
			return pair, size + more
		}
	}
	return rune(char), max(size, 1)
}

// isIdentifierPart is Character.isJavaIdentifierStart for the first character, and isJavaIdentifierPart for the others.
func isIdentifierPart(char rune, first bool) bool {
	if unicode.In(char, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc) {
		return true
	}
	ignorable := char <= 0x08 || 0x0e <= char && char <= 0x1b || 0x7f <= char && char <= 0x9f
	return !first && (ignorable || unicode.In(char, unicode.Nd, unicode.Mc, unicode.Mn, unicode.Cf))
}

func (p *parser) checkClassName(name string) {
	// The old rule lets a name end in a slash, but only within a descriptor.
	legal := p.isName(name, true) && !strings.HasSuffix(name, "/")
	if !legal && (!isArray(name) || p.checkType(name) != len(name)) {
		p.fail(`Illegal class name "%s"`, name)
	}
}

func (p *parser) checkFieldName(name string) {
	if !p.isName(name, false) {
		p.failWith(`Illegal field name "%s" in class %s`, name, theClass)
	}
}

func (p *parser) checkMethodName(name string) {
	if name == "<init>" || name == "<clinit>" {
		return
	}
	if !p.isName(name, false) || strings.IndexByte(name, '<') >= 0 || strings.IndexByte(name, '>') >= 0 {
		p.failWith(`Illegal method name "%s" in class %s`, name, theClass)
	}
}

// checkType returns the length of the field descriptor that text starts with (JVMS 4.3.2), or -1.
// It reports the faults that have messages of their own.
func (p *parser) checkType(text string) int {
	for at := range len(text) {
		switch text[at] {
		case 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z':
			return at + 1
		case 'L':
			length := strings.IndexByte(text[at+1:], ';')
			if length >= 0 && p.isName(text[at+1:][:length], true) {
				return at + length + 2
			}
			if length >= 0 && p.file.Major >= java5 {
				p.fail("Class name is empty or contains illegal character in descriptor")
			}
		case '[':
			if at < maxDimensions {
				continue
			}
			p.fail("Array type descriptor has more than %d dimensions", maxDimensions)
		}
		break
	}
	return -1
}

func (p *parser) checkFieldDescriptor(name, descriptor string) {
	if p.checkType(descriptor) != len(descriptor) {
		p.failSignature("Field", name, descriptor)
	}
}

// checkMethodDescriptor follows JVMS 4.3.3, and returns the number of local variables that the parameters fill.
func (p *parser) checkMethodDescriptor(name, descriptor string) (slots int) {
	if rest, opened := strings.CutPrefix(descriptor, "("); opened {
		for length := p.checkType(rest); length > 0; length = p.checkType(rest) {
			slots += Slots(rest[:length])
			rest = rest[length:]
		}
		if result, closed := strings.CutPrefix(rest, ")"); closed && (result == "V" || p.checkType(result) == len(result)) {
			return slots
		}
	}
	p.failSignature("Method", name, descriptor)
	return 0
}

func (p *parser) failSignature(kind, name, descriptor string) {
	p.failWith(`%s "%s" in class %s has illegal signature "%s"`, kind, name, theClass, descriptor)
}
