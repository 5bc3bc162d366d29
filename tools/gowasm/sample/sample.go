// Package sample holds functions for the translator's test to run both ways, and some for it to refuse.
package sample

import (
	"math"
	"unsafe"
)

func word(p unsafe.Pointer, offset uintptr) *int64 { return (*int64)(unsafe.Add(p, offset)) }

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// Cases is the number of cases in Mix.
const Cases = 12

// Mix uses each construct that the translator accepts. It needs 16 bytes of memory.
func Mix(memory unsafe.Pointer, which uint32, x, y int64) int64 {
	var result int64
	switch which {
	case 0:
		result = int64(int8(x)) + int64(uint16(x)*uint16(y)) - int64(int16(y)+1)
	case 1, 2:
		if y == 0 || int32(y) == 0 && x != 1<<40 {
			goto failed
		}
		result = x/y ^ x%y + int64(int32(x)/int32(y|1))
	case 3:
		result = x<<(uint32(y)&63) | int64(uint64(x)>>7) ^ int64(uint32(x)>>(y&31)) ^ x>>63&^y
	case 4:
		result = bit(x < y) + 2*bit(uint64(x) < uint64(y)) + 4*bit(uint32(x) >= uint32(y)) + 8*bit(float64(x) > 0.5)
	case 5:
		result = int64(math.Sqrt(float64(float32(x&0xffffff)*2.5))) + int64(int32(-float64(int32(y))/3))
	case 6:
		*word(memory, 8) = x
		*(*int8)(unsafe.Add(memory, 8+y&7)) = int8(y)
		result = *word(memory, 8) + int64(*(*uint16)(unsafe.Add(memory, 14)))
	case 8:
		for i := int32(0); i < 9; i++ {
			if x, y = y, x+y; x&1 == 0 {
				continue
			}
			result += -x
		}
	default:
		goto failed
	}
	return result
failed:
	return -1
}

// WideShift shifts by a count that may pass the width.
func WideShift(x, y uint32) uint32 { return x << y }

// Backwards has a goto that is a loop.
func Backwards(x int32) int32 {
again:
	if x--; x > 0 {
		goto again
	}
	return x
}

// Calls calls a function of the library.
func Calls(x float64) float64 { return math.Floor(x) }
