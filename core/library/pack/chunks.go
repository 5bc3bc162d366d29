package pack

import (
	"crypto/sha256"
	"fmt"
	"runtime"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"loaderlab/core/library"
)

type rawChunk struct {
	data    []byte
	popular bool // most visitors download it
}

type writtenChunk struct {
	library.Chunk
	fileSize int
}

// writeChunks compresses and writes a chunk for each of raw, on all processors.
func (w *writer) writeChunks(raw []rawChunk) ([]writtenChunk, error) {
	// A chunk's name checks it already, so the reader is spared zstd's own checksum.
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderCRC(false))
	if err != nil {
		return nil, err
	}
	written := make([]writtenChunk, len(raw))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, chunk := range raw {
		group.Go(func() error {
			data, squeezed := chunk.data, chunk.popular && w.Squeeze != nil
			key := fmt.Sprintf("%x-%t.zst", sha256.Sum256(data), squeezed)
			packed, err := w.cache.read(key)
			if err != nil && squeezed {
				if packed, err = w.Squeeze(data); err != nil {
					return err
				}
			} else if err != nil {
				packed = encoder.EncodeAll(data, nil)
			}
			if err := w.cache.write(key, packed); err != nil {
				return err
			}
			chunk := library.Chunk{Sum: library.Checksum(packed), Size: int64(len(data))}
			written[i] = writtenChunk{chunk, len(packed)}
			return w.out.write(chunk.Name(), packed)
		})
	}
	return written, group.Wait()
}
