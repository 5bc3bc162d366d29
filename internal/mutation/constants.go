package mutation

import (
	"strings"

	"loaderlab/core/classfile"
)

func (m *mutator) pool() *node { return m.class.parts[poolPart] }

func (m *mutator) tag(index int) classfile.Tag {
	if pool := m.pool().parts; index >= 0 && index < len(pool) && len(pool[index].parts) > 0 {
		return classfile.Tag(pool[index].parts[0].value)
	}
	return 0
}

// indexOf picks a constant with a tag, or gives 0.
func (m *mutator) indexOf(tag classfile.Tag) int {
	var found []int
	for index := range m.pool().parts {
		if m.tag(index) == tag {
			found = append(found, index)
		}
	}
	if len(found) == 0 {
		return 0
	}
	return pick(m.Rand, found)
}

func (m *mutator) add(tag classfile.Tag, parts ...*node) int {
	pool := m.pool()
	pool.parts = append(pool.parts, group(append([]*node{number(asByte, 1, int(tag))}, parts...)...))
	return len(pool.parts) - 1
}

func (m *mutator) addText(text string) int {
	return m.add(classfile.TagUtf8, &node{role: asText, width: 2, bytes: text})
}

// redirect mostly keeps the kind of constant, so that the change gets past the first checks.
func (m *mutator) redirect(index *node) {
	count := len(m.pool().parts)
	if m.oneIn(3) {
		index.value = pick(m.Rand, []int{0, count, m.IntN(count), m.IntN(count)})
	} else {
		index.value = m.indexOf(m.tag(index.value))
	}
}

func (m *mutator) changeIndex() { m.redirect(m.outsideCode(asIndex)) }

func (m *mutator) changeConstant() {
	constant := pick(m.Rand, m.pool().parts)
	if m.oneIn(3) {
		constant = m.pool().parts[m.indexOf(classfile.TagMethodHandle+classfile.Tag(m.IntN(4)))]
	}
	switch part := m.any(constant, asByte, asIndex, asNumber); {
	case part.role == asIndex:
		m.redirect(part)
	case m.oneIn(3):
		part.value = m.IntN(22)
	default:
		m.nudge(part)
	}
}

// addConstant adds a member reference or a dynamic constant that nothing uses, and perhaps a handle to it.
func (m *mutator) addConstant() {
	text := func(choices []string) *node { return number(asIndex, 2, m.addText(pick(m.Rand, choices))) }
	name, descriptor := text([]string{"<init>", "<clinit>", "name", m.otherText("name")}), text([]string{"()V", "I", pick(m.Rand, oddDescriptors), m.otherText("([La/b;)J")})
	nameAndType := number(asIndex, 2, m.add(classfile.TagNameAndType, name, descriptor))
	if m.oneIn(4) {
		m.add(classfile.TagDynamic+classfile.Tag(m.IntN(2)), number(asNumber, 2, m.IntN(2)), nameAndType)
		return
	}
	member := m.add(classfile.TagFieldref+classfile.Tag(m.IntN(3)), number(asIndex, 2, m.indexOf(classfile.TagClass)), nameAndType)
	if m.oneIn(2) {
		m.add(classfile.TagMethodHandle, number(asByte, 1, 1+m.IntN(9)), number(asIndex, 2, member))
	}
}

var (
	oddNames = []string{
		"", "<init>", "<clinit>", "<other>", "a.b", "a/b", "a//b", "/a", "a/", "1st", "a-b", "a b", "$", "%s", "caf\u00e9", "\u00d7", "a\u0660", "\u0660",
		"[I", "[V", "[", "[Lp/Base;", "[L;", "Lp/Base;", "java/lang/Object", "java/lang/String", "java/lang/Runnable", "java/lang/Throwable",
		"java/lang/Fake", "p/Base", "p/Shape", "p/Circle", "p/Missing", "fixed", "finalize", "clone",
		strings.Repeat("[", 255) + "I", strings.Repeat("[", 256) + "I",
	}
	oddDescriptors = []string{
		"I", "J", "D", "Z", "V", "L;", "La.b;", "La//b;", "Lp/Missing;", "Ljava/lang/String;", "Ljava/lang/Object;", "[[J", "II",
		"()V", "()I", "(I)V", "(J)V", "(V)V", "()", "()VV", "()[V", "(Lp/Base;)Lp/Shape;",
		"(" + strings.Repeat("J", 127) + ")V", "(" + strings.Repeat("J", 127) + "I)V", "(" + strings.Repeat("I", 256) + ")V",
	}
	oddPieces = []string{
		".", ";", "[", "/", "<", ">", "(", ")", "L", "V", "I", "J", "D", "x", "7", "-", "_", "\x7f", "\x01", "\x00", "\x80", "\xff", "\xc3", "\xe4\xb8",
		"\xc0\x80", "\xc1\x81", "\xc0\xaf", "\xe0\x81\x81", "\u00e9", "\u20ac", "\u2028", "\u200b", "\xed\xa0\x81\xed\xb0\x80", "\xed\xa0\xbd\xed\xb8\x80", "\xed\xa0\x81", "\U00010400",
	}
)

func (m *mutator) otherText(text string) string {
	at := m.IntN(len(text) + 1)
	switch m.IntN(6) {
	case 0:
		return pick(m.Rand, oddNames)
	case 1:
		return pick(m.Rand, oddDescriptors)
	case 2:
		return text[:at] + text[min(at+1, len(text)):]
	case 3:
		return text[:at] + pick(m.Rand, oddPieces) + text[min(at+1, len(text)):]
	}
	at = pick(m.Rand, []int{0, at, at, len(text)})
	return text[:at] + pick(m.Rand, oddPieces) + text[at:]
}

// changeText changes a text for all its users.
func (m *mutator) changeText() {
	text := m.any(m.pool(), asText)
	text.bytes = m.otherText(text.bytes)
}

// pointAtNewText changes a text or a class's name for one of its users.
func (m *mutator) pointAtNewText() {
	index := m.outsideCode(asIndex)
	if m.oneIn(3) {
		index = m.any(m.pool(), asIndex)
	}
	switch m.tag(index.value) {
	case classfile.TagUtf8:
		index.value = m.addText(m.otherText(m.any(m.pool().parts[index.value], asText).bytes))
	case classfile.TagClass:
		index.value = m.addClass()
	}
}

func (m *mutator) addClass() int {
	return m.add(classfile.TagClass, number(asIndex, 2, m.addText(pick(m.Rand, oddNames))))
}
