package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func unixDomainSocketsMethods() methods {
	pathBytes := func(c call, a guestos.Address) (heap.Ref, error) { return c.NewBytes([]byte(a.Path)), nil }
	return methods{
		"init":          constant(heap.Bool(true)),
		"accept0":       accepting(pathBytes),
		"localAddress0": onSocket(func(c call, s *guestos.Socket) (heap.Value, error) { return object(pathBytes(c, s.Local())) }),
		"socket0": throwingSocket(func(c call) (heap.Value, error) {
			return integer(c.host.Process.NewSocket(guestos.Unix, guestos.Stream))
		}),
		"bind0": withSocketPath(onSocket(func(c call, s *guestos.Socket) (heap.Value, error) {
			return 0, c.host.Process.Bind(s, c.socketPath())
		})),
		"connect0": withSocketPath(throwingSocket(withStatus(func(c call) (heap.Value, error) {
			return heap.Int(1), c.host.Process.Connect(c.Thread, c.descriptor(0), c.socketPath())
		}))),
	}
}

func (c call) socketPath() guestos.Address {
	return guestos.Address{Path: string(c.Heap.Bytes(c.ref(1)))}
}

// withSocketPath wraps a native whose second argument is a path, which must fit into a struct sockaddr_un.
func withSocketPath(f native) native {
	const longest = 106
	return requiring(func(c call) (heap.Value, error) {
		if c.Heap.Len(c.ref(1)) > longest {
			return throw(socketException, "Unix domain path too long")
		}
		return f(c)
	}, 1)
}
