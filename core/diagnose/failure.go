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

// proof returns steps that make the VM raise a fault.
func (w *world) proof(f *fault, reach reach, at *way) []scenario.Step {
	step := func(do string, s spot) scenario.Step {
		return scenario.Step{Do: do, Loader: s.loader.Name, Class: s.name()}
	}
	var u use
	if at != nil {
		u = at.use
	}
	switch {
	case f.code == ProviderNotVisible || f.throw.Class == sqlException || w.arrangement.Release != w.Library.Release() && f.dependsOnRelease():
		return nil
	case reach == certain && len(at.origin.steps) > 0:
		return at.origin.steps
	case u.class != nil && w.restsOnHost(u.class):
		return nil
	case f.code == ProviderMissing || f.code == NotASubtype:
		return []scenario.Step{step(scenario.Services, f.user)}
	case f.code == Constraint && f.at.class != nil:
		return []scenario.Step{step(scenario.ForName, f.subject), step(scenario.ForName, f.twin), w.trigger(f, f.at)}
	case f.twin.member != nil && f.throw.Class == loading.SecurityException:
		return []scenario.Step{step(scenario.Load, neighbourIn(f.twin.entry(), f.subject)), step(scenario.Load, f.subject)}
	case f.needsObject || f.code == AppLoaderCast:
		return nil
	case f.throw.Class == classNotFound || f.user == f.subject && f.throw.Class != loading.VerifyError && (f.member == "" || u.method == nil):
		return []scenario.Step{step(scenario.Load, f.subject)}
	case u.method != nil && w.members[u.class] == f.user.member && w.link(u.class) == nil:
		return []scenario.Step{w.trigger(f, u)}
	case f.user.member != nil:
		return []scenario.Step{step(scenario.ForName, f.user)}
	}
	return nil
}

func (f *fault) dependsOnRelease() bool {
	isVersioned := func(s spot) bool { return s.member != nil && s.entry().Manifest.IsMultiRelease() }
	return f.code == ClassVersion || isVersioned(f.subject) || isVersioned(f.user)
}

func (w *world) trigger(f *fault, u use) scenario.Step {
	s := w.spotOf(u.class)
	if u.method == nil {
		return scenario.Step{Do: scenario.ForName, Loader: s.loader.Name, Class: s.name()}
	}
	return scenario.Step{Do: scenario.Resolve, Loader: s.loader.Name, Class: s.name(), Reference: classfile.Text(u.reference(f.code == IncompatibleChange))}
}

// neighbourIn returns a class of the same package that the same loader takes from another entry.
func neighbourIn(e *classpath.Entry, s spot) spot {
	for _, m := range e.Members {
		if class := m.Class(); class != "" && classfile.PackageOf(class) == classfile.PackageOf(s.class) && s.loader.Find(m.Name).Member == m {
			return spot{class, s.loader, m}
		}
	}
	return s
}
