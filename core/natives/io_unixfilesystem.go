package natives

import (
	"errors"
	"path"
	"strings"
	"time"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

func unixFileSystemMethods() methods {
	return methods{
		"initIDs":                nothing,
		"getNameMax0":            constant(heap.Long(guestos.MaxName)),
		"canonicalize0":          requiring(throwingIO(canonicalizeFile), 1),
		"createFileExclusively0": requiring(throwingIO(createFileExclusively), 1),
		"getBooleanAttributes0":  onExistingFile(fileBooleanAttributes),
		"setPermission0":         onExistingFile(setFilePermission),
		"checkAccess0": onExistingFile(func(c call, file guestos.Inode) heap.Value {
			return heap.Bool(file.Allows(guestos.Access(c.int(2))))
		}),
		"getLastModifiedTime0": onExistingFile(func(_ call, file guestos.Inode) heap.Value {
			return heap.Long(time.Unix(0, file.Stat().Modified).UnixMilli())
		}),
		"getLength0": onExistingFile(func(_ call, file guestos.Inode) heap.Value {
			return heap.Long(file.Stat().Size)
		}),
		"setLastModifiedTime0": onExistingFile(func(c call, file guestos.Inode) heap.Value {
			const latest = (1<<63 - 1) / int64(time.Millisecond)
			file.SetTimes(file.Stat().Accessed, min(c.long(2), latest)*int64(time.Millisecond))
			return heap.Bool(true)
		}),
		"setReadOnly0": onExistingFile(func(_ call, file guestos.Inode) heap.Value {
			file.Chmod(file.Stat().Mode &^ 0o222)
			return heap.Bool(true)
		}),
		"getSpace0": onExistingFile(func(c call, _ guestos.Inode) heap.Value {
			const total = 0 // FileSystem.SPACE_TOTAL
			if c.int(2) == total {
				return heap.Long(guestos.MaxWritten)
			}
			return heap.Long(c.host.Process.Files().Free())
		}),
		"createDirectory0": onFilePath(func(c call, path string) (heap.Value, error) {
			return heap.Bool(true), c.host.Process.Mkdir(path, 0o777)
		}),
		"delete0": onFilePath(func(c call, path string) (heap.Value, error) {
			err := c.host.Process.Unlink(guestos.AtWorkDir, path)
			if errors.Is(err, guestos.EISDIR) {
				err = c.host.Process.Rmdir(guestos.AtWorkDir, path)
			}
			return heap.Bool(true), err
		}),
		"rename0": requiring(onFilePath(func(c call, path string) (heap.Value, error) {
			return heap.Bool(true), c.host.Process.Rename(guestos.AtWorkDir, path, guestos.AtWorkDir, c.filePath(2))
		}), 2),
		"list0": onFilePath(func(c call, path string) (heap.Value, error) {
			names, err := c.host.Process.Files().ReadDir(path)
			return c.NewStringArray(names).Value(), err
		}),
	}
}

// filePath returns the path of a File argument.
func (c call) filePath(i int) string { return fileName(c.Text(c.GetRef(c.ref(i), "path"))) }

// onFilePath implements a native that takes a File, and that only says whether it worked.
func onFilePath(f func(c call, path string) (heap.Value, error)) native {
	return requiring(ignoringErrno(func(c call) (heap.Value, error) { return f(c, c.filePath(1)) }), 1)
}

// onExistingFile implements a native that answers false or 0 for a File that does not exist.
func onExistingFile(f func(c call, file guestos.Inode) heap.Value) native {
	return onFilePath(func(c call, path string) (heap.Value, error) {
		file, err := c.host.Process.Lookup(guestos.AtWorkDir, path, true)
		if err != nil {
			return 0, err
		}
		return f(c, file), nil
	})
}

func fileBooleanAttributes(_ call, file guestos.Inode) heap.Value {
	const exists, regular, directory = 1, 2, 4 // FileSystem.BA_*
	switch mode := file.Stat().Mode; {
	case mode.IsRegular():
		return heap.Int(exists | regular)
	case mode.IsDir():
		return heap.Int(exists | directory)
	}
	return heap.Int(exists)
}

func setFilePermission(c call, file guestos.Inode) heap.Value {
	bits, enable, ownerOnly := guestos.Mode(c.int(2))*0o111, c.bool(3), c.bool(4)
	if ownerOnly {
		bits &= 0o700
	}
	if enable {
		file.Chmod(file.Stat().Mode | bits)
	} else {
		file.Chmod(file.Stat().Mode &^ bits)
	}
	return heap.Bool(true)
}

// canonicalizeFile resolves the longest part of an absolute path that exists, and tidies the rest.
func canonicalizeFile(c call) (heap.Value, error) {
	name := c.path(1)
	for end := len(name); end > 0; end = strings.LastIndexByte(name[:end], '/') {
		resolved, err := c.host.Process.Files().Realpath(name[:end])
		switch {
		case err == nil:
			return c.NewString(path.Clean(resolved + name[end:])).Value(), nil
		case end == len(name), errors.Is(err, guestos.ENOENT), errors.Is(err, guestos.ENOTDIR), errors.Is(err, guestos.EACCES):
		default:
			return 0, err
		}
	}
	return c.NewString(path.Clean(name)).Value(), nil
}

func createFileExclusively(c call) (heap.Value, error) {
	const flags = guestos.ReadWrite | guestos.Create | guestos.Exclusive
	fd, err := c.host.Process.Open(guestos.AtWorkDir, c.path(1), flags, 0o666)
	switch {
	case errors.Is(err, guestos.EEXIST):
		return heap.Bool(false), nil
	case err != nil:
		return 0, err
	}
	return heap.Bool(true), c.host.Process.Close(fd)
}
