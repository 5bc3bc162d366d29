package pack

import (
	"cmp"
	"encoding/json"
	"slices"

	"loaderlab/core/library"
)

// PartsName is the file that holds Parts as JSON.
const PartsName = "parts.json"

// hotChunkSize trades compression against decompressing more than a run needs.
const hotChunkSize = 3 << 20

// A Stage says when a tier is wanted.
type Stage int

// The stages, in the order in which their tiers must come.
const (
	Startup  Stage = iota // by the page, before its first run ends
	Common                // by many programs
	Lessons               // by the lessons that do not compile
	Compiler              // by javac
	OnDemand              // by javac for Java 8, which fetches them only when it reads them
)

// A Tier is spans that are used together, in order of use. It shares no chunk with another tier.
type Tier struct {
	Stage Stage
	Spans []library.Span
}

// A Part is a file of the pack, with its size in bytes.
type Part struct {
	Name string `json:"name"`
	Size int    `json:"size"`
}

// Parts tells a page what to download before the engine asks for it.
type Parts struct {
	Startup  []Part `json:"startup"` // the manifest and the chunks of a first run
	Common   []Part `json:"common"`  // those of many programs
	Index    []Part `json:"index"`   // among those, the one that any run beyond the first needs
	Lessons  []Part `json:"lessons"` // the rest of what those lessons need
	Compiler []Part `json:"compiler"`
	OnDemand []Part `json:"onDemand"`
}

// A Pack is ready to be written.
type Pack struct {
	Content *Content
	Tiers   []Tier
	Legal   []byte // see LegalText
	// Squeeze, if set, compresses the chunks that most visitors download, as tightly as zstd can.
	Squeeze func([]byte) ([]byte, error)
}

// Write replaces the pack in dir. Compressed chunks are kept in
// cacheDir, so that only new content is compressed the next time.
func (p *Pack) Write(dir, cacheDir string) (*Parts, error) {
	out, err := newFolder(dir)
	if err != nil {
		return nil, err
	}
	cache, err := newFolder(cacheDir)
	if err != nil {
		return nil, err
	}
	w := &writer{Pack: p, out: out, cache: cache}
	w.manifest.Files = p.Content.files
	w.parts = Parts{Common: []Part{}, Index: []Part{}, Lessons: []Part{}, Compiler: []Part{}, OnDemand: []Part{}}
	for _, step := range []func() error{w.writeCold, w.writeHot, w.writeLists, out.prune, cache.prune} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return &w.parts, nil
}

type writer struct {
	*Pack
	out, cache *folder
	manifest   library.Manifest
	parts      Parts
}

func (w *writer) writeCold() error {
	var raw []rawChunk
	for _, span := range w.Content.coldSpans() {
		raw = append(raw, rawChunk{w.Content.bytes(span), w.Content.index.Size > 0 && span.Offset <= w.Content.index.Offset && w.Content.index.Offset < span.End()})
	}
	written, err := w.writeChunks(raw)
	for i, chunk := range written {
		w.manifest.Cold = append(w.manifest.Cold, chunk.Chunk)
		if raw[i].popular {
			w.parts.Index = []Part{{chunk.Name(), chunk.fileSize}}
			w.parts.Common = slices.Clone(w.parts.Index)
		}
	}
	return err
}

func (w *writer) writeHot() error {
	var groups []Tier
	var raw []rawChunk
	for _, tier := range w.Tiers {
		divided := [][]library.Span{tier.Spans} // all of it is needed at once, and one chunk compresses best
		if tier.Stage != Startup {
			divided = divide(tier.Spans)
		}
		for _, spans := range divided {
			spans = joined(spans)
			var data []byte
			for _, span := range spans {
				data = append(data, w.Content.bytes(span)...)
			}
			groups, raw = append(groups, Tier{tier.Stage, spans}), append(raw, rawChunk{data, true})
		}
	}
	written, err := w.writeChunks(raw)
	for i, chunk := range written {
		w.manifest.Hot = append(w.manifest.Hot, library.HotChunk{Sum: chunk.Sum, Spans: groups[i].Spans})
		list := &w.parts.Startup
		switch groups[i].Stage {
		case OnDemand:
			list = &w.parts.OnDemand
		case Lessons:
			list = &w.parts.Lessons
		case Compiler:
			list = &w.parts.Compiler
		case Common:
			list = &w.parts.Common
		}
		*list = append(*list, Part{chunk.Name(), chunk.fileSize})
	}
	return err
}

// divide groups spans into chunks of about equal size. It never splits a span.
func divide(spans []library.Span) (groups [][]library.Span) {
	var total int64
	for _, span := range spans {
		total += span.Size
	}
	for len(spans) > 0 {
		target := total / max(1, (total+hotChunkSize/2)/hotChunkSize)
		var size int64
		n := 0
		for ; n < len(spans) && size < target; n++ {
			size += spans[n].Size
		}
		groups, spans, total = append(groups, spans[:n]), spans[n:], total-size
	}
	return groups
}

// joined sorts spans by offset, and joins those that touch.
func joined(spans []library.Span) (fewer []library.Span) {
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b library.Span) int { return cmp.Compare(a.Offset, b.Offset) }) {
		if last := len(fewer) - 1; last >= 0 && fewer[last].End() == span.Offset {
			fewer[last].Size += span.Size
		} else {
			fewer = append(fewer, span)
		}
	}
	return fewer
}

// writeLists comes after the chunks, so that a reader never meets a name without its file.
func (w *writer) writeLists() error {
	manifest := w.manifest.Encode()
	w.parts.Startup = append([]Part{{library.ManifestName, len(manifest)}}, w.parts.Startup...)
	parts, err := json.Marshal(w.parts)
	if err != nil {
		return err
	}
	for name, data := range map[string][]byte{library.ManifestName: manifest, PartsName: parts, LegalName: w.Legal} {
		if err := w.out.write(name, data); err != nil {
			return err
		}
	}
	return nil
}
