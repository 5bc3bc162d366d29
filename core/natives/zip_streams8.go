package natives

import (
	"loaderlab/core/heap"
	"loaderlab/core/zstream"
)

// Java 8's Inflater and Deflater keep their input, and learn of progress, in fields.

// fieldStep runs a coder over the receiver's input, into the array that follows the handle.
func fieldStep(c call, code func(input, output []byte) (zstream.Progress, error)) (zstream.Progress, error) {
	self := c.ref(0)
	output, err := c.arrayPart(2)
	if err != nil {
		return zstream.Progress{}, err
	}
	offset, length := int(c.Get(self, "off").Int()), int(c.Get(self, "len").Int())
	p, err := code(c.Heap.Bytes(c.GetRef(self, "buf"))[offset:][:length], output)
	c.Set(self, "off", heap.Int(offset+p.Read))
	c.Set(self, "len", heap.Int(length-p.Read))
	if p.Finished {
		c.Set(self, "finished", heap.Bool(true))
	}
	return p, err
}

func inflater8() methods {
	return merged(inflaterMethods(), methods{"inflateBytes": func(c call) (heap.Value, error) {
		p, err := fieldStep(c, c.host.files.inflaters.live[c.long(1)].Inflate)
		if err != nil {
			return throw("java/util/zip/DataFormatException", "%s", err)
		}
		c.Set(c.ref(0), "needDict", heap.Bool(p.NeedsDictionary))
		return heap.Int(p.Written), nil
	}})
}

func deflater8() methods {
	const finish = 4 // zlib's Z_FINISH
	return merged(deflaterMethods(), methods{"initIDs": nothing, "deflateBytes": func(c call) (heap.Value, error) {
		self, flush, params := c.ref(0), c.args[5], int32(0)
		if c.Get(self, "finish").Bool() {
			flush = finish
		}
		if c.Get(self, "setParams").Bool() {
			params = c.Get(self, "level").Int()<<3 | c.Get(self, "strategy").Int()<<1 | 1
			c.Set(self, "setParams", 0)
		}
		p, err := fieldStep(c, func(input, output []byte) (zstream.Progress, error) {
			return deflateStep(c, c.host.files.deflaters.live[c.long(1)], input, output, []heap.Value{flush, heap.Int(params)})
		})
		return heap.Int(p.Written), err
	}})
}
