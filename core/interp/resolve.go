package interp

import (
	"math"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/interp/translate"
	"loaderlab/core/loading"
)

// bytecode returns the running method and the bytecode that the present instruction was translated from.
func (vm *VM) bytecode() (*loading.Method, classfile.Instruction) {
	r := vm.running()
	return r.method, r.code.Instruction(r.code.SiteAt(vm.pc() - r.address))
}

// become turns the present instruction into its resolved form.
func (vm *VM) become(code op.Code) { *vm.operand(0) = code }

// becomeOnceInitialized initialises a class that the instruction uses. While this thread is still
// initialising it, the resolved form runs just once, as other threads must go on waiting here.
func (t *Thread) becomeOnceInitialized(code op.Code, c *loading.Class) error {
	if err := t.Initialize(c); err != nil {
		return err
	}
	if c.State == loading.Initialized {
		t.become(code)
	} else {
		t.once = code
	}
	return nil
}

func (vm *VM) setWord(which heap.Addr, word uint32) { *vm.Heap.U32(vm.pc() + which) = word }

// resolve completes an instruction that names a constant, and throws its linking exceptions (JVMS 6.5).
func (t *Thread) resolve() error {
	m, in := t.bytecode()
	index := uint16(in.Index)
	switch in.Op {
	case classfile.Ldc, classfile.Ldc2W:
		return t.resolveConstant(m.Class, index)
	case classfile.Getstatic, classfile.Putstatic, classfile.Getfield, classfile.Putfield:
		return t.resolveField(m, in)
	case classfile.New:
		return t.resolveNew(m.Class, index)
	case classfile.Newarray:
		const firstType, types = 4, "ZCFDBSIJ"
		if uint(in.Index-firstType) >= uint(len(types)) {
			return loading.Throwf(loading.VerifyError, "'%s' makes an array of no known type", m)
		}
		t.becomeNewArray(t.Primitive(types[in.Index-firstType]))
		return nil
	case classfile.Anewarray:
		component, err := t.ResolveClass(m.Class, index)
		if err == nil {
			t.becomeNewArray(component)
		}
		return err
	}
	if translate.TakesAppendix(&m.Class.File.Pool, in) {
		return t.linkCallSite(m.Class, in)
	}
	return t.resolveCall(m.Class, in)
}

func (t *Thread) resolveConstant(from *loading.Class, index uint16) error {
	v, err := t.ResolveConstant(from, index)
	if err != nil {
		return err
	}
	letter := from.File.Pool.Letter(index)
	t.writeRegister(t.pc()+op.K, letter, v)
	if t.become(op.Const32); registerSize(letter) == 8 {
		t.become(op.Const64)
	}
	return nil
}

func (t *Thread) becomeNewArray(component *loading.Class) {
	t.setWord(op.X, uint32(t.ArrayOf(component).Type))
	t.become(op.NewArray)
}

func (t *Thread) resolveNew(from *loading.Class, index uint16) error {
	c, err := t.ResolveClass(from, index)
	if err != nil {
		return err
	}
	if err := c.CheckInstantiable(); err != nil {
		return err
	}
	if err := t.Initialize(c); err != nil {
		return err
	}
	t.setWord(op.K, uint32(c.Type))
	if c.State != loading.Initialized {
		return t.allocate(op.New)
	}
	t.become(op.New)
	return nil
}

// access holds the instructions that read and write fields of one type.
type access struct{ get, put, getStatic, putStatic op.Code }

func accessOf(letter byte) access {
	switch letter {
	case 'Z', 'B':
		return access{op.Get8, op.Put8, op.GetStatic8, op.PutStatic8}
	case 'C':
		return access{op.GetChar, op.Put16, op.GetStaticChar, op.PutStatic16}
	case 'S':
		return access{op.Get16, op.Put16, op.GetStatic16, op.PutStatic16}
	case 'J', 'D':
		return access{op.Get64, op.Put64, op.GetStatic64, op.PutStatic64}
	}
	return access{op.Get32, op.Put32, op.GetStatic32, op.PutStatic32}
}

