package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func nioFileSystemMethods() methods {
	return methods{
		"bufferedCopy0": throwingUnix(onNumberedFile(func(c call, target *guestos.File) (heap.Value, error) {
			source, err := c.host.Process.File(int(c.int(1)))
			if err != nil {
				return 0, err
			}
			buffer, err := c.writable(c.long(2), int64(c.int(3)))
			for count := len(buffer); count > 0 && err == nil; {
				if count, err = source.Read(buffer); err == nil {
					_, err = target.Write(buffer[:count])
				}
			}
			return 0, err
		})),
	}
}
