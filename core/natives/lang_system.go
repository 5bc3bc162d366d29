package natives

import (
	"fmt"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

// epoch is the guest's date when its clock reads 0: 2026-01-01T00:00:00Z. A fixed date keeps runs repeatable.
const epoch = 1_767_225_600 * nanosPerSecond

const nanosPerSecond = 1_000_000_000

// WallTime turns a reading of the VM's clock into nanoseconds since 1970.
func WallTime(now int64) int64 { return epoch + now }

func system() methods {
	setStream := func(field string) native {
		return func(c call) (heap.Value, error) {
			c.SetStatic(c.Boot.Loaded("java/lang/System"), field, c.args[0])
			return 0, nil
		}
	}
	return methods{
		"registerNatives":   nothing,
		"setIn0":            setStream("in"),
		"setOut0":           setStream("out"),
		"setErr0":           setStream("err"),
		"nanoTime":          nanoTime,
		"currentTimeMillis": func(c call) (heap.Value, error) { return heap.Long(toMilliseconds(WallTime(c.Now()))), nil },
		"identityHashCode":  identityHash,
		"arraycopy":         requiring(arraycopy, 0, 2),
		"mapLibraryName":    requiring(mapLibraryName, 0),
	}
}

func mapLibraryName(c call) (heap.Value, error) {
	const longest = 240
	if len(classfile.Chars(c.text(0))) > longest {
		return 0, illegalArgument("name too long")
	}
	return c.NewString("lib" + c.text(0) + ".so").Value(), nil
}

func nanoTime(c call) (heap.Value, error) { return heap.Long(c.Now()), nil }

func arraycopy(c call) (heap.Value, error) {
	h, source, sink := c.Heap, c.ref(0), c.ref(2)
	from, to := c.ClassOf(source), c.ClassOf(sink)
	start, place, length := c.int(1), c.int(3), c.int(4)
	if err := checkCopyTypes(from, to); err != nil {
		return 0, err
	}
	if fault := copyBoundsFault(from, start, place, length, h.Len(source), h.Len(sink)); fault != "" {
		return throw(loading.ArrayIndexOutOfBounds, "arraycopy: %s", fault)
	}
	if from.IsSubtypeOf(to) {
		shift := heap.Shift(from.Component.Letter)
		elements := func(array heap.Ref, first int32) []byte {
			return h.Range(array.Field(heap.DataOffset+uint32(first)<<shift), uint32(length)<<shift)
		}
		copy(elements(sink, place), elements(source, start))
		return 0, nil
	}
	sinkElements := h.Refs(sink)[place:]
	for i, element := range h.Refs(source)[start : start+length] {
		if element == heap.Null || c.ClassOf(element).IsSubtypeOf(to.Component) {
			sinkElements[i] = element
		} else if !to.Component.IsSubtypeOf(from.Component) {
			return throw(loading.ArrayStoreException, "arraycopy: type mismatch: can not copy %s[] into %s[]", from.Component.BinaryName(), to.Component.BinaryName())
		} else {
			return throw(loading.ArrayStoreException, "arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the destination array, %s",
				from.Component.BinaryName(), to.Component.BinaryName())
		}
	}
	return 0, nil
}

func elementKind(array *loading.Class) string {
	if array.Component.IsPrimitive() {
		return array.Component.Name
	}
	return "object array"
}

func checkCopyTypes(from, to *loading.Class) error {
	switch {
	case !from.IsArray():
		return loading.Throwf(loading.ArrayStoreException, "arraycopy: source type %s is not an array", from.BinaryName())
	case !to.IsArray():
		return loading.Throwf(loading.ArrayStoreException, "arraycopy: destination type %s is not an array", to.BinaryName())
	case from != to && elementKind(from) != elementKind(to):
		return loading.Throwf(loading.ArrayStoreException, "arraycopy: type mismatch: can not copy %s[] into %s[]", elementKind(from), elementKind(to))
	}
	return nil
}

func copyBoundsFault(array *loading.Class, start, place, length int32, sourceLength, sinkLength int) string {
	outside := func(what string, index, of int) string {
		return fmt.Sprintf("%s index %d out of bounds for %s[%d]", what, index, elementKind(array), of)
	}
	switch {
	case start < 0:
		return outside("source", int(start), sourceLength)
	case place < 0:
		return outside("destination", int(place), sinkLength)
	case length < 0:
		return fmt.Sprintf("length %d is negative", length)
	case int(start)+int(length) > sourceLength:
		return outside("last source", int(start)+int(length), sourceLength)
	case int(place)+int(length) > sinkLength:
		return outside("last destination", int(place)+int(length), sinkLength)
	}
	return ""
}

func timeZone() methods {
	utc := constantText("UTC")
	return methods{"getSystemTimeZoneID": utc, "getSystemGMTOffsetID": utc}
}
