package explain

import (
	"slices"

	"loaderlab/core/trace"
)

// typo looks for a slip in a name that a person typed. A program's own probes for similar names are no slips.
func (r *reader) typo(a attempt) *Card {
	if a.request.Why != trace.Step && a.request.Why != trace.Launch {
		return nil
	}
	r.files.build()
	var names []string
	for _, members := range r.files.bySimple {
		for _, m := range members {
			if m.nested == "" && oneSlipApart(m.className(), a.request.Class) {
				names = append(names, m.className())
			}
		}
	}
	if names == nil {
		return nil
	}
	name := slices.Min(names)
	return &Card{Code: NearMiss, Cause: Say("The files have {}, which is spelt almost the same.", name), Fix: Say("Ask for {}, if that is the class you meant.", name)}
}

// oneSlipApart reports whether one letter is added, dropped or changed, or two neighbours are swapped.
func oneSlipApart(first, second string) bool {
	a, b := []rune(first), []rune(second)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
