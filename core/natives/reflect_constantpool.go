package natives

import (
	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func newConstantPool(c call, class *loading.Class) (heap.Ref, error) {
	pool, err := c.Construct("jdk/internal/reflect/ConstantPool", "()V")
	if err == nil {
		c.SetRef(pool, "constantPoolOop", class.Mirror)
	}
	return pool, err
}

func wrongConstant() error { return illegalArgument("Wrong type at constant pool index") }

// constantPool has the accessors that the parsers of annotations use.
func constantPool() methods {
	loadable := func(tag classfile.Tag) native {
		return func(c call) (heap.Value, error) {
			class, index := c.class(1), c.int(2)
			pool := &class.File.Pool
			switch {
			case index <= 0 || int(index) >= pool.Len():
				return 0, illegalArgument("Constant pool index out of bounds")
			case pool.Tag(uint16(index)) != tag:
				return 0, wrongConstant()
			case tag == classfile.TagUtf8:
				return c.NewString(pool.Utf8(uint16(index))).Value(), nil
			}
			return c.ResolveConstant(class, uint16(index))
		}
	}
	return methods{
		"getSize0":     func(c call) (heap.Value, error) { return heap.Int(c.class(1).File.Pool.Len()), nil },
		"getTagAt0":    func(c call) (heap.Value, error) { return heap.Value(c.class(1).File.Pool.Tag(uint16(c.int(2)))), nil },
		"getClassAt0":  loadable(classfile.TagClass),
		"getIntAt0":    loadable(classfile.TagInteger),
		"getLongAt0":   loadable(classfile.TagLong),
		"getFloatAt0":  loadable(classfile.TagFloat),
		"getDoubleAt0": loadable(classfile.TagDouble),
		"getStringAt0": loadable(classfile.TagString),
		"getUTF8At0":   loadable(classfile.TagUtf8),
	}
}
