package launcher

import (
	"archive/zip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"loaderlab/core/guestos"
	"loaderlab/internal/jdk"
)

var testFiles = map[string]string{
	"app.jar": zipOf("META-INF/MANIFEST.MF", ""), "plain.jar": zipOf("a", ""), "cut.jar": zipOf("META-INF/MANIFEST.MF", "")[:60],
	"Hello.java": "", "lib/b.jar": "", "lib/notes.txt": "", "lib/c.Jar": "", "one/a.JAR": "",
	"options": "-cp 'a b' -Dk=v\r\n",
	"bom":     "\uFEFF-Dk=v",
	"quoting": "-cp\t'x y':CLASSES # a comment\r\nEcho \"a\\tb\\\\\\q\" c\\d \"\" \"con\\\n   tinued\" 'it\"s'\n" +
		"\"#kept\" lost#comment\n\"open to the end\n@options last",
}

func zipOf(name, text string) string {
	var file strings.Builder
	archive := zip.NewWriter(&file)
	entry, err := archive.Create(name)
	if err == nil {
		_, err = entry.Write([]byte(text))
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		panic(err)
	}
	return file.String()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func guestFiles(t *testing.T) *guestos.FS {
	files := guestos.NewFS()
	for name, text := range testFiles {
		check(t, files.AddFile(name, []byte(text)))
	}
	return files
}

func TestOptions(t *testing.T) {
	for line, want := range map[string]Options{
		"Main -cp @x":                {ClassPath: ".", Mode: MainClass, Main: "Main", Args: []string{"-cp", "@x"}},
		"-cp lib/* -jar app.jar":     {ClassPath: "app.jar", Mode: Jar, Main: "app.jar"},
		"--version -unread":          {ShowVersion: true, VersionToStdout: true},
		"@bom -Dk=w=1 -Dempty Main":  {ClassPath: ".", Mode: MainClass, Main: "Main", Properties: []Property{{"k", "w=1"}, {"empty", ""}}},
		"Hello.java":                 {ClassPath: ".", Mode: Source, Main: "Hello.java", Properties: []Property{{"jdk.module.addmods.0", "ALL-DEFAULT"}}},
		"-Xmx64m -Xss1M -Xint Main":  {ClassPath: ".", Mode: MainClass, Main: "Main", MaxHeap: 64 << 20, StackSize: 1 << 20},
		"-ea -da:p... -esa -version": {ShowVersion: true, SystemAssertions: true, Assertions: []Assertion{{"", true}, {"p...", false}}},
		"-Xbootclasspath/a:a:b -verbose:class --enable-preview -version": {
			ShowVersion: true, VerboseClass: true, EnablePreview: true, BootAppend: []string{"a", "b"},
		},
		"-p mods --add-opens a/p=b --add-opens=a/q=b -Djdk.module.path=x -m a/p.M -x": {
			Mode: Module, Main: "a/p.M", Args: []string{"-x"},
			Properties: []Property{
				{"jdk.module.path", "mods"}, {"jdk.module.addopens.0", "a/p=b"}, {"jdk.module.addopens.1", "a/q=b"}, {"jdk.module.main", "a"},
			},
		},
	} {
		got, err := Parse(25, strings.Fields(line), nil, guestFiles(t))
		check(t, err)
		if got.VMArgs = nil; len(got.Args) == 0 {
			got.Args = nil
		}
		if !reflect.DeepEqual(*got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", line, *got, want)
		}
	}
}

// The launcher refuses a manifest with a line that is no attribute. Past the cap it does not look, and the library refuses it.
func TestAHugeManifestIsNotUnpacked(t *testing.T) {
	for size, want := range map[int]bool{maxManifest: false, maxManifest + 1: true} {
		files := guestos.NewFS()
		check(t, files.AddFile("a.jar", []byte(zipOf(manifestName, strings.Repeat("x", size)))))
		if got := isLaunchable("a.jar", files); got != want {
			t.Errorf("a manifest of %d bytes passes: %t, want %t", size, got, want)
		}
	}
}

func TestNamedPaths(t *testing.T) {
	args := strings.Fields("@options -p m1:m2 --patch-module m=patch -Xbootclasspath/a:boot Hello.java /argument")
	want := []string{"options", "m1", "m2", "patch", "boot", "a b", "Hello.java"}
	if got := NamedPaths(25, args, nil, guestFiles(t).ReadFile); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// TestAgainstJava gives each command line to the real launcher too. testdata/Echo.java prints what it gets.
func TestAgainstJava(t *testing.T) {
	tools, err := jdk.Find()
	check(t, err)
	classes, err := tools.Compile("testdata")
	check(t, err)
	dir := t.TempDir()
	check(t, os.Symlink(classes, filepath.Join(dir, "CLASSES")))
	for name, text := range testFiles {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	const classPath = "lib/*:CLASSES"
	for _, line := range []string{
		"Echo a @options", "@quoting @options", "-classpath one/*::none/*:lib/*.jar:CLASSES Echo", "--class-path=CLASSES: Echo",
		"-cp x -Djava.class.path=lib/*:CLASSES Echo", "-cp @@x:CLASSES Echo",
		"-unknown Echo", "-Xunknown Echo", "-eax Echo", "-cp=. Echo", "-cp", "-cp -x Echo", "-p", "-m", "--module=",
		"--add-opens", "--patch-module x Echo", "-jar gone.jar", "-jar plain.jar", "-jar cut.jar", "-jar lib",
		"@gone", "-Xmx1q Echo", "-Xmx1k Echo", "-Xmsq Echo",
		"-Xssq Echo", "-Xss2g Echo", "-Xbootclasspath/p:a Echo", "-Djava.ext.dirs=x Echo", "-Djava.endorsed.dirs=x Echo",
	} {
		args := strings.Fields(line)
		java := exec.CommandContext(t.Context(), tools.Tool("java"), args...)
		java.Dir, java.Env = dir, []string{"CLASSPATH=" + classPath}
		want, javaErr := java.CombinedOutput()

		var got string
		options, err := Parse(25, args, map[string]string{"CLASSPATH": classPath}, guestFiles(t))
		if err != nil {
			got = err.Error()
		} else {
			got = strings.Join(append([]string{options.ClassPath}, options.Args...), "|")
		}
		if got+"\n" != string(want) || (err == nil) != (javaErr == nil) {
			t.Errorf("%s\n got %q\nwant %q", line, got, want)
		}
	}
}
