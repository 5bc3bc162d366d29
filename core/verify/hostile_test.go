//go:build !js

package verify_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"loaderlab/core/classfile"
	"loaderlab/core/verify"
)

// verifyBytes verifies a class whose format has not been checked.
func verifyBytes(jdk *loader, data []byte) error {
	file, err := classfile.Parse(data)
	if err != nil || file.SuperName != "java/util/ArrayList" || len(file.Interfaces) != 1 {
		return err
	}
	c := &class{loader: jdk, file: file}
	c.super, _ = jdk.load(file.SuperName)
	c.interfaces = []verify.Class{c.super}
	return verify.Verify(c)
}

func TestCostlyMethodsAreRefused(t *testing.T) {
	const size = 60_000
	method := func(major int, code []byte) *testClass {
		code = append(code, byte(classfile.Return))
		return &testClass{major: major, name: "run", descriptor: "()V", maxStack: 1, maxLocals: size, code: code}
	}
	nops := make([]byte, size)

	manyHandlers := method(49, nops)
	for range size {
		manyHandlers.handlers = append(manyHandlers.handlers, 0, size, size, 0)
	}

	largeFrames := method(52, nops)
	largeFrames.stackMap = u2(append(u2(u2(append(u2(nil, size), 255), 0), size), make([]byte, size)...), 0)
	largeFrames.stackMap = append(largeFrames.stackMap, bytes.Repeat([]byte{250, 0, 0, 252, 0, 0, 0}, size/2)...)

	var stores []byte
	for i := range size / 5 {
		stores = u2(append(stores, byte(classfile.Iconst0), byte(classfile.Wide), byte(classfile.Istore)), size-1-i)
	}

	jdk := jdkLoader(t)
	for name, c := range map[string]*testClass{"handlers": manyHandlers, "frames": largeFrames, "stores": method(49, stores)} {
		if err := verifyBytes(jdk, c.bytes()); err == nil || !strings.Contains(err.Error(), "too complex") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// FuzzVerify asserts that verification ends, and the same way each time.
func FuzzVerify(f *testing.F) {
	jdk, b := jdkLoader(f), breeder{rand.New(rand.NewPCG(1, 1))}
	for range 50 {
		p := b.child(b.child(b.child(b.founder())))
		f.Add(p.bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first, second := verifyBytes(jdk, data), verifyBytes(jdk, data)
		if (first == nil) != (second == nil) || first != nil && first.Error() != second.Error() {
			t.Errorf("%v, and then %v", first, second)
		}
	})
}
