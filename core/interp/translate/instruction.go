package translate

import (
	"math"
	"strings"

	bc "loaderlab/core/classfile"
	"loaderlab/core/interp/op"
)

func (t *Translator) instruction(in bc.Instruction) {
	switch code := in.Op; {
	case code <= bc.Ldc2W:
		t.constant(in)
	case code <= bc.Aload:
		letter := bc.TypeLetters[code-bc.Iload]
		t.pushRegister(t.local(in.Index, letter), letter)
	case code <= bc.Saload:
		loads := [...]op.Code{op.Load32, op.Load64, op.Load32, op.Load64, op.Load32, op.Load8, op.LoadChar, op.Load16}
		t.operation(loads[code-bc.Iaload], code)
	case code <= bc.Astore:
		t.store(in.Index, bc.TypeLetters[code-bc.Istore])
	case code <= bc.Sastore:
		stores := [...]op.Code{op.Store32, op.Store64, op.Store32, op.Store64, op.StoreRef, op.Store8, op.Store16, op.Store16}
		value, index, array := t.pop(bc.TypeLetters[code-bc.Iastore]), t.pop('I'), t.pop('L')
		store := stores[code-bc.Iastore]
		if store == op.Store8 && t.options.Narrow {
			store = op.StoreByteOrBoolean
		}
		t.emit(store, value, array, index)
	case code <= bc.Pop2:
		t.drop(int(code-bc.Pop) + 1)
	case code <= bc.Dup2X2:
		t.duplicate(int(code-bc.Dup)/3+1, int(code-bc.Dup)%3)
	case code == bc.Swap:
		t.swap()
	case code <= bc.Lxor:
		t.arithmetic(code)
	case code == bc.Iinc:
		register := t.local(in.Index, 'I')
		t.release(register, 1, len(t.stack))
		t.emit(op.AddK, register, register, uint16(in.Value))
	case code <= bc.I2s:
		t.conversion(code)
	case code <= bc.Dcmpg:
		t.comparison(code)
	case code <= bc.Lookupswitch || in.Branches():
		t.branch(in)
	case code <= bc.Return:
		t.leave("IJFDLV"[code-bc.Ireturn])
	case code <= bc.Putfield:
		t.field(in)
	case code <= bc.Invokedynamic:
		t.invoke(in)
	default:
		t.object(in)
	}
}

func (t *Translator) unary(code op.Code, from, to byte) {
	operand := t.pop(from)
	t.emit(code, t.result(to), operand, 0)
}

// operation translates a bytecode that makes one value of one or two.
func (t *Translator) operation(code op.Code, from bc.Opcode) {
	operands, result := from.Signature()
	if len(operands) == 1 {
		t.unary(code, operands[0], result)
		return
	}
	c, b := t.pop(operands[1]), t.pop(operands[0])
	t.emit(code, t.result(result), b, c)
}

func (t *Translator) constant(in bc.Instruction) {
	switch code := in.Op; {
	case code == bc.Nop:
	case code == bc.AconstNull:
		t.pushConstant(0, 'L')
	case code <= bc.Iconst5:
		t.pushConstant(uint64(int(code)-int(bc.Iconst0)), 'I')
	case code <= bc.Lconst1:
		t.pushConstant(uint64(code-bc.Lconst0), 'J')
	case code <= bc.Fconst2:
		t.pushConstant(uint64(math.Float32bits(float32(code-bc.Fconst0))), 'F')
	case code <= bc.Dconst1:
		t.pushConstant(math.Float64bits(float64(code-bc.Dconst0)), 'D')
	case code <= bc.Sipush:
		t.pushConstant(uint64(in.Value), 'I')
	default:
		pool, index := &t.file.Pool, uint16(in.Index)
		letter := pool.Letter(index)
		if tag := pool.Tag(index); tag >= bc.TagInteger && tag <= bc.TagDouble {
			t.pushConstant(pool.Number(index), letter)
			return
		}
		if t.emit(op.Resolve, t.result(letter), 0, 0); slots(letter) == 2 {
			t.emitWord(0)
		}
	}
}

