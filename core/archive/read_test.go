package archive

import (
	"archive/zip"
	"bytes"
	"testing"
)

func TestClassFileHonoursMultiReleaseJars(t *testing.T) {
	for manifest, want := range map[string]string{"Multi-Release: true\n": "for 17", "Name: plain\n": "base"} {
		var data bytes.Buffer
		jar := zip.NewWriter(&data)
		for name, content := range map[string]string{
			"META-INF/MANIFEST.MF": manifest, "p/C.class": "base", "META-INF/versions/17/p/C.class": "for 17", "META-INF/versions/26/p/C.class": "for 26",
		} {
			member, _ := jar.Create(name)
			_, _ = member.Write([]byte(content))
		}
		_ = jar.Close()
		entries, _ := Arrange([]File{{"a.jar", data.Bytes()}})
		entry := entries[0]
		if got, err := entry.ClassFile("p.C", 25); string(got) != want {
			t.Errorf("with %q: got %q, %v", manifest, got, err)
		}
		if _, err := entry.ClassFile("C", 25); err == nil {
			t.Error("found a class that is not there")
		}
	}
}
