package classfile

// TypeLetters gives the type of each member of a family of opcodes, such as iload to aload or iaload to saload.
const TypeLetters = "IJFDLBCS"

// Signature returns the letters of the types that an instruction pops, the topmost last, and of the one
// that it pushes, or 'V'. It covers the plain forms that Decode returns, apart from those that depend on
// a member's descriptor or on a count, and dup and swap. For ldc and pop, only the width is right.
func (op Opcode) Signature() (operands string, result byte) {
	one := func(i Opcode) string { return TypeLetters[i : i+1] }
	switch {
	case op == Nop || op == Iinc || op == Goto || op == Ret || op == Return:
		return "", 'V'
	case op <= Aload:
		return "", "LIIIIIIIJJFFFDDIIIIJIJFDL"[op-AconstNull]
	case op <= Saload:
		return "LI", "IJFDLIII"[op-Iaload]
	case op <= Astore:
		return one(op - Istore), 'V'
	case op <= Sastore:
		return [...]string{"LII", "LIJ", "LIF", "LID", "LIL", "LII", "LII", "LII"}[op-Iastore], 'V'
	case op <= Pop2:
		return one(op - Pop), 'V'
	case op <= Drem:
		return [...]string{"II", "JJ", "FF", "DD"}[(op-Iadd)%4], TypeLetters[(op-Iadd)%4]
	case op <= Dneg:
		return one(op - Ineg), TypeLetters[op-Ineg]
	case op <= Lushr:
		return [...]string{"II", "JI"}[(op-Ishl)%2], TypeLetters[(op-Ishl)%2]
	case op <= Lxor:
		return [...]string{"II", "JJ"}[(op-Iand)%2], TypeLetters[(op-Iand)%2]
	case op <= I2s:
		return "IIIJJJFFFDDDIII"[op-I2l:][:1], "JFDIFDIJDIJFIII"[op-I2l]
	case op <= Dcmpg:
		return [...]string{"JJ", "FF", "FF", "DD", "DD"}[op-Lcmp], 'I'
	case op <= Ifle || op == Tableswitch || op == Lookupswitch:
		return "I", 'V'
	case op <= IfIcmple:
		return "II", 'V'
	case op <= IfAcmpne:
		return "LL", 'V'
	case op == Jsr || op == New:
		return "", 'L'
	case op <= Areturn:
		return one(op - Ireturn), 'V'
	case op == Newarray || op == Anewarray:
		return "I", 'L'
	case op == Arraylength || op == Instanceof:
		return "L", 'I'
	}
	return "L", 'V'
}
