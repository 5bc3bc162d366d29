package natives

import (
	"maps"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// The flags of the *at system calls.
const (
	atSymlinkNoFollow = 0x100
	atRemoveDir       = 0x200
)

// unixNativeDispatcherMethods are system calls. A path is the address of a C string.
func unixNativeDispatcherMethods() methods {
	const supportsOpenAt = 1 << 1
	table := methods{
		"init":                       constant(heap.Int(supportsOpenAt)),
		"fchmodatNoFollowSupported0": constant(heap.Bool(true)),
		"getcwd":                     func(c call) (heap.Value, error) { return c.pathBytes(guestos.WorkDir, nil) },
		"strerror": func(c call) (heap.Value, error) {
			return c.pathBytes(guestos.Errno(c.int(0)).Error(), nil)
		},
	}
	for _, group := range []methods{unixDescriptorCalls(), unixPathCalls(), unixAttributeCalls(), unixOwnerCalls(), mountTableCalls()} {
		maps.Copy(table, wrapEach(throwingUnix, group))
	}
	return table
}

func (c call) pathBytes(text string, err error) (heap.Value, error) {
	return c.NewBytes([]byte(text)).Value(), err
}

// pathArgument is a path with the descriptor of the folder in which it starts.
type pathArgument struct {
	dir  int
	path string
}

// pathReader reads a path from a native's arguments.
type pathReader func(c call) (pathArgument, error)

// plainPath reads argument i.
func plainPath(i int) pathReader {
	return func(c call) (pathArgument, error) {
		path, err := c.cString(c.long(i))
		return pathArgument{guestos.AtWorkDir, path}, err
	}
}

// relativePath reads a descriptor in argument i, and the path that follows it.
func relativePath(i int) pathReader {
	return func(c call) (pathArgument, error) {
		path, err := c.cString(c.long(i + 1))
		return pathArgument{int(c.int(i)), path}, err
	}
}

func onPath(read pathReader, f func(c call, at pathArgument) (heap.Value, error)) native {
	return func(c call) (heap.Value, error) {
		at, err := read(c)
		if err != nil {
			return 0, err
		}
		return f(c, at)
	}
}

func onTwoPaths(readFrom, readTo pathReader, f func(p *guestos.Process, from, to pathArgument) error) native {
	return onPath(readFrom, func(c call, from pathArgument) (heap.Value, error) {
		to, err := readTo(c)
		if err != nil {
			return 0, err
		}
		return 0, f(c.host.Process, from, to)
	})
}

func unixPathCalls() methods {
	rename := func(p *guestos.Process, from, to pathArgument) error {
		return p.Rename(from.dir, from.path, to.dir, to.path)
	}
	unlink := func(c call, at pathArgument) (heap.Value, error) { return 0, c.host.Process.Unlink(at.dir, at.path) }
	rmdir := func(c call, at pathArgument) (heap.Value, error) { return 0, c.host.Process.Rmdir(at.dir, at.path) }
	return methods{
		"rename0":   onTwoPaths(plainPath(0), plainPath(1), rename),
		"renameat0": onTwoPaths(relativePath(0), relativePath(2), rename),
		"link0": onTwoPaths(plainPath(0), plainPath(1), func(p *guestos.Process, from, to pathArgument) error {
			return p.Link(from.path, to.path)
		}),
		"symlink0": onTwoPaths(plainPath(0), plainPath(1), func(p *guestos.Process, from, to pathArgument) error {
			return p.Symlink(from.path, to.path)
		}),
		"unlink0": onPath(plainPath(0), unlink),
		"rmdir0":  onPath(plainPath(0), rmdir),
		"unlinkat0": onPath(relativePath(0), func(c call, at pathArgument) (heap.Value, error) {
			if c.int(2)&atRemoveDir != 0 {
				return rmdir(c, at)
			}
			return unlink(c, at)
		}),
		"mkdir0": onPath(plainPath(0), func(c call, at pathArgument) (heap.Value, error) {
			return 0, c.host.Process.Mkdir(at.path, guestos.Mode(c.int(1)))
		}),
		"realpath0": onPath(plainPath(0), func(c call, at pathArgument) (heap.Value, error) {
			return c.pathBytes(c.host.Process.Files().Realpath(at.path))
		}),
		"mknod0": failingWith(guestos.EPERM),
	}
}

// onNumberedFile implements a native whose first argument is a descriptor's number, or a DIR*, for
// which that number serves.
func onNumberedFile(f fileNative) native {
	return func(c call) (heap.Value, error) {
		file, err := c.host.Process.File(int(c.int(0)))
		if err != nil {
			return 0, err
		}
		return f(c, file)
	}
}

func unixDescriptorCalls() methods {
	// open takes its flags and mode from argument i on.
	open := func(read pathReader, i int) native {
		return onPath(read, func(c call, at pathArgument) (heap.Value, error) {
			fd, err := c.host.Process.Open(at.dir, at.path, guestos.OpenFlags(c.int(i)), guestos.Mode(c.int(i+1)))
			return heap.Int(fd), err
		})
	}
	return methods{
		"open0":    open(plainPath(0), 1),
		"openat0":  open(relativePath(0), 2),
		"close0":   closeDescriptorNumber,
		"closedir": closeDescriptorNumber,
		"read0":    onNumberedFile(readToMemory),
		"write0":   onNumberedFile(writeFromMemory),
		"dup": func(c call) (heap.Value, error) {
			return integer(c.host.Process.Dup(int(c.int(0))))
		},
		"opendir0": onPath(plainPath(0), func(c call, at pathArgument) (heap.Value, error) {
			fd, err := c.host.Process.Open(at.dir, at.path+"/", guestos.ReadOnly, 0)
			return heap.Long(fd), err
		}),
		"fdopendir": onNumberedFile(func(c call, file *guestos.File) (heap.Value, error) {
			if !file.Stat().Mode.IsDir() {
				return 0, guestos.ENOTDIR
			}
			return heap.Long(int(c.int(0))), nil
		}),
		"readdir0": onNumberedFile(func(c call, file *guestos.File) (heap.Value, error) {
			name, err := file.NextName()
			if name == "" {
				return heap.Null.Value(), err
			}
			return c.pathBytes(name, nil)
		}),
	}
}
