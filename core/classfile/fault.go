package classfile

import (
	"cmp"
	"fmt"
	"strings"
)

// FormatError says why bytes are not a class file, in HotSpot's words.
type FormatError struct {
	Offset int // where in the file the fault was noticed
	// IsModule says that the file describes a module, which is no fault until it is defined as a class.
	IsModule bool

	reason string
	found  string // the class's name, if the parser got that far
}

func (e *FormatError) Error() string { return e.Naming("") }

// Naming returns the message for a file that was expected to hold the named class, or any class if the name is empty.
func (e *FormatError) Naming(class string) string {
	return strings.ReplaceAll(e.reason, theClass, cmp.Or(class, e.found, UnknownName))
}

// UnknownName stands in messages for a class whose name was neither given nor read.
const UnknownName = "<Unknown>"

// theClass stands for the class's name in a reason. A zero byte cannot occur in a checked constant.
const theClass = "\x00"

// fail records a fault whose message ends as most do.
func (p *parser) fail(format string, args ...any) {
	p.failWith(format+" in class file "+theClass, args...)
}

// failWith records the first fault. A file that has run out is truncated, whatever else looks wrong.
func (p *parser) failWith(format string, args ...any) {
	if p.ok() {
		p.err = &FormatError{Offset: p.at, reason: fmt.Sprintf(format, args...), found: p.file.Name}
	}
}

func (p *parser) ok() bool {
	if p.short && p.err == nil {
		p.err = &FormatError{Offset: p.at, reason: "Truncated class file"}
	}
	return p.err == nil
}

// expect fails unless an index names a constant of a kind. The message has a verb for the index.
func (p *parser) expect(index uint16, tag Tag, message string) {
	if p.file.Pool.Tag(index) != tag {
		p.fail(message, index)
	}
}

// text returns the CONSTANT_Utf8 that an index must name.
func (p *parser) text(index uint16, message string) string {
	p.expect(index, TagUtf8, message)
	return p.file.Pool.Utf8(index)
}
