package natives

import (
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func newConstantPool(c call, class *loading.Class) (heap.Ref, error) {
	pool, err := c.Construct(c.Release.ConstantPool, "()V")
	if err == nil {
		c.SetRef(pool, "constantPoolOop", class.Mirror)
	}
	return pool, err
}

func wrongConstant() error { return illegalArgument("Wrong type at constant pool index") }

// constantReader describes one constant of a class.
type constantReader func(c call, class *loading.Class, index uint16) (heap.Value, error)

// ofConstant adapts a reader for the constants of some tags or, without tags, for any.
func ofConstant(read constantReader, tags ...classfile.Tag) native {
	return func(c call) (heap.Value, error) {
		class, index := c.class(1), c.int(2)
		switch pool := &class.File.Pool; {
		case index <= 0 || int(index) >= pool.Len():
			return 0, illegalArgument("Constant pool index out of bounds")
		case len(tags) > 0 && !slices.Contains(tags, pool.Tag(uint16(index))):
			return 0, wrongConstant()
		}
		return read(c, class, uint16(index))
	}
}

func constantPool() methods {
	load := func(c call, class *loading.Class, index uint16) (heap.Value, error) {
		return c.ResolveConstant(class, index)
	}
	methodTags := []classfile.Tag{classfile.TagMethodref, classfile.TagInterfaceMethodref}
	memberTags := append([]classfile.Tag{classfile.TagFieldref}, methodTags...)
	return methods{
		"getSize0":             func(c call) (heap.Value, error) { return heap.Int(c.class(1).File.Pool.Len()), nil },
		"getClassAt0":          ofConstant(load, classfile.TagClass),
		"getIntAt0":            ofConstant(load, classfile.TagInteger),
		"getLongAt0":           ofConstant(load, classfile.TagLong),
		"getFloatAt0":          ofConstant(load, classfile.TagFloat),
		"getDoubleAt0":         ofConstant(load, classfile.TagDouble),
		"getStringAt0":         ofConstant(load, classfile.TagString),
		"getMethodAt0":         ofConstant(methodConstant, methodTags...),
		"getMethodAtIfLoaded0": ofConstant(ifOwnerIsLoaded(methodConstant), methodTags...),
		"getFieldAt0":          ofConstant(fieldConstant, classfile.TagFieldref),
		"getFieldAtIfLoaded0":  ofConstant(ifOwnerIsLoaded(fieldConstant), classfile.TagFieldref),
		"getTagAt0": ofConstant(func(_ call, class *loading.Class, index uint16) (heap.Value, error) {
			return heap.Value(class.File.Pool.Tag(index)), nil
		}),
		"getUTF8At0": ofConstant(func(c call, class *loading.Class, index uint16) (heap.Value, error) {
			return c.NewString(class.File.Pool.Utf8(index)).Value(), nil
		}, classfile.TagUtf8),
		"getClassAtIfLoaded0": ofConstant(func(_ call, class *loading.Class, index uint16) (heap.Value, error) {
			return loadedConstant(class, index).MirrorOrNull().Value(), nil
		}, classfile.TagClass),
		"getClassRefIndexAt0": ofConstant(func(_ call, class *loading.Class, index uint16) (heap.Value, error) {
			owner, _, _ := class.File.Pool.Member(index)
			return heap.Int(owner), nil
		}, memberTags...),
		"getMemberRefInfoAt0": ofConstant(func(c call, class *loading.Class, index uint16) (heap.Value, error) {
			owner, name, descriptor := class.File.Pool.Member(index)
			return c.NewStringArray([]string{class.File.Pool.ClassName(owner), name, descriptor}).Value(), nil
		}, memberTags...),
		"getNameAndTypeRefIndexAt0": ofConstant(func(_ call, class *loading.Class, index uint16) (heap.Value, error) {
			return heap.Int(class.File.Pool.NameAndTypeIndex(index)), nil
		}, append(memberTags, classfile.TagInvokeDynamic)...),
		"getNameAndTypeRefInfoAt0": ofConstant(func(c call, class *loading.Class, index uint16) (heap.Value, error) {
			name, descriptor := class.File.Pool.NameAndType(index)
			return c.NewStringArray([]string{name, descriptor}).Value(), nil
		}, classfile.TagNameAndType),
	}
}

// loadedConstant returns the class that a CONSTANT_Class names, if the loader knows it already.
func loadedConstant(class *loading.Class, index uint16) *loading.Class {
	return class.Loader.Loaded(class.File.Pool.ClassName(index))
}

func ifOwnerIsLoaded(read constantReader) constantReader {
	return func(c call, class *loading.Class, index uint16) (heap.Value, error) {
		if owner, _, _ := class.File.Pool.Member(index); loadedConstant(class, owner) == nil {
			return 0, nil
		}
		return read(c, class, index)
	}
}

// methodConstant finds only a method that the named class itself declares, as in HotSpot.
func methodConstant(c call, class *loading.Class, index uint16) (heap.Value, error) {
	ownerIndex, name, descriptor := class.File.Pool.Member(index)
	owner, err := c.ResolveClass(class, ownerIndex)
	if err != nil {
		return 0, err
	}
	slot := slices.IndexFunc(owner.Methods, func(m loading.Method) bool { return m.Name == name && m.Descriptor == descriptor })
	if slot < 0 {
		return throw("java/lang/RuntimeException", "Unable to look up method in target class")
	}
	kindName := "java/lang/reflect/Method"
	if name == "<init>" {
		kindName = "java/lang/reflect/Constructor"
	}
	kind, err := c.InitializedClass(kindName)
	if err != nil {
		return 0, err
	}
	return object(c.reflectExecutable(kind, owner, slot))
}

func fieldConstant(c call, class *loading.Class, index uint16) (heap.Value, error) {
	ownerIndex, name, descriptor := class.File.Pool.Member(index)
	owner, err := c.ResolveClass(class, ownerIndex)
	if err != nil {
		return 0, err
	}
	f, err := c.LinkField(nil, owner, name, descriptor)
	if err != nil {
		return throw("java/lang/RuntimeException", "Unable to look up field in target class")
	}
	kind, err := c.InitializedClass("java/lang/reflect/Field")
	if err != nil {
		return 0, err
	}
	return object(c.reflectField(kind, f.Class, slices.IndexFunc(f.Class.Fields, func(each loading.Field) bool { return each.Member == f.Member })))
}
