//go:build !js

package classfile_test

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"loaderlab/core/classfile"
	"loaderlab/core/library/jimage"
	"loaderlab/internal/jdk"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func jdkClasses(t testing.TB) map[string][]byte {
	tools, err := jdk.Find()
	check(t, err)
	image, err := os.ReadFile(filepath.Join(tools.Home, "lib", "modules"))
	check(t, err)
	index, err := jimage.NewIndex(image)
	check(t, err)
	classes := map[string][]byte{}
	for name, resource := range index.All() {
		if strings.HasSuffix(name, ".class") {
			classes[name] = image[resource.Offset:][:resource.Size]
		}
	}
	return classes
}

// expectSound checks that a class passes, and that the checks do not change what is read.
func expectSound(t *testing.T, name string, data []byte) {
	parsed, err := classfile.Parse(data)
	if err != nil {
		t.Errorf("%s: %v", name, err)
		return
	}
	checked, err := classfile.Check(data, nil)
	if fault, ok := errors.AsType[*classfile.FormatError](err); ok && fault.IsModule && strings.HasSuffix(name, "module-info.class") {
		return
	}
	if err != nil {
		t.Errorf("%s: %v", name, err)
	} else if !reflect.DeepEqual(parsed, checked) {
		t.Errorf("%s: Parse and Check disagree", name)
	}
}

func TestTheJDKIsSound(t *testing.T) {
	classes := jdkClasses(t)
	for name, data := range classes {
		expectSound(t, name, data)
	}
	if t.Logf("%d classes", len(classes)); len(classes) < 10_000 {
		t.Error("too few for a JDK")
	}
}

func TestDebianJarsAreSound(t *testing.T) {
	jars, err := filepath.Glob("/usr/share/java/*.jar")
	check(t, err)
	count := 0
	for _, path := range jars {
		if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
			continue // most jars also have a link under another name
		}
		jar, err := zip.OpenReader(path)
		check(t, err)
		for _, member := range jar.File {
			if strings.HasSuffix(member.Name, ".class") {
				data, err := fs.ReadFile(jar, member.Name)
				check(t, err)
				expectSound(t, path+"!"+member.Name, data)
				count++
			}
		}
		check(t, jar.Close())
	}
	if t.Logf("%d classes", count); count == 0 {
		t.Skip("no jars are installed")
	}
}

func BenchmarkTheJDK(b *testing.B) {
	classes := jdkClasses(b)
	for name, read := range map[string]func([]byte) (*classfile.File, error){
		"Parse": classfile.Parse,
		"Check": func(data []byte) (*classfile.File, error) { return classfile.Check(data, nil) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				for _, data := range classes {
					_, _ = read(data) // the tests look at the results
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(classes)), "ns/class")
		})
	}
}
