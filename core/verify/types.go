package verify

import (
	"strings"

	"loaderlab/core/classfile"
)

// vtype is a verification type (JVMS 4.10.1.2): a kind, the dimensions of an array of it, and a number. The number
// tells which class it is, which instruction made an uninitialised object, or which subroutine an address leaves.
type vtype uint32

// The kinds. Those up to uninitialized are the tags of JVMS 4.7.4.
const (
	top vtype = iota
	integer
	float
	double
	long
	null
	uninitializedThis
	instance
	uninitialized
	doubleHalf // the second slot of a double
	longHalf
	returnAddress
	void
	// These occur only as the elements of arrays.
	boolean
	octet
	char
	short
	// These are only ever expected.
	anyReference
	category1
	category2
)

const (
	kindBits      = 5
	numberShift   = kindBits + 8
	dimension     = 1 << kindBits
	maxDimensions = 255
	maxNumber     = 1<<(32-numberShift) - 1
)

func numbered(kind vtype, number int) vtype { return kind | vtype(number)<<numberShift }

func (t vtype) kind() vtype            { return t & (dimension - 1) }
func (t vtype) number() int            { return int(t >> numberShift) }
func (t vtype) dimensions() int        { return int(t >> kindBits & maxDimensions) }
func (t vtype) element() vtype         { return t &^ (maxDimensions << kindBits) }
func (t vtype) array(depth int) vtype  { return t + vtype(depth)*dimension }
func (t vtype) isArray() bool          { return t.dimensions() > 0 }
func (t vtype) isClass() bool          { return t&(1<<numberShift-1) == instance }
func (t vtype) isWide() bool           { return t == long || t == double }
func (t vtype) isHalf() bool           { return t == longHalf || t == doubleHalf }
func (t vtype) isUninitialized() bool  { return t == uninitializedThis || t.kind() == uninitialized }
func (t vtype) isInitializedRef() bool { return t.kind() == instance || t == null || t.isArray() }
func (t vtype) isReference() bool      { return t.isInitializedRef() || t.isUninitialized() }
func (t vtype) isCategory1() bool      { return t != top && !t.isWide() && !t.isHalf() }
func (t vtype) half() vtype            { return t - double + doubleHalf }
func (t vtype) slots() int {
	if t.isWide() {
		return 2
	}
	return 1
}

// component returns the type of an array's components. Those of null are null.
func (t vtype) component() vtype {
	if !t.isArray() {
		return t
	}
	return t - dimension
}

// appendSlots appends the one or two slots that a value fills.
func appendSlots(slots []vtype, t vtype) []vtype {
	if t.isWide() {
		return append(slots, t, t.half())
	}
	return append(slots, t)
}

// elementOf returns the element type for a primitive descriptor's letter.
func elementOf(letter byte) vtype {
	switch letter {
	case 'I':
		return integer
	case 'J':
		return long
	case 'F':
		return float
	case 'D':
		return double
	case 'Z':
		return boolean
	case 'B':
		return octet
	case 'C':
		return char
	case 'S':
		return short
	case 'V':
		return void
	}
	return top
}

// valueOf returns the type that a primitive value has in a frame.
func valueOf(letter byte) vtype {
	if t := elementOf(letter); t < boolean {
		return t
	}
	return integer
}

// primitiveArray returns the type that newarray makes for an operand, or top.
func primitiveArray(code int) vtype {
	const first, letters = 4, "ZCFDBSIJ"
	if code < first || code >= first+len(letters) {
		return top
	}
	return elementOf(letters[code-first]).array(1)
}

// arrayLetter returns the letter of the elements that an array load or store moves, and false for other opcodes.
func arrayLetter(op classfile.Opcode) (byte, bool) {
	switch {
	case op >= classfile.Iaload && op <= classfile.Saload:
		return classfile.TypeLetters[op-classfile.Iaload], true
	case op >= classfile.Iastore && op <= classfile.Sastore:
		return classfile.TypeLetters[op-classfile.Iastore], true
	}
	return 0, false
}

// holds reports whether the array instructions for a letter work on the type.
func (t vtype) holds(letter byte) bool {
	switch {
	case t == null:
		return true
	case letter == 'L':
		return t.isArray() && t.component().isInitializedRef()
	}
	return t == elementOf(letter).array(1) || letter == 'B' && t == boolean.array(1)
}

// typeOf returns the type of a field descriptor, or void.
func (v *verifier) typeOf(descriptor string) vtype {
	if len(descriptor) == 1 {
		return valueOf(descriptor[0])
	}
	element := strings.TrimLeft(descriptor, "[")
	depth := len(descriptor) - len(element)
	switch {
	case element == "" || depth > maxDimensions || strings.HasPrefix(element, "L["):
		return top
	case len(element) == 1:
		return elementOf(element[0]).array(depth)
	}
	return v.named(classfile.ClassOf(element)).array(depth)
}

// parameterTypes returns a type for each parameter of a method descriptor. They last until the next call.
func (v *verifier) parameterTypes(descriptor string) []vtype {
	v.parameters = v.parameters[:0]
	for parameter := range classfile.Parameters(descriptor) {
		v.parameters = append(v.parameters, v.typeOf(parameter))
	}
	v.spend(len(descriptor))
	return v.parameters
}

// classAt returns the type that a CONSTANT_Class names.
func (v *verifier) classAt(index uint16) vtype {
	if v.pool.Tag(index) != classfile.TagClass {
		return top
	}
	if v.constants[index] == top {
		if name := v.pool.ClassName(index); strings.HasPrefix(name, "[") {
			v.constants[index] = v.typeOf(name)
		} else {
			v.constants[index] = v.named(name)
		}
	}
	return v.constants[index]
}

// constantType returns the type of a loadable constant.
func (v *verifier) constantType(index uint16) vtype {
	switch v.pool.Tag(index) {
	case classfile.TagString:
		return v.named(stringName)
	case classfile.TagClass:
		return v.named("java/lang/Class")
	case classfile.TagMethodHandle:
		return v.named("java/lang/invoke/MethodHandle")
	case classfile.TagMethodType:
		return v.named("java/lang/invoke/MethodType")
	case classfile.TagDynamic:
		_, _, descriptor := v.pool.Dynamic(index)
		return v.typeOf(descriptor)
	}
	return valueOf(v.pool.Letter(index))
}
