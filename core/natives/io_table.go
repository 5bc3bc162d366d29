package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/zstream"
)

// fileState is what the natives of files, sockets and compression keep for one VM.
type fileState struct {
	mappings  map[int64]fileMapping // by address
	inflaters zipHandles[zstream.Inflater]
	deflaters zipHandles[zstream.Deflater]

	zipFiles   zipHandles[zipFile]
	zipEntries zipHandles[zipEntry]

	widestFamily guestos.Family // 0 until the library first asks whether there is IPv6
}

// fileClasses25 lists the classes of java.io, java.util.zip, sun.nio.fs and sun.nio.ch that have natives.
func fileClasses25() map[string]func() methods {
	return map[string]func() methods{
		"java/io/Console":                   consoleMethods,
		"java/io/FileCleanable":             fileCleanableMethods,
		"java/io/FileDescriptor":            fileDescriptorMethods,
		"java/io/FileInputStream":           fileInputStreamMethods,
		"java/io/FileOutputStream":          fileOutputStreamMethods,
		"java/io/RandomAccessFile":          randomAccessFileMethods,
		"java/io/UnixFileSystem":            unixFileSystemMethods,
		"java/nio/MappedMemoryUtils":        mappedMemoryUtilsMethods,
		"java/util/zip/Adler32":             adler32Methods,
		"java/util/zip/CRC32":               crc32Methods,
		"java/util/zip/Deflater":            deflaterMethods,
		"java/util/zip/Inflater":            inflaterMethods,
		"sun/nio/ch/FileDispatcherImpl":     fileDispatcherMethods,
		"sun/nio/ch/FileKey":                fileKeyMethods,
		"sun/nio/ch/IOUtil":                 ioUtilMethods,
		"sun/nio/ch/NativeThread":           nativeThreadMethods,
		"sun/nio/ch/UnixFileDispatcherImpl": unixFileDispatcherMethods,
		"sun/nio/fs/LinuxNativeDispatcher":  linuxNativeDispatcherMethods,
		"sun/nio/fs/LinuxWatchService":      linuxWatchServiceMethods,
		"sun/nio/fs/UnixFileSystem":         nioFileSystemMethods,
		"sun/nio/fs/UnixNativeDispatcher":   unixNativeDispatcherMethods,
	}
}
