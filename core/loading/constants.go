package loading

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// The library's side of linking method handles and call sites.
const (
	handleNatives = "java/lang/invoke/MethodHandleNatives"
	anObject      = "Ljava/lang/Object;"
	aClass        = "Ljava/lang/Class;"
	aString       = "Ljava/lang/String;"
	aMemberName   = "Ljava/lang/invoke/MemberName;"
	fiveObjects   = anObject + anObject + anObject + anObject + anObject
)

// ResolveConstant returns the value of a loadable constant (JVMS 5.1, 5.4.3.5, 5.4.3.6).
func (r *Registry) ResolveConstant(in *Class, index uint16) (heap.Value, error) {
	pool := &in.File.Pool
	switch pool.Tag(index) {
	case classfile.TagInteger, classfile.TagFloat, classfile.TagLong, classfile.TagDouble:
		return heap.Value(pool.Number(index)), nil
	case classfile.TagClass:
		c, err := r.ResolveClass(in, index)
		return c.MirrorOrNull().Value(), err
	}
	return resolveOnce(r, in, index, func() (heap.Value, error) {
		v, err := r.computeConstant(in, index)
		if err != nil {
			return 0, err
		}
		if pool.Letter(index) != 'L' {
			v, _ = r.Unbox(v.Ref())
			return v, nil
		}
		in.Keep(v.Ref())
		return v, nil
	})
}

func (r *Registry) computeConstant(in *Class, index uint16) (heap.Value, error) {
	switch pool := &in.File.Pool; pool.Tag(index) {
	case classfile.TagString:
		return r.Intern(pool.String(index)).Value(), nil
	case classfile.TagMethodType:
		return r.methodType(in, pool.MethodType(index))
	case classfile.TagMethodHandle:
		return r.methodHandle(in, index)
	case classfile.TagDynamic:
		args, err := r.bootstrapArguments(in, index)
		if err != nil {
			return 0, err
		}
		return r.CallStatic(handleNatives, "linkDynamicConstant", "("+fiveObjects+")"+anObject, args...)
	}
	return 0, badConstant(in, index)
}

func (r *Registry) methodType(in *Class, descriptor string) (heap.Value, error) {
	// HotSpot asks the class's loader only from the first type on that might differ between loaders.
	var types []*Class
	universal := true
	for _, each := range append(slices.Collect(classfile.Parameters(descriptor)), classfile.Result(descriptor)) {
		var c *Class
		var err error
		if universal {
			c, err = r.universalType(each)
		}
		if c == nil && err == nil {
			universal = false
			c, err = r.TypeOf(each, in, ForResolution)
		}
		if err == nil {
			err = r.CheckClassAccess(in, c)
		}
		if err != nil {
			return 0, err
		}
		types = append(types, c)
	}
	result, parameters := types[len(types)-1], r.NewClassArray(types[:len(types)-1])
	return r.CallStatic(handleNatives, "findMethodHandleType", "("+aClass+"["+aClass+")Ljava/lang/invoke/MethodType;", result, parameters)
}

// universalType returns the type of a descriptor if it is primitive, or public in java.lang or java.lang.invoke.
func (r *Registry) universalType(descriptor string) (*Class, error) {
	element := strings.TrimLeft(descriptor, "[")
	if len(element) == 1 {
		return r.TypeOf(descriptor, r.Object, ForResolution)
	}
	if name := classfile.PackageOf(classfile.ClassOf(element)); name != "java/lang" && name != "java/lang/invoke" {
		return nil, nil
	}
	c, err := r.Load(Request{Loader: r.Boot, Name: classfile.ClassOf(descriptor)})
	if c == nil || !c.Flags.Has(classfile.Public) {
		return nil, err
	}
	return c, nil
}

// typeConstant returns the MethodType or the Class that a descriptor means to a class.
func (r *Registry) typeConstant(in *Class, descriptor string) (heap.Value, error) {
	if descriptor != "" && descriptor[0] == '(' {
		return r.methodType(in, descriptor)
	}
	c, err := r.TypeOf(descriptor, in, ForResolution)
	if err != nil {
		return 0, err
	}
	return c.Mirror.Value(), r.CheckClassAccess(in, c)
}

func (r *Registry) methodHandle(in *Class, index uint16) (heap.Value, error) {
	kind, member := in.File.Pool.MethodHandle(index)
	class, name, descriptor := in.File.Pool.Member(member)
	named, err := r.ResolveClass(in, class)
	if err != nil {
		return 0, err
	}
	if isInterface := named.IsInterface(); r.Release.checksMethodTags && kind >= classfile.RefInvokeVirtual && isInterface != (in.File.Pool.Tag(member) == classfile.TagInterfaceMethodref) {
		tags := map[bool]string{false: "CONSTANT_MethodRef", true: "CONSTANT_InterfaceMethodRef"}
		return 0, Throwf(IncompatibleClassChangeError, "Inconsistent constant pool data in classfile for class %s. Method '%s' at index %d is %s and should be %s",
			named.Name, spellMethod(name, descriptor), index, tags[!isInterface], tags[isInterface])
	}
	memberType, err := r.typeConstant(in, descriptor)
	// The library would wrap the errors of resolution, so they are raised here first.
	if err == nil && r.Release.linksHandlesFirst {
		if kind < classfile.RefInvokeVirtual {
			_, err = r.LinkHandleField(in, named, name, descriptor)
		} else {
			_, err = r.LinkHandleMethod(in, named, name, descriptor, kind)
		}
	}
	if err != nil {
		return 0, err
	}
	return r.CallStatic(handleNatives, "linkMethodHandleConstant", "("+aClass+"I"+aClass+aString+anObject+")Ljava/lang/invoke/MethodHandle;",
		in, int(kind), named, r.Intern(name), memberType)
}

