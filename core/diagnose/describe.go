package diagnose

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/explain"
	"loaderlab/core/loading"
	"loaderlab/core/scenario"
)

func (c *checker) reportFailures() {
	j := judge{c}
	for _, f := range c.failures {
		switch f.code {
		case MissingClass:
			j.reportMissing(f)
		case ProviderMissing:
			if f.throw.Class == sqlException {
				j.reportNoDriver(f)
			} else {
				j.reportFailure(f)
			}
		case WrongPath, StaleSignature:
			j.reportMispackaged(f)
		case NotExported:
			if c.Release >= firstStrict {
				j.reportFailure(f)
			}
		default:
			j.reportFailure(f)
		}
	}
}

// addFailure adds what every failure has to what describe says of it.
func (j judge) addFailure(g group, f *failure, hasCure bool, describe func(*Finding)) {
	rank := int(f.reach)*1000 + min(len(f.chain), 999)
	if f.reach == unreached {
		// With nothing else to go by, a library matters by how many classes need it.
		if rank = rankOfUnreached; f.library != "" && f.user.member != nil {
			rank += 999 - min(len(j.habitsOf(f.user.entry()).users[f.library]), 999)
		}
	}
	j.add(g, j.severity(f, hasCure), rank, cmp.Or(f.file, f.title()), func(finding *Finding) {
		finding.Class, finding.Throws, finding.Chain, finding.Proof = f.subject.name(), f.thrownText(), f.chain, f.proof
		finding.about(f.subject.entry(), f.twin.entry(), f.user.entry())
		describe(finding)
		finding.Message = append(finding.Message, j.circumstance(f, finding.Severity)...)
	})
}

// circumstance says why a failure is not an error.
func (j judge) circumstance(f *failure, severity Severity) explain.Text {
	switch {
	case severity == Error, f.code == WrongPath && f.reach == unreached:
	case f.throw == nil:
		return say(" So the search finds nothing, and throws no error.")
	case f.isGuarded() || f.isHandled:
		return say(" The code is ready for that: it catches the error.")
	case f.code == MissingClass && j.need(f) == optional:
		return say(" The jar treats that library as optional.")
	case f.reach == named && j.isUnused(f):
		return say(" It fails only if the class that is named on the way is created by reflection.")
	case f.reach == unreached && len(j.report.Entries) > 0:
		return say(" No entry point reaches it.")
	case f.reach == unreached:
		return say(" It fails if that code runs.")
	case f.guessed:
		return say(" A loader with code of its own is involved, so only a run can tell for sure.")
	default:
		return say(" It fails if the program takes that branch.")
	}
	return nil
}

// title names what has failed, in a list.
func (f *failure) title() string {
	if f.descriptor != "" {
		return f.subject.name() + "." + f.spelling()
	}
	return f.subject.name()
}

func (f *failure) spelling() string {
	if strings.HasPrefix(f.descriptor, "(") {
		return classfile.Text(f.member + "(" + classfile.SourceParameters(f.descriptor) + ")")
	}
	return classfile.Text(f.member)
}

// source says where a class comes from.
func (s spot) source() explain.Text {
	if s.member == nil {
		return say("the JDK")
	}
	return say("{} on {}", s.entry(), s.loader)
}

