package verify

import (
	"strings"

	"loaderlab/core/classfile"
)

// instruction is a decoded instruction at an offset.
type instruction struct {
	classfile.Instruction
	at int
}

// body is the method that is being verified. Its slices are reused for the next one.
type body struct {
	method  *classfile.Member
	code    classfile.Code
	count   int     // of its instructions
	numbers []int32 // by offset: one more than the number of the instruction that starts there
	result  vtype
}

// open turns to a method, and reports whether it has code to verify.
func (v *verifier) open(method *classfile.Member) bool {
	if v.failed() || method.Flags.Has(classfile.Native|classfile.Abstract) {
		return false
	}
	code, found := v.file.Code(method)
	v.method, v.code = method, code
	v.slots, v.chunk = 0, v.chunk[:0]
	return found && v.spend((int(code.MaxLocals)+int(code.MaxStack))/8)
}

// decode numbers the instructions, and returns the offset of the first that it cannot read, or -1.
func (v *verifier) decode(read func(code string, at int) (classfile.Instruction, bool)) int {
	code := v.code.Bytecode
	v.numbers, v.count = zeroed(v.numbers, len(code)), 0
	for at := 0; at < len(code); {
		in, ok := read(code, at)
		if !ok {
			return at
		}
		v.count++
		v.numbers[at] = int32(v.count)
		at = in.Next
	}
	return -1
}

func (v *verifier) startsInstruction(offset int) bool {
	return offset >= 0 && offset < len(v.numbers) && v.numbers[offset] != 0
}

func (v *verifier) endsInstruction(offset int) bool {
	return offset == len(v.numbers) || v.startsInstruction(offset)
}

func (v *verifier) numberAt(offset int) int { return int(v.numbers[offset]) - 1 }

// arguments appends the locals with which the method starts, and notes its result type.
func (v *verifier) arguments(locals []vtype) []vtype {
	switch {
	case v.method.Flags.Has(classfile.Static) || v.method.Name == "<clinit>":
	case v.method.Name == constructorName && v.file.Name != objectName:
		locals = append(locals, uninitializedThis)
	default:
		locals = append(locals, v.this)
	}
	for _, t := range v.parameterTypes(v.method.Descriptor) {
		locals = appendSlots(locals, t)
	}
	v.result = v.typeOf(classfile.Result(v.method.Descriptor))
	return locals
}

// caught returns the type of the exceptions that a handler catches.
func (v *verifier) caught(h classfile.Handler) vtype {
	if h.CatchType == 0 {
		return v.throwable
	}
	return v.classAt(h.CatchType)
}

// hasBadPadding reports whether a switch of an old class file is padded with anything but zeros.
func (v *verifier) hasBadPadding(in *instruction) bool {
	return v.file.Major < firstWithAnyPadding && strings.Trim(v.code.Bytecode[in.at+1:in.Value-4], "\x00") != ""
}

// isUnsorted reports whether the keys of a lookupswitch fail to rise.
func (v *verifier) isUnsorted(in *instruction) bool {
	if in.Op != classfile.Lookupswitch {
		return false
	}
	previous := int64(-1 << 32)
	for key := range in.Cases(v.code.Bytecode, in.at) {
		if int64(key) <= previous {
			return true
		}
		previous = int64(key)
	}
	return false
}

func isLoad(op classfile.Opcode) bool    { return op >= classfile.Iload && op <= classfile.Aload }
func isStore(op classfile.Opcode) bool   { return op >= classfile.Istore && op <= classfile.Astore }
func isShuffle(op classfile.Opcode) bool { return op >= classfile.Pop && op <= classfile.Swap }
func isReturn(op classfile.Opcode) bool  { return op >= classfile.Ireturn && op <= classfile.Return }

// localLetter returns the letter of the type that a load or a store moves.
func localLetter(op classfile.Opcode) byte {
	if isStore(op) {
		return classfile.TypeLetters[op-classfile.Istore]
	}
	return classfile.TypeLetters[op-classfile.Iload]
}

// shuffle describes pop, dup or swap. It takes two groups of slots off the stack, neither of which may split a
// value, and puts them back in an order in which 'u' is the upper group and 'l' the lower.
type shuffle struct {
	upper, lower int
	order        string
}

func shuffleOf(op classfile.Opcode) shuffle {
	switch op {
	case classfile.Pop, classfile.Pop2:
		return shuffle{1 + int(op-classfile.Pop), 0, ""}
	case classfile.Swap:
		return shuffle{1, 1, "ul"}
	}
	return shuffle{1 + int(op-classfile.Dup)/3, int(op-classfile.Dup) % 3, "ulu"}
}

// apply appends what the shuffle puts back, given the slots that it took.
func (s shuffle) apply(stack, taken []vtype) []vtype {
	for _, group := range []byte(s.order) {
		if group == 'u' {
			stack = append(stack, taken[s.lower:]...)
		} else {
			stack = append(stack, taken[:s.lower]...)
		}
	}
	return stack
}

// replace changes each slot of one type to another.
func replace(slots []vtype, from, to vtype) {
	for i, t := range slots {
		if t == from {
			slots[i] = to
		}
	}
}
