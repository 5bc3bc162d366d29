package interp

import (
	"errors"
	"math"

	"loaderlab/core/heap"
	"loaderlab/core/interp/loop"
	"loaderlab/core/interp/op"
	"loaderlab/core/loading"
)

// maxNesting bounds how often Java and Go may call each other in turn. Each turn uses the host's stack,
// which a browser keeps small.
const maxNesting = 400

// ErrCorrupt ends a run whose guest has overwritten the VM's own data.
var ErrCorrupt = errors.New("the program has corrupted the VM's memory")

func (vm *VM) pc() heap.Addr { return *vm.Heap.U32(op.PC) }
func (vm *VM) fp() heap.Addr { return *vm.Heap.U32(op.FP) }

func (vm *VM) moveTo(fp, pc heap.Addr) { *vm.Heap.U32(op.FP), *vm.Heap.U32(op.PC) = fp, pc }

// operand returns one of the present instruction's 16-bit operands.
func (vm *VM) operand(which heap.Addr) *uint16 { return vm.Heap.U16(vm.pc() + which) }

// register returns the address of the register that an operand of the present instruction names.
func (vm *VM) register(which heap.Addr) heap.Addr { return vm.fp() + heap.Addr(*vm.operand(which)) }

func (vm *VM) refIn(which heap.Addr) heap.Ref { return *vm.Heap.RefAt(vm.register(which)) }
func (vm *VM) intIn(which heap.Addr) int32    { return int32(*vm.Heap.U32(vm.register(which))) }

// advance completes an instruction of a given size that Go has performed.
func (vm *VM) advance(size heap.Addr) { *vm.Heap.U32(op.PC) += size }

func (vm *VM) running() *routine { return vm.routineAt(*vm.Heap.U32(vm.fp() + op.FrameMethod)) }

// Call runs exactly the given method on the thread, which must be the running one.
func (t *Thread) Call(m *loading.Method, args ...heap.Value) (heap.Value, error) {
	h, record := t.Heap, t.RecordOf(m)
	r := t.routineAt(record)
	distance := max(*h.U32(*h.U32(t.fp() + op.FrameMethod) + op.MethodFrame), entrySize)
	if t.nesting >= maxNesting || !t.reserve(distance+entrySize+*h.U32(record + op.MethodFrame)) {
		return 0, &loading.Throw{Class: loading.StackOverflowError}
	}
	entry := t.fp() + distance
	t.writeEntry(entry, distance)
	callee := entry + entrySize
	*h.U32(callee + op.FrameMethod), *h.U32(callee + op.FrameCaller) = record, t.stubs.fromGo
	at := callee + op.FrameLocals
	for i, arg := range args {
		t.writeRegister(at, r.letters[i], arg)
		at += registerSize(r.letters[i])
	}
	t.moveTo(callee, *h.U32(record + op.MethodEntry))

	t.nesting++
	thrown := t.execute()
	t.nesting--

	entry = t.fp() // the stack may have moved
	result := t.readRegister(entry+entryResult, r.result)
	t.leaveEntry(entry)
	if thrown != heap.Null {
		return 0, &loading.Throw{Object: h.Keep(thrown)}
	}
	if r.result == 'L' || r.result == '[' {
		h.Keep(result.Ref())
	}
	return result, nil
}

// execute runs until control is back at the entry frame, and returns the exception that got there, if any.
func (t *Thread) execute() heap.Ref {
	h := t.Heap
	base, locals := h.Base(), len(h.Locals)
	var retries retries
	for {
		code := t.once
		if t.once = 0; code == 0 {
			code = *h.U16(t.pc())
		}
		var err error
		switch loop.Run(base, code) {
		case loop.Slow:
			if code = *h.U16(t.pc()); code == op.Leave {
				return heap.Null
			}
			retries.count(t.VM)
			err = t.slowPath(code)
		case loop.Null:
			err = nullPointer()
		case loop.StackFull:
			err = t.growStack()
		case loop.Spent:
			retries.times = 0
			t.poll()
			err = t.takeSent(nil)
		}
		uncaught := heap.Null
		if err != nil {
			uncaught = t.unwind(err)
		}
		if h.Locals = h.Locals[:locals]; uncaught != heap.Null {
			return uncaught
		} else if err != nil {
			retries.times = 0
			t.tick() // a handler can throw to itself for ever
		}
	}
}

// retries notices an instruction that comes back however often its slow path has prepared it.
// Only a forged object or overwritten code does, and no budget would ever run out.
type retries struct {
	pc, budget uint32
	times      int
}

