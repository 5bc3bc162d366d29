package zipdir

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"iter"
	"slices"
	"sort"
)

// Index is all that must be known of an archive to find an entry. Records go by their offsets within the directory.
type Index struct {
	Directory       int64 // its offset in the file
	Comment         []byte
	StartsWithEntry bool
	Manifests       int
	MetaInf         []int64 // the records under META-INF/

	prefix int64
	table  []byte // sorted rows, each the hash of a name and the offset of its record
}

const rowSize = 8

func hash(name []byte) uint32 { return crc32.ChecksumIEEE(name) }

func (x *Index) fill(directory []byte) error {
	var rows []uint64
	for at := 0; at < len(directory); {
		record := directory[at:]
		switch {
		case len(record) < recordSize || string(record[:4]) != "PK\x01\x02":
			return errRecord
		case u16(record, 8)&1 != 0:
			return Error("invalid CEN header (encrypted entry)")
		case u16(record, 10) != Stored && u16(record, 10) != Deflated:
			return Error("invalid CEN header (bad compression method)")
		}
		size := recordSize + variableSize(record)
		if size > len(record) {
			return Error("invalid CEN header (bad header size)")
		}
		name := record[recordSize:][:u16(record, 28)]
		if folder := []byte("META-INF/"); len(name) >= len(folder) && bytes.EqualFold(name[:len(folder)], folder) {
			if x.MetaInf = append(x.MetaInf, int64(at)); bytes.EqualFold(name[len(folder):], []byte("MANIFEST.MF")) {
				x.Manifests++
			}
		}
		rows = append(rows, uint64(hash(name))<<32|uint64(at))
		at += size
	}
	slices.Sort(rows)
	for _, row := range rows {
		x.table = binary.LittleEndian.AppendUint64(x.table, row)
	}
	return nil
}

// Len returns the number of entries.
func (x *Index) Len() int { return len(x.table) / rowSize }

// candidates yields the records whose names hash as one does, from the last to the first.
func (x *Index) candidates(name string) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		wanted := int64(hash([]byte(name)))
		row := sort.Search(x.Len(), func(i int) bool { return u32(x.table, i*rowSize+4) > wanted }) - 1
		for row >= 0 && u32(x.table, row*rowSize+4) == wanted && yield(u32(x.table, row*rowSize)) {
			row--
		}
	}
}

// Records returns all records, in the directory's order.
func (x *Index) Records() []int64 {
	offsets := make([]int64, x.Len())
	for i := range offsets {
		offsets[i] = u32(x.table, i*rowSize)
	}
	slices.Sort(offsets)
	return offsets
}

// Encode returns the index as OpenIndexed takes it.
func (x *Index) Encode() (data []byte) {
	numbers := []int64{x.Directory, x.prefix, 0, int64(x.Manifests), int64(len(x.Comment)), int64(len(x.MetaInf))}
	if x.StartsWithEntry {
		numbers[2] = 1
	}
	for _, n := range append(numbers, x.MetaInf...) {
		data = binary.AppendVarint(data, n)
	}
	return slices.Concat(data, x.Comment, x.table)
}

func decode(data []byte) Index {
	in := bytes.NewBuffer(data)
	next := func() int64 {
		n, _ := binary.ReadVarint(in) // the pack's checksums vouch for the data
		return n
	}
	x := Index{Directory: next(), prefix: next(), StartsWithEntry: next() == 1, Manifests: int(next())}
	comment := next()
	for range next() {
		x.MetaInf = append(x.MetaInf, next())
	}
	x.Comment, x.table = in.Next(int(comment)), in.Bytes()
	return x
}
