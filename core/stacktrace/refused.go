package stacktrace

import (
	"strconv"

	d "loaderlab/core/diagnose"
)

// refusedRules read the failures in which a class file is found, and not accepted.
func refusedRules() []rule {
	const version, security = "UnsupportedClassVersionError", "SecurityException"
	return []rule{
		on(version, `^% has been compiled by .*?version (\d+)\.\d+\).*? up to (\d+)\.\d+`, func(f *failure, m []string) {
			tooNew(f, m[1])
			f.Release = release(m[3])
			f.means("{} was compiled for Java "+strconv.Itoa(release(m[2]))+", and the JVM is Java "+strconv.Itoa(f.Release)+". Run it on a newer one, or use a build for the older.", f.Class)
		}),
		on(version, `^(?:Preview features are not enabled for )?%`, func(f *failure, m []string) {
			tooNew(f, m[1])
			f.means("This JVM does not accept the class file version of {}. It is too new, or uses preview features, which need {} on the very release that compiled them.", f.Class, "--enable-preview")
		}),
		on(security, `^sealing violation: (?:can't seal )?package %`, func(f *failure, m []string) {
			f.is("A sealed package is in two jars", "", d.SealedPackage, d.SplitPackage, d.DuplicateClasses)
			f.concerns(m[1])
			f.means("One jar seals the package {}, and another on the same loader has classes in it too. Often they are two versions of one library. Drop all the jars of that loader.", m[1])
		}),
		on(security, `^class "%"'s signer information`, func(f *failure, m []string) {
			f.is("A package has two signers", m[1], d.StaleSignature, d.SplitPackage, d.SealedPackage, d.DuplicateClasses)
			f.means("The package of {} is in two jars that are not signed alike. Often one is a repackaged copy of the other.", f.Class)
			f.want(m[1], "with every jar that has its package")
		}),
		on(security, `^(?:Invalid signature file digest|\S+ digest error for %\.class|[Ii]nvalid \S+ signature file digest|no manifest section)`, func(f *failure, m []string) {
			f.is("A jar's signature is stale", m[1], d.StaleSignature)
			f.about = nil // the fault is the whole jar's
			f.means("A jar was changed after it was signed. A fat jar often keeps the {} files of a library that went into it: leave those out. Drop the jar that was being started or loaded.", "META-INF/*.SF")
			f.want(m[1], "which was changed")
		}),
		on(security, `[Pp]rohibited package name: %`, func(f *failure, m []string) {
			f.is("Only the JDK may define java.*", "", d.Prohibited)
			f.concerns(m[1])
			f.means("A loader tried to define a class in {}. It must leave such names to its parent, and your own classes need another package.", m[1])
		}),
		on("ClassCircularityError", `^%`, func(f *failure, m []string) {
			f.is("A class is its own supertype", m[1], d.IncompatibleChange, d.BadClassFile, d.DuplicateClasses)
			f.means("Loading {} needed that class itself. Versions with different hierarchies are mixed, or an agent uses the class while transforming it.", f.Class)
			f.want(m[1], "with those of its supertypes")
		}),
		on("VerifyError", `Location: %\.[^.(]+\(|class: %,`, func(f *failure, m []string) { damaged(f, m[1]+m[2]) }),
		on("ClassFormatError", `in class file %`, func(f *failure, m []string) { damaged(f, m[1]) }),
		on("ClassFormatError|VerifyError", ``, func(f *failure, _ []string) { damaged(f, "") }),
	}
}

// release returns the Java release of a class file's major version.
func release(major string) int {
	const beforeJava1 = 44
	n, _ := strconv.Atoi(major) // the pattern has found digits
	return max(0, n-beforeJava1)
}

func tooNew(f *failure, class string) {
	f.is("A class is too new for this JVM", class, d.ClassVersion, d.LostMultiRelease)
	f.want(class, "which is too new")
}

func damaged(f *failure, class string) {
	f.is("A class file is not valid", class, d.BadClassFile, d.UnreadableEntry)
	f.means("The JVM refuses the bytes of {}. The file is damaged, a tool has rewritten it wrongly, or it is from a jar of stubs that is only meant to be compiled against.", named(f.Class, "a class"))
	f.want(class, "which is refused")
}
