package natives

import (
	"encoding/binary"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

const (
	// ioUnsupported is IOStatus.UNSUPPORTED: the library must do the work in another way.
	ioUnsupported = -4
	fileBlockSize = 4096
)

func fileDispatcherMethods() methods {
	return methods{
		"init0":         nothing,
		"transferTo0":   constant(heap.Long(ioUnsupported)),
		"transferFrom0": constant(heap.Long(ioUnsupported)),
	}
}

func unixFileDispatcherMethods() methods {
	// Files are in memory and the guest is the only process, so there is nothing to flush or to lock out.
	granted := onDescriptor(func(call, *guestos.File) (heap.Value, error) { return heap.Int(0), nil })
	return methods{
		"read0":      onDescriptor(reportingEnd(readToMemory)),
		"write0":     onDescriptor(writeFromMemory),
		"readv0":     onDescriptor(reportingEnd(vectored(call.writable, (*guestos.File).Read))),
		"writev0":    onDescriptor(vectored(call.readable, (*guestos.File).Write)),
		"pread0":     onDescriptor(reportingEnd(positioned(call.writable, (*guestos.File).Pread))),
		"pwrite0":    onDescriptor(positioned(call.readable, (*guestos.File).Pwrite)),
		"size0":      onDescriptor(fileLength),
		"available0": onDescriptor(fileAvailable),
		"force0":     granted,
		"lock0":      granted,
		"release0":   granted,
		"closeIntFD": throwingIO(closeDescriptorNumber),
		"setDirect0": constant(heap.Int(fileBlockSize)),
		"map0":       onDescriptor(mapFile),
		"unmap0":     throwingIO(unmapFile),

		"allocationGranularity0": constant(heap.Long(fileBlockSize)),
		"seek0": onDescriptor(func(c call, file *guestos.File) (heap.Value, error) {
			if c.long(1) < 0 {
				return filePosition(c, file)
			}
			return fileSeek(c, file)
		}),
		"truncate0": onDescriptor(func(c call, file *guestos.File) (heap.Value, error) {
			return 0, file.Truncate(c.long(1))
		}),
		"isOther0": onDescriptor(func(_ call, file *guestos.File) (heap.Value, error) {
			mode := file.Stat().Mode
			return heap.Bool(!mode.IsRegular() && !mode.IsDir()), nil
		}),
	}
}

func reportingEnd(read fileNative) fileNative {
	return func(c call, file *guestos.File) (heap.Value, error) {
		count, err := read(c, file)
		return countOrEnd(int(count.Long()), err)
	}
}

// memoryAccess is call.readable or call.writable.
type memoryAccess func(c call, address, size int64) ([]byte, error)

// transferMemory moves the bytes whose address and length are arguments 1 and 2.
func (c call) transferMemory(access memoryAccess, move func([]byte) (int, error)) (heap.Value, error) {
	memory, err := access(c, c.long(1), int64(c.int(2)))
	if err != nil {
		return 0, err
	}
	count, err := move(memory)
	return heap.Long(count), err
}

func readToMemory(c call, file *guestos.File) (heap.Value, error) {
	return c.transferMemory(call.writable, file.Read)
}

func writeFromMemory(c call, file *guestos.File) (heap.Value, error) {
	return c.transferMemory(call.readable, file.Write)
}

// positioned implements pread or pwrite.
func positioned(access memoryAccess, move func(*guestos.File, []byte, int64) (int, error)) fileNative {
	return func(c call, file *guestos.File) (heap.Value, error) {
		return c.transferMemory(access, func(memory []byte) (int, error) { return move(file, memory, c.long(3)) })
	}
}

// vectored implements readv or writev, which take the address and the length of an array of struct iovec.
func vectored(access memoryAccess, move func(*guestos.File, []byte) (int, error)) fileNative {
	const iovecSize = 16
	return func(c call, file *guestos.File) (heap.Value, error) {
		vectors, err := c.readable(c.long(1), int64(c.int(2))*iovecSize)
		total := 0
		for ; err == nil && len(vectors) > 0; vectors = vectors[iovecSize:] {
			var memory []byte
			address, size := binary.LittleEndian.Uint64(vectors), binary.LittleEndian.Uint64(vectors[iovecSize/2:])
			if memory, err = access(c, int64(address), int64(size)); err != nil {
				break
			}
			var count int
			count, err = move(file, memory)
			if total += count; count < len(memory) {
				break
			}
		}
		return heap.Long(total), err
	}
}
