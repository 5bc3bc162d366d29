package natives

import (
	"encoding/binary"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// The layout of struct epoll_event, which starts with the events.
const epollEventSize, epollDataOffset = 12, 4

func epollMethods() methods {
	return methods{
		"eventSize":    constant(heap.Int(epollEventSize)),
		"eventsOffset": constant(heap.Int(0)),
		"dataOffset":   constant(heap.Int(epollDataOffset)),
		"create":       throwingIO(func(c call) (heap.Value, error) { return integer(c.host.Process.Epoll()) }),
		"wait":         throwingIO(epollWait),
		"ctl": returningErrno(func(c call) (heap.Value, error) {
			return 0, c.host.Process.EpollControl(int(c.int(0)), guestos.EpollOperation(c.int(1)), int(c.int(2)), guestos.Events(c.int(3)))
		}),
	}
}

func epollWait(c call) (heap.Value, error) {
	array, err := c.writable(c.long(1), int64(c.int(2))*epollEventSize)
	if err != nil {
		return 0, err
	}
	events, err := c.host.Process.EpollWait(c.Thread, int(c.int(0)), int(c.int(2)), pollTimeout(int64(c.int(3))))
	for i, event := range events {
		binary.LittleEndian.PutUint32(array[i*epollEventSize:], uint32(event.Got))
		binary.LittleEndian.PutUint32(array[i*epollEventSize+epollDataOffset:], uint32(event.FD))
	}
	return integer(len(events), err)
}

func eventFDMethods() methods {
	return methods{
		"eventfd0": throwingIO(func(c call) (heap.Value, error) { return integer(c.host.Process.EventFD()) }),
		"set0": throwingIO(withStatus(func(c call) (heap.Value, error) {
			return integer(c.host.Process.Send(c.Thread, int(c.int(0)), binary.LittleEndian.AppendUint64(nil, 1)))
		})),
	}
}

// A program can choose this selector over the one that uses epoll.
func pollSelectorMethods() methods {
	const size, wantOffset, gotOffset = 8, 4, 6 // of struct pollfd
	return methods{"poll": func(c call) (heap.Value, error) {
		array, err := c.writable(c.long(0), int64(c.int(1))*size)
		if err != nil {
			return 0, err
		}
		requests := make([]guestos.PollRequest, c.int(1))
		for i := range requests {
			requests[i].FD = int(int32(binary.LittleEndian.Uint32(array[i*size:])))
			requests[i].Want = guestos.Events(binary.LittleEndian.Uint16(array[i*size+wantOffset:]))
		}
		met := c.host.Process.Poll(c.Thread, requests, pollTimeout(int64(c.int(2))))
		for i, r := range requests {
			binary.LittleEndian.PutUint16(array[i*size+gotOffset:], uint16(r.Got))
		}
		return heap.Int(met), nil
	}}
}
