package natives

import (
	"loaderlab/core/heap"
	"loaderlab/core/loading"
	"loaderlab/core/zstream"
)

// ZipFile keeps its inflaters and resets them, so one decoder serves all the entries of a jar.
func inflaterMethods() methods {
	table := zipStreamMethods(func(c call) *zipHandles[zstream.Inflater] { return &c.host.files.inflaters }, "inflate", inflateStep)
	table["initIDs"] = nothing
	table["init"] = func(c call) (heap.Value, error) {
		inflaters := &c.host.files.inflaters
		if inflaters.last == 0 {
			// One that the guest leaves in the middle of a stream holds a coroutine.
			c.host.Process.AtExit(func() {
				for _, inflater := range inflaters.live {
					inflater.Reset()
				}
			})
		}
		return inflaters.add(zstream.NewInflater(c.bool(0))), nil
	}
	return table
}

func inflateStep(c call, z *zstream.Inflater, input, output []byte, _ []heap.Value) (zstream.Progress, error) {
	p, err := z.Inflate(input, output)
	if err == nil {
		return p, nil
	}
	c.Set(c.ref(0), "inputConsumed", heap.Int(p.Read))
	c.Set(c.ref(0), "outputConsumed", heap.Int(p.Written))
	return p, loading.Throwf("java/util/zip/DataFormatException", "%s", err)
}
