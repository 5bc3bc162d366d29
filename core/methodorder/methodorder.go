// Package methodorder sorts a class's methods as HotSpot does. Verification and reflection go through them in
// that order, so it decides the order of the requests that a loader gets.
package methodorder

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"loaderlab/core/classfile"
)

// knownNames holds the common method names that HotSpot has in memory before it loads a program, lowest address
// first. testdata/KnownNames.java records them.
//
//go:embed known-names.txt
var knownNames string

var ranksOfKnownNames = sync.OnceValue(func() map[string]int64 {
	names := strings.Fields(knownNames)
	ranks := make(map[string]int64, len(names))
	for i, name := range names {
		ranks[name] = int64(i - len(names))
	}
	return ranks
})

type rankedMethod struct {
	index int
	rank  int64
}

// Of returns the indexes of a class's methods as HotSpot keeps them: sorted by the addresses of their names. Names that it
// has not met yet come from malloc, so their order can vary from run to run, but is usually that of the constant pool.
func Of(file *classfile.File) []int {
	known := ranksOfKnownNames()
	methods := make([]rankedMethod, len(file.Methods))
	for i := range methods {
		m := &file.Methods[i]
		rank, isKnown := known[m.Name]
		if !isKnown {
			// A name is a view of the file's bytes, so its own address tells its place in the pool.
			rank = int64(uintptr(unsafe.Pointer(unsafe.StringData(m.Name))))
		}
		methods[i] = rankedMethod{i, rank}
	}
	quicksort(methods, 0)
	order := make([]int, len(methods))
	for i, m := range methods {
		order[i] = m.index
	}
	return order
}

// quicksort is Hoare's, with the median of three as its pivot. No other sort leaves overloads as HotSpot does.
func quicksort(methods []rankedMethod, depth int) {
	const deepest = 64 // beyond which only an order designed to be slow goes
	if depth == deepest {
		slices.SortStableFunc(methods, func(a, b rankedMethod) int { return int(a.rank - b.rank) })
		return
	}
	low, middle, high := 0, len(methods)/2, len(methods)-1
	if high < 1 {
		return
	}
	for _, pair := range [...][2]int{{low, middle}, {low, high}, {middle, high}} {
		if a, b := &methods[pair[0]], &methods[pair[1]]; a.rank > b.rank {
			*a, *b = *b, *a
		}
	}
	if len(methods) <= 3 {
		return
	}
	for pivot := methods[middle].rank; ; low, high = low+1, high-1 {
		for methods[low].rank < pivot {
			low++
		}
		for methods[high].rank > pivot {
			high--
		}
		if low >= high {
			break
		}
		methods[low], methods[high] = methods[high], methods[low]
	}
	quicksort(methods[:high+1], depth+1)
	quicksort(methods[high+1:], depth+1)
}
