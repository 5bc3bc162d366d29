package archive

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"loaderlab/internal/jdk"
)

// jarOf packs classes of testdata/uses.
func jarOf(t *testing.T, name string, classes ...string) *Entry {
	t.Helper()
	tools, err := jdk.Find()
	if err != nil {
		t.Fatal(err)
	}
	dir, err := tools.Compile("testdata/uses")
	if err != nil {
		t.Fatal(err)
	}
	var members []File
	for _, class := range classes {
		data, err := os.ReadFile(filepath.Join(dir, class+".class"))
		if err != nil {
			t.Fatal(err)
		}
		members = append(members, File{class + ".class", data})
	}
	return only(t, File{name, jarBytes(t, members...)})
}

func TestWhatForNameAsksOfTheCallersLoaderIsALibrary(t *testing.T) {
	plugin := jarOf(t, "plugin.jar", "Plugin")
	others := []*Entry{jarOf(t, "codec.jar", "Codec"), jarOf(t, "driver.jar", "Driver"), plugin}
	if got := LoadedByHand(jarOf(t, "host.jar", "Host"), others); !slices.Equal(got, []*Entry{plugin}) {
		t.Errorf("%d jars are left off the path, want plugin.jar alone", len(got))
	}
}

func TestTheProgramIsNotItsLibrarysTool(t *testing.T) {
	host, library := jarOf(t, "host.jar", "Host"), jarOf(t, "library.jar", "Tool", "Codec")
	if Program([]*Entry{library, host}) != host {
		t.Error("the jar that uses the other was not chosen")
	}
	if Program([]*Entry{library, host, jarOf(t, "stranger.jar", "Stranger")}) != nil {
		t.Error("one of two unrelated programs was chosen")
	}
}

func TestResourcesAreNamedAsALoaderIsAskedForThem(t *testing.T) {
	jar := only(t, File{"a.jar", jarBytes(t, File{"conf/", nil}, File{"conf/log.xml", []byte("x")})})
	folder := only(t, File{"site/conf/log.xml", []byte("x")})
	for _, entry := range []*Entry{jar, folder} {
		if got := entry.Resources(); !slices.Equal(got, []string{"conf/log.xml"}) {
			t.Errorf("%s: %q", entry.Name, got)
		}
	}
}
