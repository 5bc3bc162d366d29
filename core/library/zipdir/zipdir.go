// Package zipdir finds the entries of a zip file as Java 8's C code does, for the boot loader and for ZipFile.
//
// An archive needs only its index in memory, at 8 bytes an entry, and reads an entry's record when it is asked for.
// The library's jars come with their indexes, so a run never fetches a whole directory.
package zipdir

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/klauspost/compress/flate"
)

// Error is a fault of the file, in the words of the JDK.
type Error string

func (e Error) Error() string { return string(e) }

const (
	errUnreadable Error = "error in opening zip file"
	errRecord     Error = "invalid CEN header (bad signature)"

	localSize  = 30
	recordSize = 46
	endSize    = 22
	zip64Tag   = 1
	in64       = math.MaxUint32 // stands for a number that is in a ZIP64 field
)

// The methods of compression.
const (
	Stored   = 0
	Deflated = 8
)

func u16(b []byte, at int) int   { return int(binary.LittleEndian.Uint16(b[at:])) }
func u32(b []byte, at int) int64 { return int64(binary.LittleEndian.Uint32(b[at:])) }
func u64(b []byte, at int) int64 { return int64(binary.LittleEndian.Uint64(b[at:]) & math.MaxInt64) }

// Archive is an open zip file. It never changes.
type Archive struct {
	Index
	file      io.ReaderAt
	directory io.ReaderAt
	records   []byte // the directory, if it has been read whole
}

// Entry is a record of the directory.
type Entry struct {
	Name, Extra, Comment            []byte
	Flags, Method                   int
	Time, CRC, Size, CompressedSize int64
	// Header is the offset of its local header in the file.
	Header int64

	wide int // how many bytes of a ZIP64 field its numbers call for
}

func readFull(file io.ReaderAt, data []byte, offset int64) error {
	n, err := file.ReadAt(data, offset)
	switch {
	case n == len(data):
		return nil
	case err == nil || errors.Is(err, io.EOF) || offset < 0:
		return Error("error reading zip file")
	}
	return err
}

func read(file io.ReaderAt, offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	return data, readFull(file, data, offset)
}

// Open reads a file's directory and indexes it.
func Open(file io.ReaderAt, size int64) (*Archive, error) { return open(file, size, false) }

// OpenAny64 also takes a file with ZIP64 end records that it has no need of, as the launcher and later releases' ZipFile do.
func OpenAny64(file io.ReaderAt, size int64) (*Archive, error) { return open(file, size, true) }

func open(file io.ReaderAt, size int64, any64 bool) (*Archive, error) {
	if size == 0 {
		return nil, Error("zip file is empty")
	}
	a := &Archive{file: file}
	length, err := a.findDirectory(size, any64)
	if err != nil {
		return nil, err
	}
	directory, err := read(file, a.Directory, length)
	if err != nil {
		return nil, err
	}
	a.directory, a.records = bytes.NewReader(directory), directory
	return a, a.fill(directory)
}

// OpenIndexed opens a file whose Index has been encoded.
func OpenIndexed(file io.ReaderAt, index []byte) *Archive {
	a := &Archive{Index: decode(index), file: file}
	a.directory = io.NewSectionReader(file, a.Directory, math.MaxUint32)
	return a
}

// findDirectory reads the end records, and returns the directory's length.
func (a *Archive) findDirectory(size int64, any64 bool) (int64, error) {
	const locatorSize, end64Size = 20, 56
	start := max(0, size-endSize-math.MaxUint16-locatorSize)
	tail, err := read(a.file, start, size-start)
	if err != nil {
		return 0, err
	}
	at := a.findEnd(tail, start)
	if at < 0 {
		return 0, errUnreadable
	}
	end, position := tail[at:], start+int64(at)
	length, offset := u32(end, 12), u32(end, 16)
	a.Comment = bytes.Clone(end[endSize:min(len(end), endSize+u16(end, 20))])
	mayBe64 := length == in64 || offset == in64 || u16(end, 10) == math.MaxUint16
	if (mayBe64 || any64) && at >= locatorSize && string(tail[at-locatorSize:][:4]) == "PK\x06\x07" {
		where := u64(tail, at-locatorSize+8)
		// The C code does not look at the signature.
		if end64, err := read(a.file, where, end64Size); err == nil && (!any64 || string(end64[:4]) == "PK\x06\x06") {
			position, length, offset = where, u64(end64, 40), u64(end64, 48)
		}
	}
	if length > position {
		return 0, Error("invalid END header (bad central directory size)")
	}
	// Offsets do not count what has been put in front, such as a launch script.
	if a.Directory, a.prefix = position-length, position-length-offset; a.prefix < 0 {
		return 0, Error("invalid END header (bad central directory offset)")
	}
	first, err := read(a.file, 0, 4)
	a.StartsWithEntry = string(first) == "PK\x03\x04"
	return length, err
}

