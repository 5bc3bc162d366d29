package classpath

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/klauspost/compress/flate"

	"loaderlab/core/library/zipdir"
)

// Member is a file in an Entry.
type Member struct {
	Entry *Entry
	// Name is what a loader asks for. It is the file's name, less the folder of a release that applies.
	Name string
	// Release is that release, or 0.
	Release int
	// Size is what a jar says of it, which may not be true.
	Size int64

	record int64
	crc    uint32
	hasCRC bool
}

// Class returns the internal name of the class that a loader takes the member for, or "".
func (m *Member) Class() string {
	name, isClass := strings.CutSuffix(m.Name, ".class")
	if !isClass || strings.HasSuffix(name, "-info") || strings.HasPrefix(name, "META-INF/") {
		return ""
	}
	return name
}

// File returns the member's name in its jar or folder.
func (m *Member) File() string {
	if m.Release == 0 {
		return m.Name
	}
	return Versions + strconv.Itoa(m.Release) + "/" + m.Name
}

// Checksum tells copies apart.
func (m *Member) Checksum() uint32 {
	if !m.hasCRC {
		data, _ := m.Read() // unreadable files count as empty
		m.crc, m.hasCRC = crc32.ChecksumIEEE(data), true
	}
	return m.crc
}

// Read returns the member's bytes, which must not be changed. Like the JDK, it does not compare checksums.
func (m *Member) Read() ([]byte, error) { return m.ReadUpTo(MaxMemberSize, nil) }

// ReadUpTo is Read with a limit on what is inflated, and a buffer to reuse for that, if any. With an error, it returns what it could read.
func (m *Member) ReadUpTo(limit int64, buffer []byte) ([]byte, error) {
	return m.readWith(m.Entry.inflater, limit, buffer)
}

func (m *Member) readWith(inflater *inflater, limit int64, buffer []byte) ([]byte, error) {
	switch e := m.Entry; {
	case e.Folder:
		return e.files.View(path.Join(e.Path, m.Name))
	case e.archive == nil:
		return e.Data, e.Err
	}
	record, packed, err := m.Packed()
	switch {
	case err != nil || record.Method == zipdir.Stored:
		return packed, err
	case record.Size > limit:
		return nil, fmt.Errorf("it is larger than the limit of %d MB", limit>>20)
	}
	return inflater.inflate(packed, record.Size, buffer)
}

// Packed returns a member of a jar as it lies there.
func (m *Member) Packed() (*zipdir.Entry, []byte, error) {
	e := m.Entry
	record, err := e.archive.EntryAt(m.record)
	if err != nil {
		return nil, nil, err
	}
	start, err := e.archive.DataOffset(record)
	switch size := record.CompressedSize; {
	case err != nil:
		return nil, nil, err
	case start > e.size || size > e.size-start:
		return nil, nil, io.ErrUnexpectedEOF
	case e.Data != nil:
		return record, e.Data[start:][:size:size], nil
	}
	packed := make([]byte, record.CompressedSize)
	return record, packed, e.archive.ReadFull(packed, start)
}

// inflater serves one member after another with a single set of tables.
type inflater struct {
	source bytes.Reader
	reader io.ReadCloser
}

func (i *inflater) inflate(packed []byte, size int64, buffer []byte) ([]byte, error) {
	const bestRatio = 1032 // that the format allows
	if size > int64(len(packed)+1)*bestRatio {
		return nil, io.ErrUnexpectedEOF
	}
	i.source.Reset(packed)
	if resetter, ok := i.reader.(flate.Resetter); !ok || resetter.Reset(&i.source, nil) != nil {
		i.reader = flate.NewReader(&i.source)
	}
	if buffer == nil || int64(cap(buffer)) < size {
		buffer = make([]byte, size)
	}
	read, err := io.ReadFull(i.reader, buffer[:size])
	return buffer[:read], err
}
