package natives

import (
	"math"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
)

// fileClasses8 lists the classes of java.io, java.util.zip, sun.nio.fs and sun.nio.ch that have natives for files.
func fileClasses8() map[string]func() methods {
	stream := func(build func() methods, names ...string) func() methods {
		return func() methods {
			return merged(renamed(build(), names...), methods{"close0": onOwnDescriptor(fileDescriptorMethods()["close0"])})
		}
	}
	return map[string]func() methods{
		"java/io/Console":                  func() methods { return merged(consoleMethods(), methods{"encoding": nothing, "echo": nothing}) },
		"java/io/FileDescriptor":           func() methods { return renamed(fileDescriptorMethods(), "sync") },
		"java/io/FileInputStream":          stream(fileInputStreamMethods),
		"java/io/FileOutputStream":         stream(fileOutputStreamMethods),
		"java/io/RandomAccessFile":         stream(randomAccessFileMethods, "readBytes", "writeBytes", "length", "setLength"),
		"java/io/UnixFileSystem":           unixFileSystem8,
		"java/nio/MappedByteBuffer":        mappedMemoryUtilsMethods,
		"java/util/jar/JarFile":            jarFile8,
		"java/util/zip/Adler32":            adler32Methods,
		"java/util/zip/CRC32":              func() methods { return renamed(crc32Methods(), "updateBytes", "updateByteBuffer") },
		"java/util/zip/Deflater":           deflater8,
		"java/util/zip/Inflater":           inflater8,
		"java/util/zip/ZipFile":            zipFile8,
		"sun/nio/ch/FileChannelImpl":       fileChannel8,
		"sun/nio/ch/FileDispatcherImpl":    fileDispatcher8,
		"sun/nio/ch/FileKey":               fileKey8,
		"sun/nio/ch/IOUtil":                ioUtilMethods,
		"sun/nio/ch/NativeThread":          func() methods { return renamed(nativeThreadMethods(), "current", "signal") },
		"sun/nio/fs/LinuxNativeDispatcher": func() methods { return merged(linuxNativeDispatcherMethods(), unixNativeDispatcherMethods()) },
		"sun/nio/fs/GnomeFileTypeDetector": fixed(methods{"initializeGio": constant(0), "initializeGnomeVfs": constant(0)}), // neither is installed
		"sun/nio/fs/MagicFileTypeDetector": fixed(methods{"initialize0": constant(0)}),
		"sun/nio/fs/LinuxWatchService":     linuxWatchServiceMethods,
		"sun/nio/fs/UnixCopyFile":          unixCopyFile8,
		"sun/nio/fs/UnixNativeDispatcher":  unixNativeDispatcher8,
	}
}

func unixFileSystem8() methods {
	return renamed(unixFileSystemMethods(), "checkAccess", "getLastModifiedTime", "getLength", "setPermission",
		"createFileExclusively", "list", "createDirectory", "setLastModifiedTime", "setReadOnly", "getSpace")
}

func fileChannel8() methods {
	files := unixFileDispatcherMethods()
	return methods{
		"initIDs":     constant(heap.Long(fileBlockSize)),
		"map0":        onOwnDescriptor(taking(files["map0"], 0, 1, 2, 3, zero)),
		"unmap0":      files["unmap0"],
		"transferTo0": constant(heap.Long(ioUnsupported)),
	}
}

// Sockets and pipes are read and written through the same class as files.
func fileDispatcher8() methods {
	all := merged(unixFileDispatcherMethods(), unixDispatcherMethods())
	same := func(f native) native { return f }
	for name, ofSocket := range dispatcherMethods(same, same) {
		ofFile := all[name]
		all[name] = func(c call) (heap.Value, error) {
			if _, err := c.host.Process.Socket(c.descriptor(0)); err == nil {
				return ofSocket(c)
			}
			return ofFile(c)
		}
	}
	return all
}

func fileKey8() methods {
	return methods{"initIDs": nothing, "init": throwingIO(func(c call) (heap.Value, error) {
		file, err := c.fileOf(c.ref(1))
		if err == nil {
			c.Set(c.ref(0), "st_dev", heap.Long(file.Stat().Device))
			c.Set(c.ref(0), "st_ino", heap.Long(file.Stat().Inode))
		}
		return 0, err
	})}
}

func unixCopyFile8() methods {
	const bufferSize = 8192
	return methods{"transfer": func(c call) (heap.Value, error) {
		buffer := c.malloc(bufferSize)
		defer c.free(buffer)
		return c.with(nioFileSystemMethods()["bufferedCopy0"], c.args[0], c.args[1], heap.Long(buffer), bufferSize)
	}}
}

func unixNativeDispatcher8() methods {
	const supportsOpenAt, supportsFutimes = 1 << 1, 1 << 2
	all := renamed(unixNativeDispatcherMethods(), "close", "fstat", "fchown", "fchmod", "readdir", "read", "write", "fclose=close0")
	failing := func(f native) native {
		return throwingUnix(func(c call) (heap.Value, error) {
			errno, err := f(c)
			if errno != 0 {
				err = guestos.Errno(errno.Int())
			}
			return 0, err
		})
	}
	setMicroseconds := func(c call, file guestos.Inode, args []heap.Value) (heap.Value, error) {
		nanoseconds := func(v heap.Value) heap.Value { return heap.Long(min(v.Long(), math.MaxInt64/1000) * 1000) }
		return setInodeTimes(c, file, []heap.Value{nanoseconds(args[0]), nanoseconds(args[1])})
	}
	return merged(all, methods{
		"init":      constant(heap.Int(supportsOpenAt | supportsFutimes)),
		"stat0":     failing(all["stat0"]),
		"access0":   failing(all["access0"]),
		"fopen0":    taking(all["open0"], 0, zero, zero), // only for reading
		"utimes0":   throwingUnix(byPath(true, setMicroseconds)),
		"futimes":   throwingUnix(byDescriptor(setMicroseconds)),
		"pathconf0": constant(guestos.MaxName), // which is all that the library asks
		"fpathconf": constant(guestos.MaxName),
	})
}
