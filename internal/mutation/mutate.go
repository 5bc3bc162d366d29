// Package mutation damages class files in seeded ways, so that its test can compare our verdicts on them with HotSpot's.
package mutation

import (
	"math/rand/v2"
	"slices"

	"loaderlab/core/classfile"
)

// Class is a class file, and the name under which it is defined.
type Class struct {
	Family string // the seeds that its loader can find
	Name   string // empty to let the bytes decide
	Data   []byte
	// Changes names what was done to the seed.
	Changes []string
}

// Mutant returns one of the endless series of mutants that a random seed stands for.
func Mutant(seeds []Class, seed uint64, serial int) Class {
	m := mutator{Rand: rand.New(rand.NewPCG(seed, uint64(serial)))}
	mutant := pick(m.Rand, seeds)
	m.class = decode(mutant.Data)
	// Several faults in one file show which is noticed first.
	for range pick(m.Rand, []int{1, 1, 1, 1, 2, 2, 3}) {
		change := pick(m.Rand, changes)
		change.apply(&m)
		mutant.Changes = append(mutant.Changes, change.name)
	}
	mutant.Data = m.class.encode(nil)
	if m.oneIn(10) {
		mutant.Data, mutant.Changes = m.damage(mutant.Data), append(mutant.Changes, "bytes")
	}
	if m.oneIn(20) {
		mutant.Name = pick(m.Rand, []string{"", "", "p.Other"})
	}
	return mutant
}

var changes = []struct {
	name  string
	apply func(*mutator)
}{
	{"version", (*mutator).changeVersion},
	{"flags", (*mutator).changeFlags},
	{"number", (*mutator).changeNumber},
	{"index", (*mutator).changeIndex},
	{"constant", (*mutator).changeConstant},
	{"new constant", (*mutator).addConstant},
	{"text", (*mutator).changeText},
	{"new text", (*mutator).pointAtNewText},
	{"list", (*mutator).changeList},
	{"size", (*mutator).changeSize},
	{"attribute", (*mutator).addAttribute},
	{"opcode", (*mutator).changeOpcode},
	{"operand", (*mutator).changeOperand},
	{"instructions", (*mutator).changeInstructions},
	{"frames and handlers", (*mutator).changeCodeTables},
	{"stack map type", (*mutator).changeType},
}

type mutator struct {
	*rand.Rand
	class *node
}

func pick[T any](r *rand.Rand, choices []T) T { return choices[r.IntN(len(choices))] }

func (m *mutator) oneIn(n int) bool { return m.IntN(n) == 0 }

// any picks a node with one of the roles. If there is none, changes to the result have no effect.
func (m *mutator) any(within *node, roles ...role) *node {
	if found := within.all(roles...); len(found) > 0 {
		return pick(m.Rand, found)
	}
	return &node{}
}

// outsideCode picks a node outside the pool and the instructions, which would otherwise draw most picks.
func (m *mutator) outsideCode(roles ...role) *node {
	inside := map[*node]bool{}
	for _, big := range m.class.all(asPool, asCode) {
		for _, each := range big.all(roles...) {
			inside[each] = true
		}
	}
	found := slices.DeleteFunc(m.class.all(roles...), func(n *node) bool { return inside[n] })
	if len(found) == 0 {
		return &node{}
	}
	return pick(m.Rand, found)
}

func (m *mutator) damage(data []byte) []byte {
	switch at := m.IntN(len(data)); m.IntN(6) {
	case 0:
		return data[:at]
	case 1:
		return slices.Delete(data, at, at+1)
	case 2:
		return slices.Insert(data, at+1, byte(m.IntN(4)))
	case 3:
		data[at] = byte(m.Uint32())
	default:
		data[at] ^= 1 << m.IntN(8)
	}
	return data
}

func (m *mutator) changeVersion() {
	m.class.parts[majorPart].value = pick(m.Rand, []int{45, 48, 49, 50, 51, 52, 53, 44 + m.IntN(27), 44 + m.IntN(27)})
	m.class.parts[minorPart].value = pick(m.Rand, []int{0, 0, 0, 0, 0, 0, 3, 0xffff})
}

func (m *mutator) changeFlags() {
	flags := m.any(m.class, asFlags)
	for range 1 + m.IntN(2) {
		flags.value ^= 1 << m.IntN(16)
	}
}

func (m *mutator) nudge(n *node) {
	n.value = pick(m.Rand, []int{n.value + 1, n.value - 1, n.value + 1, n.value - 1, n.value + m.IntN(17) - 8, m.IntN(8), 0, -1, n.value ^ 1<<m.IntN(8*n.width+1)})
}

func (m *mutator) changeNumber() { m.nudge(m.outsideCode(asNumber, asOffset, asByte)) }

func (m *mutator) changeSize() {
	m.nudge(m.any(m.class, pick(m.Rand, []role{asSized, asSized, asSized, asList, asList, asAttributes, asCode, asPool, asText})))
}

func (m *mutator) changeList() {
	m.rearrange(m.any(m.class, asList, asAttributes))
}

// rearrange drops, repeats or swaps elements.
func (m *mutator) rearrange(list *node) {
	if len(list.parts) == 0 {
		return
	}
	switch at, other := m.IntN(len(list.parts)), m.IntN(len(list.parts)); m.IntN(6) {
	case 0, 1:
		list.parts = slices.Delete(list.parts, at, at+1)
	case 2, 3:
		list.parts = slices.Insert(list.parts, other, list.parts[at].clone())
	case 4:
		list.parts[at], list.parts[other] = list.parts[other], list.parts[at]
	default:
		list.parts = list.parts[:at]
	}
}

var attributeNames = []string{
	"Code", "StackMapTable", "LineNumberTable", "LocalVariableTable", "LocalVariableTypeTable", "ConstantValue", "Signature",
	"SourceFile", "SourceDebugExtension", "NestHost", "NestMembers", "EnclosingMethod", "Exceptions", "PermittedSubclasses",
	"InnerClasses", "BootstrapMethods", "Record", "MethodParameters", "Synthetic", "Deprecated", "AnnotationDefault", "Module",
	"RuntimeVisibleAnnotations", "RuntimeInvisibleAnnotations", "RuntimeVisibleTypeAnnotations", "RuntimeInvisibleTypeAnnotations",
	"RuntimeVisibleParameterAnnotations", "RuntimeInvisibleParameterAnnotations", "Unknown",
}

// addAttribute puts an attribute anywhere, once or twice, with a body that may suit it.
func (m *mutator) addAttribute() {
	table := m.any(m.class, asAttributes)
	if m.oneIn(3) {
		table = m.class.parts[len(m.class.parts)-1]
	}
	zero := number(asNumber, 2, 0)
	class, text := number(asIndex, 2, m.indexOf(classfile.TagClass)), number(asIndex, 2, m.indexOf(classfile.TagUtf8))
	body := pick(m.Rand, [][]*node{
		{}, {zero}, {class}, {text}, {class, zero}, {number(asByte, 1, 0)}, {number(asNumber, 2, 1), class},
		{number(asIndex, 2, m.IntN(len(m.pool().parts)))}, m.any(m.class, asSized).parts,
	})
	attribute := group(number(asIndex, 2, m.addText(pick(m.Rand, attributeNames))), &node{role: asSized, width: 4, parts: body})
	for range 1 + m.IntN(2) {
		table.parts = slices.Insert(table.parts, m.IntN(len(table.parts)+1), attribute.clone())
	}
}
