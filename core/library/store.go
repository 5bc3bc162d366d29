package library

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"
)

// coldBudget bounds the bytes of decompressed cold chunks that stay in memory.
// Hot chunks all stay: the classes loaded from them point into them.
const coldBudget = 8 << 20

// decodeSlack is spare capacity that lets zstd copy in whole words up to the end.
const decodeSlack = 16

var errCorrupt = errors.New("it is damaged or cut off")

// A store is the Source that reads a pack.
type store struct {
	fetch    Fetch
	afresh   Fetch // or nil
	manifest *Manifest
	decoder  *zstd.Decoder

	hot       []slot
	hotSpans  []placement // by offset
	coldSpans []placement // by offset, with no gaps

	// index is the cold chunk with the image's index. Java code reads that a byte at a time, so it stays once it has come.
	index     placement
	indexData atomic.Pointer[[]byte]

	coldMu sync.Mutex
	recent []*slot // the cold chunks in memory, least recently used first
}

// A slot holds a chunk once it has arrived.
type slot struct {
	Chunk
	mu   sync.Mutex
	data []byte
}

// A placement says that a span's bytes lie in a chunk, from index at.
type placement struct {
	Span
	slot *slot
	at   int64
}

func openStore(fetch, afresh Fetch) (*store, error) {
	data, err := fetch(ManifestName)
	if err != nil {
		return nil, &FetchError{ManifestName, err}
	}
	m, err := DecodeManifest(data)
	if err != nil && afresh != nil {
		if data, err = afresh(ManifestName); err == nil {
			m, err = DecodeManifest(data)
		}
	}
	if err != nil {
		return nil, &FetchError{ManifestName, err}
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true))
	if err != nil {
		return nil, err
	}
	s := &store{fetch: fetch, afresh: afresh, manifest: m, decoder: decoder, hot: make([]slot, len(m.Hot))}
	var offset int64
	for _, chunk := range m.Cold {
		s.coldSpans = append(s.coldSpans, placement{Span{offset, chunk.Size}, &slot{Chunk: chunk}, 0})
		offset += chunk.Size
	}
	for _, file := range m.Files {
		if file.Name == ImageName {
			s.index, _ = locate(s.coldSpans, file.Offset)
		}
	}
	for i, chunk := range m.Hot {
		slot := &s.hot[i]
		slot.Sum = chunk.Sum
		for _, span := range chunk.Spans {
			s.hotSpans = append(s.hotSpans, placement{span, slot, slot.Size})
			slot.Size += span.Size
		}
	}
	slices.SortFunc(s.hotSpans, func(a, b placement) int { return cmp.Compare(a.Offset, b.Offset) })
	return s, nil
}

// preload decompresses the index, which most programs need, ahead of the reader.
func (s *store) preload() {
	if s.index.slot != nil {
		_, _ = s.loadCold(s.index.slot) // the reader meets the same fault and reports it
	}
}

func (s *store) Slice(want Span) ([]byte, error) {
	if data, at := s.indexData.Load(), want.Offset-s.index.Offset; data != nil && at >= 0 && want.End() <= s.index.End() {
		return (*data)[at : at+want.Size : at+want.Size], nil
	}
	var joined []byte
	for rest := want; rest.Size > 0; {
		piece, hot, err := s.prefix(rest)
		if err != nil {
			return nil, err
		}
		if int64(len(piece)) == want.Size {
			if hot {
				return piece, nil
			}
			return bytes.Clone(piece), nil // so that the caller does not keep the chunk alive
		}
		joined = append(slices.Grow(joined, int(rest.Size)), piece...)
		rest = Span{rest.Offset + int64(len(piece)), rest.Size - int64(len(piece))}
	}
	return joined, nil
}

// prefix returns as much of the start of want as lies in one place, preferring a hot copy.
func (s *store) prefix(want Span) (piece []byte, hot bool, err error) {
	var data []byte
	place, hot := locate(s.hotSpans, want.Offset)
	if hot {
		data, err = s.load(place.slot)
	} else {
		var found bool
		if place, found = locate(s.coldSpans, want.Offset); !found {
			return nil, false, &FetchError{ManifestName, fmt.Errorf("no chunk holds offset %d", want.Offset)}
		}
		data, err = s.loadCold(place.slot)
	}
	if err != nil {
		return nil, false, err
	}
	start := place.at + want.Offset - place.Offset
	end := start + min(want.End(), place.End()) - want.Offset
	return data[start:end:end], hot, nil
}

func locate(places []placement, offset int64) (placement, bool) {
	i := sort.Search(len(places), func(i int) bool { return places[i].End() > offset })
	if i == len(places) || places[i].Offset > offset {
		return placement{}, false
	}
	return places[i], true
}

func (s *store) loadCold(chunk *slot) ([]byte, error) {
	s.coldMu.Lock()
	defer s.coldMu.Unlock()
	data, err := s.load(chunk)
	if err != nil {
		return nil, err
	} else if chunk == s.index.slot {
		s.indexData.Store(new(data))
		return data, nil
	}
	s.recent = append(slices.DeleteFunc(s.recent, func(c *slot) bool { return c == chunk }), chunk)
	var held int64
	for _, c := range s.recent {
		held += c.Size
	}
	for held > coldBudget && len(s.recent) > 1 {
		held -= s.recent[0].Size
		s.recent[0].data = nil
		s.recent = s.recent[1:]
	}
	return data, nil
}

func (s *store) load(chunk *slot) ([]byte, error) {
	chunk.mu.Lock()
	defer chunk.mu.Unlock()
	if chunk.data == nil {
		data, err := s.fetchChunk(chunk.Chunk)
		if err != nil {
			return nil, &FetchError{chunk.Name(), err}
		}
		chunk.data = data
	}
	return chunk.data, nil
}

func (s *store) fetchChunk(chunk Chunk) ([]byte, error) {
	packed, err := fetchIntact(s.fetch, chunk)
	if errors.Is(err, errCorrupt) && s.afresh != nil {
		packed, err = fetchIntact(s.afresh, chunk)
	}
	if err != nil {
		return nil, err
	}
	data, err := s.decoder.DecodeAll(packed, make([]byte, 0, chunk.Size+decodeSlack))
	if err == nil && int64(len(data)) != chunk.Size {
		err = errCorrupt
	}
	return data, err
}

func fetchIntact(fetch Fetch, chunk Chunk) ([]byte, error) {
	packed, err := fetch(chunk.Name())
	if err == nil && Checksum(packed) != chunk.Sum {
		err = errCorrupt
	}
	return packed, err
}
