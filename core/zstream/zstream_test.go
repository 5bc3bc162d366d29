package zstream

import (
	"bytes"
	"compress/zlib"
	"hash/adler32"
	"io"
	"math/rand/v2"
	"testing"
)

// sample returns compressible bytes.
func sample(size int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	data := make([]byte, size)
	for i := range data {
		if data[i] = byte(random.IntN(40)); i > 100 && i%16 > 3 {
			data[i] = data[i-100]
		}
	}
	return data
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func compress(t testing.TB, data, dictionary []byte, level int) []byte {
	t.Helper()
	var packed bytes.Buffer
	w, err := zlib.NewWriterLevelDict(&packed, level, dictionary)
	check(t, err)
	_, err = w.Write(data)
	check(t, err)
	check(t, w.Close())
	return packed.Bytes()
}

// inflate gives new input only when the old is all read, as Java's streams do, and returns what is left.
func inflate(t testing.TB, z *Inflater, packed []byte, inSize, outSize int) (data []byte, left int) {
	t.Helper()
	var input []byte
	output := make([]byte, outSize)
	for {
		if len(input) == 0 {
			if len(packed) == 0 {
				t.Fatalf("all input is read after only %d bytes of output", len(data))
			}
			count := min(inSize, len(packed))
			input, packed = packed[:count], packed[count:]
		}
		p, err := z.Inflate(input, output)
		check(t, err)
		input, data = input[p.Read:], append(data, output[:p.Written]...)
		if p.Finished {
			return data, len(input) + len(packed)
		}
	}
}

func TestInflateInAnyPieces(t *testing.T) {
	wrapped, raw := NewInflater(false), NewInflater(true)
	for _, size := range []int{0, 1, 3000, 32768, 100_000} {
		want := sample(size)
		for _, level := range []int{0, 1, 9} {
			packed := compress(t, want, nil, level)
			for _, pieces := range [][2]int{{1, 1}, {7, 4096}, {512, 13}, {1 << 20, 1}, {1 << 20, 1 << 20}} {
				got, left := inflate(t, wrapped, append(packed[:len(packed):len(packed)], "tail"...), pieces[0], pieces[1])
				if !bytes.Equal(got, want) || left != 4 || wrapped.Adler() != adler32.Checksum(want) {
					t.Errorf("zlib, size %d, level %d, pieces %v: %d bytes, %d left", size, level, pieces, len(got), left)
				}
				got, left = inflate(t, raw, packed[2:len(packed)-4], pieces[0], pieces[1])
				if !bytes.Equal(got, want) || left != 0 {
					t.Errorf("raw, size %d, level %d, pieces %v: %d bytes, %d left", size, level, pieces, len(got), left)
				}
				wrapped.Reset()
				raw.Reset()
			}
		}
	}
}

func TestResetInTheMiddle(t *testing.T) {
	want := sample(100_000)
	packed := compress(t, want, nil, 6)
	z := NewInflater(false)
	for _, cut := range []int{1, 100, len(packed)} {
		_, err := z.Inflate(packed[:cut], make([]byte, 10))
		check(t, err)
		z.Reset()
		if got, _ := inflate(t, z, packed, 512, 512); !bytes.Equal(got, want) {
			t.Errorf("wrong output after a reset at %d", cut)
		}
		z.Reset()
	}
}

func TestInflateAsksForItsDictionary(t *testing.T) {
	want := sample(500)
	packed := compress(t, want, want, 9)
	z := NewInflater(false)
	p, err := z.Inflate(packed, make([]byte, 500))
	check(t, err)
	if !p.NeedsDictionary || p.Read != 6 || z.SetDictionary([]byte("another")) || !z.SetDictionary(want) {
		t.Fatalf("got %+v", p)
	}
	if got, _ := inflate(t, z, packed[p.Read:], 9, 9); !bytes.Equal(got, want) {
		t.Error("wrong output")
	}
}

func TestDeflateIsReadByZlib(t *testing.T) {
	want, dictionary := sample(200_000), sample(1000)
	z := NewDeflater(-1, 0, false)
	for _, outSize := range []int{1, 512, 1 << 20} {
		z.Reset()
		z.SetDictionary(dictionary)
		var packed []byte
		output := make([]byte, outSize)
		for i, flush := range []Flush{NoFlush, SyncFlush, FullFlush, NoFlush, Finish} {
			check(t, z.SetParams([]int{9, 9, 9, 0, 1}[i], 0))
			for input, more := want[i*40_000:][:40_000], true; more; {
				p, err := z.Deflate(input, output, flush)
				check(t, err)
				input, packed = input[p.Read:], append(packed, output[:p.Written]...)
				more = p.Written == outSize && !p.Finished
			}
		}
		r, err := zlib.NewReaderDict(bytes.NewReader(packed), dictionary)
		check(t, err)
		got, err := io.ReadAll(r)
		check(t, err)
		if !bytes.Equal(got, want) || len(packed) > len(want)*2/3 {
			t.Errorf("output of %d: %d bytes came back from %d", outSize, len(got), len(packed))
		}
	}
}

func BenchmarkInflateEntry(b *testing.B) {
	output := sample(4000)
	packed := compress(b, output, nil, 6)
	z := NewInflater(true)
	b.SetBytes(int64(len(output)))
	for b.Loop() {
		_, err := z.Inflate(packed[2:], output)
		check(b, err)
		z.Reset()
	}
}
