//go:build !js

package mutation

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loaderlab/core/classfile"
	"loaderlab/core/engine"
	"loaderlab/core/library"
	"loaderlab/internal/checkout"
	"loaderlab/internal/jdk"
)

var (
	seed   = flag.Uint64("seed", 1, "chooses the series of mutants")
	first  = flag.Int("first", 0, "the number of the first mutant")
	count  = flag.Int("count", 4000, "how many mutants to judge")
	show   = flag.Int("show", 1, "how many examples to print for each kind of difference")
	only   = flag.String("only", "", "report only differences in which a verdict matches this regular expression")
	ignore = flag.String("ignore", "", "leave out differences in which a verdict matches this regular expression")
	keep   = flag.String("keep", "", "a folder for the class files of the examples")
	tally  = flag.Bool("tally", false, "with -v, list the kinds of verdict that HotSpot gave")
)

const batchSize = 5000

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type bench struct {
	seeds         []Class
	hotSpot, ours JVM
}

func newBench(t *testing.T) bench {
	tools, err := jdk.Find()
	check(t, err)
	built, err := Build(tools)
	check(t, err)
	seeds, err := Seeds(built)
	check(t, err)
	dir, err := checkout.Path("dist/library")
	check(t, err)
	lib, err := library.OpenDir(dir)
	check(t, err)
	e := engine.New(lib)
	t.Cleanup(e.Close)
	return bench{seeds, HotSpot(tools, built, t.TempDir()), Loaderlab(e, built)}
}

func (b bench) judge(t *testing.T, classes []Class) (want, got []string) {
	var hotSpotErr error
	done := make(chan struct{})
	go func() {
		defer close(done)
		want, hotSpotErr = b.hotSpot.Judge(t.Context(), b.seeds, classes)
	}()
	got, err := b.ours.Judge(t.Context(), b.seeds, classes)
	<-done
	check(t, cmp.Or(hotSpotErr, err))
	return want, got
}

func TestSeedsSurviveDecoding(t *testing.T) {
	for _, c := range newBench(t).seeds {
		if !bytes.Equal(decode(c.Data).encode(nil), c.Data) {
			t.Errorf("%s of %s changed", c.Name, c.Family)
		}
	}
}

var particulars = regexp.MustCompile(`\(class: .*?signature: \S*|\(wrong name.*|Method \S+ in| in method .*|"[^"]*"|'[^' ]*'|<Unknown>|\S*[/.$\\]\S*[^:\s]|\b0x[0-9A-Fa-f]+|-?\b\d+`)

// kindOf reduces a verdict to its first line, without names and numbers.
func kindOf(verdict string) string {
	line, _, _ := strings.Cut(verdict, "\n")
	return particulars.ReplaceAllString(strings.Replace(line, "java.lang.", "", 1), "_")
}

type difference struct {
	serial    int
	mutant    Class
	want, got string
}

func TestMutants(t *testing.T) {
	b := newBench(t)
	wanted, unwanted := regexp.MustCompile(*only), regexp.MustCompile(cmp.Or(*ignore, `\z.`))
	kinds, differences := map[string]int{}, map[string][]difference{}
	unjudged := 0
	for start, end := *first, *first+*count; start < end; start += batchSize {
		mutants := make([]Class, min(batchSize, end-start))
		for i := range mutants {
			mutants[i] = Mutant(b.seeds, *seed, start+i)
		}
		wants, gots := b.judge(t, mutants)
		for i, want := range wants {
			got := gots[i]
			kinds[kindOf(want)]++
			switch both := want + "\n" + got; {
			case got == want && !strings.HasPrefix(got, Crashed):
			case strings.HasPrefix(want, Crashed) && !strings.HasPrefix(got, Crashed),
				strings.Contains(got, "Truncated class file") && EndsInMethodParameters(mutants[i].Data),
				(strings.HasPrefix(want, "link") || strings.HasPrefix(got, "link")) && !strings.HasPrefix(got, Crashed) && b.hasNewMethodName(mutants[i]):
				unjudged++
			case strings.HasPrefix(got, Crashed) || wanted.MatchString(both) && !unwanted.MatchString(both):
				kind := fmt.Sprintf("HotSpot %q, ours %q", kindOf(want), kindOf(got))
				differences[kind] = append(differences[kind], difference{start + i, mutants[i], want, got})
			}
		}
	}
	summarise(t, kinds)
	t.Logf("%d left out: HotSpot crashed, read past their end, or took their methods in another order", unjudged)
	for _, kind := range slices.Sorted(maps.Keys(differences)) {
		report(t, kind, differences[kind])
	}
}

// These mutants have a bad Uninitialized offset, and after it an item that cannot be read.
func TestTwoFaultsInOneFrame(t *testing.T) {
	b := newBench(t)
	wants, gots := b.judge(t, []Class{Mutant(b.seeds, 6, 49541), Mutant(b.seeds, 6, 133604)})
	for i, want := range wants {
		if !strings.Contains(want, "StackMapTable format error") || gots[i] != want {
			t.Errorf("HotSpot: %s\nours:    %s", want, gots[i])
		}
	}
}

// hasNewMethodName reports whether a mutant has a method that no seed has. HotSpot verifies methods in the order of
// their names' addresses, so where that one comes depends on its memory.
func (b bench) hasNewMethodName(mutant Class) bool {
	names := func(c Class) (names []string) {
		if file, err := classfile.Parse(c.Data); err == nil {
			for _, m := range file.Methods {
				names = append(names, m.Name)
			}
		}
		return names
	}
	return slices.ContainsFunc(names(mutant), func(name string) bool {
		return !slices.ContainsFunc(b.seeds, func(seed Class) bool { return slices.Contains(names(seed), name) })
	})
}

func summarise(t *testing.T, kinds map[string]int) {
	outcomes := map[string]int{}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		if *tally {
			t.Logf("%6d %s", kinds[kind], kind)
		}
		words := strings.Fields(strings.ReplaceAll(kind, ":", ""))
		outcomes[words[0]+" "+words[1]] += kinds[kind]
	}
	t.Logf("%d mutants, %d kinds of verdict: %v", *count, len(kinds), outcomes)
}

func report(t *testing.T, kind string, all []difference) {
	text := fmt.Sprintf("%d times: %s", len(all), kind)
	for _, d := range all[:min(*show, len(all))] {
		text += fmt.Sprintf("\n-seed %d -first %d -count 1: %q of %s, changed in %q\nHotSpot: %s\nours:    %s",
			*seed, d.serial, d.mutant.Name, d.mutant.Family, d.mutant.Changes, d.want, d.got)
		if *keep != "" {
			check(t, os.MkdirAll(*keep, 0o755))
			check(t, os.WriteFile(filepath.Join(*keep, fmt.Sprint(d.serial, ".class")), d.mutant.Data, 0o644))
		}
	}
	t.Error(text)
}
