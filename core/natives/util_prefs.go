package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// A lock is an open descriptor of the lock file. No other process exists that could contend for it.
func filePreferences() methods {
	lock := func(c call) (heap.Value, error) {
		flags := guestos.WriteOnly | guestos.Create
		if shared := c.bool(2); shared {
			flags = guestos.ReadOnly
		}
		fd, err := c.host.Process.Open(guestos.AtWorkDir, c.path(0), flags, guestos.Mode(c.int(1)))
		return c.newInts(int32(fd), 0).Value(), err
	}
	return methods{
		"lockFile0":   onErrno(lock, func(c call, errno guestos.Errno) (heap.Value, error) { return c.newInts(0, int32(errno)).Value(), nil }),
		"unlockFile0": returningErrno(func(c call) (heap.Value, error) { return 0, c.host.Process.Close(int(c.int(0))) }),
		"chmod": returningErrno(func(c call) (heap.Value, error) {
			file, err := c.host.Process.Lookup(guestos.AtWorkDir, c.path(0), true)
			if err == nil {
				file.Chmod(guestos.Mode(c.int(1)))
			}
			return 0, err
		}),
	}
}
