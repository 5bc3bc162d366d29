package natives

import (
	"loaderlab/core/heap"
	"loaderlab/core/loading"
	"loaderlab/core/zstream"
)

func deflaterMethods() methods {
	table := zipStreamMethods(func(c call) *zipHandles[zstream.Deflater] { return &c.host.files.deflaters }, "deflate", deflateStep)
	table["init"] = func(c call) (heap.Value, error) {
		level, strategy := int(c.int(0)), int(c.int(1))
		if level < -1 || level > 9 {
			return 0, &loading.Throw{Class: loading.IllegalArgumentException}
		}
		return c.host.files.deflaters.add(zstream.NewDeflater(level, strategy, c.bool(2))), nil
	}
	return table
}

func deflateStep(_ call, z *zstream.Deflater, input, output []byte, rest []heap.Value) (zstream.Progress, error) {
	// Bit 0 of params asks for a change, bits 1 and 2 are the strategy, and the others are the level.
	flush, params := zstream.Flush(rest[0].Int()), int(rest[1].Int())
	if params&1 != 0 {
		if err := z.SetParams(params>>3, params>>1&3); err != nil {
			return zstream.Progress{}, err
		}
	}
	return z.Deflate(input, output, flush)
}
