package verify

import (
	"slices"

	"loaderlab/core/classfile"
)

// subroutine is one that jsr has entered (JVMS 4.10.2.5). Locals that it has not touched keep, on its return,
// the types that they had in each caller.
type subroutine struct {
	entry   int
	touched []vtype // a bit for each local
}

const bitsPerWord = 32

func (s subroutine) hasTouched(local int) bool {
	word := local / bitsPerWord
	return word < len(s.touched) && s.touched[word]>>(local%bitsPerWord)&1 != 0
}

func indexOfEntry(subroutines []subroutine, entry int) int {
	return slices.IndexFunc(subroutines, func(s subroutine) bool { return s.entry == entry })
}

// copySubroutines returns a list whose entries may be replaced, with room for one more.
func (n *inferrer) copySubroutines(subroutines []subroutine) []subroutine {
	const slotsPerEntry = 8
	n.reserve(slotsPerEntry * (len(subroutines) + 1))
	return append(make([]subroutine, 0, len(subroutines)+1), subroutines...)
}

func (n *inferrer) enterSubroutine(entry int) {
	if indexOfEntry(n.next.subroutines, entry) >= 0 {
		n.fail("Recursive call to jsr entry")
	}
	n.scratch = zeroed(n.scratch, int(n.code.MaxLocals)/bitsPerWord+1)
	n.next.subroutines = append(n.copySubroutines(n.next.subroutines), subroutine{entry, n.keep(n.scratch)})
	n.push(numbered(returnAddress, entry))
}

// touch notes that every subroutine under way has used a local.
func (n *inferrer) touch(local int) {
	copied := false
	for i, s := range n.next.subroutines {
		if !n.spend(1) || s.hasTouched(local) || local >= int(n.code.MaxLocals) {
			continue
		}
		if !copied {
			n.next.subroutines, copied = n.copySubroutines(n.next.subroutines), true
		}
		s.touched = n.keep(s.touched)
		s.touched[local/bitsPerWord] |= 1 << (local % bitsPerWord)
		n.next.subroutines[i] = s
	}
}

// withoutNewObjects makes uninitialised objects unusable, since none may enter or leave a subroutine.
func (n *inferrer) withoutNewObjects(slots []vtype) []vtype {
	isNew := func(t vtype) bool { return t.kind() == uninitialized }
	if n.spend(len(slots)); !slices.ContainsFunc(slots, isNew) {
		return slots
	}
	slots = n.keep(slots)
	for i, t := range slots {
		if isNew(t) {
			slots[i] = top
		}
	}
	return slots
}

// returnFromSubroutine merges the state at a ret into what follows each jsr to its subroutine, the last first.
func (n *inferrer) returnFromSubroutine(ret int, after *state) {
	entry := after.locals[n.instructions[ret].Index].number()
	n.spend(len(n.nodes))
	for number := len(n.nodes) - 1; number >= 0; number-- {
		if in := &n.instructions[number]; in.Op != classfile.Jsr || in.Index != entry || !n.hasSuccessor(number) {
			continue
		}
		caller := &n.nodes[number]
		if caller.returnsBy != 0 && int(caller.returnsBy) != ret+1 {
			n.fail("Multiple returns to single jsr")
		}
		// A jsr that has not been reached will send the ret round again when it is.
		if caller.returnsBy = int32(ret + 1); caller.reached {
			n.resume(number, entry, *after)
		}
	}
}

func (n *inferrer) resume(jsr, entry int, returned state) {
	depth, caller := indexOfEntry(returned.subroutines, entry), &n.nodes[jsr]
	if n.spend(len(returned.subroutines)); depth < 0 {
		n.fail("Illegal return from subroutine")
		return
	}
	n.scratch = zeroed(n.scratch, max(len(caller.locals), len(returned.locals)))
	for i := range n.scratch {
		source := caller.locals
		if returned.subroutines[depth].hasTouched(i) {
			source = returned.locals
		}
		if i < len(source) {
			n.scratch[i] = source[i]
		}
	}
	returned.locals, returned.subroutines = n.keep(n.scratch), returned.subroutines[:depth]
	n.flow(jsr+1, &returned)
}

// mergeSubroutines keeps those that are under way on both paths, with the locals that either has touched.
func (n *inferrer) mergeSubroutines(to *node, others []subroutine) {
	var merged []subroutine
	changed := false
	for _, s := range to.subroutines {
		if !n.spend(len(others) + len(s.touched)) {
			return
		}
		at := indexOfEntry(others, s.entry)
		if at < 0 {
			changed = true
			continue
		}
		if both := n.union(s.touched, others[at].touched); both != nil {
			s.touched, changed = both, true
		}
		merged, others = append(merged, s), others[at+1:]
	}
	if changed {
		to.subroutines, to.changed = n.copySubroutines(merged), true
	}
}

// union returns the bits of two sets, or nil if the first has them all.
func (n *inferrer) union(a, b []vtype) (both []vtype) {
	for i := range a {
		if b[i]&^a[i] == 0 {
			continue
		}
		if both == nil {
			both = n.keep(a)
		}
		both[i] |= b[i]
	}
	return both
}
