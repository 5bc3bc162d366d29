package archive

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loaderlab/core/classfile"
)

const withArgs, noArgs = "([Ljava/lang/String;)V", "()V"

type method struct {
	flags            classfile.Flags
	name, descriptor string
}

var staticMain = method{classfile.Public | classfile.Static, "main", withArgs}

// classBytes writes a class file whose methods only return.
func classBytes(name string, flags classfile.Flags, methods ...method) []byte {
	out := slices.Clone(classMagic)
	put := func(values ...int) {
		for _, value := range values {
			out = binary.BigEndian.AppendUint16(out, uint16(value))
		}
	}
	texts := []string{name, "java/lang/Object"}
	for _, m := range methods {
		texts = append(texts, m.name, m.descriptor)
	}
	texts = append(texts, "Code")
	put(0, 52, len(texts)+3)
	out = append(out, 7, 0, 3, 7, 0, 4)
	for _, text := range texts {
		out = append(out, 1)
		put(len(text))
		out = append(out, text...)
	}
	put(int(flags), 1, 2, 0, 0, len(methods))
	for i, m := range methods {
		put(int(m.flags), 5+2*i, 6+2*i, 1)
		put(len(texts)+2, 0, 14, 0, 2, 0, 2, int(classfile.Return), 0, 0)
	}
	put(0)
	return out
}