func (t *Translator) arithmetic(code bc.Opcode) {
	codes := [...]op.Code{
		op.Add, op.AddLong, op.AddFloat, op.AddDouble, op.Sub, op.SubLong, op.SubFloat, op.SubDouble,
		op.Mul, op.MulLong, op.MulFloat, op.MulDouble, op.Div, op.DivLong, op.DivFloat, op.DivDouble,
		op.Rem, op.RemLong, op.RemFloat, op.RemDouble, op.Neg, op.NegLong, op.NegFloat, op.NegDouble,
		op.Shl, op.ShlLong, op.Shr, op.ShrLong, op.Ushr, op.UshrLong, op.And, op.AndLong, op.Or, op.OrLong, op.Xor, op.XorLong,
	}
	if translated := codes[code-bc.Iadd]; !t.withConstant(translated) {
		t.operation(translated, code)
	}
}

// withConstant emits the form of an int operation that holds its right operand, if there is one and that fits.
func (t *Translator) withConstant(code op.Code) bool {
	sign := int32(1)
	switch code {
	case op.Sub:
		code, sign = op.AddK, -1
	case op.Add:
		code = op.AddK
	case op.And:
		code = op.AndK
	case op.Mul:
		code = op.MulK
	case op.Shl, op.Shr, op.Ushr:
		code = op.ShlK + (code - op.Shl)
	default:
		return false
	}
	k, ok := t.popConstant(func(k int32) bool { return k > math.MinInt16 && k <= math.MaxInt16 })
	if ok {
		left := t.pop('I')
		t.emit(code, t.result('I'), left, uint16(sign*k))
	}
	return ok
}

func (t *Translator) conversion(code bc.Opcode) {
	codes := [...]op.Code{
		op.IntToLong, op.IntToFloat, op.IntToDouble, op.Move32, op.LongToFloat, op.LongToDouble,
		op.DoubleToInt, op.DoubleToLong, op.FloatToDouble, op.DoubleToInt, op.DoubleToLong, op.DoubleToFloat,
		op.ToByte, op.ToChar, op.ToShort,
	}
	translated := codes[code-bc.I2l]
	if code == bc.F2i || code == bc.F2l {
		// A double holds every float exactly. The frame has a spare slot for its upper half.
		float, double := t.pop('F'), t.home(len(t.stack))
		t.emit(op.FloatToDouble, double, float, 0)
		_, result := code.Signature()
		t.emit(translated, t.result(result), double, 0)
		return
	}
	t.operation(translated, code)
}

func (t *Translator) comparison(code bc.Opcode) {
	if next, ok := t.peek(); ok && code == bc.Lcmp && next.Op >= bc.Ifeq && next.Op <= bc.Ifle {
		t.next = next.Next
		t.compareAndBranch(op.IfEqLong, int(next.Op-bc.Ifeq), 'J', next.Index)
		return
	}
	codes := [...]op.Code{op.CompareLong, op.CompareFloatL, op.CompareFloatG, op.CompareDoubleL, op.CompareDoubleG}
	t.operation(codes[code-bc.Lcmp], code)
}

// compareAndBranch takes a condition in the order of the opcodes: eq, ne, lt, ge, gt, le.
func (t *Translator) compareAndBranch(ifEqual op.Code, condition int, letter byte, target int) {
	right, left := t.pop(letter), t.pop(letter)
	if condition >= 4 {
		left, right, condition = right, left, condition-2
	}
	t.flush()
	t.emit(ifEqual+op.Code(condition), left, right, 0)
	t.emitTarget(target)
}

func (t *Translator) branchOnConstant(condition int, k int32, target int) {
	left := t.pop('I')
	t.flush()
	t.emitK(op.IfEqK+op.Code(condition), left, uint32(k))
	t.emitTarget(target)
}