func (j judge) reportMispackaged(f *failure) {
	code := f.code
	if code == WrongPath && isLaunchFolder(f.subject.class) {
		code = PackedForLaunch
	} else if code == WrongPath && strings.Contains(f.subject.class, `\`) {
		code = BackslashNames
	}
	if f.reach == unreached && code == WrongPath && f.subject.entry().Folder && j.isBelowAnother(f.subject) {
		return
	}
	f.file = f.subject.member.Name
	j.addFailure(group{code: code, a: f.subject.entry()}, f, true, func(finding *Finding) {
		if j.describePackaging(finding, f.subject.entry(), f.subject.member.Name); f.reach == unreached && code != StaleSignature {
			finding.Class = classfile.Text(classfile.Dotted(nameInside(f.subject.member)))
		}
	})
}

// isBelowAnother reports whether a folder's file is in its right place for a folder within, as under "." on a class path.
func (j judge) isBelowAnother(s spot) bool {
	return len(j.Copies(nameInside(s.member)+".class")) > 0
}

func nameInside(m *classpath.Member) string {
	data, _ := m.Read() // then it has no name
	if file, err := classfile.Parse(data); err == nil {
		return file.Name
	}
	return ""
}

func (j judge) reportFailure(f *failure) {
	g, better := group{f.code, f.user.entry(), f.subject.entry(), f.subject.loader.Name}, j.betterCopy(f)
	switch f.code {
	case ClassVersion, BadClassFile, Prohibited:
		g.a = nil
	case SealedPackage:
		g.a = f.twin.entry()
	case MissingMember, IncompatibleChange, NarrowedAccess, SplitPackage, Constraint, TwinTypes, NotASubtype:
		if j.severity(f, better != nil) == Error {
			g.name += " " + f.subject.class + " " + f.throw.Class
		}
	default:
	}
	j.addFailure(g, f, better != nil, func(finding *Finding) {
		switch f.code {
		case MissingMember, IncompatibleChange, NarrowedAccess:
			j.describeSkew(finding, f, better)
		case Constraint, TwinTypes, NotASubtype:
			j.describeTwins(finding, f)
		default:
			j.describeOther(finding, f)
		}
	})
}

// betterCopy returns another copy of a class that has the member which is wanted, or nil.
func (j judge) betterCopy(f *failure) *classpath.Member {
	if f.subject.member == nil || f.code != MissingMember && f.code != IncompatibleChange && f.code != NarrowedAccess {
		return nil
	}
	for _, m := range j.Copies(f.subject.member.Name) {
		if m.Checksum() != f.subject.member.Checksum() && (f.descriptor == "" || declares(m, f.isWanted)) {
			return m
		}
	}
	return nil
}

func declares(class *classpath.Member, fits func(classfile.Member) bool) bool {
	data, _ := class.Read() // then it declares nothing
	file, err := classfile.Parse(data)
	return err == nil && (slices.ContainsFunc(file.Fields, fits) || slices.ContainsFunc(file.Methods, fits))
}

func (f *failure) isWanted(m classfile.Member) bool {
	return m.Name == f.member && m.Descriptor == f.descriptor
}

// isRetyped reports whether a member has the wanted name and parameters.
func (f *failure) isRetyped(m classfile.Member) bool {
	parameters := func(descriptor string) string { return descriptor[:strings.IndexByte(descriptor, ')')+1] }
	return m.Name == f.member && parameters(m.Descriptor) == parameters(f.descriptor)
}

func (j judge) describeSkew(finding *Finding, f *failure, better *classpath.Member) {
	subject, user := f.subject, say("{} in {}", f.user.name(), f.user.source())
	if f.user.member != nil {
		user = say("{} in {}", f.user.name(), f.user.entry())
	}
	switch {
	case f.code == MissingMember:
		finding.Title = subject.name() + " has no " + f.spelling()
		finding.Message = say("{} was compiled against a version of {} that has {}. The one from {} lacks it.", user, subject.name(), f.spelling(), subject.source())
		if subject.member != nil && declares(subject.member, f.isRetyped) {
			finding.Title = f.title() + " has another type"
			finding.Message = append(finding.Message, say(" It has one that differs only in its type, which is part of what the JVM looks for.")...)
		}
	case f.code == NarrowedAccess:
		finding.Title = f.title() + " is not accessible"
		finding.Message = say("{} was compiled against a version that let it use {}. The one from {} does not.", user, f.title(), subject.source())
	case f.throw.Class == loading.AbstractMethodError:
		finding.Title = f.user.name() + " does not implement " + f.spelling()
		finding.Message = say("{} has no code for {}, which {} from {} demands.", user, f.spelling(), subject.name(), subject.source())
	case f.twin.class != "":
		finding.Title = f.twin.name() + " is no subtype of " + subject.name()
		finding.Message = say("{} from {} is used as an instance of {}, and is no subtype of that.", f.twin.name(), f.twin.source(), subject.name())
	default:
		finding.Title = f.title() + " has changed"
		finding.Message = say("{} was compiled against another {} than the one from {}, which has changed in a way that the JVM refuses.", user, subject.name(), subject.source())
	}
	switch {
	case better != nil && f.descriptor != "":
		finding.Message = append(finding.Message, say(" The copy in {} has it.", better.Entry)...)
	case better != nil:
		finding.Message = append(finding.Message, say(" There is another version in {}.", better.Entry)...)
	case f.user.member == nil:
		finding.Fix = say("Use classes that were built together.")
		return
	case subject.entry() == f.user.entry():
		finding.Fix = say("Build {} again from clean: its classes were not compiled together.", subject.entry().Path)
		return
	case subject.member == nil:
		finding.Fix = say("Use a version of {} that was built for Java {}.", f.user.entry().Path, j.Release)
		return
	default:
		finding.Fix = say("Replace {} with the version that {} was built against, or rebuild that against this one.", subject.entry().Path, f.user.entry().Path)
		return
	}
	finding.about(better.Entry)
	finding.Fix = say("Put {} before {} on {}, or in its place. If both are needed, leave the class out of one or relocate it.", better.Entry.Path, subject.entry().Path, subject.loader)
	finding.Change = putFirst(subject.loader, better.Entry)
}

func (j judge) describeTwins(finding *Finding, f *failure) {
	lower, upper := f.subject, f.twin
	if slices.Contains(upper.loader.Asked(), lower.loader) {
		lower, upper = upper, lower
	}
	name := f.subject.name()
	finding.Title, finding.Message = name+" exists twice", say("There is one {} from {}, and another from {}.", name, upper.source(), lower.source())
	switch {
	case f.code == Constraint && f.user.class != "":
		finding.Title = "Two loaders disagree on " + name
		finding.Message = append(finding.Message, say(" {} uses {}, whose signature must mean the same class to both.", f.user.name(), cmp.Or(classfile.Text(f.member), "a member"))...)
	case f.code == NotASubtype && lower.class == upper.class:
		finding.Title = f.member + " is not a subtype of its service"
		finding.Message = append(finding.Message, say(" The provider {} implements one, and {} asks for the other.", f.member, f.user.loader)...)
	case f.code == NotASubtype:
		finding.Title = f.member + " is not a subtype of its service"
		finding.Message = say("{} lists {} as a provider of {}, which it does not implement.", f.user.entry(), f.member, name)
		finding.Fix = say("Correct the list in {}, or use the version of the service that the provider was built for.", f.user.member.Name)
		return
	default:
		finding.Message = append(finding.Message, say(" An instance of one is cast to the other.")...)
	}
	j.mendTwins(finding, lower, upper)
}

func (c *checker) mendTwins(finding *Finding, lower, upper spot) {
	if lower.member == nil || !slices.Contains(lower.loader.Asked(), upper.loader) {
		finding.Fix = say("Put the class on a loader that both {} and {} ask first, and on neither of them.", upper.loader, lower.loader)
		return
	}
	removal := say("Leave the class out of {} on {}", lower.entry().Path, lower.loader)
	if finding.Change = takeOff(c.Arrangement, lower.loader, lower.entry()); finding.Change != nil {
		removal = say("Take {} off {}", lower.entry().Path, lower.loader)
	}
	finding.Fix = say("{} (in Maven, give its library the scope {}), or have that loader ask {} first for its package.", removal, "provided", upper.loader)
}

func (j judge) describeOther(finding *Finding, f *failure) {
	subject, user := f.subject, f.user
	pkg := classfile.Text(classfile.Dotted(classfile.PackageOf(subject.class)))
	switch {
	case f.code == SealedPackage:
		finding.Title = "The sealed package " + pkg + " is in two jars"
		finding.Message = say("{} takes the package {} from both {} and {}. One of them seals it, which keeps it to one jar.", subject.loader, pkg, f.twin.entry(), subject.entry())
		finding.Fix = say("Keep one of the jars, or give each a loader of its own.")
	case f.code == SplitPackage && f.throw.Class == loading.SecurityException:
		finding.Title = "The package " + pkg + " is only partly signed"
		finding.Message = say("{} takes the package {} from both {} and {}, and only one of them is signed.", subject.loader, pkg, f.twin.entry(), subject.entry())
		finding.Fix = say("Keep one of the jars, or remove the signature.")
	case f.code == SplitPackage:
		finding.Title = "The package " + pkg + " is split between loaders"
		finding.Message = say("{} from {} uses {} from {}, which is open only to its package. With different loaders they are in different packages.", user.name(), user.source(), f.title(), subject.source())
		finding.Fix = say("Put both on one loader, or make it public.")
	case f.code == NotExported:
		finding.Title = "The JDK does not export " + pkg
		finding.Message = say("{}, which is internal to the JDK.", needs(f))
		_, module, _ := strings.Cut(f.throw.Message, " because module ")
		module, _, _ = strings.Cut(module, " ")
		finding.Fix = say("Upgrade {}, or start the JVM with {}.", user.entry().Path, "--add-exports "+module+"/"+pkg+"=ALL-UNNAMED")
	case f.code == AppLoaderCast:
		finding.Title, finding.Class = "The system loader is no URLClassLoader", user.name()
		finding.Message = say("{} in {} casts the system loader to {}, which it has not been since Java 9.", user.name(), user.entry(), "URLClassLoader")
		finding.Fix = say("Load further jars in a new {} whose parent is the system loader.", "URLClassLoader")
	case f.code == ClassVersion:
		finding.Title = subject.entry().Path + " is too new for Java " + strconv.Itoa(j.Release)
		finding.Message = say("{} in {} was compiled for Java {}, and the target is Java {}.", subject.name(), subject.entry(), f.needs, j.Release)
		finding.Fix = say("Run on Java {} or later, or use a version that was compiled with {}.", f.needs, "--release "+strconv.Itoa(j.Release))
		if f.needs == 0 {
			finding.Message, finding.Fix = say("The JVM refuses the version of {} in {}.", subject.name(), subject.entry()), say("Compile it again, without preview features.")
		} else if f.needs <= scenario.Release && j.Scenario.Target == 0 {
			finding.Change = &explain.Change{Label: "Switch to Java 25", Release: scenario.Release}
		}
	case f.code == Prohibited:
		finding.Title = subject.name() + " is in a package of the JDK's"
		finding.Message = say("{} has {}, and only the JDK's own loaders may define classes in {}.", subject.entry(), subject.name(), "java.*")
		finding.Fix = say("Move the class to a package of its own.")
	case f.code == ProviderMissing:
		finding.Title = "The provider " + subject.name() + " is missing"
		finding.Message = say("{} in {} lists {}, which {} cannot find.", user.member.Name, user.entry(), subject.name(), subject.loader)
		finding.Fix = say("Add the provider's jar, or correct the list. A shading tool must relocate the names in it too.")
	case f.code == ProviderNotVisible:
		finding.Title = "No provider of " + subject.name() + " is in sight"
		finding.Message = say("{} in {} asks {} for providers of {}. {} has {}, but is on {}, which that loader never asks.", user.name(), user.entry(), subject.loader, subject.name(), f.twin.entry(), f.member, f.twin.loader)
		finding.Fix, finding.Change = say("Put {} on {}, or on one of its parents.", f.twin.entry().Path, subject.loader), putLast(subject.loader, f.twin.entry())
	case f.member != "":
		finding.Title = subject.name() + " cannot be read"
		finding.Message, finding.Fix = say("{} in {} is damaged: {}.", subject.member.Name, subject.entry(), words(f.member)), say("Fetch or build the jar again.")
	case f.throw.Class == loading.ClassFormatError:
		finding.Title = subject.name() + " is malformed"
		finding.Message = say("{} from {} is not a valid class file.", subject.name(), subject.source())
		finding.Fix = say("Fetch or build it again, and look for a build step that filters or rewrites class files.")
	default:
		finding.Title = "The JVM refuses " + subject.name()
		finding.Message = say("{} from {} is damaged, or does not fit the classes that it is used with.", subject.name(), subject.source())
		finding.Fix = say("Build it again against the jars that it runs with, and look for a tool that rewrites class files.")
	}
}
