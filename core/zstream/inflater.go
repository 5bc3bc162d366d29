package zstream

import (
	"encoding/binary"
	"errors"
	"io"
	"iter"

	"github.com/klauspost/compress/flate"
)

// An Inflater decompresses one stream after another.
//
// The decoder pulls its input, so it runs as a coroutine that pauses when it has no input or has
// produced output. It lets output go every 32 kB, at a flush and at the end of the stream.
type Inflater struct {
	raw     bool
	decoder io.ReadCloser // kept from stream to stream
	inflation
}

// inflation is the state of one stream.
type inflation struct {
	resume func() (pause, bool)
	stop   func()
	yield  func(pause) bool

	input  []byte // the caller's, during a call
	output []byte // decoded and not yet delivered
	// owed is 1 while a byte that was decoded is reported as unread. Callers take "all input is read"
	// to mean that no output is waiting, as it nearly always does with zlib.
	owed int

	adler           uint32
	needsDictionary bool
	dictionary      []byte
	firstByte       int // of the deflate data, or -1
	done            bool
	err             error
}

type pause int

const (
	hasOutput pause = iota
	wantsInput
	wantsDictionary
)

var errStopped = errors.New("the inflater was reset")

// NewInflater returns an inflater for zlib streams or, if raw, for bare deflate data. Reset must be
// called when it is no longer needed.
func NewInflater(raw bool) *Inflater {
	z := &Inflater{raw: raw}
	z.Reset()
	return z
}

// Reset drops the current stream.
func (z *Inflater) Reset() {
	if z.stop != nil {
		z.stop()
	}
	z.inflation = inflation{firstByte: -1}
	if !z.raw {
		z.adler = emptyAdler
	}
}

// Adler returns the checksum of the output so far, or of the dictionary that is needed.
func (z *Inflater) Adler() uint32 { return z.adler }

// SetDictionary reports whether the stream can use this dictionary now.
func (z *Inflater) SetDictionary(dictionary []byte) bool {
	switch {
	case z.raw && z.firstByte < 0:
		z.Reset()
	case !z.needsDictionary || UpdateAdler(emptyAdler, dictionary) != z.adler:
		return false
	}
	z.dictionary, z.needsDictionary = append(z.dictionary, dictionary...), false
	return true
}

// Inflate decodes as much of input as fits in output. The next call's input must start with what this
// one did not read. An error has zlib's words where its cause can be told.
func (z *Inflater) Inflate(input, output []byte) (Progress, error) {
	repaid := min(z.owed, len(input))
	z.input, z.owed = input[repaid:], z.owed-repaid
	if z.resume == nil {
		z.resume, z.stop = iter.Pull(z.run)
	}
	var p Progress
	for reason := hasOutput; reason == hasOutput; {
		count := copy(output[p.Written:], z.output)
		if !z.raw && count > 0 {
			z.adler = UpdateAdler(z.adler, z.output[:count])
		}
		p.Written, z.output = p.Written+count, z.output[count:]
		if len(z.output) > 0 || z.done {
			break
		}
		reason, _ = z.resume()
	}
	p.Read = len(input) - len(z.input)
	if len(z.output) > 0 && len(z.input) == 0 && p.Read > 0 {
		p.Read, z.owed = p.Read-1, 1
	}
	z.input = nil
	p.Finished, p.NeedsDictionary = z.done && z.err == nil, z.needsDictionary
	return p, z.err
}

// run is the coroutine.
func (z *Inflater) run(yield func(pause) bool) {
	z.yield = yield
	if z.raw {
		z.err = z.readBlocks()
	} else {
		z.err = z.readWrapped()
	}
	z.done = true
}

func (z *Inflater) readWrapped() error {
	header, err := z.readNumber(2)
	switch {
	case err != nil:
		return err
	case header%headerCheck != 0:
		return errors.New("incorrect header check")
	case header>>8&0xf != methodDeflate:
		return errors.New("unknown compression method")
	case header>>12 > maxWindowCode:
		return errors.New("invalid window size")
	case header&hasDictionary != 0:
		if err := z.awaitDictionary(); err != nil {
			return err
		}
	}
	if err := z.readBlocks(); err != nil {
		return err
	}
	sum, err := z.readNumber(4)
	if err == nil && sum != z.adler {
		return errors.New("incorrect data check")
	}
	return err
}

func (z *Inflater) awaitDictionary() (err error) {
	if z.adler, err = z.readNumber(4); err != nil {
		return err
	}
	for z.needsDictionary = true; z.needsDictionary; {
		if !z.yield(wantsDictionary) {
			return errStopped
		}
	}
	z.adler = emptyAdler
	return nil
}

func (z *Inflater) readNumber(size int) (uint32, error) {
	var number [4]byte
	_, err := io.ReadFull((*pipe)(z), number[4-size:])
	return binary.BigEndian.Uint32(number[:]), err
}

func (z *Inflater) readBlocks() error {
	if err := (*pipe)(z).await(); err != nil {
		return err
	}
	z.firstByte = int(z.input[0])
	if old, ok := z.decoder.(flate.Resetter); !ok {
		z.decoder = flate.NewReaderDict((*pipe)(z), z.dictionary)
	} else if err := old.Reset((*pipe)(z), z.dictionary); err != nil {
		return err
	}
	_, err := io.Copy((*pipe)(z), z.decoder)
	offset, corrupt := errors.AsType[flate.CorruptInputError](err)
	switch blockType := z.firstByte >> 1 & 3; {
	case !corrupt:
		return err
	case blockType == 3:
		return errors.New("invalid block type")
	case blockType == 0 && offset == 5:
		return errors.New("invalid stored block lengths")
	}
	return errors.New("invalid deflate data")
}

// pipe is the Inflater as its decoder sees it. As an io.ByteReader, it is never read past the stream's end.
type pipe Inflater

func (p *pipe) await() error {
	for len(p.input) == 0 {
		if !p.yield(wantsInput) {
			return errStopped
		}
	}
	return nil
}

func (p *pipe) ReadByte() (byte, error) {
	if len(p.input) == 0 {
		if err := p.await(); err != nil {
			return 0, err
		}
	}
	c := p.input[0]
	p.input = p.input[1:]
	return c, nil
}

func (p *pipe) Read(b []byte) (int, error) {
	err := p.await()
	count := copy(b, p.input)
	p.input = p.input[count:]
	return count, err
}

// Write lends b to Inflate, which resumes the decoder once it has delivered all of it.
func (p *pipe) Write(b []byte) (int, error) {
	if p.output = b; !p.yield(hasOutput) {
		return 0, errStopped
	}
	return len(b), nil
}