func (t *Translator) branch(in bc.Instruction) {
	switch code := in.Op; {
	case code <= bc.Ifle:
		t.branchOnConstant(int(code-bc.Ifeq), 0, in.Index)
	case code <= bc.IfAcmpne:
		condition := int(code-bc.IfIcmpeq) % 6
		if k, ok := t.popConstant(func(int32) bool { return true }); ok {
			t.branchOnConstant(condition, k, in.Index)
		} else {
			t.compareAndBranch(op.IfEq, condition, 'I', in.Index)
		}
	case code == bc.Goto:
		t.flush()
		t.emitGoto(in.Index)
	case code == bc.Jsr:
		t.flush()
		t.emitK(op.Const32, t.home(len(t.stack)), 0)
		t.lastWordIs(in.Next)
		t.pushResult('L')
		t.emitGoto(in.Index)
	case code == bc.Ret:
		t.flush()
		t.emit(op.Jump, t.local(in.Index, 'L'), 0, 0)
	case in.IsSwitch():
		t.choose(in)
	default:
		t.branchOnConstant(int(code-bc.Ifnull), 0, in.Index)
	}
}

func (t *Translator) choose(in bc.Instruction) {
	code, key := t.Source.Bytecode, t.pop('I')
	t.flush()
	if first := bc.U4(code, in.Value); in.Op == bc.Tableswitch {
		t.emitK(op.TableSwitch, key, first)
		t.emitWord(bc.U4(code, in.Value+4) - first + 1)
	} else {
		t.emitK(op.LookupSwitch, key, first)
	}
	t.emitTarget(in.Index)
	for key, target := range in.Cases(code, int(t.site.BCI)) {
		if in.Op == bc.Lookupswitch {
			t.emitWord(uint32(key))
		}
		t.emitTarget(target)
	}
}

func (t *Translator) prologue() {
	t.beginSite(Prologue)
	if t.options.Watched {
		t.emit(op.WatchEnter, 0, 0, 0)
	}
	if t.Monitor != 0 {
		if t.method.Flags.Has(bc.Static) {
			t.emit(op.OwnMirror, t.Monitor, 0, 0)
		} else {
			t.emit(op.Move32, t.Monitor, op.FrameLocals, 0)
		}
		t.emit(op.Lock, t.Monitor, 0, 0)
	}
	for index := 0; t.refLocals != 0 && index < int(t.Source.MaxLocals); index++ {
		if index < len(t.params) && t.params[index] {
			t.emit(op.Move32, t.local(index, 'L'), t.local(index, 'I'), 0)
		} else {
			t.emitK(op.Const32, t.local(index, 'L'), 0)
		}
	}
}

// narrow cuts the topmost int down to a narrower type, if the options ask for that.
func (t *Translator) narrow(letter byte) {
	at := strings.IndexByte("ZBCS", letter)
	if o := t.stack[t.top(1)]; at >= 0 && t.options.Narrow && (!o.constant || o.bits > 1) {
		from := t.pop('I')
		t.emit([...]op.Code{op.AndK, op.ToByte, op.ToChar, op.ToShort}[at], t.pushResult('I'), from, 1)
	}
}

func (t *Translator) leave(letter byte) {
	var result uint16
	if letter == 'I' {
		t.narrow(t.letterOf(bc.Result(t.method.Descriptor)))
	}
	if letter != 'V' {
		result = t.pop(letter)
	}
	if t.Monitor != 0 {
		t.emit(op.Unlock, t.Monitor, 0, 0)
	}
	if t.options.Watched {
		t.emit(op.WatchLeave, result, 0, 0)
	}
	t.emit(ReturnOf(letter), result, 0, 0)
}

// ReturnOf returns the instruction that returns the type that a descriptor's first letter gives.
func ReturnOf(letter byte) op.Code {
	return [...]op.Code{op.Return, op.Return32, op.Return64}[slots(letter)]
}
