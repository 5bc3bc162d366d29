package natives

import (
	"loaderlab/core/heap"
	"loaderlab/core/loading"
	"loaderlab/core/zstream"
)

// A zipBuffer is one of the two ways in which java.util.zip passes bytes.
type zipBuffer bool

const (
	zipArray  zipBuffer = false // an array, an offset and a length
	zipDirect zipBuffer = true  // an address and a length
)

// bytes returns the bytes that start at argument i, and the index of the argument after them.
func (b zipBuffer) bytes(c call, i int, access memoryAccess) (data []byte, next int, err error) {
	if b == zipArray {
		data, err = c.arrayPart(i)
		return data, i + 3, err
	}
	data, err = access(c, c.long(i), int64(c.int(i+1)))
	return data, i + 2, err
}

// zipHandles gives out the numbers that the library holds in place of pointers to zlib's streams.
type zipHandles[T any] struct {
	live map[int64]*T
	last int64
}

func (h *zipHandles[T]) add(stream *T) heap.Value {
	if h.live == nil {
		h.live = map[int64]*T{}
	}
	h.last++
	h.live[h.last] = stream
	return heap.Long(h.last)
}

// zipStream is what an inflater and a deflater have in common.
type zipStream[T any] interface {
	*T
	Reset()
	Adler() uint32
	SetDictionary([]byte) bool
}

// zipCoder is the work of inflate or deflate. It gets the arguments that follow the output.
type zipCoder[T any] func(c call, stream *T, input, output []byte, rest []heap.Value) (zstream.Progress, error)

// zipStreamMethods returns the natives that Inflater and Deflater share, with the four forms of verb.
func zipStreamMethods[T any, S zipStream[T]](handles func(call) *zipHandles[T], verb string, code zipCoder[T]) methods {
	// on finds the stream whose handle is argument i.
	on := func(i int, f func(c call, stream S) (heap.Value, error)) native {
		return func(c call) (heap.Value, error) {
			stream := handles(c).live[c.long(i)]
			if stream == nil {
				return throw(loading.InternalError, "no such zlib stream")
			}
			return f(c, stream)
		}
	}
	setDictionary := func(kind zipBuffer) native {
		return on(0, func(c call, stream S) (heap.Value, error) {
			dictionary, _, err := kind.bytes(c, 1, call.readable)
			if err == nil && !stream.SetDictionary(dictionary) {
				err = &loading.Throw{Class: loading.IllegalArgumentException}
			}
			return 0, err
		})
	}
	step := func(in, out zipBuffer) native {
		return on(1, func(c call, stream S) (heap.Value, error) { return zipStep(c, (*T)(stream), in, out, code) })
	}
	return methods{
		verb + "BytesBytes":   step(zipArray, zipArray),
		verb + "BytesBuffer":  step(zipArray, zipDirect),
		verb + "BufferBytes":  step(zipDirect, zipArray),
		verb + "BufferBuffer": step(zipDirect, zipDirect),
		"setDictionary":       setDictionary(zipArray),
		"setDictionaryBuffer": setDictionary(zipDirect),
		"getAdler":            on(0, func(_ call, stream S) (heap.Value, error) { return heap.Int(stream.Adler()), nil }),
		"reset": on(0, func(_ call, stream S) (heap.Value, error) {
			stream.Reset()
			return 0, nil
		}),
		"end": on(0, func(c call, stream S) (heap.Value, error) {
			stream.Reset()
			delete(handles(c).live, c.long(0))
			return 0, nil
		}),
	}
}

// zipStep returns the progress of one call, packed into a long as the library unpacks it.
func zipStep[T any](c call, stream *T, in, out zipBuffer, code zipCoder[T]) (heap.Value, error) {
	input, next, err := in.bytes(c, 2, call.readable)
	if err != nil {
		return 0, err
	}
	output, next, err := out.bytes(c, next, call.writable)
	if err != nil {
		return 0, err
	}
	p, err := code(c, stream, input, output, c.args[next:])
	return heap.Long(p.Read) | heap.Long(p.Written)<<31 | heap.Bool(p.Finished)<<62 | heap.Bool(p.NeedsDictionary)<<63, err
}
