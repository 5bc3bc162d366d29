package natives

import (
	"io"

	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

// memory is what the guest takes for native memory. An address is in the arena or, from viewSpacing on,
// in a read-only view of a file that is too large to copy there.
type memory struct {
	sizes map[heap.Addr]uint32 // of the blocks that malloc has given out
	views []view
}

type view struct {
	content io.ReaderAt
	size    int64
}

const viewSpacing = 1 << 32

// malloc returns the address of zeroed native memory, or 0 if there is no room.
func (c call) malloc(size int64) int64 {
	at := c.Heap.AllocRaw(uint64(size))
	if m := &c.host.memory; at != 0 {
		if m.sizes == nil {
			m.sizes = map[heap.Addr]uint32{}
		}
		m.sizes[at] = uint32(size)
	}
	return int64(at)
}

// free frees what malloc returned, and ignores any other address.
func (c call) free(address int64) {
	if size, known := c.host.memory.sizes[heap.Addr(address)]; known && address < heap.Size {
		delete(c.host.memory.sizes, heap.Addr(address))
		c.Heap.FreeRaw(heap.Addr(address), size)
	}
}

// mapView returns the address of a read-only view, whose content is read only as it is touched.
func (c call) mapView(content io.ReaderAt, size int64) int64 {
	m := &c.host.memory
	m.views = append(m.views, view{content, size})
	return int64(len(m.views)) * viewSpacing
}

func badAddress() error {
	return &loading.Throw{Class: loading.InternalError, Message: "a fault occurred in an unsafe memory access operation"}
}

// writable returns the memory at an address, in place. Within an object, the address is the reference plus the offset.
func (c call) writable(address, size int64) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	if address < heap.ObjectsBase || size < 0 || size > heap.Size || address > heap.Size-size {
		return nil, badAddress()
	}
	return c.Heap.Range(heap.Addr(address), uint32(size)), nil
}

// readable is writable for memory that is only read. For a view it returns a copy.
func (c call) readable(address, size int64) ([]byte, error) {
	if address < viewSpacing {
		return c.writable(address, size)
	}
	views, index, offset := c.host.memory.views, address/viewSpacing-1, address%viewSpacing
	if index >= int64(len(views)) || size < 0 || size > views[index].size-offset {
		return nil, badAddress()
	}
	data := make([]byte, size)
	if n, err := views[index].content.ReadAt(data, offset); n < len(data) {
		return nil, err
	}
	return data, nil
}

// cString returns the text at an address, up to its zero byte.
func (c call) cString(address int64) (string, error) {
	var text []byte
	for ; ; address++ {
		next, err := c.readable(address, 1)
		if err != nil || next[0] == 0 {
			return string(text), err
		}
		text = append(text, next[0])
	}
}
