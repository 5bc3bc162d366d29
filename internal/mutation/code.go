package mutation

import (
	"slices"

	"loaderlab/core/classfile"
)

func (m *mutator) anyCode() *node { return m.any(m.class, asCode) }

// changeOpcode mostly keeps the instruction's length, so that the rest of the method stays as it was.
func (m *mutator) changeOpcode() {
	code := m.anyCode()
	if len(code.parts) == 0 {
		return
	}
	instruction := pick(m.Rand, code.parts)
	opcode, bytes := instruction.parts[0], instruction.encode(nil)
	near := m.oneIn(2)
	for range 100 {
		if bytes[0] = byte(m.Uint32()); near {
			bytes[0] = byte(opcode.value + m.IntN(11) - 5)
		}
		if in, ok := classfile.Decode(string(bytes), 0); ok && in.Next == len(bytes) || m.oneIn(50) {
			break
		}
	}
	opcode.value = int(bytes[0])
}

func (m *mutator) changeOperand() {
	switch operand := m.any(m.anyCode(), asIndex, asNarrowIndex, asOffset, asByte, asWord); {
	case operand.role != asIndex && operand.role != asNarrowIndex:
		m.nudge(operand)
	case m.tag(operand.value) == classfile.TagClass && m.oneIn(3):
		operand.value = m.addClass()
	default:
		m.redirect(operand)
	}
}

func (m *mutator) changeInstructions() {
	code := m.anyCode()
	if len(code.parts) < 2 {
		m.rearrange(code)
		return
	}
	switch at := m.IntN(len(code.parts) - 1); m.IntN(4) {
	case 0:
		m.rearrange(code)
	case 1:
		code.parts[at], code.parts[at+1] = code.parts[at+1], code.parts[at]
	default:
		nops := make([]*node, len(code.parts[at].encode(nil)))
		for i := range nops {
			nops[i] = group(number(asOpcode, 1, int(classfile.Nop)))
		}
		code.parts = slices.Replace(code.parts, at, at+1, nops...)
	}
}

// changeCodeTables changes a method's limits, exception table or stack map.
func (m *mutator) changeCodeTables() {
	const handlersPart, attributesPart = 3, 4
	tables := group()
	for _, body := range m.class.all(asSized) {
		if len(body.parts) <= attributesPart || body.parts[2].role != asCode {
			continue
		}
		tables.parts = append(tables.parts, body.parts[0], body.parts[1], body.parts[handlersPart])
		for _, attribute := range body.parts[attributesPart].parts {
			if m.class.isNamed(attribute, "StackMapTable") {
				tables.parts = append(tables.parts, attribute.parts[1])
			}
		}
	}
	switch part := m.any(tables, asNumber, asOffset, asByte, asIndex, asList); part.role {
	case asIndex:
		m.redirect(part)
	case asList:
		m.rearrange(part)
	default:
		m.nudge(part)
	}
}

func (m *mutator) changeType() {
	if len(m.class.all(asType)) == 0 {
		m.changeOpcode()
		return
	}
	t, tag := m.any(m.class, asType), pick(m.Rand, []int{objectType, m.IntN(10), m.IntN(10)})
	t.parts = []*node{number(asTypeTag, 1, tag)}
	switch tag {
	case objectType:
		t.parts = append(t.parts, number(asIndex, 2, m.indexOf(classfile.TagClass)))
	case uninitializedType:
		t.parts = append(t.parts, number(asOffset, 2, m.IntN(12)))
	}
}

// isNamed reports whether one of a class's attributes has a name.
func (n *node) isNamed(attribute *node, name string) bool {
	pool, index := n.parts[poolPart].parts, attribute.parts[0].value
	return index >= 0 && index < len(pool) && len(pool[index].parts) > 1 && pool[index].parts[1].bytes == name
}
