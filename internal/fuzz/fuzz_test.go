package fuzz

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/metrics"
	"slices"
	"testing"

	"loaderlab/internal/checkout"
)

// mostAllocated is far above what any of the small inputs needs, and below any of the product's limits on size.
const mostAllocated = 48 << 20

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// fuzz fails if reading an input panics or allocates out of proportion. Go's fuzzer itself reports a hang.
func fuzz(f *testing.F, seeds [][]byte, read func(t *testing.T, data []byte)) {
	if len(seeds) == 0 {
		f.Fatal("no seeds")
	}
	const damagedCopies = 200
	random := rand.New(rand.NewPCG(1, 2))
	for _, seed := range seeds {
		f.Add(seed)
	}
	for i := range damagedCopies {
		f.Add(damaged(seeds[i%len(seeds)], random))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		before := allocated()
		read(t, bytes.Clone(data))
		const bestRatio = 1032 // of deflate
		if grown := allocated() - before; grown > mostAllocated+4*bestRatio*uint64(len(data)) {
			t.Errorf("%d bytes of input allocated %d MB", len(data), grown>>20)
		}
	})
}

func damaged(seed []byte, random *rand.Rand) []byte {
	data, at := bytes.Clone(seed), random.IntN(len(seed))
	end := min(len(data), at+1+random.IntN(4))
	switch random.IntN(4) {
	case 0:
		return slices.Delete(data, at, end)
	case 1:
		return slices.Insert(data, random.IntN(len(data)), seed[at:end]...)
	case 2:
		copy(data[at:end], "\xff\xff\xff\x7f")
	default:
		data[at] ^= 1 << random.IntN(8)
	}
	return data
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// filesLike reads the checkout's files that match a pattern.
func filesLike(pattern string) (contents [][]byte) {
	for _, name := range must(filepath.Glob(must(checkout.Path(pattern)))) {
		contents = append(contents, must(os.ReadFile(name)))
	}
	return contents
}
