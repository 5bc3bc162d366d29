package natives

import (
	"encoding/binary"
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func unsafeMethods() methods {
	offset := func(_ call, f *loading.Field) heap.Value { return heap.Long(f.Offset) }
	table := methods{
		"registerNatives":         nothing,
		"objectFieldOffset0":      ofField(false, offset),
		"staticFieldOffset0":      ofField(true, offset),
		"objectFieldOffset1":      requiring(fieldOffsetByName, 1, 2),
		"staticFieldBase0":        ofField(true, staticBase),
		"arrayBaseOffset0":        arrayProperty(func(*loading.Class) uint32 { return heap.DataOffset }),
		"arrayIndexScale0":        arrayProperty(func(component *loading.Class) uint32 { return 1 << heap.Shift(component.Letter) }),
		"shouldBeInitialized0":    func(c call) (heap.Value, error) { return heap.Bool(c.class(1).State != loading.Initialized), nil },
		"ensureClassInitialized0": func(c call) (heap.Value, error) { return 0, c.Initialize(c.class(1)) },
		"allocateInstance":        requiring(func(c call) (heap.Value, error) { return object(c.instantiate(c.class(1))) }, 1),
		"throwException":          requiring(func(c call) (heap.Value, error) { return 0, &loading.Throw{Object: c.ref(1)} }, 1),
		"defineClass0":            func(c call) (heap.Value, error) { return c.defineFromArray(2, c.definition(5, 1, 6, "")) },
		"getLoadAverage0":         constant(heap.Int(-1)),
		"allocateMemory0":         func(c call) (heap.Value, error) { return heap.Long(c.malloc(c.long(1))), nil },
		"reallocateMemory0":       reallocateMemory,
		"setMemory0":              setMemory,
		"copyMemory0":             func(c call) (heap.Value, error) { return 0, c.copyMemory(1) },
		"copySwapMemory0":         func(c call) (heap.Value, error) { return 0, c.copyMemory(int(c.long(6))) },
		"park":                    park,
		"freeMemory0": func(c call) (heap.Value, error) {
			c.free(c.long(1))
			return 0, nil
		},
		"unpark": func(c call) (heap.Value, error) {
			if c.ref(1) != heap.Null && c.ThreadOf(c.ref(1)) != nil {
				c.ThreadOf(c.ref(1)).Unpark()
			}
			return 0, nil
		},
	}
	// The loop performs every access within the arena. What is left is a read of a view, or a fault.
	fault := func(call) (heap.Value, error) { return 0, badAddress() }
	for _, letter := range []byte(classfile.PrimitiveLetters[:8] + "L") {
		title, get := "Reference", native(fault)
		if letter != 'L' {
			title, get = typeTitle(letter), readValue(letter)
		}
		table["get"+title], table["get"+title+"Volatile"] = get, get
		for _, name := range []string{"put" + title, "put" + title + "Volatile", "compareAndSet" + title, "compareAndExchange" + title} {
			table[name] = fault
		}
	}
	return table
}

// ofField implements a native whose argument is a Field, which must be static or must not.
func ofField(static bool, answer func(c call, f *loading.Field) heap.Value) native {
	return requiring(func(c call) (heap.Value, error) {
		f := c.fieldOf(c.ref(1))
		if f.IsStatic() != static {
			return 0, illegalArgument("")
		}
		return answer(c, f), nil
	}, 1)
}

func staticBase(c call, f *loading.Field) heap.Value {
	c.SetConstantValues(f.Class)
	return f.Class.Mirror.Value()
}

// address returns the address that an object argument and the offset after it stand for.
func (c call) address(i int) int64 { return int64(c.ref(i)) + c.long(i+1) }

func readValue(letter byte) native {
	return func(c call) (heap.Value, error) {
		data, err := c.readable(c.address(1), 1<<heap.Shift(letter))
		var bits [8]byte
		copy(bits[:], data)
		return heap.Decode(binary.LittleEndian.Uint64(bits[:]), letter), err
	}
}

func fieldOffsetByName(c call) (heap.Value, error) {
	name := c.text(2)
	for _, f := range c.class(1).DeclaredFields() {
		if f.Name == name {
			return heap.Long(f.Offset), nil
		}
	}
	return throw(loading.InternalError, "%s", name)
}

func arrayProperty(property func(component *loading.Class) uint32) native {
	return func(c call) (heap.Value, error) {
		if !c.class(1).IsArray() {
			return 0, illegalArgument("not an array class")
		}
		return heap.Int(property(c.class(1).Component)), nil
	}
}

func reallocateMemory(c call) (heap.Value, error) {
	old, size := c.long(1), c.long(2)
	moved := c.malloc(size)
	if moved != 0 {
		copy(c.Heap.Range(heap.Addr(moved), uint32(size)), c.Heap.Range(heap.Addr(old)&heap.Mask, c.host.memory.sizes[heap.Addr(old)]))
		c.free(old)
	}
	return heap.Long(moved), nil
}

func setMemory(c call) (heap.Value, error) {
	data, err := c.writable(c.address(1), c.long(3))
	value := byte(c.int(4))
	for i := range data {
		data[i] = value
	}
	return 0, err
}

// copyMemory copies, and reverses the bytes within each element of a given size.
func (c call) copyMemory(elementSize int) error {
	from, err := c.readable(c.address(1), c.long(5))
	if err != nil {
		return err
	}
	to, err := c.writable(c.address(3), c.long(5))
	if copy(to, from); elementSize > 1 {
		for element := range slices.Chunk(to, elementSize) {
			slices.Reverse(element)
		}
	}
	return err
}

func park(c call) (heap.Value, error) {
	timeout := c.long(2)
	if isDeadline := c.bool(1); isDeadline {
		if timeout = milliseconds(timeout) - WallTime(c.Now()); timeout == 0 {
			timeout = -1
		}
	}
	c.Park(timeout)
	return 0, nil
}
