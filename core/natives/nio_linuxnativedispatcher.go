package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// The table of mounts has one entry. Its FILE* points to a byte that says whether that has been read.
func linuxNativeDispatcherMethods() methods {
	return methods{
		"init":          nothing,
		"posix_fadvise": constant(heap.Int(0)),
		"directCopy0":   constant(heap.Int(ioUnsupported)), // the library then copies through a buffer
		"setmntent0": throwingUnix(func(c call) (heap.Value, error) {
			if table := c.malloc(1); table != 0 {
				return heap.Long(table), nil
			}
			return 0, guestos.ENOMEM
		}),
		"endmntent": func(c call) (heap.Value, error) {
			c.free(c.long(0))
			return 0, nil
		},
		"getmntent0": func(c call) (heap.Value, error) {
			read, err := c.writable(c.long(0), 1)
			if err != nil || read[0] != 0 {
				return heap.Int(-1), err
			}
			read[0] = 1
			for _, field := range [][2]string{{"name", "memory"}, {"dir", "/"}, {"fstype", "tmpfs"}, {"opts", "rw"}} {
				c.SetRef(c.ref(1), field[0], c.NewBytes([]byte(field[1])))
			}
			return heap.Int(0), nil
		},
	}
}

// mountTableCalls are those with which UnixNativeDispatcher sizes a buffer for the table's lines. Ours needs none.
func mountTableCalls() methods {
	return methods{"getlinelen": constant(heap.Int(-1)), "rewind": nothing}
}
