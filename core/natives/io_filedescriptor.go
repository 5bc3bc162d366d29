package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// closedDescriptor is FileDescriptor.fd while nothing is open.
const closedDescriptor = -1

func fileDescriptorMethods() methods {
	return methods{
		"initIDs":   nothing,
		"getHandle": constant(heap.Long(-1)), // Windows has handles
		"getAppend": constant(heap.Bool(false)),
		"sync0": onErrno(func(c call) (heap.Value, error) {
			_, err := c.fileOf(c.ref(0))
			return 0, err
		}, func(call, guestos.Errno) (heap.Value, error) {
			return throw("java/io/SyncFailedException", "sync failed")
		}),
		"close0": throwingIO(func(c call) (heap.Value, error) {
			fd := c.descriptor(0)
			c.Set(c.ref(0), "fd", heap.Int(closedDescriptor))
			if fd <= 2 {
				return 0, nil // as on HotSpot, no later file may get the number of a standard stream
			}
			return 0, c.host.Process.Close(fd)
		}),
	}
}

func fileCleanableMethods() methods {
	return methods{"cleanupClose0": throwingIO(closeDescriptorNumber)}
}

// closeDescriptorNumber closes the descriptor whose number is the first argument.
func closeDescriptorNumber(c call) (heap.Value, error) {
	if c.int(0) == closedDescriptor {
		return 0, nil
	}
	return 0, c.host.Process.Close(int(c.int(0)))
}

func (c call) descriptorNumber(descriptor heap.Ref) int {
	if descriptor == heap.Null {
		return closedDescriptor
	}
	return int(c.Get(descriptor, "fd").Int())
}

// descriptor returns the number in an argument that is a FileDescriptor.
func (c call) descriptor(i int) int { return c.descriptorNumber(c.ref(i)) }

// ownDescriptor returns the number in the FileDescriptor that the receiver keeps in a field "fd".
func (c call) ownDescriptor() int { return c.descriptorNumber(c.GetRef(c.ref(0), "fd")) }

// fileOf returns what a FileDescriptor has open.
func (c call) fileOf(descriptor heap.Ref) (*guestos.File, error) {
	return c.host.Process.File(c.descriptorNumber(descriptor))
}

// fileNative is a native that works on an open file.
type fileNative func(c call, file *guestos.File) (heap.Value, error)

// onDescriptor implements a static native whose first argument is a FileDescriptor.
func onDescriptor(f fileNative) native {
	return throwingIO(func(c call) (heap.Value, error) {
		file, err := c.fileOf(c.ref(0))
		if err != nil {
			return 0, err
		}
		return f(c, file)
	})
}
