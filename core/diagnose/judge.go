package diagnose

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/loading"
)

// need says what a jar shows of its need for a library that is not there.
type need byte

const (
	unclear need = iota
	optional
	required
	vital // to much of the jar
)

const (
	// nearGuard is how many calls below a handler for everything still count as what it was written for.
	nearGuard = 2
	// manyUsers top-level classes that use a library make it part of the jar's ordinary work, and one in
	// widespread of all its classes outweigh the signs that it is optional.
	manyUsers, widespread = 5, 20
	// firstStrict is the release that stopped opening the JDK's internals to the class path.
	firstStrict = 16
)

// judge ranks failures, once the sweep has learnt the habits of every jar.
type judge struct{ *checker }

func (f *failure) isGuarded() bool {
	return f.reach == guarded || f.guard != nil && (f.reach == unreached || f.past <= nearGuard)
}

func (j judge) need(f *failure) need {
	// The application itself has named a class that cannot be defined or linked.
	if f.user.member == nil || f.reach != unreached && f.reach != named && j.own.has(f.site) && f.site.entry() != f.user.entry() {
		return required
	}
	h, declared := j.habitsOf(f.user.entry()), j.declared(f)
	users, isOwn, former := len(h.users[f.library]), j.own.has(f.user), formerPart(f.subject.class)
	switch {
	case declared == classpath.Optional, f.isBehindProbe && !isOwn && declared != classpath.Required:
		return optional
	case users >= manyUsers && users*widespread >= h.classes:
		return vital
	case users >= manyUsers && declared == classpath.Required && !f.isBehindProbe:
		return required
	case h.probed[f.library] || h.handled[f.library] && declared != classpath.Required && !isOwn:
		return optional
	case isOwn || declared == classpath.Required || users >= manyUsers || former != nil && former.replacement != "":
		return required
	case f.reach != unreached && j.relativeOf(f) != nil: // the library is there, in another version
		return required
	}
	return unclear
}

// declared returns what the metadata of a fault's user says of the library that it needs.
func (j judge) declared(f *failure) classpath.Need {
	if f.user.member == nil {
		return classpath.Undeclared
	}
	return j.habitsOf(f.user.entry()).Of(classfile.PackageOf(f.subject.class))
}

// severity says how much a failure matters. Where the files hold what would have worked, no handler of the application's excuses it.
func (j judge) severity(f *failure, hasCure bool) Severity {
	severity := j.severityIfSure(f, hasCure)
	ofJDK := f.subject.member == nil && (f.code != MissingClass || f.subject.isInJDKPackage())
	if severity == Error && (f.guessed || ofJDK && j.Release != j.libraryRelease && f.code != NotExported && f.code != AppLoaderCast) {
		return Warning
	}
	return severity
}

func (j judge) severityIfSure(f *failure, hasCure bool) Severity {
	isExpected := f.isGuarded() && f.guard == f.user.entry() && f.code != NotASubtype
	switch {
	case f.code == ProviderNotVisible && (f.throw == nil || f.reach > possible), f.isHandled:
		return Warning
	case f.reach == certain:
		return Error
	case f.reach == unreached && f.isGuarded():
		return Note
	case f.code == MissingClass && !hasCure:
		return j.severityOfMissing(f)
	case f.subject.member == nil && f.code != MissingClass && f.code != ProviderMissing && f.code != ProviderNotVisible && f.code != NotASubtype:
		return j.severityInJDK(f)
	case j.isUnused(f):
		return Warning
	case isExpected && !hasCure:
		return Note
	case isExpected && !j.own.has(f.user):
		return Warning
	case f.code == ClassVersion && f.site.entry() == f.subject.entry() && !j.own.has(f.site):
		return Warning // a library that picks its code by release
	case f.throw != nil && f.throw.Class == loading.AbstractMethodError && !j.own.has(f.user) && !j.own.has(f.site):
		return Warning // the call and the instance may never meet
	}
	return Error
}

func (j judge) severityOfMissing(f *failure) Severity {
	switch need := j.need(f); {
	case f.reach == likely:
		return Error
	case f.isGuarded() || need == optional:
		return Note
	case j.isUnused(f) && j.own.exists() && !j.own.has(f.user) && need != vital:
		return Note
	case j.isUnused(f) || need == unclear:
		return Warning
	}
	return Error
}

// isUnused reports whether nothing shows that the failing code runs. A class that is only named counts as
// running if it is the application's, or if its jar declares that it cannot do without what fails.
func (j judge) isUnused(f *failure) bool {
	return f.reach == unreached || f.reach == named && !j.own.has(f.user) && j.declared(f) != classpath.Required
}

// Libraries often test the release before they use what only some have.
func (j judge) severityInJDK(f *failure) Severity {
	switch {
	case f.isGuarded() && f.code != AppLoaderCast, j.isUnused(f) && j.own.exists() && !j.own.has(f.user):
		return Note
	case f.reach == unreached || f.isGuarded() || !j.own.has(f.user):
		return Warning
	}
	return Error
}

func (s spot) isInJDKPackage() bool {
	return slices.ContainsFunc([]string{"java/", "sun/", "jdk/", "com/sun/"}, func(start string) bool { return strings.HasPrefix(s.class, start) })
}
