package natives

import (
	"io"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

// This file holds what FileInputStream, FileOutputStream and RandomAccessFile share. Each keeps its
// FileDescriptor in a field "fd".

// onStream implements a native of an open stream.
func onStream(f fileNative) native {
	return throwingIO(func(c call) (heap.Value, error) {
		fd := c.ownDescriptor()
		if fd == closedDescriptor {
			return throw(ioException, "Stream Closed")
		}
		file, err := c.host.Process.File(fd)
		if err != nil {
			return 0, err
		}
		return f(c, file)
	})
}

// streamOpener implements open0, whose arguments are the path and whatever flags reads.
func streamOpener(flags func(call) guestos.OpenFlags) native {
	open := func(c call) (heap.Value, error) {
		process, descriptor, flags := c.host.Process, c.GetRef(c.ref(0), "fd"), flags(c)
		fd, err := process.Open(guestos.AtWorkDir, c.path(1), flags, 0o666)
		if err != nil {
			return 0, err
		}
		if file, _ := process.File(fd); file.Stat().Mode.IsDir() {
			_ = process.Close(fd) // it is open, so this cannot fail
			return 0, guestos.EISDIR
		}
		c.Set(descriptor, "fd", heap.Int(fd))
		c.Set(descriptor, "append", heap.Bool(flags&guestos.Append != 0))
		return 0, nil
	}
	return requiring(onErrno(open, func(c call, errno guestos.Errno) (heap.Value, error) {
		return 0, c.ThrowNew("java/io/FileNotFoundException", "(Ljava/lang/String;Ljava/lang/String;)V", c.ref(1), errno.Error())
	}), 1)
}

// arrayPart returns, in place, the bytes that an array, an offset and a length name, from argument i on.
func (c call) arrayPart(i int) ([]byte, error) {
	if err := c.nonNull(i); err != nil {
		return nil, err
	}
	array, offset, length := c.Heap.Bytes(c.ref(i)), int(c.int(i+1)), int(c.int(i+2))
	if offset < 0 || length < 0 || length > len(array)-offset {
		return nil, &loading.Throw{Class: "java/lang/IndexOutOfBoundsException"}
	}
	return array[offset : offset+length], nil
}

// streamTransfer implements a native that reads or writes part of an array. Bounds are checked first,
// and moving no bytes succeeds even on a closed stream.
func streamTransfer(move func(*guestos.File, []byte) (int, error)) native {
	transfer := onStream(func(c call, file *guestos.File) (heap.Value, error) {
		part, _ := c.arrayPart(1)
		return countOrEnd(move(file, part))
	})
	return func(c call) (heap.Value, error) {
		if part, err := c.arrayPart(1); len(part) == 0 {
			return 0, err
		}
		return transfer(c)
	}
}

// countOrEnd returns what Java's reads do: -1 at the end of a file. The value serves as an int or a long.
func countOrEnd(count int, err error) (heap.Value, error) {
	if count == 0 {
		count = -1
	}
	return heap.Long(count), err
}

func streamReadByte(_ call, file *guestos.File) (heap.Value, error) {
	var one [1]byte
	if count, err := file.Read(one[:]); count == 0 {
		return heap.Int(-1), err
	}
	return heap.Int(int(one[0])), nil
}

func streamWriteByte(c call, file *guestos.File) (heap.Value, error) {
	_, err := file.Write([]byte{byte(c.int(1))})
	return 0, err
}

func fileLength(_ call, file *guestos.File) (heap.Value, error) {
	return heap.Long(file.Stat().Size), nil
}

func filePosition(_ call, file *guestos.File) (heap.Value, error) {
	position, err := file.Seek(0, io.SeekCurrent)
	return heap.Long(position), err
}

func fileSeek(c call, file *guestos.File) (heap.Value, error) {
	position, err := file.Seek(c.long(1), io.SeekStart)
	return heap.Long(position), err
}

func fileAvailable(_ call, file *guestos.File) (heap.Value, error) {
	return heap.Int(int32(min(file.Available(), 1<<31-1))), nil
}
