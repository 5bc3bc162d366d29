package pack_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"loaderlab/core/library"
	"loaderlab/core/library/pack"
	"loaderlab/internal/jdk"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// host serves a written pack and logs what is fetched.
type host struct {
	dir     string
	parts   *pack.Parts
	fetched []string
	damage  func([]byte) ([]byte, error)
}

func newHost(t *testing.T, content *pack.Content, tiers ...pack.Tier) *host {
	t.Helper()
	h := &host{dir: t.TempDir()}
	var err error
	h.parts, err = (&pack.Pack{Content: content, Tiers: tiers}).Write(h.dir, t.TempDir())
	check(t, err)
	return h
}

func (h *host) fetch(name string) ([]byte, error) {
	h.fetched = append(h.fetched, name)
	data, err := os.ReadFile(filepath.Join(h.dir, name))
	if h.damage != nil {
		return h.damage(data)
	}
	return data, err
}

func (h *host) open(t *testing.T) *library.Library {
	t.Helper()
	lib, err := library.Open(h.fetch)
	check(t, err)
	return lib
}

// noise returns content of count files of random bytes.
func noise(t *testing.T, count, size int) (*pack.Content, [][]byte) {
	t.Helper()
	content, random := new(pack.Content), rand.NewChaCha8([32]byte{})
	files := make([][]byte, count)
	for i := range files {
		files[i] = make([]byte, size)
		_, err := random.Read(files[i])
		check(t, errors.Join(err, content.Add(string(rune('a'+i)), files[i])))
	}
	return content, files
}

// readAround makes seeded, overlapping reads and compares them with the files.
func readAround(t *testing.T, lib *library.Library, files [][]byte, seed uint64) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	for range 200 {
		i := random.IntN(len(files))
		offset := random.IntN(len(files[i]))
		got := make([]byte, random.IntN(20_000))
		n, err := lib.Files()[i].Content.ReadAt(got, int64(offset))
		want := files[i][offset:min(offset+len(got), len(files[i]))]
		if !bytes.Equal(got[:n], want) || errors.Is(err, io.EOF) != (n < len(got)) {
			t.Fatalf("file %d at %d: wrong bytes (%d of %d), error %v", i, offset, n, len(got), err)
		}
	}
}

func TestTrainedReadsFetchOnlyTheirTier(t *testing.T) {
	content, files := noise(t, 12, 300_000)
	unpacked, recorder := content.Record()
	readAround(t, unpacked, files, 1)
	boot := pack.Tier{Stage: pack.Startup, Spans: recorder.Take()}
	readAround(t, unpacked, files, 2)
	h := newHost(t, content, boot, pack.Tier{Stage: pack.Common, Spans: recorder.Take()})

	lib := h.open(t)
	var want []string
	for i, parts := range [][]pack.Part{h.parts.Startup, h.parts.Common} {
		readAround(t, lib, files, uint64(i+1))
		for _, part := range parts {
			want = append(want, part.Name)
		}
		if !slices.Equal(h.fetched, want) {
			t.Fatalf("fetched %v, want %v", h.fetched, want)
		}
	}
	readAround(t, lib, files, 3) // these straddle hot and cold

	lib, err := library.OpenDir(h.dir)
	check(t, err)
	readAround(t, lib, files, 4)
}

func TestOnlyRecentColdChunksStayInMemory(t *testing.T) {
	content, files := noise(t, 24, 1<<20)
	h := newHost(t, content)
	lib := h.open(t)
	fetches := func(file int) int {
		before := len(h.fetched)
		_, err := lib.Files()[file].Content.ReadAt(make([]byte, 1), 0)
		check(t, err)
		return len(h.fetched) - before
	}
	for i := range files {
		fetches(i)
	}
	if last, first := fetches(len(files)-1), fetches(0); last != 0 || first != 1 {
		t.Errorf("the newest chunk was fetched %d more times and the oldest %d, want 0 and 1", last, first)
	}
}

