package translate

import (
	"encoding/binary"
	"slices"
	"strings"

	bc "loaderlab/core/classfile"
	"loaderlab/core/interp/op"
)

// An instruction that names a constant starts as op.Resolve with its registers filled in.
// The interpreter completes it when it first runs.

func (t *Translator) letterOf(descriptor string) byte {
	if descriptor == "" {
		t.fail("an instruction names the wrong kind of constant")
		return 'I'
	}
	return descriptor[0]
}

func (t *Translator) field(in bc.Instruction) {
	_, _, descriptor := t.file.Pool.Member(uint16(in.Index))
	letter := t.letterOf(descriptor)
	if letter == 'V' {
		t.fail("a field has the type void")
		return
	}
	if letter == 'Z' && (in.Op == bc.Putstatic || in.Op == bc.Putfield) {
		t.narrow(letter)
	}
	switch in.Op {
	case bc.Getstatic:
		t.emit(op.Resolve, t.result(letter), 0, 0)
	case bc.Putstatic:
		t.emit(op.Resolve, t.pop(letter), 0, 0)
	case bc.Getfield:
		t.unary(op.Resolve, 'L', letter)
	default:
		value, object := t.pop(letter), t.pop('L')
		t.emit(op.Resolve, value, object, 0)
	}
}

// TakesAppendix reports whether a call goes to an adapter that the library makes, with one more argument.
// Such a call is preceded by an instruction that yields that argument.
func TakesAppendix(pool *bc.Pool, in bc.Instruction) bool {
	if in.Op != bc.Invokevirtual {
		return in.Op == bc.Invokedynamic
	}
	class, name, _ := pool.Member(uint16(in.Index))
	switch pool.ClassName(class) {
	case "java/lang/invoke/MethodHandle":
		return name == "invoke" || name == "invokeExact"
	case "java/lang/invoke/VarHandle":
		return isAccessMode(name)
	}
	return false
}

// isAccessMode recognises the names of VarHandle.AccessMode: an operation, and perhaps a memory order.
func isAccessMode(name string) bool {
	for _, order := range []string{"Plain", "Opaque", "Acquire", "Release", "Volatile"} {
		name = strings.TrimSuffix(name, order)
	}
	return slices.Contains([]string{"get", "set", "compareAndSet", "compareAndExchange", "weakCompareAndSet",
		"getAndSet", "getAndAdd", "getAndBitwiseOr", "getAndBitwiseAnd", "getAndBitwiseXor"}, name)
}

func (t *Translator) invoke(in bc.Instruction) {
	pool := &t.file.Pool
	_, _, descriptor := pool.Member(uint16(in.Index))
	if in.Op == bc.Invokedynamic {
		_, _, descriptor = pool.Dynamic(uint16(in.Index))
	}
	count, result := bc.ParameterSlots(descriptor), t.letterOf(bc.Result(descriptor))
	if in.Op != bc.Invokestatic && in.Op != bc.Invokedynamic {
		count++
	}
	if count > 255 {
		t.fail("a call has too many arguments")
		return
	}
	first := t.top(count)
	t.site.kept = uint16(first)
	var args [op.InlineArgs + 1]uint16
	for i := range min(count, op.InlineArgs) {
		if t.stack[first+i].constant {
			t.place(first+i, first+i+1)
		}
		args[i] = t.stack[first+i].register
	}
	outgoing := func(slot int) uint16 { return uint16(t.callee + op.FrameLocals + 4*slot) }
	t.copySlots(outgoing(op.InlineArgs), first+op.InlineArgs, first+count)
	t.drop(count)
	if TakesAppendix(pool, in) {
		t.emit(op.Resolve, outgoing(count), 0, 0)
		args[min(count, op.InlineArgs)] = outgoing(count)
		count++
	}
	t.widest = max(t.widest, count)
	var destination uint16
	if result != 'V' {
		destination = t.result(result)
	}
	t.emit(op.Resolve, destination, uint16(t.callee), args[0])
	for _, arg := range args[1:] {
		t.out = binary.LittleEndian.AppendUint16(t.out, arg)
	}
	t.out = append(t.out, make([]byte, op.CallSize-op.CallTarget)...)
}

func (t *Translator) object(in bc.Instruction) {
	switch in.Op {
	case bc.New:
		t.emit(op.Resolve, t.result('L'), 0, 0)
	case bc.Newarray, bc.Anewarray:
		t.unary(op.Resolve, 'I', 'L')
		t.emitWord(0)
	case bc.Multianewarray:
		first := t.top(in.Value)
		t.place(first, first+in.Value)
		t.drop(in.Value)
		t.emit(op.NewArrays, t.result('L'), t.home(first), uint16(in.Value))
	case bc.Arraylength:
		t.unary(op.Length, 'L', 'I')
	case bc.Checkcast:
		if o := t.stack[t.top(1)]; !o.constant {
			t.emitK(op.CheckCast, o.register, 0)
		}
	case bc.Instanceof:
		t.unary(op.InstanceOf, 'L', 'I')
		t.emitWord(0)
	case bc.Athrow:
		t.emit(op.Throw, t.pop('L'), 0, 0)
	case bc.Monitorenter:
		t.emit(op.Lock, t.pop('L'), 0, 0)
	case bc.Monitorexit:
		t.emit(op.Unlock, t.pop('L'), 0, 0)
	}
}
