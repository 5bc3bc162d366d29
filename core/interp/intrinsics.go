package interp

import (
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/interp/translate"
	"loaderlab/core/loading"
)

// The registers of a method's first argument slots.
const (
	slot0 = op.FrameLocals + 4*iota
	slot1
	slot2
	slot3
	slot4
)

// intrinsic returns instructions that do the usual work of a library method without leaving the loop, or nil.
func (vm *VM) intrinsic(r *routine) assembly {
	m := r.method
	if !m.Class.Loader.IsBoot() {
		return nil
	}
	result := scratch(len(r.letters))
	var body assembly
	switch m.Class.Name {
	case "java/lang/invoke/MethodHandle":
		return vm.handleIntrinsic(m, result)
	case vm.Release.Unsafe:
		body = unsafeIntrinsic(r, result)
	case "java/lang/Float", "java/lang/Double":
		if m.Flags.Has(classfile.Native) { // all of them reinterpret bits
			body, result = assembly{}, slot0
		}
	default:
		body = vm.simpleIntrinsic(m, result)
	}
	if body == nil {
		return nil
	}
	return body.add(translate.ReturnOf(r.result), result, 0, 0)
}

func (vm *VM) simpleIntrinsic(m *loading.Method, result uint16) assembly {
	var body assembly
	is := func(class, name string) bool { return m.Name == name && m.Class.Name == class }
	switch {
	case is("java/lang/Object", "getClass"):
		return body.add(op.MirrorOf, result, slot0, 0)
	case is("java/lang/Object", "hashCode"), is("java/lang/System", "identityHashCode"):
		return body.add(op.Hash, result, slot0, 0)
	case is("java/lang/System", "arraycopy"):
		return body.add(op.CopyArray, slot0, 0, 0)
	case is("java/lang/Thread", "currentThread"), is("java/lang/Thread", "currentCarrierThread"):
		return body.addK(op.GetStatic32, result, op.CurrentThread)
	case is("java/lang/Class", "isInstance"):
		return body.add(op.Get32, result, slot0, uint16(m.Class.KnownField("<type>").Offset)).add(op.IsInstance, result, slot1, result)
	case is("java/lang/ref/Reference", "refersTo0"), is("java/lang/ref/PhantomReference", "refersTo0"):
		return body.add(op.Get32, result, slot0, uint16(vm.Heap.ReferentField)).add(op.Equal, result, result, slot1)
	case is("java/lang/StrictMath", "sqrt"):
		return body.add(op.Sqrt, result, slot0, 0)
	}
	return nil
}

// unsafeIntrinsic covers the natives that take an object, an offset and then the values to store.
// One thread runs at a time, so volatile access is plain access.
func unsafeIntrinsic(r *routine, result uint16) assembly {
	name := r.method.Name
	if strings.HasSuffix(name, "Fence") && r.method.Flags.Has(classfile.Native) {
		return assembly{}
	}
	var body assembly
	value := uint16(slot4)
	switch {
	case !r.method.Flags.Has(classfile.Native):
		return nil
	case strings.HasPrefix(r.letters, "LLJ"):
		body = body.add(op.RawAddress, result, slot1, slot2)
	case strings.HasPrefix(r.letters, "LJ"): // an address, without an object
		body, value = body.addK(op.Const32, result, 0).add(op.RawAddress, result, result, slot1), slot3
	default:
		return nil
	}
	last, swap, equal := r.letters[len(r.letters)-1], op.Swap32, op.Equal
	if last == 'J' {
		swap, equal = op.Swap64, op.EqualLong
	}
	switch {
	case strings.HasPrefix(name, "get"):
		return body.add(accessOf(r.result).get, result, result, 0)
	case strings.HasPrefix(name, "put"):
		return body.add(accessOf(last).put, value, result, 0)
	case strings.HasPrefix(name, "compareAndExchange"):
		return body.add(swap, result, result, slot4)
	case strings.HasPrefix(name, "compareAndSet"), strings.HasPrefix(name, "compareAndSwap"):
		return body.add(swap, result, result, slot4).add(equal, result, result, slot4)
	}
	return nil
}

// IsHandleIntrinsic reports whether a signature-polymorphic method is one that the VM implements itself.
func IsHandleIntrinsic(name string) bool {
	return name == "invokeBasic" || strings.HasPrefix(name, "linkTo")
}

// HandleIntrinsic returns the form of invokeBasic or a linkTo method that has a given descriptor.
func (vm *VM) HandleIntrinsic(generic *loading.Method, descriptor string) *loading.Method {
	key := generic.Name + descriptor
	if vm.polymorphic[key] == nil {
		member := &classfile.Member{Name: generic.Name, Descriptor: descriptor, Flags: generic.Flags&^classfile.Varargs | classfile.Synthetic}
		vm.polymorphic[key] = &loading.Method{Member: member, Class: generic.Class}
	}
	return vm.polymorphic[key]
}

func (vm *VM) handleIntrinsic(m *loading.Method, spare uint16) assembly {
	var body assembly
	member := uint16(op.FrameLocals + 4*(classfile.ParameterSlots(m.Descriptor)-1))
	switch m.Name {
	case "invokeBasic":
		return body.add(op.EnterHandle, slot0, 0, 0)
	case "linkToStatic":
		return body.add(op.EnterMember, member, 0, 0)
	case "linkToSpecial":
		const nullCheck = op.Get8
		return body.add(nullCheck, spare, slot0, 0).add(op.EnterMember, member, 0, 0)
	case "linkToVirtual", "linkToInterface":
		return body.add(op.EnterVirtual, member, slot0, 0)
	}
	return nil
}

// EnableMethodHandles tells the loop where the fields are that lead from a method handle to its code.
func (vm *VM) EnableMethodHandles() error {
	for _, step := range []struct {
		register     heap.Addr
		class, field string
	}{
		{op.HandleForm, "java/lang/invoke/MethodHandle", "form"},
		{op.FormEntry, "java/lang/invoke/LambdaForm", "vmentry"},
		{op.MemberMethod, "java/lang/invoke/MemberName", "method"},
		{op.ResolvedRecord, vm.Release.ResolvedMethod, "<record>"},
	} {
		c, err := vm.BootClass(step.class)
		if err != nil {
			return err
		}
		*vm.Heap.U32(step.register) = c.KnownField(step.field).Offset
	}
	return nil
}

// recordOfMember returns the record of the method that a resolved MemberName stands for.
func (vm *VM) recordOfMember(memberName heap.Ref) heap.Addr {
	return heap.Addr(vm.Get(vm.GetRef(memberName, "method"), "<record>"))
}
