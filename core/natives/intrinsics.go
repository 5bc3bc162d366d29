package natives

import (
	"bytes"
	"slices"

	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

// These replace the loops over bytes that lead the profiles of start-up, jar reading and javac.
// The methods are internal to the library, and their callers have checked the bounds.

// onBytes adapts a function of the elements of a byte[] argument, between the bounds that follow from the others.
func onBytes(array int, bounds func(c call) (from, to int32), f func(c call, data []byte, from int) int) native {
	return func(c call) (heap.Value, error) {
		data := c.Heap.Bytes(c.ref(array))
		from, to := bounds(c)
		if to <= from {
			return heap.Int(f(c, nil, int(from))), nil
		}
		if from < 0 || int(to) > len(data) {
			return 0, &loading.Throw{Class: loading.ArrayIndexOutOfBounds}
		}
		return heap.Int(f(c, data[from:to], int(from))), nil
	}
}

// counted reads an offset and the length after it.
func counted(offset int) func(call) (int32, int32) {
	return func(c call) (int32, int32) { return c.int(offset), c.int(offset) + c.int(offset+1) }
}

func foundAt(index, from int) int {
	if index < 0 {
		return -1
	}
	return from + index
}

func stringLatin1() methods {
	return methods{
		"equals([B[B)Z": func(c call) (heap.Value, error) {
			return heap.Bool(bytes.Equal(c.Heap.Bytes(c.ref(0)), c.Heap.Bytes(c.ref(1)))), nil
		},
		"indexOfChar([BIII)I": onBytes(0, func(c call) (int32, int32) { return c.int(2), c.int(3) }, func(c call, data []byte, from int) int {
			return foundAt(bytes.IndexByte(data, byte(c.int(1))), from)
		}),
		"indexOf([BI[BII)I": onBytes(0, func(c call) (int32, int32) { return c.int(4), c.int(1) }, func(c call, data []byte, from int) int {
			return foundAt(bytes.Index(data, c.Heap.Bytes(c.ref(2))[:c.int(3)]), from)
		}),
		"lastIndexOf([BII)I": func(c call) (heap.Value, error) {
			data, char := c.Heap.Bytes(c.ref(0)), uint32(c.int(1))
			if char > 0xff {
				return heap.Int(-1), nil
			}
			return heap.Int(bytes.LastIndexByte(data[:min(max(int(c.int(2))+1, 0), len(data))], byte(char))), nil
		},
	}
}

func stringCoding() methods {
	prefixFrom := func(least int8) native {
		return onBytes(0, counted(1), func(c call, data []byte, _ int) int {
			if at := slices.IndexFunc(data, func(b byte) bool { return int8(b) < least }); at >= 0 {
				return at
			}
			return int(c.int(2))
		})
	}
	return methods{"countPositives([BII)I": prefixFrom(0), "countNonZeroAsciiLatin1([BII)I": prefixFrom(1)}
}

func arraysSupport() methods {
	return methods{"unsignedHashCode(I[BII)I": onBytes(1, counted(2), func(c call, data []byte, _ int) int {
		hash := c.int(0)
		for _, b := range data {
			hash = 31*hash + int32(b)
		}
		return int(hash)
	})}
}
