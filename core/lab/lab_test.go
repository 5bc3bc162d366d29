package lab

import (
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sample() *Lab {
	return &Lab{
		Scenario: scenario.Scenario{
			Loaders: []scenario.Loader{{Name: "日本", Path: []string{"dätä"}}},
			Steps:   []scenario.Step{{Do: "load"}}, // unfinished
			Sources: []scenario.Unit{{Into: "a.jar", Files: map[string]string{"A.java": "class A { <é"}}},
		},
		Files:   map[string][]byte{"dätä/#? %.txt": []byte("x"), "dätä/empty": {}, "files/lab.json": {0, 255}, "lab.json": {1}},
		Entries: []string{"files", "dätä"},
		Stdin:   "one\r\n",
		View:    &View{Step: "3", ShowJDK: true},
	}
}

func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func wantSame(t *testing.T, got, want *Lab) {
	t.Helper()
	if !bytes.Equal(got.Head(), want.Head()) || !maps.EqualFunc(got.Files, want.Files, bytes.Equal) {
		t.Errorf("got %s with %q, want %s with %q", got.Head(), got.Files, want.Head(), want.Files)
	}
}

func wantError(t *testing.T, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("got the error %v, want one that says %q", err, says)
	}
}

func TestRoundTrips(t *testing.T) {
	l := sample()
	l.Files[`dätä/back\slash`] = []byte("y")
	wantSame(t, must(ReadFile(must(l.File()))), l)
	link := must(l.Link())
	wantSame(t, must(ReadLink(link)), l)
	wantSame(t, must(ReadLink(link[:70]+"\r\n"+link[70:]+").")), l)
}

func TestZippedAgain(t *testing.T) {
	l := sample()
	for _, c := range []struct{ folder, separator string }{{"", "/"}, {"./", "/"}, {"my lab/", "/"}, {"files/", "/"}, {"", `\`}, {"lab/", `\`}} {
		members := map[string][]byte{}
		add := func(name string, data []byte) { members[strings.ReplaceAll(name, "/", c.separator)] = data }
		add(c.folder+headName, l.Head())
		add(c.folder+filesFolder, nil)
		add(c.folder+filesFolder+".DS_Store", []byte("junk"))
		add("__MACOSX/._"+headName, []byte("junk"))
		for name, data := range l.Files {
			add(c.folder+filesFolder+name, data)
		}
		file := must(archive.Zip(members))
		if !IsFile("lab.zip", file) {
			t.Errorf("%q: it is not taken for a lab", c)
		}
		wantSame(t, must(ReadFile(file)), l)
	}
}

func TestOtherArchivesAreNotLabs(t *testing.T) {
	for name, member := range map[string]string{"app.jar": headName, "app.zip": "mylab.json", "app.war": "config/" + headName} {
		if IsFile(name, must(archive.Zip(map[string][]byte{member: []byte("{}")}))) {
			t.Errorf("%s with %s is taken for a lab", name, member)
		}
	}
}

func TestANamedFileStaysInItsFolder(t *testing.T) {
	l := Lab{
		Scenario: scenario.Scenario{Loaders: []scenario.Loader{{Name: "a", Table: map[string]string{"A": "classes/A.class"}}}},
		Files:    map[string][]byte{"classes/A.class": {1}, "classes/B.class": {2}},
		Entries:  []string{"classes"},
	}
	if entries := l.Arrange(func() {}); len(entries) != 1 || len(entries[0].Files) != 2 {
		t.Errorf("got %d entries, the first with %q", len(entries), entries[0].Files)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	file, link := must(sample().File()), must(sample().Link())
	for n := range len(file) {
		if _, err := ReadFile(file[:n]); !errors.Is(err, errDamaged) {
			t.Errorf("%d of the file's %d bytes: %v", n, len(file), err)
		}
	}
	for n := range len(link) {
		if _, err := ReadLink(link[:n]); !errors.Is(err, errDamaged) {
			t.Errorf("%d of the link's %d characters: %v", n, len(link), err)
		}
	}
}

func TestRefusedContent(t *testing.T) {
	for says, members := range map[string]map[string][]byte{
		"it has no lab.json":  {"a": nil},
		"version 2":           {headName: []byte(`{"version": 2, "novelty": 1}`)},
		`unknown key "stdn"`:  {headName: []byte(`{"version": 1, "stdn": ""}`)},
		"not a relative path": {headName: sample().Head(), "files/../up": nil},
	} {
		_, err := ReadFile(must(archive.Zip(members)))
		wantError(t, err, says)
	}
}

func TestLimitsOfAFile(t *testing.T) {
	for _, c := range []struct{ count, size uint64 }{{2, MaxBytes}, {2, 1 << 63}, {2*MaxFiles + 1, 0}} {
		var file bytes.Buffer
		zipped := zip.NewWriter(&file)
		for i := range c.count {
			must(zipped.CreateRaw(&zip.FileHeader{Name: strconv.FormatUint(i, 10), UncompressedSize64: c.size}))
		}
		if err := zipped.Close(); err != nil {
			t.Fatal(err)
		}
		_, err := ReadFile(file.Bytes())
		wantError(t, err, "more than the limit")
	}
}

func TestALongLinkShedsItsClassesAndThenGivesUp(t *testing.T) {
	l := sample()
	l.Scenario.Sources[0].Compiled = &scenario.Compiled{Key: "k", Classes: map[string][]byte{"A.class": noise(roomyLink)}}
	unit := must(ReadLink(must(l.Link()))).Scenario.Sources[0]
	if unit.Compiled.Classes != nil || len(unit.Files) != 1 || l.Scenario.Sources[0].Compiled.Classes == nil {
		t.Errorf("the link has %+v, and the lab %+v", unit, l.Scenario.Sources[0])
	}
	l.Files["noise"] = noise(MaxLink)
	if _, err := l.Link(); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestFormatVersion1(t *testing.T) {
	const folder = "../../testdata/formats/1/"
	filed := must(ReadFile(must(os.ReadFile(folder + "lab.loaderlab"))))
	wantSame(t, must(ReadLink(strings.TrimPrefix(string(must(os.ReadFile(folder+"link.txt"))), "#lab="))), filed)
	entries := filed.Arrange(func() {})
	if len(entries) != 1 || !slices.Equal(entries[0].Mains, []string{"Echo"}) || len(filed.Scenario.Sources) != 2 || filed.View.Step != "20" {
		t.Errorf("got %d entries and %s", len(entries), filed.Head())
	}
}

// The page saves and embeds its work through File.
func TestNamesCannotEscapeOnSaving(t *testing.T) {
	for _, name := range []string{"../out", "a/../../out", `a\..\..\out`} {
		l := Lab{Files: map[string][]byte{name: nil}}
		if _, err := l.File(); err == nil || !strings.Contains(err.Error(), "leads out of its folder") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
