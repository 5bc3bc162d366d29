//go:build !js

package classfile_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"loaderlab/core/classfile"
	"loaderlab/internal/corpus"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func jdkClasses(t testing.TB) map[string][]byte {
	classes, err := corpus.JDK()
	check(t, err)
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
	count := 0
	for _, path := range corpus.DebianJars() {
		classes, err := corpus.Jar(path)
		check(t, err)
		for name, data := range classes {
			expectSound(t, path+"!"+name, data)
		}
		count += len(classes)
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
