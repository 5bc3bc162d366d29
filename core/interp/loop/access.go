//go:build !js

package loop

import (
	"unsafe"

	"loaderlab/core/heap"
)

// The loop is too large for the compiler to inline anything but the smallest functions into it,
// so each of these is one expression that calls no other.

type pointer = unsafe.Pointer

// at returns the place of an address, confined to the arena.
func at(base pointer, address uint32) pointer { return unsafe.Add(base, address&heap.Mask) }

// addressOf undoes at.
func addressOf(base, p pointer) uint32 { return uint32(uintptr(p) - uintptr(base)) }

// These read and write at a small offset from a place.

func i8(p pointer, offset uintptr) *int8    { return (*int8)(unsafe.Add(p, offset)) }
func i16(p pointer, offset uintptr) *int16  { return (*int16)(unsafe.Add(p, offset)) }
func u16(p pointer, offset uintptr) *uint16 { return (*uint16)(unsafe.Add(p, offset)) }
func i32(p pointer, offset uintptr) *int32  { return (*int32)(unsafe.Add(p, offset)) }
func u32(p pointer, offset uintptr) *uint32 { return (*uint32)(unsafe.Add(p, offset)) }
func i64(p pointer, offset uintptr) *int64  { return (*int64)(unsafe.Add(p, offset)) }

// offset returns a 16-bit operand for use as an offset.
func offset(pc pointer, operand uintptr) uintptr { return uintptr(*(*uint16)(unsafe.Add(pc, operand))) }

// These give the register that an operand names, as an int, reference, long, float or double.

func ri(fp, pc pointer, operand uintptr) *int32 {
	return (*int32)(unsafe.Add(fp, *(*uint16)(unsafe.Add(pc, operand))))
}

func ra(fp, pc pointer, operand uintptr) *uint32 {
	return (*uint32)(unsafe.Add(fp, *(*uint16)(unsafe.Add(pc, operand))))
}

func rl(fp, pc pointer, operand uintptr) *int64 {
	return (*int64)(unsafe.Add(fp, *(*uint16)(unsafe.Add(pc, operand))))
}

func rf(fp, pc pointer, operand uintptr) *float32 {
	return (*float32)(unsafe.Add(fp, *(*uint16)(unsafe.Add(pc, operand))))
}

func rd(fp, pc pointer, operand uintptr) *float64 {
	return (*float64)(unsafe.Add(fp, *(*uint16)(unsafe.Add(pc, operand))))
}
