// Package pack writes the packs that package library reads.
package pack

import (
	"fmt"
	"io/fs"
	"path"
	"slices"

	"loaderlab/core/library"
	"loaderlab/core/library/jimage"
)

// coldChunkSize trades compression against the bytes fetched for one rare class.
const coldChunkSize = 256 << 10

// Content is the files of a library, end to end.
type Content struct {
	data  []byte
	files []library.Entry
	cuts  []int64      // ascending offsets at which a cold chunk may end
	index library.Span // of the image, if there is one
}

// AddJDK adds the files of a JDK that Java code reads at run time.
func (c *Content) AddJDK(home fs.FS) error {
	for _, root := range []string{library.ImageName, "release", "conf", "lib/ct.sym", "lib/jrt-fs.jar", "lib/security", "lib/tzdb.dat"} {
		if err := c.AddTree("", home, root); err != nil {
			return err
		}
	}
	return nil
}

// AddTree adds the file or folder root of files, with prefix before each name.
func (c *Content) AddTree(prefix string, files fs.FS, root string) error {
	return fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
		// Installers link cacerts to the machine's own trust store, which is not ours to publish.
		if err != nil || entry.IsDir() || entry.Name() == "cacerts" {
			return err
		}
		data, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return c.Add(path.Join(prefix, name), data)
	})
}

// Add adds one file.
func (c *Content) Add(name string, data []byte) error {
	span := library.Span{Offset: int64(len(c.data)), Size: int64(len(data))}
	if name == library.ImageName {
		starts, err := resourceStarts(data)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		c.index = library.Span{Offset: span.Offset, Size: starts[0]}
		for _, start := range starts {
			c.cuts = append(c.cuts, span.Offset+start)
		}
	}
	// javac reads little of this large file.
	for at := int64(coldChunkSize); name == "lib/ct.sym" && at < span.Size; at += coldChunkSize {
		c.cuts = append(c.cuts, span.Offset+at)
	}
	c.cuts = append(c.cuts, span.End())
	c.files = append(c.files, library.Entry{Name: name, Span: span})
	c.data = append(c.data, data...)
	return nil
}

func resourceStarts(image []byte) ([]int64, error) {
	index, err := jimage.NewIndex(image)
	if err != nil {
		return nil, err
	}
	var starts []int64
	for name, resource := range index.All() {
		if resource.Compressed {
			return nil, fmt.Errorf("%s is compressed; use a JDK that was linked without --compress, such as Temurin", name)
		}
		if resource.Offset+resource.Size > int64(len(image)) {
			return nil, fmt.Errorf("the file ends before %s", name)
		}
		starts = append(starts, resource.Offset)
	}
	slices.Sort(starts)
	return starts, nil
}

// coldSpans divides the content between resources and files.
func (c *Content) coldSpans() []library.Span {
	var spans []library.Span
	var start int64
	for i, cut := range c.cuts {
		if cut > start && (i+1 == len(c.cuts) || c.cuts[i+1]-start > coldChunkSize) {
			spans = append(spans, library.Span{Offset: start, Size: cut - start})
			start = cut
		}
	}
	return spans
}

func (c *Content) bytes(span library.Span) []byte {
	return c.data[span.Offset:span.End():span.End()]
}
