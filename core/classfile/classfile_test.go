package classfile

import (
	"slices"
	"strings"
	"testing"
)

// sample is: class p/A extends java/lang/Object { static void m() { return; } }
const sample = "\xca\xfe\xba\xbe\x00\x00\x00\x34\x00\x08" +
	"\x01\x00\x03p/A\x07\x00\x01\x01\x00\x10java/lang/Object\x07\x00\x03\x01\x00\x01m\x01\x00\x03()V\x01\x00\x04Code" +
	"\x00\x20\x00\x02\x00\x04\x00\x00\x00\x00" +
	"\x00\x01\x00\x08\x00\x05\x00\x06\x00\x01\x00\x07\x00\x00\x00\x0d\x00\x00\x00\x00\x00\x00\x00\x01\xb1\x00\x00\x00\x00" +
	"\x00\x00"

func TestParse(t *testing.T) {
	f, err := Parse([]byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	code, ok := f.Code(&f.Methods[0])
	if f.Name != "p/A" || f.SuperName != "java/lang/Object" || f.Methods[0].Name != "m" || !ok || code.Bytecode != "\xb1" {
		t.Errorf("got %+v", f)
	}
}

func TestEveryPrefixIsTruncated(t *testing.T) {
	for length := range len(sample) {
		if _, err := Parse([]byte(sample[:length])); err == nil || err.Error() != "Truncated class file" {
			t.Errorf("%d bytes: %v", length, err)
		}
	}
}

func TestDescriptors(t *testing.T) {
	const descriptor = "(J[[Lp/A);D[I)[Lp/B;"
	if got := SourceParameters(descriptor); got != "long, p.A)[][], double, int[]" {
		t.Errorf("parameters: %s", got)
	}
	if Result(descriptor) != "[Lp/B;" || ParameterSlots(descriptor) != 6 {
		t.Errorf("result %s after %d slots", Result(descriptor), ParameterSlots(descriptor))
	}
}

func TestModifiedUTF8(t *testing.T) {
	chars := []uint16{'a', 0, 0xe9, 0x4e16, 0xd83d, 0xde00}
	var modified []byte
	for _, char := range chars {
		modified = AppendChar(modified, char)
	}
	if strings.ContainsRune(string(modified), 0) || !slices.Equal(Chars(string(modified)), chars) {
		t.Errorf("%x does not decode to %x", modified, chars)
	}
	if got := Text(string(modified)); got != "a\x00é世😀" || !slices.Equal(Chars(got), chars) {
		t.Errorf("as text: %q", got)
	}
}

// FuzzCheck asserts that the checks only ever refuse more than Parse does.
func FuzzCheck(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, parseErr := Parse(data)
		if _, err := Check(data, nil); err == nil && parseErr != nil {
			t.Errorf("only Parse fails: %v", parseErr)
		}
	})
}
