package natives

import "loaderlab/core/heap"

// The guest's streams are never a terminal, so a run is the same in the page, a pipe and a shell.
func consoleMethods() methods {
	return methods{
		"istty":     constant(heap.Bool(false)), // up to 25.0.2
		"ttyStatus": constant(heap.Int(0)),
	}
}
