package natives

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func reflectArray() methods {
	table := methods{
		"newArray": requiring(func(c call) (heap.Value, error) { return c.newArrays([]int32{c.int(1)}) }, 0),
		"multiNewArray": requiring(func(c call) (heap.Value, error) {
			return c.newArrays(slices.Clone(heap.Elements[int32](c.Heap, c.ref(1))))
		}, 0, 1),
		"getLength": func(c call) (heap.Value, error) {
			_, err := c.componentOf(c.ref(0))
			return heap.Int(c.Heap.Len(c.ref(0))), err
		},
		"get": onElement(func(c call, at heap.Addr, component *loading.Class) (heap.Value, error) {
			return object(c.Box(c.Heap.Load(at, component.Letter), component.Letter))
		}),
		"set": checkingComponent(func(c call, component *loading.Class) error { return checkUnboxable(c.ref(2), component) }, onElement(setElement)),
	}
	for _, letter := range []byte(classfile.PrimitiveLetters[:8]) {
		table["get"+typeTitle(letter)] = onPrimitive(func(c call, at heap.Addr, component *loading.Class) (heap.Value, error) {
			v, fits := widen(c.Heap.Load(at, component.Letter), component.Letter, letter)
			return v, mismatchUnless(fits)
		})
		table["set"+typeTitle(letter)] = onPrimitive(func(c call, at heap.Addr, component *loading.Class) (heap.Value, error) {
			v, fits := widen(c.args[2], letter, component.Letter)
			if fits {
				c.Heap.Store(at, component.Letter, v)
			}
			return 0, mismatchUnless(fits)
		})
	}
	return table
}

// typeTitle returns a primitive type's name as it ends a method's name.
func typeTitle(letter byte) string {
	name := classfile.PrimitiveName(letter)
	return strings.ToUpper(name[:1]) + name[1:]
}

func (c call) newArrays(lengths []int32) (heap.Value, error) {
	class := c.class(0)
	dimensions := len(class.Name) - len(strings.TrimLeft(class.Name, "[")) + len(lengths)
	const most = 255
	if err := c.CheckLengths(lengths...); err != nil && len(lengths) <= most {
		return 0, err
	}
	if class.Letter == 'V' || len(lengths) == 0 || dimensions > most {
		return 0, illegalArgument("")
	}
	for range lengths {
		class = c.ArrayOf(class)
	}
	return object(c.AllocateArrays(class, lengths))
}

func (c call) componentOf(array heap.Ref) (*loading.Class, error) {
	if array == heap.Null {
		return nil, &loading.Throw{Class: loading.NullPointerException}
	}
	if component := c.ClassOf(array).Component; component != nil {
		return component, nil
	}
	return nil, illegalArgument("Argument is not an array")
}

// elementNative is a native whose first arguments are an array and an index.
type elementNative func(c call, at heap.Addr, component *loading.Class) (heap.Value, error)

func onElement(f elementNative) native {
	return func(c call) (heap.Value, error) {
		array, index := c.ref(0), c.int(1)
		component, err := c.componentOf(array)
		if err != nil {
			return 0, err
		}
		if index < 0 || int(index) >= c.Heap.Len(array) {
			return 0, &loading.Throw{Class: loading.ArrayIndexOutOfBounds}
		}
		return f(c, array.Field(heap.DataOffset+uint32(index)<<heap.Shift(component.Letter)), component)
	}
}

// checkingComponent makes a check of the array's type, which comes before that of the index.
func checkingComponent(check func(c call, component *loading.Class) error, f native) native {
	return func(c call) (heap.Value, error) {
		component, err := c.componentOf(c.ref(0))
		if err == nil {
			err = check(c, component)
		}
		if err != nil {
			return 0, err
		}
		return f(c)
	}
}

func onPrimitive(f elementNative) native {
	return checkingComponent(func(c call, component *loading.Class) error {
		if !component.IsPrimitive() {
			return c.Words.NotOfPrimitives()
		}
		return nil
	}, onElement(f))
}

func checkUnboxable(box heap.Ref, to *loading.Class) error {
	if to.IsPrimitive() && box == heap.Null {
		return illegalArgument("")
	}
	return nil
}

func mismatchUnless(fits bool) error {
	if fits {
		return nil
	}
	return illegalArgument("argument type mismatch")
}

func setElement(c call, at heap.Addr, component *loading.Class) (heap.Value, error) {
	v, fits := c.convert(c.ref(2), component)
	if fits {
		c.Heap.Store(at, component.Letter, v)
	} else if !component.IsPrimitive() {
		return 0, illegalArgument("array element type mismatch")
	}
	return 0, mismatchUnless(fits)
}
