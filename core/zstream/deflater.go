package zstream

import (
	"bytes"
	"encoding/binary"

	"github.com/klauspost/compress/flate"
)

// Flush says how much of the input so far a call must put out. The values are zlib's.
type Flush int

// The kinds of flush.
const (
	NoFlush   Flush = 0
	SyncFlush Flush = 2
	FullFlush Flush = 3
	Finish    Flush = 4
)

const (
	defaultLevel        = 6
	strategyHuffmanOnly = 2
	// inputStep bounds the output that can wait inside a Deflater.
	inputStep = 64 << 10
)

// A Deflater compresses one stream after another. Any inflater reads its output, but the bytes are
// not the ones that zlib would choose.
type Deflater struct {
	raw     bool
	level   int           // as flate counts
	encoder *flate.Writer // made on first use, as it is large
	output  bytes.Buffer  // encoded and not yet delivered
	deflation
}

// deflation is the state of one stream.
type deflation struct {
	adler      uint32
	dictionary []byte
	started    bool  // the header is written
	encoding   bool  // the encoder is set up for this stream
	flushed    Flush // the strongest since the last input
}

// NewDeflater returns a deflater of zlib streams or, if raw, of bare deflate data.
func NewDeflater(level, strategy int, raw bool) *Deflater {
	z := &Deflater{raw: raw, level: flateLevel(level, strategy)}
	z.Reset()
	return z
}

func flateLevel(level, strategy int) int {
	switch {
	case level == flate.DefaultCompression && strategy != strategyHuffmanOnly:
		return defaultLevel
	case level != flate.NoCompression && strategy == strategyHuffmanOnly:
		return flate.HuffmanOnly
	}
	return level
}

// Reset drops the current stream.
func (z *Deflater) Reset() {
	z.output.Reset()
	z.deflation = deflation{adler: emptyAdler}
}

// Adler returns the checksum of the input so far, or of the dictionary before there is any.
func (z *Deflater) Adler() uint32 { return z.adler }

// SetDictionary reports whether the stream can still take a dictionary.
func (z *Deflater) SetDictionary(dictionary []byte) bool {
	if z.started {
		return false
	}
	z.dictionary = append(z.dictionary, dictionary...)
	if !z.raw {
		z.adler = UpdateAdler(z.adler, dictionary)
	}
	return true
}

// SetParams changes the level and strategy for the input to come.
func (z *Deflater) SetParams(level, strategy int) (err error) {
	if level = flateLevel(level, strategy); level == z.level {
		return nil
	}
	if z.encoding && z.flushed < FullFlush {
		err = z.flush(FullFlush)
	}
	z.level, z.encoder, z.encoding = level, nil, false
	return err
}

// Deflate encodes input until output is full, and flushes if it has read all of it.
func (z *Deflater) Deflate(input, output []byte, flush Flush) (p Progress, err error) {
	if !z.started {
		z.writeHeader()
	}
	for err == nil {
		p.Written += copy(output[p.Written:], z.output.Next(len(output)-p.Written))
		switch step := input[p.Read:min(len(input), p.Read+inputStep)]; {
		case z.output.Len() > 0:
			return p, nil
		case len(step) > 0 && z.flushed != Finish:
			p.Read += len(step)
			err = z.write(step)
		case flush > z.flushed:
			err = z.flush(flush)
		default:
			p.Finished = z.flushed == Finish
			return p, nil
		}
	}
	return p, err
}

func (z *Deflater) writeHeader() {
	z.started = true
	if z.raw {
		return
	}
	header := uint16(maxWindowCode<<12 | methodDeflate<<8)
	for _, step := range []int{2, defaultLevel, defaultLevel + 1} {
		if z.level >= step {
			header += 1 << 6 // FLEVEL
		}
	}
	if z.dictionary != nil {
		header |= hasDictionary
	}
	z.output.Write(binary.BigEndian.AppendUint16(nil, header+headerCheck-header%headerCheck))
	if z.dictionary != nil {
		z.writeAdler()
	}
	z.adler = emptyAdler
}

func (z *Deflater) writeAdler() { z.output.Write(binary.BigEndian.AppendUint32(nil, z.adler)) }

func (z *Deflater) startEncoder() (err error) {
	switch {
	case z.encoding:
	case z.encoder == nil:
		z.encoder, err = flate.NewWriterDict(&z.output, z.level, z.dictionary)
	default:
		z.encoder.ResetDict(&z.output, z.dictionary)
	}
	z.encoding, z.dictionary = err == nil, nil
	return err
}

func (z *Deflater) write(input []byte) error {
	if err := z.startEncoder(); err != nil {
		return err
	}
	if !z.raw {
		z.adler = UpdateAdler(z.adler, input)
	}
	z.flushed = NoFlush
	_, err := z.encoder.Write(input)
	return err
}

func (z *Deflater) flush(flush Flush) error {
	if err := z.startEncoder(); err != nil {
		return err
	}
	// Starting the encoder over is what makes it forget the input before a full flush.
	z.flushed, z.encoding = flush, flush == SyncFlush
	if flush != Finish {
		return z.encoder.Flush()
	}
	err := z.encoder.Close()
	if !z.raw {
		z.writeAdler()
	}
	return err
}
