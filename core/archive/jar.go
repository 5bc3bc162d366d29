package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"

	"loaderlab/core/classfile"
)

// maxScanned bounds the inflated bytes of the jars that come together that are searched for main methods.
const maxScanned = 128 << 20

var zipMagic = []byte("PK\x03\x04")

// readJar reads a jar from its central directory, as the JDK does, so anything may come in front of it.
// A damaged class inside does not spoil the jar: the JDK too notices it only when asked for that class.
func readJar(file File, yield func()) (*Entry, error) {
	reader := &yieldingReader{bytes.NewReader(file.Data), yield}
	defer func() { reader.yield = func() {} }() // later reads may come where nothing can wait
	jar, err := zip.NewReader(reader, int64(len(file.Data)))
	switch {
	case err != nil && bytes.HasPrefix(file.Data, zipMagic):
		return nil, errors.New("the jar is truncated or damaged: its table of contents cannot be read")
	case err != nil:
		return nil, errForeign
	}
	jar.RegisterDecompressor(zip.Deflate, reusedInflater())
	entry := &Entry{Name: file.Path, Files: map[string][]byte{file.Path: file.Data}, members: jar.File}
	var classBytes int64
	for _, member := range jar.File {
		yield()
		if stem, isClass := classStem(member); isClass {
			entry.Classes = append(entry.Classes, classfile.Dotted(stem))
			classBytes += int64(min(member.UncompressedSize64, MaxClassSize))
		}
	}
	manifest, err := manifestOf(jar.File)
	if err != nil {
		return nil, fmt.Errorf("its manifest cannot be read: %w", err)
	}
	entry.readManifest(manifest)
	if err := CheckContent(len(file.Data), len(jar.File), classBytes); err != nil {
		return nil, err
	}
	return entry, nil
}

// manifestOf returns the last of a jar's manifests, as the JDK does, or "".
func manifestOf(jar []*zip.File) (string, error) {
	for _, member := range slices.Backward(jar) {
		if strings.EqualFold(member.Name, "META-INF/MANIFEST.MF") {
			text, err := inflate(member)
			return string(text), err
		}
	}
	return "", nil
}

func classStem(member *zip.File) (stem string, isClass bool) {
	stem, isClass = strings.CutSuffix(member.Name, ".class")
	return stem, isClass && loadable(stem) && !strings.HasPrefix(stem, "META-INF/")
}

// findMains has to inflate each class, so it starts with the smallest jars: a program is seldom as large as its libraries.
func findMains(entries []*Entry, yield func()) {
	scanned := 0
	var data []byte // reused, since each collection of garbage holds up a browser
	for _, entry := range slices.SortedStableFunc(slices.Values(entries), func(a, b *Entry) int { return cmp.Compare(len(a.members), len(b.members)) }) {
		for _, member := range entry.members {
			stem, isClass := classStem(member)
			if !isClass || scanned > maxScanned {
				continue
			}
			yield()
			data, _ = inflateInto(data, member)
			scanned += len(data)
			if class := classfile.Dotted(stem); MainClassIn(data) == class {
				entry.Mains = append(entry.Mains, class)
			}
		}
	}
}

// yieldingReader yields within the work of package zip, which reads a few kilobytes at a time.
type yieldingReader struct {
	io.ReaderAt
	yield func()
}

func (r *yieldingReader) ReadAt(p []byte, offset int64) (int, error) {
	r.yield()
	return r.ReaderAt.ReadAt(p, offset)
}

// reusedInflater serves members that are read one after another with a single buffer and set of tables.
func reusedInflater() zip.Decompressor {
	buffered := bufio.NewReader(nil)
	inflater := flate.NewReader(buffered)
	return func(compressed io.Reader) io.ReadCloser {
		buffered.Reset(compressed)
		if resetter, ok := inflater.(flate.Resetter); ok && resetter.Reset(buffered, nil) == nil {
			return inflater
		}
		return flate.NewReader(compressed)
	}
}

func inflate(member *zip.File) ([]byte, error) { return inflateInto(nil, member) }

// inflateInto does not compare checksums, and neither does the JDK.
func inflateInto(buffer []byte, member *zip.File) ([]byte, error) {
	if member.UncompressedSize64 > MaxClassSize {
		return nil, fmt.Errorf("larger than the limit of %d MB", MaxClassSize>>20)
	}
	content, err := member.Open()
	if err != nil {
		return nil, err
	}
	size := int(member.UncompressedSize64)
	data := slices.Grow(buffer[:0], size)[:size]
	read, err := io.ReadFull(content, data)
	return data[:read], errors.Join(err, content.Close())
}
