// Package heap is the guest's memory: one pointer-free arena with 32-bit addresses, and its collector.
//
// Objects never move. They fill the arena from the bottom, and raw blocks (code, stacks, class records,
// native memory) fill it from the top. Every access masks its address, so a forged reference can corrupt
// the arena but cannot leave it.
package heap

import "unsafe"

// Addr is an offset in the arena.
type Addr = uint32

const (
	// Size is the arena's size in bytes. Only the pages in use are resident.
	Size = 1 << 29
	// Mask confines an address to the arena.
	Mask = Size - 1
	// Slack lies beyond the arena, so that a masked address plus a 16-bit offset needs no second mask.
	// Its upper half is out of every such sum's reach and stays zero.
	Slack = 1 << 18
)

// The bottom of the arena holds no objects.
const (
	// NextAddr and LimitAddr hold the bounds of the zeroed buffer that allocation bumps through.
	NextAddr  Addr = 1 << 16
	LimitAddr      = NextAddr + 4
	// Reserved is the start of a zeroed area for the interpreter, which reaches up to the first object.
	Reserved = NextAddr + 8
	// ObjectsBase is the lowest address of an object or a raw block.
	ObjectsBase = 1 << 20
)

// Arena is memory that one Heap after another can use.
type Arena struct {
	bytes []byte
	base  unsafe.Pointer
}

// NewArena reserves an arena.
func NewArena() (*Arena, error) {
	bytes, err := reserve(Size + Slack)
	if err != nil {
		return nil, err
	}
	return &Arena{bytes, unsafe.Pointer(&bytes[0])}, nil
}

// Close gives the memory back. Nothing may use the arena afterwards.
func (a *Arena) Close() {
	release(a.bytes)
	*a = Arena{}
}

// Base returns the pointer that addresses are relative to.
func (a *Arena) Base() unsafe.Pointer { return a.base }

// U8 returns the byte at an address.
func (a *Arena) U8(at Addr) *uint8 { return (*uint8)(unsafe.Add(a.base, at&Mask)) }

// U16 returns the 16 bits at an address.
func (a *Arena) U16(at Addr) *uint16 { return (*uint16)(unsafe.Add(a.base, at&Mask)) }

// U32 returns the 32 bits at an address.
func (a *Arena) U32(at Addr) *uint32 { return (*uint32)(unsafe.Add(a.base, at&Mask)) }

// U64 returns the 64 bits at an address.
func (a *Arena) U64(at Addr) *uint64 { return (*uint64)(unsafe.Add(a.base, at&Mask)) }

// RefAt returns the reference at an address.
func (a *Arena) RefAt(at Addr) *Ref { return (*Ref)(unsafe.Add(a.base, at&Mask)) }

// Range returns the bytes at an address. It panics if they pass the arena's end.
func (a *Arena) Range(at Addr, size uint32) []byte {
	return a.bytes[at:Size:Size][:size:size]
}

// Load reads a value of the type that a descriptor's first letter gives.
func (a *Arena) Load(at Addr, letter byte) Value { return Decode(*a.U64(at), letter) }

// Store writes a value of the type that a descriptor's first letter gives.
func (a *Arena) Store(at Addr, letter byte, v Value) {
	switch Shift(letter) {
	case 0:
		*a.U8(at) = uint8(v)
	case 1:
		*a.U16(at) = uint16(v)
	case 2:
		*a.U32(at) = uint32(v)
	default:
		*a.U64(at) = uint64(v)
	}
}
