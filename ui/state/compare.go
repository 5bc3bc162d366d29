package state

import (
	"cmp"
	"maps"
	"slices"
)

// Changes is how a run differs from the one before it.
type Changes struct {
	Came, Went []Failure
	Moves      []Relocation
}

// Failure names an error by what stays the same from run to run, which its message does not.
type Failure struct {
	Error   string // a throwable's class, or the title of a card
	Subject string // the class, method or resource concerned, if that is known
	Handled bool
}

// Relocation is classes that both runs defined, and that changed their homes in the same way.
type Relocation struct {
	Classes  []string
	From, To []Home
}

// Home is a loader that defined a class, and where it got the bytes.
type Home struct{ Loader, Place string }

// digest is what is kept of a run to compare the next one with.
type digest struct {
	homes    map[string][]Home
	failures []Failure
	colours  map[string]int
}

// compareRun follows the end of a run. One that is known only in part is compared with nothing.
func (s *State) compareRun() {
	before := s.previous
	if s.previous = nil; s.Run.Phase != Finished || s.Run.Cut {
		return
	}
	now := &digest{s.Run.homes(), s.failures(), maps.Clone(s.colours)}
	if s.previous = now; before != nil {
		s.Run.Changes = Changes{without(now.failures, before.failures), without(before.failures, now.failures), now.movesSince(before)}
	}
}

func (r *Run) homes() map[string][]Home {
	homes, end := map[string][]Home{}, r.End()
	for _, class := range end.Names(false) {
		for _, define := range end.Namesakes(class) {
			if e := r.Log.Event(define); !e.JDK {
				homes[class] = append(homes[class], Home{e.Loader, e.Place()})
			}
		}
	}
	return homes
}

func (s *State) failures() (failures []Failure) {
	add := func(f Failure) {
		if !slices.Contains(failures, f) {
			failures = append(failures, f)
		}
	}
	for i, step := range s.Scenario.Steps {
		if end := s.Run.Outcome(i + 1); end != nil && !end.OK {
			add(Failure{Error: end.Error, Subject: cmp.Or(step.Method, step.Class, step.Resource)})
		}
	}
	stepFailed := failures != nil
	for _, card := range s.Run.Cards {
		if !card.Fatal || !stepFailed {
			add(Failure{card.Title, s.Run.Log.Event(card.At).Class, !card.Fatal})
		}
	}
	return failures
}

func without[T comparable](items, others []T) (rest []T) {
	unwanted := map[T]bool{}
	for _, other := range others {
		unwanted[other] = true
	}
	for _, item := range items {
		if !unwanted[item] {
			rest = append(rest, item)
		}
	}
	return rest
}

func (d *digest) movesSince(before *digest) (moves []Relocation) {
	renamed := d.renamedSince(before)
	for _, class := range slices.Sorted(maps.Keys(d.homes)) {
		from, to := slices.Clone(before.homes[class]), d.homes[class]
		for i, home := range from {
			from[i].Loader = cmp.Or(renamed[home.Loader], home.Loader)
		}
		if from == nil || slices.Equal(from, to) || without(from, to) == nil && without(to, from) == nil {
			continue
		}
		alike := slices.IndexFunc(moves, func(m Relocation) bool { return slices.Equal(m.From, from) && slices.Equal(m.To, to) })
		if alike < 0 {
			alike, moves = len(moves), append(moves, Relocation{From: from, To: to})
		}
		moves[alike].Classes = append(moves[alike].Classes, class)
	}
	return moves
}

// renamedSince maps loaders' old names to their new ones. A loader keeps its colour through a rename.
func (d *digest) renamedSince(before *digest) map[string]string {
	was, is := slices.Collect(maps.Keys(before.colours)), slices.Collect(maps.Keys(d.colours))
	renamed, added := map[string]string{}, without(is, was)
	for _, old := range without(was, is) {
		if i := slices.IndexFunc(added, func(name string) bool { return d.colours[name] == before.colours[old] }); i >= 0 {
			renamed[old] = added[i]
		}
	}
	return renamed
}