func TestDamageIsReportedAndRetried(t *testing.T) {
	content, files := noise(t, 1, 1000)
	for name, damage := range map[string]func([]byte) ([]byte, error){
		"missing":    func([]byte) ([]byte, error) { return nil, fs.ErrNotExist },
		"empty":      func([]byte) ([]byte, error) { return nil, nil },
		"cut off":    func(data []byte) ([]byte, error) { return data[:len(data)-1], nil },
		"error page": func([]byte) ([]byte, error) { return []byte("<!doctype html><title>Not found</title>"), nil },
		"one bit":    func(data []byte) ([]byte, error) { data[len(data)/2] ^= 1; return data, nil },
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, content)
			lib := h.open(t)
			h.damage = damage
			_, openErr := library.Open(h.fetch)
			_, readErr := lib.Files()[0].Content.ReadAt(make([]byte, 1), 0)
			for i, err := range []error{openErr, readErr} {
				if fault, ok := errors.AsType[*library.FetchError](err); !ok || fault.Name != h.fetched[i+1] {
					t.Errorf("got %v, want a FetchError for %s", err, h.fetched[i+1])
				}
			}
			h.damage = nil
			readAround(t, lib, files, 1)
		})
	}
}

func TestRepackingLeavesNoOldChunks(t *testing.T) {
	large, _ := noise(t, 3, 300_000)
	small, _ := noise(t, 1, 10)
	h := newHost(t, large)
	_, err := (&pack.Pack{Content: small}).Write(h.dir, t.TempDir())
	check(t, err)
	if chunks, _ := filepath.Glob(filepath.Join(h.dir, "*.zst")); len(chunks) != 1 {
		t.Errorf("the pack has chunks %v, want one", chunks)
	}
}

func TestAnotherFileIsNotTakenForAnImage(t *testing.T) {
	err := new(pack.Content).Add(library.ImageName, make([]byte, 100))
	if err == nil || !strings.Contains(err.Error(), "lib/modules: not a little-endian jimage") {
		t.Errorf("got %v", err)
	}
}

func TestRealJDK(t *testing.T) {
	source, err := jdk.Find()
	check(t, err)
	source, err = source.Library()
	check(t, err)
	home, content := os.DirFS(source.Home), new(pack.Content)
	check(t, content.AddJDK(home))
	lib := newHost(t, content).open(t)

	for _, file := range lib.Files() {
		got, err := io.ReadAll(io.NewSectionReader(file.Content, 0, file.Size))
		check(t, err)
		if want, err := fs.ReadFile(home, file.Name); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs from the JDK's (%v)", file.Name, err)
		}
	}

	// jrt-fs.jar holds a second compilation of some of java.base, so it supplies names that must exist.
	jar, err := zip.OpenReader(filepath.Join(source.Home, "lib/jrt-fs.jar"))
	check(t, err)
	defer jar.Close()
	names, err := fs.Glob(jar, "jdk/internal/jrtfs/Jrt[A-Z]*[a-z].class")
	if err != nil || len(names) == 0 {
		t.Fatalf("jrt-fs.jar has classes %v (%v)", names, err)
	}
	for _, name := range append(names, "java/lang/Object", "module-info") {
		name = strings.TrimSuffix(name, ".class")
		class, err := lib.Class("java.base", name)
		if err != nil || !bytes.HasPrefix(class, []byte("\xCA\xFE\xBA\xBE")) || !bytes.Contains(class, []byte(name)) {
			t.Errorf("%s: got %d bytes that are not its class file (%v)", name, len(class), err)
		}
		for _, absent := range [][2]string{{"java.base", name + "x"}, {"java.absent", name}, {"java.base", strings.Repeat(name, 30)}} {
			if class, err := lib.Class(absent[0], absent[1]); class != nil || err != nil {
				t.Errorf("%v: got %d bytes (%v), want none", absent, len(class), err)
			}
		}
	}

	legal, err := pack.LegalText(home, source.Release)
	check(t, err)
	for _, want := range []string{"Its source is at https://", `"CLASSPATH" EXCEPTION`} {
		if !bytes.Contains(legal, []byte(want)) {
			t.Errorf("the legal text lacks %s", want)
		}
	}
}
