package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/explain"
	"loaderlab/core/scenario"
)

// reportMissing looks for the reason why a loader finds no class, before it concludes that a jar is lacking.
func (j judge) reportMissing(f *failure) {
	missing := f.subject
	if former := formerPart(missing.class); former != nil && j.libraryRelease >= former.gone && j.Release < former.gone {
		return // the target still has it
	}
	if s := j.misplacedCopy(missing); s != nil && (s.code != NearMiss || f.reach != unreached) {
		f.file = s.file
		j.addFailure(group{code: s.code, a: s.entry}, f, true, func(finding *Finding) {
			j.describePackaging(finding, s.entry, s.file)
			finding.Message = slices.Concat(needs(f), say(", and {} does not find it. ", missing.loader), finding.Message)
		})
	} else if e := j.droppedReference(missing); e != nil {
		j.addFailure(group{code: ManifestLastLine, a: e}, f, true, func(finding *Finding) {
			j.describePackaging(finding, e, "")
			finding.Message = slices.Concat(needs(f), say(", and {} does not find it. ", missing.loader), finding.Message)
		})
	} else if holder := j.elsewhere(missing); holder.member != nil {
		j.addFailure(group{NotVisible, f.user.entry(), holder.entry(), missing.loader.Name}, f, false, func(finding *Finding) {
			describeNotVisible(finding, f, holder)
		})
	} else {
		j.addFailure(group{MissingClass, f.user.entry(), nil, missing.loader.Name + " " + f.library}, f, false, func(finding *Finding) {
			j.describeMissing(finding, f)
		})
	}
}

// needs starts a sentence about what a fault's user wants.
func needs(f *failure) explain.Text {
	if f.user.member == nil {
		return say("{} is an entry point", f.subject.name())
	}
	return say("{} in {} needs {}", f.user.name(), f.user.entry(), f.subject.name())
}

// droppedReference returns the jar whose lost Class-Path would have led to a class.
func (c *checker) droppedReference(missing spot) *classpath.Entry {
	for _, e := range missing.loader.Search {
		name, value, _ := strings.Cut(e.Manifest.Dropped, ": ")
		if !strings.EqualFold(name, "Class-Path") {
			continue
		}
		for _, reference := range classpath.References(e.Path, value) {
			if c.beside[reference] == nil {
				c.beside[reference] = classpath.Open(c.Files, reference, c.Release)
			}
			// A jar that was not given may hold anything.
			if lost := c.beside[reference]; lost.Err != nil || lost.Member(missing.class+".class") != nil {
				return e
			}
		}
	}
	return nil
}

// elsewhere returns a copy that some loader has, though the one in question does not get to it.
func (c *checker) elsewhere(missing spot) spot {
	if copies := c.Copies(missing.class + ".class"); len(copies) > 0 {
		return spot{missing.class, c.Holders(copies[0].Entry)[0], copies[0]}
	}
	return spot{}
}

func describeNotVisible(finding *Finding, f *failure, holder spot) {
	asker, e := f.subject.loader, holder.entry()
	finding.Title = f.subject.name() + " is out of sight"
	finding.about(e)
	switch {
	case scenario.IsBuiltIn(asker.Name) && (holder.loader == asker || slices.Contains(asker.Asked(), holder.loader)):
		finding.Message = say("{}. It is in {}, but its package belongs to one of the JDK's modules, so {} never searches its path for it.", needs(f), e, holder.loader)
		finding.Fix = say("Use a version of the library that keeps out of the JDK's packages.")
	case holder.loader == asker || slices.Contains(asker.Asked(), holder.loader):
		finding.Message = say("{}. It is in {} on {}, but the policy of {} does not lead there for this name.", needs(f), e, holder.loader, asker)
		finding.Fix = say("Let {} share or import the package {}.", asker, classfile.Dotted(classfile.PackageOf(f.subject.class)))
	default:
		finding.Message = say("{}. It is in {} on {}, which {} never asks.", needs(f), e, holder.loader, asker)
		finding.Fix, finding.Change = say("Put {} on {} or one of its parents, or move the code that needs it to {}.", e.Path, asker, holder.loader), putLast(asker, e)
	}
}

