//go:build !js

package verify_test

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"loaderlab/core/engine"
	"loaderlab/core/library"
	"loaderlab/internal/checkout"
	"loaderlab/internal/jdk"
	"loaderlab/internal/mutation"
)

var (
	seed        = flag.Uint64("seed", 1, "chooses the series of random methods")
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

// TestRandomMethods breeds methods from those that HotSpot accepts, and so reaches merges and subroutines
// that no compiler writes. Verdicts, messages and the loader's requests must all be HotSpot's.
func TestRandomMethods(t *testing.T) {
	const founders, children, mostReports = 40, 2500, 12
	tools := must(jdk.Find())(t)
	built := must(mutation.Build(tools))(t)
	seeds := must(mutation.Seeds(built))(t)
	e := engine.New(must(library.OpenDir(must(checkout.Path("dist/library"))(t)))(t))
	defer e.Close()
	hotSpot, ours := mutation.HotSpot(tools, built, t.TempDir()), mutation.Loaderlab(e, built)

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
			if gots[i] == want || strings.HasPrefix(want, mutation.Crashed) {
				continue
			}
			if differences++; differences <= mostReports {
				t.Errorf("%v\nHotSpot: %s\nours:    %s", programs[i], want, gots[i])
			}
		}
	}
	t.Logf("%d methods, %d accepted, %d differences", *generations*children, accepted, differences)
}
