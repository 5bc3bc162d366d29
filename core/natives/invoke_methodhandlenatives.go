package natives

import (
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
)

// The flags of a MemberName.
const (
	memberModifiers       = 0x00ffff
	memberMethod          = 0x010000
	memberConstructor     = 0x020000
	memberField           = 0x040000
	memberCallerSensitive = 0x100000
	memberTrustedFinal    = 0x200000
	memberHidden          = 0x400000
	memberKindShift       = 24
)

func methodHandleNatives() methods {
	offset := func(c call) (heap.Value, error) { return c.Get(c.ref(0), "<offset>"), nil }
	setTarget := func(c call) (heap.Value, error) {
		c.SetRef(c.ref(0), "target", c.ref(1))
		return 0, nil
	}
	return methods{
		"registerNatives":           func(c call) (heap.Value, error) { return 0, c.EnableMethodHandles() },
		"getNamedCon":               namedConstant,
		"getMemberVMInfo":           memberInfo,
		"init":                      initMember,
		"resolve":                   resolveMember,
		"objectFieldOffset":         offset,
		"staticFieldOffset":         offset,
		"staticFieldBase":           func(c call) (heap.Value, error) { return c.Get(c.ref(0), "clazz"), nil },
		"setCallSiteTargetNormal":   setTarget,
		"setCallSiteTargetVolatile": setTarget,
		"expand": func(c call) (heap.Value, error) {
			if resolved := c.GetRef(c.ref(0), "method"); resolved != heap.Null {
				c.fillNameAndType(c.ref(0), c.methodOfResolvedName(resolved))
			}
			return 0, nil
		},
	}
}

// namedConstant lets the library's assertions compare its constants with ours, one by one.
func namedConstant(c call) (heap.Value, error) {
	names := []string{"MN_IS_METHOD", "MN_IS_CONSTRUCTOR", "MN_IS_FIELD", "MN_CALLER_SENSITIVE", "MN_TRUSTED_FINAL", "MN_HIDDEN_MEMBER", "MN_REFERENCE_KIND_SHIFT"}
	values := []heap.Value{memberMethod, memberConstructor, memberField, memberCallerSensitive, memberTrustedFinal, memberHidden, memberKindShift}
	which := int(c.int(0))
	if which >= len(names) {
		return 0, nil
	}
	c.Heap.Refs(c.ref(1))[0] = c.NewString(names[which])
	return values[which], nil
}

// memberInfo gives the library's assertions a field's offset and class, or a method's key for dispatch (or -1) and itself.
func memberInfo(c call) (heap.Value, error) {
	member := c.ref(0)
	index, target, flags := heap.Long(-1), member, c.Get(member, "flags").Int()
	if kind := classfile.RefKind(flags >> memberKindShift & 15); flags&memberField != 0 {
		index, target = c.Get(member, "<offset>"), c.GetRef(member, "clazz")
	} else if kind == classfile.RefInvokeVirtual || kind == classfile.RefInvokeInterface {
		index = c.Get(c.GetRef(member, "method"), "<record>")
	}
	box, err := c.Box(index, 'J')
	return c.NewArray(c.Object, box, target).Value(), err
}

// Only reflection reaches a signature-polymorphic method itself. A call in bytecode is linked to other code.
func methodHandle() methods {
	return methods{
		"invoke":      refusing(loading.UnsupportedOperation, "MethodHandle.invoke cannot be invoked reflectively"),
		"invokeExact": refusing(loading.UnsupportedOperation, "MethodHandle.invokeExact cannot be invoked reflectively"),
	}
}

func varHandle() methods {
	return methods{anyNative: refusing(loading.UnsupportedOperation, "VarHandle access mode methods cannot be invoked reflectively")}
}

func (c call) fillNameAndType(member heap.Ref, m *loading.Method) {
	if c.GetRef(member, "name") == heap.Null {
		c.SetRef(member, "name", c.Intern(m.Name))
	}
	if c.GetRef(member, "type") == heap.Null {
		c.SetRef(member, "type", c.NewString(m.Descriptor))
	}
}

// initMember completes a MemberName from a Field, Method or Constructor.
func initMember(c call) (heap.Value, error) {
	member, reflected := c.ref(0), c.ref(1)
	if c.ClassOf(reflected).Is("java/lang/reflect/Field") {
		c.completeField(member, c.fieldOf(reflected), false)
		c.SetRef(member, "name", c.GetRef(reflected, "name"))
		c.SetRef(member, "type", c.GetRef(reflected, "type"))
		return 0, nil
	}
	m := c.methodOf(reflected)
	if m.Class.SignaturePolymorphic(m.Name) == m {
		return 0, nil
	}
	return 0, c.completeMethod(member, loading.MethodRef{Named: m.Class, Method: m}, true)
}

