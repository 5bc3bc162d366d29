package natives

import (
	"cmp"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func reflection() methods {
	return methods{
		"getClassAccessFlags": ofClass(accessFlags),
		"areNestMates": func(c call) (heap.Value, error) {
			mates, err := c.AreNestmates(c.class(0), c.class(1))
			return heap.Bool(mates), err
		},
		"getCallerClass": func(c call) (heap.Value, error) {
			depth := 0 // this native, and then the method that asks
			for f := range c.Frames() {
				if depth++; depth > 2 && !f.IsReflective() {
					return f.Method().Class.Mirror.Value(), nil
				}
			}
			return 0, nil
		},
	}
}

// nativeAccessor serves reflective calls where the library cannot use method handles.
func nativeAccessor() methods {
	return methods{"invoke0": invokeReflectively, "newInstance0": constructReflectively}
}

func invokeReflectively(c call) (heap.Value, error) {
	m := c.methodOf(c.ref(0))
	err := c.Initialize(m.Class)
	var receiver []heap.Value
	if err == nil && !m.IsStatic() {
		if err = c.nonNull(1); err != nil {
			return 0, err
		}
		class := c.ClassOf(c.ref(1))
		if !class.IsSubtypeOf(m.Class) {
			return 0, c.Words.WrongReceiver(class, m)
		}
		receiver = []heap.Value{c.args[1]}
		m, err = c.Select(class, loading.MethodRef{Named: m.Class, Method: m}, loading.FirstCall)
	}
	if err != nil {
		return 0, err
	}
	result, err := c.callWithBoxes(m, receiver, c.ref(2))
	if err != nil {
		return 0, err
	}
	return object(c.Box(result, classfile.Result(m.Descriptor)[0]))
}

func constructReflectively(c call) (heap.Value, error) {
	m := c.methodOf(c.ref(0))
	instance, err := c.instantiate(m.Class)
	if err == nil {
		_, err = c.callWithBoxes(m, []heap.Value{instance.Value()}, c.ref(1))
	}
	return instance.Value(), err
}

func (c call) instantiate(class *loading.Class) (heap.Ref, error) {
	switch {
	case class.IsPrimitive():
		return heap.Null, &loading.Throw{Class: loading.InstantiationException}
	case class.Flags.Has(classfile.Abstract | classfile.Interface):
		return heap.Null, &loading.Throw{Class: loading.InstantiationException, Message: class.BinaryName()}
	case class == c.Class:
		return heap.Null, &loading.Throw{Class: "java/lang/IllegalAccessException", Message: class.BinaryName()}
	}
	if err := c.Initialize(class); err != nil {
		return heap.Null, err
	}
	return c.Allocate(class)
}

// callWithBoxes calls the method of the first argument's Method or Constructor, and wraps what it throws.
func (c call) callWithBoxes(m *loading.Method, values []heap.Value, boxes heap.Ref) (heap.Value, error) {
	types, given := c.Heap.Refs(c.GetRef(c.ref(0), "parameterTypes")), c.Heap.Refs(boxes)
	if len(given) != len(types) {
		return 0, c.Words.WrongArgumentCount(len(given), len(types))
	}
	for i, box := range given {
		parameter := c.Mirrored(types[i])
		v, fits := c.convert(box, parameter)
		if err := cmp.Or(checkUnboxable(box, parameter), mismatchUnless(fits)); err != nil {
			return 0, err
		}
		values = append(values, v)
	}
	result, err := c.Call(m, values...)
	if thrown := loading.AsThrow(err); thrown != nil {
		err = &loading.Throw{Class: "java/lang/reflect/InvocationTargetException", Cause: thrown, Wraps: true}
	}
	return result, err
}

// convert turns an object into a value of a type, by unboxing and widening if that is primitive.
func (c call) convert(box heap.Ref, to *loading.Class) (heap.Value, bool) {
	if !to.IsPrimitive() {
		return box.Value(), box == heap.Null || c.ClassOf(box).IsSubtypeOf(to)
	}
	v, from := c.Unbox(box)
	return widen(v, from, to.Letter)
}

// widen applies a widening primitive conversion (JLS 5.1.2), or reports that there is none.
func widen(v heap.Value, from, to byte) (heap.Value, bool) {
	const widening = "BSIJFD"
	rank := strings.IndexByte(widening, from)
	if from == 'C' {
		rank = strings.IndexByte(widening, 'S')
	}
	if from == to || rank < 0 || rank >= strings.IndexByte(widening, to) {
		return v, from == to
	}
	whole := int64(v.Int())
	if from == 'J' {
		whole = v.Long()
	}
	switch {
	case from == 'F':
		return heap.Double(float64(v.Float())), true
	case to == 'D':
		return heap.Double(float64(whole)), true
	case to == 'F':
		return heap.Float(float32(whole)), true
	}
	return heap.Long(whole), true
}
