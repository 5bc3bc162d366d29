package natives

import (
	"loaderlab/core/guestos"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

// The protections of UnixFileDispatcherImpl.map0.
const (
	mapReadOnly  = 0
	mapReadWrite = 1
	mapPrivate   = 2
)

// maxCopiedMapping is the size above which a read-only mapping is read as it is touched. That is
// slower for each byte, but a tool that maps the JDK's whole image touches little of it.
const maxCopiedMapping = 16 << 20

// A fileMapping is a copy in native memory or else a view, which reads through a descriptor of its own.
type fileMapping struct {
	shared *guestos.Mapping // nil for a private copy
	viewFD int              // closedDescriptor for a copy
}

func mapFile(c call, file *guestos.File) (heap.Value, error) {
	protection, size, sync := c.int(1), c.long(3), c.bool(4)
	switch {
	case sync:
		return throw(ioException, "map with mode MAP_SYNC unsupported")
	case !file.Stat().Mode.IsRegular():
		return 0, guestos.ENODEV
	}
	create := copyMapping
	if protection == mapReadOnly && size > maxCopiedMapping {
		create = viewMapping
	}
	address, mapping, err := create(c, file, c.long(2), size)
	if err != nil {
		return 0, err
	}
	if c.host.files.mappings == nil {
		c.host.files.mappings = map[int64]fileMapping{}
	}
	c.host.files.mappings[address] = mapping
	return heap.Long(address), nil
}

func copyMapping(c call, file *guestos.File, offset, size int64) (int64, fileMapping, error) {
	mapping, protection := fileMapping{viewFD: closedDescriptor}, c.int(1)
	address := c.malloc(size)
	if address == 0 {
		// The library collects, which frees unreachable mappings, and tries again.
		return 0, mapping, loading.Throwf(loading.OutOfMemoryError, "Map failed")
	}
	memory, err := c.writable(address, size)
	if err == nil {
		_, err = file.Pread(memory, offset)
	}
	if err == nil && protection != mapPrivate {
		mapping.shared, err = file.Share(offset, memory, protection == mapReadWrite)
	}
	if err != nil {
		c.free(address)
	}
	return address, mapping, err
}

func viewMapping(c call, file *guestos.File, offset, size int64) (int64, fileMapping, error) {
	fd, err := c.host.Process.Dup(c.descriptor(0))
	if err != nil {
		return 0, fileMapping{}, err
	}
	return c.mapView(mappedFile{file, offset}, size), fileMapping{viewFD: fd}, nil
}

// mappedFile reads a file from an offset on. Past its end, it leaves the zeros that it was given.
type mappedFile struct {
	file   *guestos.File
	offset int64
}

func (m mappedFile) ReadAt(b []byte, offset int64) (int, error) {
	if _, err := m.file.Pread(b, m.offset+offset); err != nil {
		return 0, err
	}
	return len(b), nil
}

func unmapFile(c call) (heap.Value, error) {
	mapping, known := c.host.files.mappings[c.long(0)]
	delete(c.host.files.mappings, c.long(0))
	switch {
	case !known:
		return 0, guestos.EINVAL
	case mapping.viewFD != closedDescriptor:
		return 0, c.host.Process.Close(mapping.viewFD)
	case mapping.shared != nil:
		c.host.Process.Unmap(mapping.shared)
	}
	c.free(c.long(0))
	return 0, nil
}

// Mapped bytes are always in memory, and reads of their file always see them.
func mappedMemoryUtilsMethods() methods {
	return methods{
		"registerNatives": nothing,
		"isLoaded0":       constant(heap.Bool(true)),
		"load0":           nothing,
		"unload0":         nothing,
		"force0":          nothing,
	}
}
