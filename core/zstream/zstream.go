// Package zstream gives klauspost/compress the shape of zlib's streams, on which java.util.zip is
// built: the caller pushes input, offers room for output, and learns how much of each was used.
package zstream

import (
	"encoding"
	"encoding/binary"
	"hash/adler32"
)

// Progress is what one call did.
type Progress struct {
	Read, Written int
	Finished      bool
	// NeedsDictionary means that inflating goes on only after SetDictionary.
	NeedsDictionary bool
}

// The parts of a zlib header (RFC 1950).
const (
	methodDeflate = 8
	maxWindowCode = 7
	hasDictionary = 0x20
	headerCheck   = 31
)

// emptyAdler is the Adler-32 checksum of no bytes.
const emptyAdler = 1

// UpdateAdler continues an Adler-32 checksum.
func UpdateAdler(sum uint32, data []byte) uint32 {
	// The saved state, a magic and the sum, is the only way to start hash/adler32 in the middle.
	digest := adler32.New()
	if saved, ok := digest.(encoding.BinaryUnmarshaler); ok {
		_ = saved.UnmarshalBinary(binary.BigEndian.AppendUint32([]byte("adl\x01"), sum)) // always well formed
	}
	digest.Write(data)
	return digest.Sum32()
}
