package heap

import "unsafe"

// Offsets within an object.
const (
	TypeOffset   = 0  // the object's Type
	HeaderOffset = 4  // the identity hash above Contended
	FieldsOffset = 8  // an instance's first field
	LengthOffset = 8  // an array's length
	DataOffset   = 16 // an array's first element
)

// Contended is the header bit which says that locking the object needs the scheduler.
const Contended = 1

// Type is the address of a class's record, which holds what the interpreter's loop needs to know of it.
type Type Addr

// Offsets within a Type's record.
const (
	TypeID          = 0  // the index of its Layout
	TypeSize        = 4  // an instance's size in bytes
	TypeShift       = 8  // the Shift of an array's elements
	TypeComponent   = 12 // the Type of a reference array's elements
	TypeMirror      = 16 // the java.lang.Class object
	TypeElement     = 20 // Layout.Element
	TypeFinalizable = 24 // Layout.Finalizable
	typeBytes       = 28
)

// Strength says how an instance holds its referent.
type Strength byte

// The strengths of java.lang.ref, in the order in which a collection clears them.
const (
	Strong Strength = iota
	Soft
	Weak
	Final
	Phantom
)

// Layout describes the instances of one class to the allocator and the collector.
type Layout struct {
	Size uint32 // of an instance, a multiple of 8; 0 for an array
	// SizeField, if not 0, is the offset at which each instance holds its own size.
	SizeField uint32
	Refs      []uint32 // the offsets of reference fields, without a referent
	Element   byte     // the first letter of an array's component descriptor
	Component Type     // a reference array's component
	Strength  Strength
	// Finalizable instances have a finalize method that does something.
	Finalizable bool
	// Hidden visits the references that an instance holds outside its fields.
	Hidden func(object Ref, visit func(Ref))

	mirror Ref
}

// NewType registers a layout. The IDs of types count up from 0.
func (h *Heap) NewType(layout *Layout) Type {
	record, id := h.MustAllocRaw(typeBytes), uint32(len(h.layouts))
	h.layouts = append(h.layouts, layout)
	*h.U32(record + TypeID) = id
	*h.U32(record + TypeSize) = layout.Size
	*h.U32(record + TypeShift) = Shift(layout.Element)
	*h.U32(record + TypeComponent) = Addr(layout.Component)
	*h.U32(record + TypeElement) = uint32(layout.Element)
	*h.U32(record + TypeFinalizable) = uint32(Bool(layout.Finalizable))
	return Type(record)
}

// SetMirror names the object that every instance of a type keeps alive.
func (h *Heap) SetMirror(t Type, mirror Ref) {
	*h.RefAt(Addr(t) + TypeMirror) = mirror
	h.layouts[h.ID(t)].mirror = mirror
}

// ForgetType forgets a type that has no instances. Its record is never reused, as caches may still hold its address.
func (h *Heap) ForgetType(t Type) { h.layouts[h.ID(t)] = nil }

// TypeOf returns an object's type.
func (h *Heap) TypeOf(object Ref) Type { return Type(*h.U32(object.Field(TypeOffset))) }

// ID returns the number that NewType gave a type.
func (h *Heap) ID(t Type) uint32 { return *h.U32(Addr(t) + TypeID) }

func (h *Heap) layoutOf(object Ref) *Layout { return h.layouts[h.ID(h.TypeOf(object))] }

// IsFinalizable reports whether an object must be registered with java.lang.ref.Finalizer.
func (h *Heap) IsFinalizable(object Ref) bool { return h.layoutOf(object).Finalizable }

// SizeOf returns the bytes that an object fills.
func (h *Heap) SizeOf(object Ref) uint32 { return h.sizeOf(object, h.layoutOf(object)) }

func (h *Heap) sizeOf(object Ref, layout *Layout) uint32 {
	switch {
	case layout.Element != 0:
		return uint32(arraySize(h.Len(object), Shift(layout.Element)))
	case layout.SizeField != 0:
		return *h.U32(object.Field(layout.SizeField))
	}
	return layout.Size
}

func arraySize(length int, shift uint32) uint64 { return (DataOffset + uint64(length)<<shift + 7) &^ 7 }

// ArraySize returns the bytes that an array would fill.
func (h *Heap) ArraySize(t Type, length int) uint64 {
	return arraySize(length, *h.U32(Addr(t) + TypeShift))
}

// Len returns an array's length.
func (h *Heap) Len(array Ref) int { return int(*h.U32(array.Field(LengthOffset))) }

// Bytes returns the elements of a byte or boolean array, in place.
func (h *Heap) Bytes(array Ref) []byte { return Elements[byte](h, array) }

// Refs returns the elements of a reference array, in place.
func (h *Heap) Refs(array Ref) []Ref { return Elements[Ref](h, array) }

// Elements returns the elements of an array, in place. A null array has none.
func Elements[T uint8 | uint16 | int32 | int64 | Ref](h *Heap, array Ref) []T {
	if array == Null {
		return nil
	}
	size := uint32(unsafe.Sizeof(T(0)))
	bytes := h.Range(array.Field(DataOffset), uint32(h.Len(array))*size)
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(bytes))), uint32(len(bytes))/size)
}
