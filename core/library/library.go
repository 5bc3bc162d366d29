// Package library serves the JDK's files and classes from a pack, whose
// compressed chunks it fetches on first need.
//
// The files of a pack lie end to end in one range of offsets, its content. Cold
// chunks cover all of it. Hot chunks repeat the spans that common programs
// read, in order of use, so that a typical run fetches few chunks and wastes
// little of them. Package pack writes the format.
package library

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"loaderlab/core/library/jimage"
)

// ImageName is the file that holds the classes and resources of the JDK's modules.
const ImageName = "lib/modules"

// Fetch gets one file of the pack by its name. It may block.
type Fetch func(name string) ([]byte, error)

// A FetchError says that a part of the pack did not arrive or is corrupt.
// The next read that needs the part fetches it again.
type FetchError struct {
	Name string
	Err  error
}

func (e *FetchError) Error() string {
	return fmt.Sprintf("cannot load %s, a part of the Java library: %v", e.Name, e.Err)
}

func (e *FetchError) Unwrap() error { return e.Err }

// A File is one of the files under the guest's /jdk.
type File struct {
	Name    string
	Size    int64
	Content io.ReaderAt
}

// A Source holds the content of a library.
type Source interface {
	// Slice returns the bytes of a span within the content. They are shared and never change.
	Slice(Span) ([]byte, error)
}

// A Library is safe for concurrent use.
type Library struct {
	source Source
	files  []File
	image  Span
	spans  map[string]Span              // by name
	jars   sync.Map                     // of those that are open, by name
	index  atomic.Pointer[jimage.Index] // read on first need
}

// Open reads a pack's manifest. Everything else is fetched when it is first read.
func Open(fetch Fetch) (*Library, error) { return OpenCached(fetch, nil) }

// OpenCached is Open behind a cache. afresh goes past that, for a file that fetch has given damaged.
func OpenCached(fetch, afresh Fetch) (*Library, error) {
	store, err := openStore(fetch, afresh)
	if err != nil {
		return nil, err
	}
	return New(store.manifest.Files, store), nil
}

// OpenDir opens the pack in a folder of the host.
func OpenDir(dir string) (*Library, error) {
	store, err := openStore(func(name string) ([]byte, error) {
		return os.ReadFile(filepath.Join(dir, name))
	}, nil)
	if err != nil {
		return nil, err
	}
	go store.preload()
	return New(store.manifest.Files, store), nil
}

// New returns the library whose files lie in source.
func New(entries []Entry, source Source) *Library {
	l := &Library{source: source, spans: map[string]Span{}}
	for _, entry := range entries {
		content := io.NewSectionReader(sourceReader{source}, entry.Offset, entry.Size)
		l.files = append(l.files, File{entry.Name, entry.Size, content})
		if l.spans[entry.Name] = entry.Span; entry.Name == ImageName {
			l.image = entry.Span
		}
	}
	return l
}

// Files returns everything under the guest's /jdk. Reading may fail with a *FetchError.
func (l *Library) Files() []File { return l.files }

// Class returns the class file of a module's class, named as in "java/lang/Object",
// or nil if there is none. The bytes are shared and never change.
func (l *Library) Class(module, name string) ([]byte, error) {
	index, err := l.loadIndex()
	if err != nil {
		return nil, err
	}
	resource, found, err := index.FindClass(module, name)
	if !found {
		return nil, err
	}
	return l.source.Slice(Span{l.image.Offset + resource.Offset, resource.Size})
}

func (l *Library) loadIndex() (*jimage.Index, error) {
	if index := l.index.Load(); index != nil {
		return index, nil
	}
	index, err := jimage.Open(func(offset, size int64) ([]byte, error) { return l.source.Slice(Span{l.image.Offset + offset, size}) }, l.image.Size)
	if _, unfetched := errors.AsType[*FetchError](err); err != nil && !unfetched {
		err = &FetchError{ImageName, err}
	}
	l.index.Store(index)
	return index, err
}

// sourceReader relies on the io.SectionReader around it to keep reads within the content.
type sourceReader struct{ source Source }

func (r sourceReader) ReadAt(p []byte, offset int64) (int, error) {
	data, err := r.source.Slice(Span{offset, int64(len(p))})
	return copy(p, data), err
}