// findEnd returns where the end record is in a file's tail, or -1. Bytes may follow it, if its offsets are right.
func (a *Archive) findEnd(tail []byte, start int64) int {
	holds := func(offset int64, signature string) bool {
		data, _ := read(a.file, offset, 4)
		return string(data) == signature
	}
	for at := len(tail) - endSize; at >= 0; at-- {
		end := tail[at:]
		if string(end[:4]) != "PK\x05\x06" {
			continue
		}
		directory := start + int64(at) - u32(end, 12)
		if endSize+u16(end, 20) == len(end) || holds(directory, "PK\x01\x02") && holds(directory-u32(end, 16), "PK\x03\x04") {
			return at
		}
	}
	return -1
}

// EntryAt reads the record at an offset within the directory.
func (a *Archive) EntryAt(offset int64) (*Entry, error) {
	fixed, err := read(a.directory, offset, recordSize)
	if err != nil {
		return nil, err
	}
	rest, err := read(a.directory, offset+recordSize, int64(variableSize(fixed)))
	if err != nil {
		return nil, err
	}
	return new(a.decode(fixed, rest)), nil
}

func variableSize(record []byte) int { return u16(record, 28) + u16(record, 30) + u16(record, 32) }

func (a *Archive) decode(fixed, rest []byte) Entry {
	name, extra := u16(fixed, 28), u16(fixed, 30)
	e := Entry{
		Name: rest[:name], Extra: rest[name : name+extra], Comment: rest[name+extra:], Flags: u16(fixed, 8), Method: u16(fixed, 10),
		Time: u32(fixed, 12), CRC: u32(fixed, 16), CompressedSize: u32(fixed, 20), Size: u32(fixed, 24), Header: u32(fixed, 42),
	}
	for _, number := range []int64{e.Size, e.CompressedSize, e.Header} {
		if number == in64 {
			e.wide += 8
		}
	}
	if u16(fixed, 34) == math.MaxUint16 { // the number of its disk
		e.wide += 4
	}
	e.widen()
	e.Header += a.prefix
	return e
}

// All yields the entries of an archive that Open has returned, in order, each with the offset of its record.
func (a *Archive) All() iter.Seq2[int64, Entry] {
	return func(yield func(int64, Entry) bool) {
		for at := 0; at < len(a.records); {
			record := a.records[at:]
			size := recordSize + variableSize(record)
			if !yield(int64(at), a.decode(record, record[recordSize:size])) {
				return
			}
			at += size
		}
	}
}

// widen reads the numbers that are in a ZIP64 field.
func (e *Entry) widen() {
	for extra := e.Extra; len(extra) >= 4; {
		tag, body := u16(extra, 0), extra[4:min(len(extra), 4+u16(extra, 2))]
		extra = extra[4+len(body):]
		for _, number := range []*int64{&e.Size, &e.CompressedSize, &e.Header} {
			if tag == zip64Tag && *number == in64 && len(body) >= 8 {
				*number, body = u64(body, 0), body[8:]
			}
		}
	}
}

// CheckStrictly makes the checks of a record that later releases' ZipFile adds. Old bundling tools wrote jars that fail them.
func (e *Entry) CheckStrictly() error {
	for extra := e.Extra; len(extra) >= 4; extra = extra[4+u16(extra, 2):] {
		switch size := u16(extra, 2); {
		case 4+size > len(extra):
			return Error("Invalid CEN header (invalid extra data field size)")
		case u16(extra, 0) == zip64Tag && size != e.wide:
			return Error("Invalid CEN header (invalid zip64 extra data field size)")
		}
	}
	if !utf8.Valid(e.Name) || !utf8.Valid(e.Comment) {
		return Error("invalid CEN header (bad entry name or comment)")
	}
	return nil
}

// Find returns the entry of a name, or nil. Of namesakes, the last counts.
func (a *Archive) Find(name string) (*Entry, error) {
	for offset := range a.candidates(name) {
		if e, err := a.EntryAt(offset); err != nil || string(e.Name) == name {
			return e, err
		}
	}
	return nil, nil
}

// ReadFile returns the content of the entry of a name, or nil if there is none.
func (a *Archive) ReadFile(name string) ([]byte, error) {
	e, err := a.Find(name)
	if e == nil {
		return nil, err
	}
	start, err := a.DataOffset(e)
	if err != nil {
		return nil, err
	}
	if e.Method == Deflated {
		return io.ReadAll(io.LimitReader(flate.NewReader(io.NewSectionReader(a.file, start, e.CompressedSize)), e.Size))
	}
	return read(a.file, start, min(e.CompressedSize, a.Directory))
}

// DataOffset returns where an entry's bytes start in the file.
func (a *Archive) DataOffset(e *Entry) (int64, error) {
	header, err := read(a.file, e.Header, localSize)
	if err == nil && string(header[:4]) != "PK\x03\x04" {
		err = Error("invalid LOC header (bad signature)")
	}
	return e.Header + int64(localSize+u16(header, 26)+u16(header, 28)), err
}

// ReadFull fills data from an offset in the file.
func (a *Archive) ReadFull(data []byte, offset int64) error { return readFull(a.file, data, offset) }

// ReadDirectory returns the bytes of all records.
func (a *Archive) ReadDirectory() ([]byte, error) {
	if a.Len() == 0 {
		return nil, nil
	}
	last := slices.Max(a.Records())
	e, err := a.EntryAt(last)
	if err != nil {
		return nil, err
	}
	return read(a.directory, 0, last+int64(recordSize+len(e.Name)+len(e.Extra)+len(e.Comment)))
}
