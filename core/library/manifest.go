package library

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc64"
)

// ManifestName is the one file of a pack that is not named after its content.
const ManifestName = "manifest.bin"

const (
	manifestMagic = "loaderlab library 2\n"
	checksumSize  = 8
)

// A Span is a range of a library's content.
type Span struct{ Offset, Size int64 }

// End returns the first offset after the span.
func (s Span) End() int64 { return s.Offset + s.Size }

// An Entry places a file in the content.
type Entry struct {
	Name string
	Span
}

// A Chunk is one zstd-compressed file of a pack.
type Chunk struct {
	Sum  uint64 // the Checksum of the file
	Size int64  // once decompressed
}

// Name returns the name of the chunk's file.
func (c Chunk) Name() string { return fmt.Sprintf("%016x.zst", c.Sum) }

// A HotChunk holds copies of Spans, which ascend, end to end.
type HotChunk struct {
	Sum   uint64
	Spans []Span
}

// A Manifest says where each byte of each file is.
type Manifest struct {
	Files []Entry
	Cold  []Chunk    // the whole content, in order
	Hot   []HotChunk // in order of use; no two spans overlap
}

// Checksum names and checks the files of a pack. It guards against accidents
// only: whoever can change a chunk can change the manifest too.
func Checksum(data []byte) uint64 {
	return crc64.Checksum(data, crc64.MakeTable(crc64.ECMA))
}

// Encode returns the manifest's file: the magic, the fields as varints, and a checksum.
func (m *Manifest) Encode() []byte {
	out := []byte(manifestMagic)
	put := func(values ...int64) {
		for _, v := range values {
			out = binary.AppendUvarint(out, uint64(v))
		}
	}
	put(int64(len(m.Files)))
	for _, file := range m.Files {
		put(file.Offset, file.Size, int64(len(file.Name)))
		out = append(out, file.Name...)
	}
	put(int64(len(m.Cold)))
	for _, chunk := range m.Cold {
		put(int64(chunk.Sum), chunk.Size)
	}
	put(int64(len(m.Hot)))
	for _, chunk := range m.Hot {
		put(int64(chunk.Sum), int64(len(chunk.Spans)))
		var end int64
		for _, span := range chunk.Spans {
			put(span.Offset-end, span.Size)
			end = span.End()
		}
	}
	return binary.LittleEndian.AppendUint64(out, Checksum(out))
}

// DecodeManifest is the inverse of Encode.
func DecodeManifest(data []byte) (*Manifest, error) {
	if !bytes.HasPrefix(data, []byte(manifestMagic)) {
		return nil, errors.New("it is not a manifest of this version of Loaderlab")
	}
	end := len(data) - checksumSize
	if end < len(manifestMagic) || Checksum(data[:end]) != binary.LittleEndian.Uint64(data[end:]) {
		return nil, errCorrupt
	}
	in := bytes.NewBuffer(data[len(manifestMagic):end])
	intact := true
	number := func() int64 {
		v, err := binary.ReadUvarint(in)
		intact = intact && err == nil
		return int64(v)
	}
	count := func() int { return int(min(uint64(number()), uint64(in.Len()))) }

	m := &Manifest{Files: make([]Entry, count())}
	for i := range m.Files {
		m.Files[i].Span = Span{number(), number()}
		m.Files[i].Name = string(in.Next(count()))
	}
	m.Cold = make([]Chunk, count())
	for i := range m.Cold {
		m.Cold[i] = Chunk{uint64(number()), number()}
	}
	m.Hot = make([]HotChunk, count())
	for i := range m.Hot {
		m.Hot[i] = HotChunk{uint64(number()), make([]Span, count())}
		var end int64
		for j := range m.Hot[i].Spans {
			m.Hot[i].Spans[j] = Span{end + number(), number()}
			end = m.Hot[i].Spans[j].End()
		}
	}
	if !intact || in.Len() > 0 {
		return nil, errCorrupt
	}
	return m, nil
}
