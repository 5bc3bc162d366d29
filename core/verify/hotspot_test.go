//go:build !js

package verify_test

import (
	"bytes"
	"flag"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"loaderlab/core/classfile"
	"loaderlab/core/engine"
	"loaderlab/core/library"
	"loaderlab/internal/checkout"
	"loaderlab/internal/corpus"
	"loaderlab/internal/jdk"
	"loaderlab/internal/mutation"
)

var (
	seed        = flag.Uint64("seed", 1, "chooses the series of random methods")
	every       = flag.Int("every", 20, "link the classes of one in so many of Debian's jars")
	generations = flag.Int("generations", 8, "how many generations of random methods to judge")
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// bothJVMs returns HotSpot and our engine, and the classes that the mutation test starts from.
func bothJVMs(t *testing.T) (hotSpot, ours mutation.JVM, seeds []mutation.Class) {
	tools := must(jdk.Find())(t)
	built := must(mutation.Build(tools))(t)
	e := engine.New(must(library.OpenDir(must(checkout.Path("dist/library"))(t)))(t))
	t.Cleanup(e.Close)
	return mutation.HotSpot(tools, built, t.TempDir()), mutation.Loaderlab(e, built), must(mutation.Seeds(built))(t)
}

// TestRandomMethods breeds methods from those that HotSpot accepts, and so reaches merges and subroutines
// that no compiler writes. Verdicts, messages and the loader's requests must all be HotSpot's.
func TestRandomMethods(t *testing.T) {
	const founders, children, mostReports = 40, 2500, 12
	hotSpot, ours, seeds := bothJVMs(t)
	b := breeder{rand.New(rand.NewPCG(*seed, 0))}
	var parents []program
	for range founders {
		parents = append(parents, b.founder())
	}
	accepted, differences := 0, 0
	for range *generations {
		programs, batch := make([]program, children), make([]mutation.Class, children)
		for i := range programs {
			programs[i] = b.child(pick(b, parents...))
			batch[i] = mutation.Class{Family: "release 8", Data: programs[i].bytes()}
		}
		gots := must(ours.Judge(t.Context(), seeds, batch))(t)
		parents = parents[:founders]
		for i, want := range must(hotSpot.Judge(t.Context(), seeds, batch))(t) {
			if strings.HasPrefix(want, "ok") {
				parents = append(parents, programs[i])
				accepted++
			}
			// After verifying, HotSpot analyses subroutines once more for its collector, and gives up on a few.
			if gots[i] == want || strings.HasPrefix(want, mutation.Crashed) || strings.Contains(want, "Illegal class file encountered") {
				continue
			}
			if differences++; differences <= mostReports {
				t.Errorf("%v\nHotSpot: %s\nours:    %s", programs[i], want, gots[i])
			}
		}
	}
	t.Logf("%d methods, %d accepted, %d differences", *generations*children, accepted, differences)
}

// withKnownNames renames a class's methods to names whose order in HotSpot does not depend on malloc.
func withKnownNames(data []byte, known []string) []byte {
	file, err := classfile.Parse(data)
	if err != nil {
		return data
	}
	constant := func(text string) []byte { return append(u2([]byte{byte(classfile.TagUtf8)}, len(text)), text...) }
	var unused []string
	for _, name := range known {
		if name[0] != '<' && !slices.ContainsFunc(file.Methods, func(m classfile.Member) bool { return m.Name == name }) {
			unused = append(unused, name)
		}
	}
	for _, m := range file.Methods {
		if !slices.Contains(known, m.Name) && bytes.Contains(data, constant(m.Name)) {
			if len(unused) == 0 {
				return nil
			}
			at := int(crc32.ChecksumIEEE([]byte(m.Name))>>1) % len(unused)
			data = bytes.Replace(data, constant(m.Name), constant(unused[at]), 1)
			unused = slices.Delete(unused, at, at+1)
		}
	}
	return data
}

// TestRequestsOfRealClasses links the classes of Debian's jars on both JVMs, each in a loader of its own, as they
// are and as version 49.
func TestRequestsOfRealClasses(t *testing.T) {
	hotSpot, ours, _ := bothJVMs(t)
	known := strings.Fields(string(must(os.ReadFile("../methodorder/known-names.txt"))(t)))
	linked, total, differences := map[bool]int{}, 0, 0
	for i, path := range corpus.DebianJars() {
		if (i+*every-1)%*every != 0 {
			continue
		}
		var seeds, batch []mutation.Class
		classes := must(corpus.Jar(path))(t)
		for _, entry := range slices.Sorted(maps.Keys(classes)) {
			name := classfile.Dotted(strings.TrimSuffix(entry, ".class"))
			if data := withKnownNames(classes[entry], known); data != nil {
				seeds = append(seeds, mutation.Class{Name: name, Data: data})
				old := slices.Concat(data[:4], u2(nil, 0, 49), data[8:])
				batch = append(batch, mutation.Class{Name: name, Data: data}, mutation.Class{Name: name, Data: old})
			}
		}
		gots := must(ours.Judge(t.Context(), seeds, batch))(t)
		for i, want := range must(hotSpot.Judge(t.Context(), seeds, batch))(t) {
			if total++; strings.HasPrefix(want, "ok") {
				linked[batch[i].Data[7] < 50]++
			}
			// The new names can clash with a superclass's.
			if gots[i] != want && !strings.Contains(want, "overrides final method") {
				differences++
				t.Errorf("%s of %s, version %d\nHotSpot: %s\nours:    %s", batch[i].Name, path, batch[i].Data[7], want, gots[i])
			}
		}
	}
	t.Logf("%d class files, of which %d new and %d old ones link; %d differences", total, linked[false], linked[true], differences)
}
