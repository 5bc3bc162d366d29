package natives

import (
	"errors"
	"io"
	"strings"

	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/library/zipdir"
	"loaderlab/core/loading"
)

const zipException = "java/util/zip/ZipException"

// zipFile is an open ZipFile. One of the library's jars is shared with the boot loader, and needs no descriptor.
type zipFile struct {
	*zipdir.Archive
	fd      int
	records []int64 // listed on first need
}

type zipEntry struct {
	*zipdir.Entry
	start int64 // of its data in the file; 0 until it is read
}

func zipFile8() methods {
	ofFile := func(f func(c call, z *zipFile) (heap.Value, error)) native {
		return throwingZip(func(c call) (heap.Value, error) { return f(c, c.host.files.zipFiles.live[c.long(0)]) })
	}
	ofEntry := func(f func(e *zipEntry) int64) native {
		return number(func(c call) int64 { return f(c.host.files.zipEntries.live[c.long(0)]) })
	}
	return methods{
		"initIDs":         nothing,
		"open":            requiring(throwingZip(openZipFile), 0),
		"getZipMessage":   nothing, // a fault is thrown where it is met
		"getTotal":        ofFile(func(_ call, z *zipFile) (heap.Value, error) { return heap.Int(z.Len()), nil }),
		"startsWithLOC":   ofFile(func(_ call, z *zipFile) (heap.Value, error) { return heap.Bool(z.StartsWithEntry), nil }),
		"getManifestNum":  ofFile(func(_ call, z *zipFile) (heap.Value, error) { return heap.Int(z.Manifests), nil }),
		"getCommentBytes": ofFile(func(c call, z *zipFile) (heap.Value, error) { return c.optionalBytes(z.Comment), nil }),
		"getCentralDirectoryBytes": ofFile(func(c call, z *zipFile) (heap.Value, error) {
			directory, err := z.ReadDirectory()
			return c.NewBytes(directory).Value(), err
		}),
		"read": ofFile(readZipEntry),
		"close": ofFile(func(c call, z *zipFile) (heap.Value, error) {
			delete(c.host.files.zipFiles.live, c.long(0))
			return c.with(closeDescriptorNumber, heap.Int(z.fd))
		}),
		"getEntry": ofFile(func(c call, z *zipFile) (heap.Value, error) {
			name := string(c.Heap.Bytes(c.ref(1)))
			e, err := z.Find(name)
			if e == nil && err == nil && c.bool(2) && name != "" && !strings.HasSuffix(name, "/") {
				e, err = z.Find(name + "/")
			}
			return c.entryHandle(e), err
		}),
		"getNextEntry": ofFile(func(c call, z *zipFile) (heap.Value, error) {
			if z.records == nil {
				z.records = z.Records()
			}
			e, err := z.EntryAt(z.records[c.int(1)])
			return c.entryHandle(e), err
		}),
		"freeEntry":      action(func(c call) { delete(c.host.files.zipEntries.live, c.long(1)) }),
		"getEntryTime":   ofEntry(func(e *zipEntry) int64 { return e.Time }),
		"getEntryCrc":    ofEntry(func(e *zipEntry) int64 { return e.CRC }),
		"getEntryCSize":  ofEntry(func(e *zipEntry) int64 { return e.CompressedSize }),
		"getEntrySize":   ofEntry(func(e *zipEntry) int64 { return e.Size }),
		"getEntryMethod": ofEntry(func(e *zipEntry) int64 { return int64(e.Method) }),
		"getEntryFlag":   ofEntry(func(e *zipEntry) int64 { return int64(e.Flags) }),
		"getEntryBytes": func(c call) (heap.Value, error) {
			e := c.host.files.zipEntries.live[c.long(0)]
			return c.optionalBytes([][]byte{e.Name, e.Extra, e.Comment}[c.int(1)]), nil
		},
	}
}

func throwingZip(f native) native {
	return throwingIO(func(c call) (heap.Value, error) {
		result, err := f(c)
		if fault, isFault := errors.AsType[zipdir.Error](err); isFault {
			return throw(zipException, "%s", fault)
		}
		return result, err
	})
}

func (c call) optionalBytes(data []byte) heap.Value {
	if len(data) == 0 {
		return 0
	}
	return c.NewBytes(data).Value()
}

func (c call) entryHandle(e *zipdir.Entry) heap.Value {
	if e == nil {
		return 0
	}
	return c.host.files.zipEntries.add(&zipEntry{Entry: e})
}

// openedFile reads a guest's file, as it is at each read.
type openedFile struct{ file *guestos.File }

func (f openedFile) ReadAt(b []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, io.EOF
	}
	return f.file.Pread(b, offset)
}

func openZipFile(c call) (heap.Value, error) {
	const deleteOnOpen = 4 // ZipFile.OPEN_DELETE
	name, process := c.path(0), c.host.Process
	if jar, err := c.host.Jar(name); jar != nil || err != nil {
		return c.host.files.zipFiles.add(&zipFile{Archive: jar, fd: closedDescriptor}), err
	}
	fd, err := process.Open(guestos.AtWorkDir, name, guestos.ReadOnly, 0)
	if err != nil {
		return throw("java/io/FileNotFoundException", "%s (%s)", name, err)
	}
	file, _ := process.File(fd)
	var archive *zipdir.Archive
	if err = guestos.EISDIR; !file.Stat().Mode.IsDir() {
		archive, err = zipdir.Open(openedFile{file}, file.Stat().Size)
	}
	if err != nil {
		_ = process.Close(fd) // it is open, so this cannot fail
		if errors.Is(err, guestos.EISDIR) {
			return throw("java/io/FileNotFoundException", "%s (%s)", name, err)
		}
		return 0, err
	}
	if c.int(1)&deleteOnOpen != 0 {
		_ = process.Unlink(guestos.AtWorkDir, name) // HotSpot passes over a failure too
	}
	return c.host.files.zipFiles.add(&zipFile{Archive: archive, fd: fd}), nil
}

func readZipEntry(c call, z *zipFile) (heap.Value, error) {
	e := c.host.files.zipEntries.live[c.long(1)]
	part, err := c.arrayPart(3)
	if err == nil && e.start == 0 {
		e.start, err = z.DataOffset(e.Entry)
	}
	if err != nil {
		return 0, err
	}
	return heap.Int(len(part)), z.ReadFull(part, e.start+c.long(2))
}

func jarFile8() methods {
	return methods{"getMetaInfEntryNames": throwingZip(func(c call) (heap.Value, error) {
		z := c.host.files.zipFiles.live[c.Get(c.ref(0), "jzfile").Long()]
		if z == nil {
			return throw(loading.IllegalStateException, "zip file closed")
		} else if len(z.MetaInf) == 0 {
			return 0, nil
		}
		names := make([]string, len(z.MetaInf))
		for i, record := range z.MetaInf {
			e, err := z.EntryAt(record)
			if err != nil {
				return 0, err
			}
			names[i] = string(e.Name)
		}
		return c.NewStringArray(names).Value(), nil
	})}
}
