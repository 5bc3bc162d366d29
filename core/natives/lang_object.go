package natives

import (
	"math"

	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func javaObject() methods {
	return methods{
		"<init>()V": func(c call) (heap.Value, error) { return 0, c.registerFinalizer(c.ref(0)) },
		"hashCode":  identityHash,
		"clone":     cloneObject,
		"notify":    func(c call) (heap.Value, error) { return 0, c.Notify(c.ref(0), false) },
		"notifyAll": func(c call) (heap.Value, error) { return 0, c.Notify(c.ref(0), true) },
		"wait0": func(c call) (heap.Value, error) {
			if c.long(1) < 0 {
				return throw(loading.IllegalArgumentException, "timeout value is negative")
			}
			return 0, c.Wait(c.ref(0), milliseconds(c.long(1)))
		},
	}
}

// milliseconds returns so many milliseconds in nanoseconds, or as many as a long holds.
func milliseconds(n int64) int64 { return max(min(n, math.MaxInt64/1_000_000), -1) * 1_000_000 }

func identityHash(c call) (heap.Value, error) { return heap.Int(c.IdentityHash(c.ref(0))), nil }

func cloneObject(c call) (heap.Value, error) {
	h, original := c.Heap, c.ref(0)
	class := c.ClassOf(original)
	var clone heap.Ref
	var err error
	switch {
	case class.IsArray():
		clone, err = c.AllocateArray(class, int32(h.Len(original)))
	case class.IsSubtypeOf(c.Boot.Loaded("java/lang/Cloneable")):
		clone, err = c.Allocate(class)
	default:
		return throw("java/lang/CloneNotSupportedException", "%s", class.BinaryName())
	}
	if err != nil {
		return 0, err
	}
	size := h.SizeOf(original) - heap.FieldsOffset
	copy(h.Range(clone.Field(heap.FieldsOffset), size), h.Range(original.Field(heap.FieldsOffset), size))
	return clone.Value(), c.registerFinalizer(clone)
}

// JLS 12.6.1: an object is finalizable only once Object's constructor has run on it, or it is a clone.
func (c call) registerFinalizer(object heap.Ref) error {
	if !c.Heap.IsFinalizable(object) {
		return nil
	}
	_, err := c.CallStatic("java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", object)
	return err
}

func javaString() methods {
	return methods{"intern": func(c call) (heap.Value, error) { return c.InternObject(c.ref(0)).Value(), nil }}
}
