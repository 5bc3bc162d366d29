package loop

import (
	"unsafe"

	"loaderlab/core/interp/op"
)

// Run calls the translation of loop.go's Run, a WebAssembly module that shares this one's memory.
func Run(base unsafe.Pointer, code op.Code) Exit { return Exit(run(base, uint32(code))) }

//go:wasmimport loop Run
//go:noescape
func run(base unsafe.Pointer, code uint32) uint32
