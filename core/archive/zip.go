package archive

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/zip"

	"loaderlab/core/classpath"
)

// Zip returns an uncompressed archive of some files, with those named first ahead of the rest. The same files give the same bytes.
func Zip(files map[string][]byte, first ...string) ([]byte, error) {
	return zipWith(nil, files, first...)
}

// copyMember does not inflate the member.
func copyMember(jar *zip.Writer, member *classpath.Member) error {
	record, packed, err := member.Packed()
	if err != nil {
		return err
	}
	copied, err := jar.CreateRaw(&zip.FileHeader{
		Name: member.Name, Flags: utf8Names, ReaderVersion: 20, Method: uint16(record.Method), CRC32: uint32(record.CRC),
		CompressedSize64: uint64(len(packed)), UncompressedSize64: uint64(record.Size),
		ModifiedDate: uint16(record.Time >> 16), ModifiedTime: uint16(record.Time), //nolint:staticcheck // CreateRaw ignores Modified
	})
	if err == nil {
		_, err = copied.Write(packed)
	}
	return err
}

func zipWith(members []*classpath.Member, files map[string][]byte, first ...string) ([]byte, error) {
	var data bytes.Buffer
	jar := zip.NewWriter(&data)
	for _, member := range members {
		if err := copyMember(jar, member); err != nil {
			return nil, fmt.Errorf("%s: %w", member.Name, err)
		}
	}
	names := slices.Sorted(maps.Keys(files))
	slices.SortStableFunc(names, func(a, b string) int { return slices.Index(first, b) - slices.Index(first, a) })
	for _, name := range names {
		// With its size and checksum in front, JarInputStream can read a stored member too.
		header := zip.FileHeader{Name: name, CRC32: crc32.ChecksumIEEE(files[name]), Flags: utf8Names, ReaderVersion: 10, ModifiedDate: newYear2026} //nolint:staticcheck // CreateRaw ignores Modified
		header.CompressedSize64, header.UncompressedSize64 = uint64(len(files[name])), uint64(len(files[name]))
		if header.SetMode(0o644); strings.HasSuffix(name, "/") { // unzip garbles the names of an archive that seems to come from MS-DOS
			header.SetMode(fs.ModeDir | 0o755)
		}
		member, err := jar.CreateRaw(&header)
		if err == nil {
			_, err = member.Write(files[name])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	err := jar.Close()
	return data.Bytes(), err
}

const (
	utf8Names   = 1 << 11
	newYear2026 = (2026-1980)<<9 | uint16(time.January)<<5 | 1 // as MS-DOS writes a date
)
