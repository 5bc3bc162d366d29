package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func linuxWatchServiceMethods() methods {
	return wrapEach(throwingUnix, methods{
		"eventSize":    constant(guestos.ChangeHeaderSize),
		"eventOffsets": func(c call) (heap.Value, error) { return c.newInts(0, 4, 8, 12, guestos.ChangeHeaderSize).Value(), nil },
		"inotifyInit":  func(c call) (heap.Value, error) { return integer(c.host.Process.InotifyInit()) },
		"inotifyRmWatch": func(c call) (heap.Value, error) {
			return 0, c.host.Process.InotifyRemoveWatch(int(c.int(0)), int(c.int(1)))
		},
		"inotifyAddWatch": func(c call) (heap.Value, error) {
			path, err := c.cString(c.long(1))
			if err != nil {
				return 0, err
			}
			return integer(c.host.Process.InotifyAddWatch(int(c.int(0)), path, guestos.Change(c.int(2))))
		},
		"configureBlocking": onNumberedFile(func(c call, file *guestos.File) (heap.Value, error) {
			file.SetBlocking(c.bool(1))
			return 0, nil
		}),
		// The library only ever writes to the second descriptor and reads from the first.
		"socketpair": func(c call) (heap.Value, error) {
			reader, writer, err := c.host.Process.Pipe()
			copy(heap.Elements[int32](c.Heap, c.ref(0)), []int32{int32(reader), int32(writer)})
			return 0, err
		},
		"poll": number(func(c call) int64 {
			requests := []guestos.PollRequest{{FD: int(c.int(0)), Want: guestos.Readable}, {FD: int(c.int(1)), Want: guestos.Readable}}
			return int64(c.host.Process.Poll(c.Thread, requests, guestos.Forever))
		}),
	})
}
