package verify

import (
	"fmt"
	"strings"

	"loaderlab/core/classfile"
)

// details writes the block that follows the first line of the type checker's message.
func (c *checker) details(why fault) string {
	var out strings.Builder
	code, instruction := c.code.Bytecode, "<invalid>"
	if why.at < len(code) {
		instruction = Mnemonic(classfile.Opcode(code[why.at]))
	}
	fmt.Fprintf(&out, "\nException Details:\n  Location:\n    %s.%s%s @%d: %s\n  Reason:\n    %s\n",
		c.class.InternalName(), c.method.Name, c.method.Descriptor, why.at, instruction, why.reason)
	c.writeFrame(&out, "Current Frame", why.current)
	c.writeFrame(&out, "Stackmap Frame", why.mapped)
	writeBytecode(&out, code)
	if len(c.code.Handlers) > 0 {
		out.WriteString("  Exception Handler Table:\n")
	}
	for _, h := range c.code.Handlers {
		fmt.Fprintf(&out, "    bci [%d, %d] => handler: %d\n", h.Start, h.End, h.Target)
	}
	if c.stackMap != "" {
		writeStackMap(&out, c.stackMap)
	}
	return out.String()
}

func (c *checker) writeFrame(out *strings.Builder, title string, f *frame) {
	if f == nil {
		return
	}
	flags, stack := "", f.stack
	if f.thisUninitialized {
		flags = " flagThisUninit"
	}
	if f == &c.current {
		stack = stack[:c.shownDepth]
	}
	fmt.Fprintf(out, "  %s:\n    bci: @%d\n    flags: {%s }\n", title, f.offset, flags)
	c.writeSlots(out, "locals", f.locals)
	c.writeSlots(out, "stack", stack)
}

func (c *checker) writeSlots(out *strings.Builder, title string, slots []vtype) {
	// Thousands of slots can each repeat a name that is thousands of bytes long.
	const longestMessage = 1 << 22
	fmt.Fprintf(out, "    %s: {", title)
	for i := 0; i < len(slots) && out.Len() < longestMessage; i++ {
		if i > 0 {
			out.WriteByte(',')
		}
		out.WriteString(" " + c.spell(slots[i]))
	}
	out.WriteString(" }\n")
}

func (c *checker) spell(t vtype) string {
	switch element := t.element(); {
	case t.isClass():
		return "'" + c.nameOf(t) + "'"
	case element.isClass():
		return "'" + strings.Repeat("[", t.dimensions()) + "L" + c.nameOf(element) + ";'"
	case t.isArray():
		letter := strings.IndexFunc(classfile.PrimitiveLetters, func(letter rune) bool { return elementOf(byte(letter)) == element })
		return "'" + strings.Repeat("[", t.dimensions()) + classfile.PrimitiveLetters[max(letter, 0):][:1] + "'"
	case t.kind() == uninitialized:
		return fmt.Sprint("uninitialized ", t.number())
	}
	return [...]string{
		top: "top", integer: "integer", float: "float", double: "double", long: "long", null: "null",
		uninitializedThis: "uninitializedThis", doubleHalf: "double_2nd", longHalf: "long_2nd",
		boolean: "boolean", octet: "byte", char: "char", short: "short",
		anyReference: "reference type", category1: "category1 type", category2: "category2 type",
	}[t.kind()]
}

func writeBytecode(out *strings.Builder, code string) {
	const bytesPerLine = 16
	out.WriteString("  Bytecode:\n")
	for line := 0; line <= len(code); line += bytesPerLine {
		fmt.Fprintf(out, "    %07x:", line)
		for at := line; at < line+bytesPerLine; at += 2 {
			fmt.Fprintf(out, " %-4x", code[min(at, len(code)):min(at+2, len(code))])
		}
		out.WriteByte('\n')
	}
}

// writeStackMap lists a stack map as it stands in the file, which may be malformed.
func writeStackMap(out *strings.Builder, stackMap string) {
	out.WriteString("  Stackmap Table:\n")
	r, offset := mapReader{rest: stackMap}, -1
	for count := r.u2(); count > 0 && r.rest != ""; count-- {
		tag, distance := r.header()
		offset += distance
		form, contents := spellFrame(&r, tag)
		switch {
		case form == "":
			return
		case r.short:
			fmt.Fprintf(out, "    %s(@%d), output truncated, Stackmap exceeds table size.", form, offset)
			return
		}
		fmt.Fprintf(out, "    %s(@%d%s)\n", form, offset, contents)
	}
}

func spellFrame(r *mapReader, tag int) (form, contents string) {
	switch {
	case tag < sameLocalsFrame:
		return "same_frame", ""
	case tag < reservedFrame:
		return "same_locals_1_stack_item_frame", "," + spellItems(r, 1)
	case tag < sameLocalsExtended:
		return "", ""
	case tag < chopFrame:
		return "same_locals_1_stack_item_extended", "," + spellItems(r, 1)
	case tag < sameExtended:
		return "chop_frame", fmt.Sprint(",", sameExtended-tag)
	case tag < appendFrame:
		return "same_frame_extended", ""
	case tag < fullFrame:
		return "append_frame", "," + spellItems(r, tag-sameExtended)
	}
	locals := spellItems(r, r.u2())
	return "full_frame", ",{" + locals + "},{" + spellItems(r, r.u2()) + "}"
}

func spellItems(r *mapReader, count int) string {
	var items []string
	for ; count > 0 && !r.short; count-- {
		switch tag, operand := r.item(); {
		case tag < instance:
			items = append(items, [...]string{"Top", "Integer", "Float", "Double", "Long", "Null", "UninitializedThis"}[tag])
		case tag == instance:
			items = append(items, fmt.Sprintf("Object[#%d]", operand))
		case tag == uninitialized:
			items = append(items, fmt.Sprintf("Uninitialized[#%d]", operand))
		default:
			items = append(items, fmt.Sprint("BAD:", int(tag)))
		}
	}
	return strings.Join(items, ",")
}