func (j judge) describeMissing(finding *Finding, f *failure) {
	name := f.subject.name()
	finding.Title, finding.Message = name+" is missing", say("{}, and it is in none of the files that {} searches.", needs(f), f.subject.loader)
	finding.Fix = say("Add the jar that has {} to {}.", name, f.subject.loader)
	switch former, relative := formerPart(f.subject.class), j.relativeOf(f); {
	case f.subject.loader.Guessed:
	case former != nil && j.Release >= former.gone:
		finding.Message = append(finding.Message, say(" It was part of Java 8, and has been gone since Java {}.", former.gone)...)
		if finding.Fix = say("Upgrade the code that uses it."); former.replacement != "" {
			finding.Fix = say("Add {} to {}, or upgrade the code that uses it.", former.replacement, f.subject.loader)
		}
	case j.counterpartOf(f.subject) != "":
		finding.Message = append(finding.Message, say(" There is {} instead: Jakarta EE 9 renamed these packages.", j.counterpartOf(f.subject))...)
		finding.Fix = say("Use versions of the host and the libraries that agree on {} or {}.", "javax", "jakarta")
	case relative != nil:
		finding.about(relative)
		finding.Message = append(finding.Message, say(" {} has other classes of that package, so it may be the wrong version.", relative)...)
		finding.Fix = say("Replace {} with a version that has {}, or add the jar that has it to {}.", relative.Path, name, f.subject.loader)
	case strings.HasPrefix(name, "java.") && !slices.Contains(f.subject.loader.Asked(), j.Loaders[1]):
		finding.Fix = say("Let {} delegate to {}, which has this part of the JDK.", f.subject.loader, j.Loaders[1])
	case f.subject.isInJDKPackage() && strings.HasPrefix(name, "java."):
		finding.Fix = say("Run on a release of Java that has it, or use a version of {} for this one.", f.user.name())
	}
	if finding.Severity == Note && f.user.member != nil {
		library := cmp.Or(classfile.Dotted(f.library), name)
		finding.Title = "An optional library is absent: " + library
		if j.isUnused(f) && !f.isGuarded() && j.need(f) != optional {
			finding.Title = "Unused code needs " + library
		}
		finding.Fix = say("Nothing, unless you use that part of {}.", f.user.entry().Path)
	}
}

// counterpartOf returns the name of a missing class on the other side of Jakarta EE's renaming, if its loader finds that.
func (j judge) counterpartOf(missing spot) string {
	root, rest, _ := strings.Cut(missing.class, "/")
	other := spot{class: map[string]string{"javax": "jakarta", "jakarta": "javax"}[root] + "/" + rest}
	if other.class[0] == '/' {
		return ""
	} else if found := missing.loader.Find(other.class + ".class"); found.Loader == nil || found.IsJDK() {
		return ""
	}
	return other.name()
}

// relativeOf returns a jar in the loader's sight, other than the user's, that has more of a missing class's package, or nil.
func (j judge) relativeOf(f *failure) *classpath.Entry {
	pkg := classfile.PackageOf(f.subject.class)
	for _, e := range j.WithPackage(pkg) {
		if pkg != "" && f.user.member != nil && e != f.user.entry() && f.subject.loader.Sees(e) && slices.ContainsFunc(e.Members, func(m *classpath.Member) bool {
			return classfile.PackageOf(m.Class()) == pkg
		}) {
			return e
		}
	}
	return nil
}

// reportNoDriver reports a call of DriverManager unless some driver is there, or may be a host's.
func (j judge) reportNoDriver(f *failure) {
	if j.hasDriver || len(j.Copies(classpath.ServicesFolder+driverService)) > 0 || slices.ContainsFunc(j.Loaders, func(l *classpath.Loader) bool { return len(l.Provides) > 0 }) {
		return
	}
	j.addFailure(group{code: ProviderMissing, name: driverService}, f, true, func(finding *Finding) {
		finding.Title = "There is no JDBC driver"
		finding.Message = say("{} in {} asks {} for a driver, and none of the files has one.", f.user.name(), f.user.entry(), "DriverManager")
		finding.Fix = say("Add your database's driver to {}.", f.subject.loader)
	})
}
