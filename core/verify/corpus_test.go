//go:build !js

package verify_test

import (
	"cmp"
	"errors"
	"maps"
	"strings"
	"testing"

	"loaderlab/core/classfile"
	"loaderlab/core/verify"
	"loaderlab/internal/corpus"
)

// loader is all that the verifier needs in place of a VM. It defines its own files, then any spare ones,
// and leaves the rest to its parent.
type loader struct {
	parent       *loader
	files, spare map[string]*classfile.File
	classes      map[string]*class
}

type class struct {
	loader     *loader
	file       *classfile.File
	super      verify.Class
	interfaces []verify.Class
}

var errMissing = errors.New("no such class")

func newLoader(t testing.TB, parent *loader, data map[string][]byte) *loader {
	l := &loader{parent, map[string]*classfile.File{}, nil, map[string]*class{}}
	for entry, bytes := range data {
		if !strings.HasSuffix(entry, "module-info.class") && !strings.HasPrefix(entry, "META-INF/") {
			file := must(classfile.Parse(bytes))(t)
			l.files[file.Name] = file
		}
	}
	return l
}

func (l *loader) load(name string) (verify.Class, error) {
	switch {
	case l == nil:
		return nil, errMissing
	case l.classes[name] != nil:
		return l.classes[name], nil
	case l.files[name] == nil && (l.spare[name] == nil || l.parent.files[name] != nil):
		return l.parent.load(name)
	}
	c := &class{loader: l, file: cmp.Or(l.files[name], l.spare[name])}
	var err error
	if c.file.SuperName != "" {
		c.super, err = l.load(c.file.SuperName)
	}
	for _, name := range c.file.Interfaces {
		each, failure := l.load(name)
		c.interfaces, err = append(c.interfaces, each), errors.Join(err, failure)
	}
	if err == nil {
		l.classes[name] = c
	}
	return c, err
}

func (c *class) InternalName() string                   { return c.file.Name }
func (c *class) BinaryName() string                     { return classfile.Dotted(c.file.Name) }
func (c *class) ClassFile() *classfile.File             { return c.file }
func (c *class) Superclass() verify.Class               { return c.super }
func (c *class) Superinterface(index int) verify.Class  { return c.interfaces[index] }
func (c *class) Load(name string) (verify.Class, error) { return c.loader.load(name) }

func (c *class) SharesPackage(other verify.Class) bool {
	return classfile.PackageOf(c.file.Name) == classfile.PackageOf(other.InternalName())
}

// verifyAll verifies a loader's own classes, and counts those that need a class which is not installed.
func (l *loader) verifyAll(t testing.TB) (incomplete int) {
	for name := range l.files {
		c, err := l.load(name)
		if err == nil {
			err = verify.Verify(c)
		}
		if errors.Is(err, errMissing) {
			incomplete++
		} else if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	return incomplete
}

func jdkLoader(t testing.TB) *loader { return newLoader(t, nil, must(corpus.JDK())(t)) }

func TestTheJDKVerifies(t *testing.T) {
	jdk := jdkLoader(t)
	if incomplete := jdk.verifyAll(t); incomplete > 0 || len(jdk.files) < 10_000 {
		t.Errorf("%d of the classes need others", incomplete)
	}
	t.Logf("%d classes", len(jdk.files))
}

func TestDebianJarsVerify(t *testing.T) {
	jdk, everything := jdkLoader(t), map[string]*classfile.File{}
	var jars []*loader
	for _, path := range corpus.DebianJars() {
		jar := newLoader(t, jdk, must(corpus.Jar(path))(t))
		jars, jar.spare = append(jars, jar), everything
		maps.Copy(everything, jar.files)
	}
	total, incomplete := 0, 0
	for _, jar := range jars {
		total, incomplete = total+len(jar.files), incomplete+jar.verifyAll(t)
	}
	if t.Logf("%d classes in %d jars; %d need a class that is not installed", total, len(jars), incomplete); total == 0 {
		t.Skip("no jars are installed")
	}
}

func BenchmarkTheJDK(b *testing.B) {
	jdk := jdkLoader(b)
	b.ReportAllocs()
	for b.Loop() {
		jdk.verifyAll(b)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(jdk.files)), "ns/class")
}
