package pack

import (
	"slices"
	"sort"
	"sync"

	"loaderlab/core/library"
)

// A Recorder notes which spans of unpacked content a library's users read.
type Recorder struct {
	content *Content

	mu    sync.Mutex
	seen  []library.Span // disjoint, by offset
	fresh []library.Span // those read since the last Take, in order of use
}

// Record returns a library of the content, and the recorder that watches it.
func (c *Content) Record() (*library.Library, *Recorder) {
	r := &Recorder{content: c}
	return library.New(c.files, r), r
}

// Slice implements library.Source.
func (r *Recorder) Slice(want library.Span) ([]byte, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := sort.Search(len(r.seen), func(i int) bool { return r.seen[i].End() > want.Offset })
	for at := want.Offset; at < want.End(); i++ {
		end := want.End()
		if i < len(r.seen) {
			end = min(end, r.seen[i].Offset)
		}
		if end > at {
			gap := library.Span{Offset: at, Size: end - at}
			r.seen = slices.Insert(r.seen, i, gap)
			r.note(gap)
		}
		at = r.seen[i].End()
	}
	return r.content.bytes(want), nil
}

// SkipIndex leaves the rest of the image's index out of later tiers. Its few bytes for each
// class would bloat the manifest, so a run that needs more than it has fetches all of it.
func (r *Recorder) SkipIndex() {
	fresh := r.Take()
	_, _ = r.Slice(r.content.index) // it cannot fail
	r.fresh = fresh
}

// note joins reads that follow each other, so that their bytes can be served without a copy.
// It stops at a size that still lets a tier be divided evenly.
func (r *Recorder) note(span library.Span) {
	if last := len(r.fresh) - 1; last >= 0 && r.fresh[last].End() == span.Offset && r.fresh[last].Size < hotChunkSize/4 {
		r.fresh[last].Size += span.Size
		return
	}
	r.fresh = append(r.fresh, span)
}

// Take returns the spans first read since the last call, in order of use.
func (r *Recorder) Take() []library.Span {
	r.mu.Lock()
	defer r.mu.Unlock()
	fresh := r.fresh
	r.fresh = nil
	return fresh
}
