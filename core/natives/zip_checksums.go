package natives

import (
	"hash/crc32"

	"loaderlab/core/heap"
	"loaderlab/core/zstream"
)

func crc32Methods() methods {
	return checksumMethods("0", func(sum uint32, data []byte) uint32 { return crc32.Update(sum, crc32.IEEETable, data) })
}

func adler32Methods() methods { return checksumMethods("", zstream.UpdateAdler) }

// checksumMethods take the sum so far and return the next. The two classes differ in the suffix of their names.
func checksumMethods(suffix string, update func(uint32, []byte) uint32) methods {
	over := func(bytes func(c call) ([]byte, error)) native {
		return func(c call) (heap.Value, error) {
			data, err := bytes(c)
			return heap.Int(update(uint32(c.int(0)), data)), err
		}
	}
	return methods{
		"update":               over(func(c call) ([]byte, error) { return []byte{byte(c.int(1))}, nil }),
		"updateBytes" + suffix: over(func(c call) ([]byte, error) { return c.arrayPart(1) }),
		"updateByteBuffer" + suffix: over(func(c call) ([]byte, error) {
			return c.readable(c.long(1)+int64(c.int(2)), int64(c.int(3)))
		}),
	}
}
