//go:build !unix

package heap

// reserve takes the arena from Go's heap, since in WebAssembly only Go may grow the memory.
func reserve(size int) ([]byte, error) { return make([]byte, size), nil }

func release([]byte) {}