func jarBytes(t *testing.T, members ...File) []byte {
	t.Helper()
	var out bytes.Buffer
	jar := zip.NewWriter(&out)
	for _, member := range members {
		header := &zip.FileHeader{Name: member.Path}
		if len(member.Data) > 0 {
			header.Method = zip.Deflate
		}
		w, err := jar.CreateHeader(header)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := w.Write(member.Data); err != nil {
			t.Fatal(err)
		}
	}
	if err := jar.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func only(t *testing.T, file File) *Entry {
	t.Helper()
	entries, refused := Arrange([]File{file})
	if len(entries) != 1 || refused != nil {
		t.Fatalf("%s: %d entries, refused: %v", file.Path, len(entries), refused)
	}
	return entries[0]
}

func TestJarsAsTheJDKReadsThem(t *testing.T) {
	members := []File{
		{"meta-inf/manifest.mf", []byte("Main-Class: p.App\n")},
		{"p/Z.class", classBytes("p/Z", 0)},
		{"p/App.class", classBytes("p/App", 0, staticMain)},
		{"p/Damaged.class", []byte("\x01\x00\x04main")},
		{"p/package-info.class", nil},
		{"META-INF/versions/11/p/Z.class", nil},
	}
	plain := jarBytes(t, members...)
	for i := range 1 << 16 {
		members = append(members, File{Path: strconv.Itoa(i)})
	}
	for name, data := range map[string][]byte{
		"plain.jar": plain, "UPPER.JAR": plain, "no extension": plain,
		"script.jar": append([]byte("#!/bin/sh\nexec java -jar \"$0\"\n"), plain...),
		"zip64.jar":  jarBytes(t, members...),
	} {
		got := only(t, File{name, data})
		if got.MainClass != "p.App" || !slices.Equal(got.Classes, []string{"p.App", "p.Damaged", "p.Z"}) || !slices.Equal(got.Mains, []string{"p.App"}) {
			t.Errorf("%s: main class %q, classes %v, mains %v", name, got.MainClass, got.Classes, got.Mains)
		}
	}
	if got := only(t, File{"empty.jar", jarBytes(t)}); got.Folder || len(got.Classes) != 0 {
		t.Errorf("a jar with no members gives %+v", got)
	}
}

func withManifest(t *testing.T, name, manifest string) *Entry {
	jar, err := readJar(File{name, jarBytes(t, File{"META-INF/MANIFEST.MF", []byte(manifest)})}, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return jar
}

func TestMainClass(t *testing.T) {
	for manifest, want := range map[string]string{
		"Manifest-Version: 1.0\r\nmain-class: com.exa\r\n mple.App \r\n\r\n": "com.example.App",
		"Main-Class: p/App\r":                "p.App",
		"A: b\n\nName: x\nMain-Class: App\n": "",
		"Main-Class: App":                    "",
	} {
		if got := withManifest(t, "a.jar", manifest).MainClass; got != want {
			t.Errorf("%q: got %q, want %q", manifest, got, want)
		}
	}
}

func TestMainMethods(t *testing.T) {
	constructor := method{0, "<init>", noArgs}
	for name, c := range map[string]struct {
		flags   classfile.Flags
		methods []method
		want    bool
	}{
		"classic":             {0, []method{staticMain}, true},
		"static, no args":     {0, []method{{classfile.Static, "main", noArgs}}, true},
		"instance":            {0, []method{constructor, {0, "main", noArgs}}, true},
		"private":             {0, []method{{classfile.Private | classfile.Static, "main", withArgs}}, false},
		"returns int":         {0, []method{{classfile.Static, "main", "()I"}}, false},
		"abstract class":      {classfile.Abstract, []method{constructor, {0, "main", noArgs}}, false},
		"private constructor": {0, []method{{classfile.Private, "<init>", noArgs}, {0, "main", withArgs}}, false},
	} {
		if got := only(t, File{"C.class", classBytes("C", c.flags, c.methods...)}); len(got.Mains) > 0 != c.want {
			t.Errorf("%s: mains %v", name, got.Mains)
		}
	}
}

func TestPlacement(t *testing.T) {
	entries, refused := Arrange([]File{
		{"Renamed (1).CLASS", classBytes("p/A", 0)},
		{"A.class", classBytes("p/A", classfile.Final)},
		{"q/B.class", classBytes("q/B", 0)},
		{"project/out/r/settings.txt", nil},
		{"project/out/r/C.class", classBytes("r/C", 0)},
		{"project/lib/x:1.jar", jarBytes(t)},
		{"project/src/r/C.java", nil},
	})
	got := map[string][]string{}
	for _, entry := range entries {
		got[entry.Name] = slices.Sorted(maps.Keys(entry.Files))
	}
	want := map[string][]string{
		"classes":             {"classes/p/A.class", "classes/q/B.class"},
		"classes-2":           {"classes-2/p/A.class"},
		"project/out":         {"project/out/r/C.class", "project/out/r/settings.txt"},
		"project/lib/x_1.jar": {"project/lib/x_1.jar"},
		"project":             {"project/src/r/C.java"},
	}
	if !reflect.DeepEqual(got, want) || refused != nil {
		t.Errorf("got %v, refused %v", got, refused)
	}
}

func TestMergedForgetsAReplacedMain(t *testing.T) {
	older := only(t, File{"A.class", classBytes("A", 0, staticMain)}).Merged(only(t, File{"B.class", classBytes("B", 0, staticMain)}))
	got := older.Merged(only(t, File{"A.class", classBytes("A", 0)}))
	if !slices.Equal(got.Classes, []string{"A", "B"}) || !slices.Equal(got.Mains, []string{"B"}) || len(got.Files) != 2 {
		t.Errorf("classes %v, mains %v", got.Classes, got.Mains)
	}
}

func TestBadFilesAreNamedAndTheRestKept(t *testing.T) {
	class := classBytes("p/A", 0, staticMain)
	jar := jarBytes(t, File{"p/A.class", class})
	for want, file := range map[string]File{
		"notes.txt: not a class file or a jar": {"notes.txt", []byte("hello")},
		"page.jar: not a class file or a jar":  {"page.jar", []byte("<html>404</html>")},
		"zero.jar: the file is empty":          {"zero.jar", nil},
		"half.jar: the jar is truncated":       {"half.jar", jar[:len(jar)/2]},
		"Half.class: Truncated class file":     {"Half.class", class[:len(class)/2]},
		"dir/Text.class: not a class file":     {"dir/Text.class", []byte("class Text {}")},
		`Up.class: Illegal class name "../Up"`: {"Up.class", classBytes("../Up", 0)},
	} {
		entries, refused := Arrange([]File{file, {"good.jar", jar}})
		if len(entries) != 1 || len(refused) != 1 || !strings.HasPrefix(refused[0].Error(), want) {
			t.Errorf("want %q, got %v and %d entries", want, refused, len(entries))
		}
	}
	if CheckSize("big.jar", MaxFileSize) != nil || CheckSize("big.jar", MaxFileSize+1) == nil {
		t.Error("the size limit is not where it is said to be")
	}
}

func TestLauncherSettings(t *testing.T) {
	jar := withManifest(t, "dist/app.jar", "Class-Path: lib/a%20b.jar /usr/b.jar file:/c.jar ../d/\r\nadd-opens: m/p  m/\r\n q nonsense\r\n"+
		"Add-Exports: m/r\r\nEnable-Native-Access: ALL-UNNAMED\r\n\r\nAdd-Opens: m/later\r\n")
	options := []string{"--add-exports=m/r=ALL-UNNAMED", "--add-opens=m/p=ALL-UNNAMED", "--add-opens=m/q=ALL-UNNAMED", "--enable-native-access=ALL-UNNAMED"}
	if !slices.Equal(jar.ClassPath, []string{"dist/lib/a b.jar", "d"}) || !slices.Equal(jar.Options, options) {
		t.Errorf("class path %q, options %q", jar.ClassPath, jar.Options)
	}
}

func TestAnAssembledJarHasEntriesForItsFolders(t *testing.T) {
	entry, err := Assemble("a.jar", true, map[string][]byte{"p/q/r.txt": {1}}, nil)
	if err != nil || !slices.Equal(entry.jar.Folders, []string{"p/", "p/q/"}) {
		t.Errorf("got %+v, %v", entry, err)
	}
}
