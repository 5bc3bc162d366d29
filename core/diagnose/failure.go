package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/loading"
	"loaderlab/core/scenario"
)

// failure is a fault with the surest way to it. It holds nothing of the VM, which may be replaced.
type failure struct {
	fault
	reach reach
	chain []Link
	proof []scenario.Step
	// site is the class whose instruction meets it, if one does.
	site spot
	// guard is the jar whose handler catches it, and past counts the calls from there.
	guard *classpath.Entry
	past  int
	// file stands for it in a finding about a jar's packaging.
	file string
	// library is that of a missing class.
	library       string
	isBehindProbe bool
}

type failureKey struct {
	code                      Code
	user                      *classpath.Entry
	loader                    *classpath.Loader
	class, member, descriptor string
}

func (s spot) detached() spot {
	s.class = strings.Clone(s.class)
	return s
}

// note keeps the first way to each fault, which is the surest.
func (c *checker) note(w *world, f *fault, reach reach, at *way) {
	if f.code == "" {
		return
	}
	key := failureKey{f.code, f.user.entry(), f.subject.loader, f.subject.class, f.member, f.descriptor}
	known := c.seen[key]
	if known == nil {
		known = &failure{fault: *f, reach: reach, proof: w.proof(f, reach, at)}
		if f.throw != nil { // it may name a method
			known.throw = &loading.Throw{Class: f.throw.Class, Message: strings.Clone(f.throw.Message)}
		}
		known.at, known.subject, known.user, known.twin = use{}, f.subject.detached(), f.user.detached(), f.twin.detached()
		known.member, known.descriptor = strings.Clone(f.member), strings.Clone(f.descriptor)
		key.class, key.member, key.descriptor = known.subject.class, known.member, known.descriptor
		if f.subject.member != nil { // which copy that is may have been guessed long before
			known.guessed = f.guessed || cmp.Or(f.user.loader, f.subject.loader).Find(f.subject.member.Name).Guessed
		}
		if at != nil && at.class != nil {
			known.site = w.spotOf(at.class).detached()
		}
		if at != nil && at.guard != nil {
			known.guard, known.past = w.members[at.guard.class].Entry, at.past
		}
		if reach != unreached {
			known.chain = w.chain(at)
		}
		if f.code == MissingClass {
			known.library, known.isBehindProbe = c.libraryOf(known.subject.class), reach > likely && reach != unreached && w.isBehindProbe(at)
		}
		c.seen[key], c.failures = known, append(c.failures, known)
	}
	if f.code == MissingClass && f.user.member != nil {
		c.habitsOf(f.user.entry()).needs(known.library, f.user.member)
	}
}

func (w *world) chain(at *way) (links []Link) {
	for ; at != nil && at.method != nil; at = at.from {
		s := w.spotOf(at.class)
		links = append(links, Link{s.name(), classfile.Text(at.method.Name), max(0, at.method.Line(int(at.bci))), s.loader.Name, s.entry().Path})
	}
	slices.Reverse(links)
	return links
}
