//go:build unix

package heap

import (
	"fmt"
	"syscall"
)

// reserve maps the arena outside Go's heap, where it does not count towards Go's collection threshold.
func reserve(size int) ([]byte, error) {
	bytes, err := syscall.Mmap(-1, 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err != nil {
		return nil, fmt.Errorf("cannot reserve %d MB for the Java heap: %w", size>>20, err)
	}
	return bytes, nil
}

func release(bytes []byte) {
	_ = syscall.Munmap(bytes) // fails only for memory that reserve did not return
}
