package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// The guest's standard input is never a socket, so the library stops at soType0 and finds no inherited channel.
func inheritedChannelMethods() methods {
	return wrapEach(throwingIO, methods{
		"initIDs": nothing,
		"soType0": constant(heap.Int(-1)),
		"close0":  closeDescriptorNumber,
		"dup":     func(c call) (heap.Value, error) { return integer(c.host.Process.Dup(int(c.int(0)))) },
		"open0": func(c call) (heap.Value, error) {
			return integer(c.host.Process.Open(guestos.AtWorkDir, c.text(0), guestos.ReadWrite, 0))
		},
	})
}