func (r *retries) count(vm *VM) {
	const most = 1 << 16
	if pc, budget := vm.pc(), *vm.Heap.U32(op.Budget); pc != r.pc || budget != r.budget {
		*r = retries{pc: pc, budget: budget}
	} else if r.times++; r.times > most {
		panic(ErrCorrupt)
	}
}

func nullPointer() error { return &loading.Throw{Class: loading.NullPointerException} }

// slowPath performs the present instruction, or makes it such that the loop can.
func (t *Thread) slowPath(code op.Code) error {
	switch code {
	case op.Native, op.Hash, op.RawAddress, op.CopyArray:
		return t.callNative()
	case op.Resolve:
		return t.resolve()
	case op.Translate:
		return t.start()
	case op.CallVirtual:
		return t.selectForCall()
	case op.EnterVirtual:
		return t.selectForHandle()
	case op.CheckCast:
		return t.checkCast()
	case op.InstanceOf:
		_, err := t.testType(op.B, op.X)
		return err
	case op.IsInstance:
		t.cacheSubtype(t.ClassOf(t.refIn(op.B)), t.ClassOfType(heap.Type(t.refIn(op.C))))
		return nil
	case op.Load8, op.Load16, op.LoadChar, op.Load32, op.Load64, op.Store8, op.Store16, op.Store32, op.Store64, op.StoreRef, op.StoreByteOrBoolean:
		return t.checkArrayAccess()
	case op.New, op.NewArray, op.NewArrays:
		return t.allocate(code)
	case op.Throw:
		if thrown := t.refIn(op.A); thrown != heap.Null {
			return &loading.Throw{Object: thrown}
		}
		return nullPointer()
	case op.Div, op.Rem, op.DivLong, op.RemLong:
		return &loading.Throw{Class: loading.ArithmeticException, Message: "/ by zero"}
	}
	return t.perform(code)
}

// perform does the short instructions that need no second try.
func (t *Thread) perform(code op.Code) error {
	switch code {
	case op.Lock:
		t.Lock(t.refIn(op.A))
	case op.Unlock:
		if err := t.Unlock(t.refIn(op.A)); err != nil {
			return err
		}
	case op.RemFloat:
		x, y := t.readRegister(t.register(op.B), 'F').Float(), t.readRegister(t.register(op.C), 'F').Float()
		t.writeRegister(t.register(op.A), 'F', heap.Float(float32(math.Mod(float64(x), float64(y)))))
	case op.RemDouble:
		x, y := t.readRegister(t.register(op.B), 'D').Double(), t.readRegister(t.register(op.C), 'D').Double()
		t.writeRegister(t.register(op.A), 'D', heap.Double(math.Mod(x, y)))
	case op.WatchEnter:
		if r := t.running(); t.Watcher != nil {
			t.Watcher.Entered(t, r.method, t.arguments(nil, r, t.fp()))
		}
	case op.WatchLeave:
		if r := t.running(); t.Watcher != nil {
			t.Watcher.Left(t, r.method, t.readRegister(t.register(op.A), r.result), nil)
		}
	default:
		return ErrCorrupt
	}
	t.advance(op.Short)
	return nil
}

// start enters a method that had no instructions when it was called.
func (t *Thread) start() error {
	r := t.running()
	if r.address == 0 {
		if err := t.prepare(r); err != nil {
			return err
		}
	}
	if !t.reserve(*t.Heap.U32(r.method.Record + op.MethodFrame)) {
		return &loading.Throw{Class: loading.StackOverflowError}
	}
	t.moveTo(t.fp(), r.address)
	return nil
}

func (t *Thread) callNative() error {
	r, mark := t.running(), len(t.args)
	if r.native == nil {
		return ErrCorrupt
	}
	t.args = t.arguments(t.args, r, t.fp())
	result, err := r.native(t, t.args[mark:])
	if t.args, err = t.args[:mark], t.takeSent(err); err != nil {
		return err
	}
	t.popFrame()
	t.writeRegister(t.register(op.A), r.result, result)
	t.advance(op.CallSize)
	return nil
}

// popFrame goes back to the call that entered the running method.
func (vm *VM) popFrame() { vm.moveTo(vm.callerOf(vm.fp())) }

func (vm *VM) callerOf(fp heap.Addr) (callerFP, call heap.Addr) {
	call = *vm.Heap.U32(fp + op.FrameCaller)
	distance := heap.Addr(*vm.Heap.U16(call + op.B))
	if distance == 0 {
		panic(ErrCorrupt)
	}
	return fp - distance, call
}
