package verify

import (
	"strings"

	"loaderlab/core/classfile"
)

// mnemonics names the opcodes of JVMS 7, and then those that HotSpot keeps for itself, which its errors name too.
const mnemonics = `
nop aconst_null iconst_m1 iconst_0 iconst_1 iconst_2 iconst_3 iconst_4 iconst_5 lconst_0 lconst_1 fconst_0 fconst_1
fconst_2 dconst_0 dconst_1 bipush sipush ldc ldc_w ldc2_w iload lload fload dload aload iload_0 iload_1 iload_2 iload_3
lload_0 lload_1 lload_2 lload_3 fload_0 fload_1 fload_2 fload_3 dload_0 dload_1 dload_2 dload_3 aload_0 aload_1 aload_2
aload_3 iaload laload faload daload aaload baload caload saload istore lstore fstore dstore astore istore_0 istore_1
istore_2 istore_3 lstore_0 lstore_1 lstore_2 lstore_3 fstore_0 fstore_1 fstore_2 fstore_3 dstore_0 dstore_1 dstore_2
dstore_3 astore_0 astore_1 astore_2 astore_3 iastore lastore fastore dastore aastore bastore castore sastore pop pop2
dup dup_x1 dup_x2 dup2 dup2_x1 dup2_x2 swap iadd ladd fadd dadd isub lsub fsub dsub imul lmul fmul dmul idiv ldiv fdiv
ddiv irem lrem frem drem ineg lneg fneg dneg ishl lshl ishr lshr iushr lushr iand land ior lor ixor lxor iinc i2l i2f
i2d l2i l2f l2d f2i f2l f2d d2i d2l d2f i2b i2c i2s lcmp fcmpl fcmpg dcmpl dcmpg ifeq ifne iflt ifge ifgt ifle if_icmpeq
if_icmpne if_icmplt if_icmpge if_icmpgt if_icmple if_acmpeq if_acmpne goto jsr ret tableswitch lookupswitch ireturn
lreturn freturn dreturn areturn return getstatic putstatic getfield putfield invokevirtual invokespecial invokestatic
invokeinterface invokedynamic new newarray anewarray arraylength athrow checkcast instanceof monitorenter monitorexit
wide multianewarray ifnull ifnonnull goto_w jsr_w breakpoint fast_agetfield fast_bgetfield fast_cgetfield fast_dgetfield
fast_fgetfield fast_igetfield fast_lgetfield fast_sgetfield fast_aputfield fast_bputfield fast_zputfield fast_cputfield
fast_dputfield fast_fputfield fast_iputfield fast_lputfield fast_sputfield fast_aload_0 fast_iaccess_0 fast_aaccess_0
fast_faccess_0 fast_iload fast_iload2 fast_icaload fast_invokevfinal fast_linearswitch fast_binaryswitch fast_aldc
fast_aldc_w return_register_finalizer invokehandle nofast_getfield nofast_putfield nofast_aload_0 nofast_iload
_shouldnotreachhere`

// privateLengths has a digit for each of HotSpot's own opcodes: its length, or 0 if it is laid out as a lookupswitch.
const privateLengths = "1333333333333333331444243300231333121"

// Mnemonic returns the name of an opcode.
func Mnemonic(op classfile.Opcode) string {
	if names := strings.Fields(mnemonics); int(op) < len(names) {
		return names[op]
	}
	return "<illegal>"
}

// readForChecker decodes as the type checker does. It steps over HotSpot's own opcodes, to refuse them in their turn.
func readForChecker(code string, at int) (classfile.Instruction, bool) {
	in, ok := classfile.Decode(code, at)
	private := int(code[at]) - int(classfile.JsrW) - 1
	switch {
	case ok:
		return in, in.Op != classfile.Lookupswitch || in.Value+4 < len(code)
	case private < 0 || private >= len(privateLengths):
		return in, false
	case privateLengths[private] == '0':
		length, known := switchLength(code, at, classfile.Lookupswitch)
		in.Next = at + int(length)
		return in, known && length <= int64(len(code)-at)
	}
	in.Next = at + int(privateLengths[private]-'0')
	return in, in.Next <= len(code)
}

// switchLength returns the length that a switch claims, or false if its header is cut short or makes no sense.
func switchLength(code string, at int, op classfile.Opcode) (int64, bool) {
	const mostCases = 1 << 16
	header := (at + 4) &^ 3
	word := func(index int) int64 { return int64(int32(classfile.U4(code, header+4*index))) }
	switch {
	case op == classfile.Lookupswitch && header+8 <= len(code):
		return int64(header-at) + 8 + 8*word(1), word(1) >= 0 && word(1) < mostCases
	case op == classfile.Tableswitch && header+12 <= len(code):
		cases := word(2) - word(1) + 1
		return int64(header-at) + 12 + 4*cases, cases > 0 && cases <= mostCases
	}
	return 0, false
}

// isCutShort tells an instruction that runs past the end of the code from one that is illegal.
func isCutShort(code string, at int) bool {
	switch op := classfile.Opcode(code[at]); op {
	case classfile.Tableswitch, classfile.Lookupswitch:
		_, known := switchLength(code, at, op)
		return known
	default:
		_, legal := classfile.Decode(code[at:min(at+2, len(code))]+"\x00\x00\x00\x00", 0)
		return legal
	}
}
