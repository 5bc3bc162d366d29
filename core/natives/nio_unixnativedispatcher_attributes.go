package natives

import (
	"time"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// inodeNative works on a file's attributes. It gets the arguments that follow those that name the file.
type inodeNative func(c call, file guestos.Inode, args []heap.Value) (heap.Value, error)

// byPath implements a system call that takes a path, such as stat or lstat.
func byPath(follow bool, f inodeNative) native {
	return onPath(plainPath(0), func(c call, at pathArgument) (heap.Value, error) {
		return c.withInode(at, follow, c.args[1:], f)
	})
}

// byRelativePath implements one of the *at calls, whose flags are in argument i.
func byRelativePath(i int, f inodeNative) native {
	return onPath(relativePath(0), func(c call, at pathArgument) (heap.Value, error) {
		return c.withInode(at, c.int(i)&atSymlinkNoFollow == 0, c.args[2:], f)
	})
}

// byDescriptor implements a system call that takes a descriptor, such as fstat.
func byDescriptor(f inodeNative) native {
	return onNumberedFile(func(c call, file *guestos.File) (heap.Value, error) { return f(c, file.Inode(), c.args[1:]) })
}

func (c call) withInode(at pathArgument, follow bool, args []heap.Value, f inodeNative) (heap.Value, error) {
	file, err := c.host.Process.Lookup(at.dir, at.path, follow)
	if err != nil {
		return 0, err
	}
	return f(c, file, args)
}

func unixAttributeCalls() methods {
	return methods{
		"stat0":      returningErrno(byPath(true, statInode)),
		"lstat0":     byPath(false, statInode),
		"fstat0":     byDescriptor(statInode),
		"fstatat0":   byRelativePath(2, statInode),
		"chmod0":     byPath(true, chmodInode),
		"fchmod0":    byDescriptor(chmodInode),
		"fchmodat0":  byRelativePath(3, chmodInode),
		"futimens0":  byDescriptor(setInodeTimes),
		"utimensat0": byRelativePath(4, setInodeTimes),
		"statvfs0":   byPath(true, statFileStore),
		"access0": returningErrno(byPath(true, func(_ call, file guestos.Inode, args []heap.Value) (heap.Value, error) {
			if !file.Allows(guestos.Access(args[0].Int())) {
				return 0, guestos.EACCES
			}
			return 0, nil
		})),
		"readlink0": byPath(false, func(c call, file guestos.Inode, _ []heap.Value) (heap.Value, error) {
			return c.pathBytes(file.Readlink())
		}),
		// No file has extended attributes.
		"flistxattr":    constant(heap.Int(0)),
		"fgetxattr0":    failingWith(guestos.ENODATA),
		"fremovexattr0": failingWith(guestos.ENODATA),
		"fsetxattr0":    failingWith(guestos.ENOTSUP),
	}
}

// statInode fills in the UnixFileAttributes that is the last argument.
func statInode(c call, file guestos.Inode, args []heap.Value) (heap.Value, error) {
	attributes, stat := args[len(args)-1].Ref(), file.Stat()
	set := func(field string, value int64) { c.Set(attributes, field, heap.Long(value)) }
	setTime := func(seconds, nanoseconds string, value int64) {
		t := time.Unix(0, value)
		set(seconds, t.Unix())
		set(nanoseconds, int64(t.Nanosecond()))
	}
	set("st_mode", int64(stat.Mode))
	set("st_ino", stat.Inode)
	set("st_dev", stat.Device)
	set("st_nlink", int64(stat.Links))
	set("st_uid", guestos.UserID)
	set("st_gid", guestos.UserID)
	set("st_size", stat.Size)
	setTime("st_atime_sec", "st_atime_nsec", stat.Accessed)
	setTime("st_mtime_sec", "st_mtime_nsec", stat.Modified)
	setTime("st_ctime_sec", "st_ctime_nsec", stat.Changed)
	return 0, nil
}

func chmodInode(_ call, file guestos.Inode, args []heap.Value) (heap.Value, error) {
	if file.Stat().Mode.IsSymlink() {
		return 0, guestos.ENOTSUP
	}
	file.Chmod(guestos.Mode(args[0].Int()))
	return 0, nil
}

func setInodeTimes(_ call, file guestos.Inode, args []heap.Value) (heap.Value, error) {
	accessed, modified := args[0].Long(), args[1].Long()
	if accessed%int64(time.Second) < 0 || modified%int64(time.Second) < 0 {
		return 0, guestos.EINVAL // the JDK hands Linux a negative fraction, and then settles for 1970
	}
	file.SetTimes(accessed, modified)
	return 0, nil
}

// statFileStore fills in a UnixFileStoreAttributes.
func statFileStore(c call, _ guestos.Inode, args []heap.Value) (heap.Value, error) {
	attributes, free := args[0].Ref(), heap.Long(c.host.Process.Files().Free()/fileBlockSize)
	c.Set(attributes, "f_frsize", heap.Long(fileBlockSize))
	c.Set(attributes, "f_blocks", heap.Long(guestos.MaxWritten/fileBlockSize))
	c.Set(attributes, "f_bfree", free)
	c.Set(attributes, "f_bavail", free)
	return 0, nil
}

// unixOwnerCalls know one user and one group, who own every file.
func unixOwnerCalls() methods {
	chown := func(_ call, _ guestos.Inode, ids []heap.Value) (heap.Value, error) {
		for _, id := range ids {
			if id.Int() != -1 && id.Int() != guestos.UserID {
				return 0, guestos.EPERM
			}
		}
		return 0, nil
	}
	nameOf := func(c call) (heap.Value, error) {
		if c.int(0) != guestos.UserID {
			return 0, guestos.ENOENT
		}
		return c.pathBytes(guestos.UserName, nil)
	}
	idOf := func(c call) (heap.Value, error) {
		if name, err := c.cString(c.long(0)); name != guestos.UserName {
			return heap.Int(-1), err
		}
		return heap.Int(guestos.UserID), nil
	}
	return methods{
		"chown0":    byPath(true, chown),
		"lchown0":   byPath(false, chown),
		"fchown0":   byDescriptor(chown),
		"getpwuid":  nameOf,
		"getgrgid":  nameOf,
		"getpwnam0": idOf,
		"getgrnam0": idOf,
	}
}