func (t *Thread) resolveField(m *loading.Method, in classfile.Instruction) error {
	f, err := t.ResolveField(m.Class, uint16(in.Index))
	if err != nil {
		return err
	}
	if err := t.CheckFieldUse(m, in, f); err != nil {
		return err
	}
	if f.IsStatic() {
		err = t.Initialize(f.Class) // HotSpot does so before it checks the loaders
	}
	if err == nil {
		err = t.ConstrainField(m.Class, f)
	}
	if err != nil {
		return err
	}
	codes := accessOf(f.Letter())
	code := [...]op.Code{codes.getStatic, codes.putStatic, codes.get, codes.put}[in.Op-classfile.Getstatic]
	if f.IsStatic() {
		t.setWord(op.K, f.In(heap.Null))
		return t.becomeOnceInitialized(code, f.Class)
	}
	if f.Offset > math.MaxUint16 {
		return loading.Throwf(loading.LinkageError, "the fields of %s fill more than the limit of 64 kB", f.Class.BinaryName())
	}
	*t.operand(op.C) = uint16(f.Offset)
	t.become(code)
	return nil
}

func (t *Thread) resolveCall(from *loading.Class, in classfile.Instruction) error {
	ref, err := t.ResolveMethod(from, uint16(in.Index), in.Op)
	if err != nil {
		return err
	}
	m := ref.Method
	if err := t.CheckCallKind(in.Op, *ref); err != nil {
		return err
	}
	if m.Flags.Has(classfile.Native) && IsHandleIntrinsic(m.Name) && m.Class.SignaturePolymorphic(m.Name) == m {
		_, _, descriptor := from.File.Pool.Member(uint16(in.Index))
		m = t.HandleIntrinsic(m, descriptor)
	}
	switch {
	case in.Op == classfile.Invokestatic:
		t.setWord(op.CallTarget, t.RecordOf(m))
		return t.becomeOnceInitialized(op.Call, m.Class)
	case in.Op == classfile.Invokespecial:
		if m, err = t.SelectSpecial(from, *ref); err != nil {
			return err
		}
		if from.ChecksReceiverOf(m) { // the cache holds the receivers that have passed, under a selector of the call's own
			t.setWord(op.CallSelector, t.Heap.MustAllocRaw(8))
			t.become(op.CallVirtual)
			return nil
		}
	case in.Op == classfile.Invokeinterface || !m.IsFinal():
		if err := t.selectFirst(ref); err != nil {
			return err
		}
		t.setWord(op.CallSelector, t.selectorOf(*ref))
		t.become(op.CallVirtual)
		return nil
	}
	t.setWord(op.CallTarget, t.RecordOf(m))
	if t.become(op.CallNonNull); m.Class == t.Object && m.Name == "<init>" {
		t.become(op.CallIfFinalizable)
	}
	return nil
}

// linkCallSite completes the instruction that yields a call's appendix, and the call after it.
func (t *Thread) linkCallSite(from *loading.Class, in classfile.Instruction) error {
	pc := t.pc()
	if failure := t.siteErrors[pc]; failure != nil {
		return failure.Repeat()
	}
	site, err := t.linkAdapter(from, in)
	if *t.operand(0) != op.Resolve {
		return nil // JVMS 5.4.3.6: another thread has linked it first, and that stands
	}
	if err != nil {
		if failure := t.Remember(err); failure != nil {
			t.siteErrors[pc] = failure
		}
		return err
	}
	t.setWord(op.K, uint32(site.Appendix))
	t.become(op.Const32)
	call := op.CallNonNull
	if in.Op == classfile.Invokedynamic {
		call = op.Call
	}
	t.setWord(op.Short+op.CallTarget, t.recordOfMember(site.Target))
	*t.operand(op.Short) = call
	return nil
}

func (t *Thread) linkAdapter(from *loading.Class, in classfile.Instruction) (loading.CallSite, error) {
	index := uint16(in.Index)
	if in.Op == classfile.Invokedynamic {
		return t.LinkCallSite(from, index)
	}
	ref, err := t.ResolveMethod(from, index, in.Op)
	if err != nil {
		return loading.CallSite{}, err
	}
	_, _, descriptor := from.File.Pool.Member(index)
	return t.LinkPolymorphicCall(from, ref.Method, descriptor)
}