// LinkHandleField finds the field of a method handle. Access is the library's to check. The user may be nil.
func (r *Registry) LinkHandleField(from, named *Class, name, descriptor string) (*Field, error) {
	if named.IsArray() {
		named = r.Object
	}
	f, err := r.LinkField(nil, named, name, descriptor)
	if err == nil && from != nil {
		err = r.ConstrainField(from, f)
	}
	return f, err
}

// LinkHandleMethod finds the method of a method handle, as the instruction for its kind would. The caller may be nil.
func (r *Registry) LinkHandleMethod(from, named *Class, name, descriptor string, kind classfile.RefKind) (MethodRef, error) {
	instruction := classfile.Invokespecial
	switch kind {
	case classfile.RefInvokeStatic:
		instruction = classfile.Invokestatic
	case classfile.RefInvokeVirtual:
		instruction = classfile.Invokevirtual
	case classfile.RefInvokeInterface:
		instruction = classfile.Invokeinterface
	}
	if named.IsArray() {
		named, from = r.Object, nil
	}
	m, err := r.LinkMethod(from, named, name, descriptor, instruction)
	if err != nil {
		return MethodRef{}, err
	}
	if kind == classfile.RefInvokeSpecial && from != nil && named.IsInterface() && !from.mayNameInSpecial(named) {
		return MethodRef{}, r.Words.indirectSuperinterface(from, named, m)
	}
	ref := MethodRef{Named: named, Method: m}
	return ref, r.CheckCallKind(instruction, ref)
}

// mayNameInSpecial reports whether an interface is the class itself or a direct superinterface (JVMS 4.9.2).
// For an instruction, the verifier sees to that.
func (c *Class) mayNameInSpecial(named *Class) bool {
	return c == named || slices.Contains(c.Interfaces, named) || c.unchecked || c.host != nil && c.host.mayNameInSpecial(named)
}

// bootstrapArguments returns the caller, bootstrap method, name, type and static arguments of a dynamic constant or call site.
func (r *Registry) bootstrapArguments(in *Class, index uint16) ([]any, error) {
	pool := &in.File.Pool
	number, name, descriptor := pool.Dynamic(index)
	handleIndex, indexes := in.File.BootstrapMethod(number)
	if r.bootstrapDepth > maxBootstrapDepth {
		return nil, &Throw{Class: StackOverflowError} // JVMS 5.4.3.6: a constant that depends on itself
	}
	r.bootstrapDepth++
	defer func() { r.bootstrapDepth-- }()
	handle, err := r.ResolveConstant(in, handleIndex)
	if err != nil {
		return nil, err
	}
	resultType, err := r.typeConstant(in, descriptor)
	if err != nil {
		return nil, err
	}
	arguments := make([]heap.Ref, len(indexes))
	for i, each := range indexes {
		v, err := r.ResolveConstant(in, each)
		if err == nil {
			arguments[i], err = r.Box(v, pool.Letter(each))
		}
		if err != nil {
			return nil, err
		}
	}
	return []any{in, handle, r.Intern(name), resultType, r.NewArray(r.Object, arguments...)}, nil
}

const maxBootstrapDepth = 200

// CallSite is a linked invokedynamic instruction or a call of a signature-polymorphic method:
// the MemberName of a static method, which takes the appendix after the call's own arguments.
type CallSite struct {
	Target, Appendix heap.Ref
}

// LinkCallSite links one invokedynamic instruction (JVMS 5.4.3.6).
func (r *Registry) LinkCallSite(in *Class, index uint16) (CallSite, error) {
	args, err := r.bootstrapArguments(in, index)
	if err != nil {
		return CallSite{}, r.Words.unlinkedCallSite(err)
	}
	return r.linkSite(in, "linkCallSite", "("+fiveObjects+"["+anObject+")"+aMemberName, args)
}

// LinkPolymorphicCall links a call of MethodHandle.invoke, invokeExact or a VarHandle's access method.
func (r *Registry) LinkPolymorphicCall(in *Class, m *Method, descriptor string) (CallSite, error) {
	methodType, err := r.methodType(in, descriptor)
	if err != nil {
		return CallSite{}, err
	}
	args := []any{in, int(classfile.RefInvokeVirtual), m.Class, r.Intern(m.Name), methodType}
	return r.linkSite(in, "linkMethod", "("+aClass+"I"+aClass+aString+anObject+"["+anObject+")"+aMemberName, args)
}

func (r *Registry) linkSite(in *Class, name, descriptor string, args []any) (CallSite, error) {
	appendix := r.NewArray(r.Object, heap.Null)
	target, err := r.CallStatic(handleNatives, name, descriptor, append(args, appendix)...)
	if err != nil {
		return CallSite{}, err
	}
	site := CallSite{target.Ref(), r.Heap.Refs(appendix)[0]}
	in.Keep(site.Target)
	in.Keep(site.Appendix)
	return site, nil
}

// PatchConstant makes a String or Class constant of an anonymous class stand for an object. It reports false for any other.
func (r *Registry) PatchConstant(in *Class, index uint16, object heap.Ref) bool {
	switch tag := in.File.Pool.Tag(index); {
	case tag == classfile.TagString:
		in.setResolution(index, object.Value())
	case tag == classfile.TagClass && r.ClassOf(object) == r.Class:
		in.setResolution(index, r.Mirrored(object))
	default:
		return false
	}
	in.Keep(object)
	return true
}
