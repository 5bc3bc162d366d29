package classpath

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
	"loaderlab/internal/jdk"
)

// oddJar has a manifest, and one more entry. Each entry that can be p/A.class holds a letter of its own.
type oddJar struct {
	manifest string
	entry    zip.FileHeader
}

func (j oddJar) pack(t *testing.T) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	add := func(header zip.FileHeader, text string) {
		entry, err := archive.CreateHeader(&header)
		check(t, err)
		_, err = io.WriteString(entry, text)
		check(t, err)
	}
	add(zip.FileHeader{Name: ManifestName}, j.manifest)
	if !strings.HasPrefix(j.manifest, "Class-Path") {
		add(zip.FileHeader{Name: "p/A.class"}, "b")
	}
	if j.entry.Name != "" {
		add(j.entry, "v")
	}
	check(t, archive.Close())
	return packed.Bytes()
}

func oddJars() (jars []oddJar) {
	for _, manifest := range []string{
		"", "Sealed: true\n", "Sealed: true \n", "Sealed:  true\n", "Sealed: true", "Sealed: tr\r ue\r", "Sealed:true\n", "Sealed\n", "A: \n", "A:\n",
		"\uFEFFA: b\n", "A.b: c\n", "A b: c\n", " A: b\n", ": b\n", "A: b\n\nC: d\n", "A: b\n\n \n", "A: b\n\n c\nD: e\n", "A: b\n \n", "A: b\nrubbish",
		strings.Repeat("a", 70) + ": b\n", strings.Repeat("a", 71) + ": b\n",
		"A: " + strings.Repeat("b", 508) + "\n", "A: " + strings.Repeat("b", 509) + "\n",
		"\nName: p/\nSealed: true\n\nname: p/\nA: b\n", "\nName: p/ \nSealed: true\n", "Sealed: true\n\n\nName: p\n /\nSealed: false\n",
	} {
		jars = append(jars, oddJar{manifest: manifest})
	}
	for _, classPath := range []string{
		"d", "d/", "d/.", "d/p/..", "b.jar", "b.jar/", "FILE:b.jar", "./c:c.jar", "c:c.jar", "x\tb.jar", "x\u00a0b.jar", "b.jar\nrubbish",
	} {
		jars = append(jars, oddJar{manifest: "Class-Path: " + classPath + "\n"})
	}
	for _, version := range []string{"7", "8", "9", "09", "+9", "25", "26"} {
		jars = append(jars, oddJar{"Multi-Release: true\n", zip.FileHeader{Name: Versions + version + "/p/A.class"}})
	}
	for _, entry := range []zip.FileHeader{
		{Name: "caf\xe9"}, {Name: "a", Comment: "caf\xe9"}, {Name: "a", Extra: []byte{9, 9, 1, 0}}, {Name: "a", Extra: []byte{9, 9, 1, 0, 0, 0}},
		{Name: "a", Extra: []byte{1, 0, 0, 0}}, {Name: "a", Extra: []byte{1, 0, 8, 0, 1, 0, 0, 0, 0, 0, 0, 0}},
	} {
		jars = append(jars, oddJar{entry: entry})
	}
	return append(jars, oddJar{"Multi-Release: true \n", zip.FileHeader{Name: Versions + "9/p/A.class"}})
}

func TestOddJarsAgainstHotSpot(t *testing.T) {
	tools, err := jdk.Find()
	check(t, err)
	classes, err := tools.Compile("testdata")
	check(t, err)

	files, dir := guestos.NewFS(), t.TempDir()
	add := func(name string, data []byte) {
		check(t, files.AddFile(name, data))
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	add("d/p/A.class", []byte("d"))
	add("b.jar", oddJar{}.pack(t))
	add("c:c.jar", oddJar{}.pack(t))
	jars, java := oddJars(), exec.CommandContext(t.Context(), tools.Tool("java"), "-cp", classes, "Loads")
	name := func(i int) string { return fmt.Sprint(i, ".jar") }
	for i, jar := range jars {
		add(name(i), jar.pack(t))
		java.Args = append(java.Args, name(i))
	}
	java.Dir, java.Stderr = dir, t.Output()
	output, err := java.Output()
	check(t, err)

	for i, want := range strings.Split(strings.TrimSpace(string(output)), "\n") {
		a := Arrange(files, &scenario.Scenario{Loaders: []scenario.Loader{{Name: "app", Path: []string{name(i)}}}})
		a.JDK = func(_, _ string) (bool, bool) { return false, false }
		got := "none"
		if m := a.Loader("app").Find("p/A.class").Member; m != nil {
			letter, _ := m.Read()
			got = fmt.Sprintf("%s %t", letter, m.Entry.Manifest.Seals("p"))
		}
		if got != want {
			t.Errorf("manifest %.80q, entry %q %v: got %s, want %s", jars[i].manifest, jars[i].entry.Name, jars[i].entry.Extra, got, want)
		}
	}
}