func (c call) completeField(member heap.Ref, f *loading.Field, writes bool) {
	kind, flags := classfile.RefGetField, int32(f.Flags)|memberField
	if f.IsStatic() {
		kind = classfile.RefGetStatic
	}
	if writes {
		kind += classfile.RefPutField - classfile.RefGetField
	}
	if f.IsTrustedFinal() {
		flags |= memberTrustedFinal
	}
	c.Set(member, "flags", heap.Int(flags|int32(kind)<<memberKindShift))
	c.SetRef(member, "clazz", f.Class.Mirror)
	c.Set(member, "<offset>", heap.Int(f.Offset))
}

// completeMethod tells the library how the method is really called: one that cannot be overridden needs no dispatch.
func (c call) completeMethod(member heap.Ref, ref loading.MethodRef, dispatches bool) error {
	m := ref.Method
	kind, flags, owner := classfile.RefInvokeSpecial, int32(m.Flags)|memberMethod, m.Class
	switch {
	case m.Name == "<init>":
		flags = int32(m.Flags) | memberConstructor
	case m.IsStatic():
		kind = classfile.RefInvokeStatic
	case !dispatches || m.IsFinal():
	case !owner.IsInterface():
		kind = classfile.RefInvokeVirtual
	case ref.Named.IsInterface():
		kind = classfile.RefInvokeInterface
	default:
		kind, owner = classfile.RefInvokeVirtual, ref.Named
	}
	resolved, err := c.resolvedMethodName(m)
	c.Set(member, "flags", heap.Int(flags|c.callerSensitivity(m)|int32(kind)<<memberKindShift))
	c.SetRef(member, "clazz", owner.Mirror)
	c.SetRef(member, "method", resolved)
	return err
}

func (c call) callerSensitivity(m *loading.Method) int32 {
	if m.Has(c.Release.CallerSensitive) {
		return memberCallerSensitive
	}
	return 0
}

func (c call) resolvedMethodName(m *loading.Method) (heap.Ref, error) {
	class, err := c.InitializedClass(c.Release.ResolvedMethod)
	if err != nil {
		return heap.Null, err
	}
	resolved := c.Heap.New(class.Type)
	c.SetRef(resolved, "vmholder", m.Class.Mirror)
	c.Set(resolved, "<record>", heap.Int(c.RecordOf(m)))
	return resolved, nil
}

func (c call) methodOfResolvedName(resolved heap.Ref) *loading.Method {
	return c.MethodAt(heap.Addr(c.Get(resolved, "<record>")))
}

func resolveMember(c call) (heap.Value, error) {
	const unconditional = 0x20 // the mode of the public lookup, which has no class to speak for
	caller := c.class(1)
	if c.int(2) == unconditional {
		caller = nil
	}
	err := c.linkMember(c.ref(0), caller)
	if speculative := c.bool(3); speculative && err != nil && !c.IsFatal(err) {
		return 0, nil
	}
	return c.args[0], err
}

func (c call) linkMember(member heap.Ref, caller *loading.Class) error {
	if c.GetRef(member, "method") != heap.Null {
		return nil
	}
	named, name := c.Mirrored(c.GetRef(member, "clazz")), c.Text(c.GetRef(member, "name"))
	descriptor, flags := c.descriptorOf(c.GetRef(member, "type")), c.Get(member, "flags").Int()
	kind := classfile.RefKind(flags >> memberKindShift & 15)
	if err := c.Link(named); err != nil {
		return err
	}
	if flags&memberField != 0 {
		f, err := c.LinkHandleField(caller, named, name, descriptor)
		if err == nil {
			c.completeField(member, f, kind >= classfile.RefPutField)
		}
		return err
	}
	ref, err := c.LinkHandleMethod(caller, named, name, descriptor, kind)
	if err != nil {
		return err
	}
	m := ref.Method
	if kind == classfile.RefInvokeSpecial && m.IsAbstract() {
		return c.Words.AbstractMethod(named, m)
	}
	if m.Class.SignaturePolymorphic(name) == m {
		if !interp.IsHandleIntrinsic(name) {
			return c.Words.NoSuchMethod(named, name, descriptor)
		}
		ref.Method = c.HandleIntrinsic(m, descriptor)
	}
	return c.completeMethod(member, ref, kind != classfile.RefInvokeSpecial)
}

// descriptorOf spells a MemberName's type: a Class, a MethodType or a String.
func (c call) descriptorOf(memberType heap.Ref) string {
	switch c.ClassOf(memberType) {
	case c.Class:
		return c.Mirrored(memberType).Descriptor()
	case c.String:
		return c.Text(memberType)
	}
	var descriptor strings.Builder
	descriptor.WriteByte('(')
	for _, parameter := range c.Heap.Refs(c.GetRef(memberType, "ptypes")) {
		descriptor.WriteString(c.Mirrored(parameter).Descriptor())
	}
	return descriptor.String() + ")" + c.Mirrored(c.GetRef(memberType, "rtype")).Descriptor()
}
