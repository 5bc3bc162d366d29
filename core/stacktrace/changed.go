package stacktrace

import (
	"cmp"

	d "loaderlab/core/diagnose"
)

// changedRules read the failures in which a class is not the version that its user was compiled against.
func changedRules() []rule {
	method := func(f *failure, m []string) { missingMember(f, "method", m[1], m[2]) }
	changed := func(f *failure, m []string) { incompatible(f, m[1], "") }
	supertype := func(f *failure, m []string) { incompatible(f, m[2], m[1]) }
	const incompatibleChange = "IncompatibleClassChangeError"
	return []rule{
		on("NoSuchMethodError", `^%: method '?(?:\S+ )?~\(`, method),
		on("NoSuchMethodError", `%\.~\([^)]*\)\S*`, method),
		on("NoSuchFieldError", `^Class % does not have member field '\S+ ~'`, func(f *failure, m []string) { missingMember(f, "field", m[1], m[2]) }),
		on("NoSuchFieldError", `^~`, func(f *failure, m []string) { missingMember(f, "field", "", m[1]) }),
		on("AbstractMethodError", `^Receiver class % .*?~\(.*?' of (?:interface|abstract class|class) %`, func(f *failure, m []string) { unimplemented(f, m[1], m[2], m[3]) }),
		on("AbstractMethodError", `%\.~\(`, func(f *failure, m []string) { unimplemented(f, m[1], m[2], "") }),
		on("AbstractMethodError", ``, func(f *failure, _ []string) { unimplemented(f, "", "", "") }),
		on("IllegalAccessError|IllegalAccessException", `class % \(in [^)]*\) cannot access class % \(in [^)]*\) because module (\S+) does not (export|read) (?:module )?(\S+)`, func(f *failure, m []string) {
			f.is("A module keeps a class to itself", m[2], d.NotExported)
			f.means("{} uses {}, but the module {} does not "+m[4]+" {}. Use a version of the code that does without it, or start Java with {}.", m[1], m[2], m[3], m[5], "--add-"+m[4]+"s")
			f.want(m[1], "which uses it")
		}),
		on("IllegalAccessError", `class % tried to access [a-z ]*(?:method '?(?:\S+ )?|field )%\.~`, func(f *failure, m []string) { denied(f, m[1], m[2], m[3]) }),
		on("IllegalAccessError", `tried to access (?:method|field) %\.~\S* from class %`, func(f *failure, m []string) { denied(f, m[3], m[1], m[2]) }),
		on("IllegalAccessError", `to access class % from class %`, func(f *failure, m []string) { denied(f, m[2], m[1], "") }),
		on("IllegalAccessError", `class % cannot access its (?:abstract )?super\w+ %`, func(f *failure, m []string) { denied(f, m[1], m[2], "") }),
		on("IllegalAccessError", `final field %\.~`, changed),
		on("IllegalAccessError", `(?:%\.~\()?`, func(f *failure, m []string) { denied(f, "", m[1], m[2]) }),
		on("InaccessibleObjectException", `module (\S+) does not "(open|export)s (\S+)"`, func(f *failure, m []string) {
			f.is("A module refuses reflection", "", d.NotExported)
			f.concerns(m[3])
			f.means("Code reflects on {}, which the module {} does not "+m[2]+". Since Java 16 that fails by default. Use a newer version of that code, or start Java with {}.",
				m[3], m[1], "--add-"+m[2]+"s "+m[1]+"/"+m[3]+"=ALL-UNNAMED")
		}),
		on(incompatibleChange, `^Class % does not implement the requested interface %`, func(f *failure, m []string) {
			supertype(f, m)
			f.codes = append(f.codes, d.TwinTypes)
			f.means("{} does not implement the {} that the caller knows. It is of a version that lacks the interface, or two loaders have each defined that.", m[1], m[2])
		}),
		on(incompatibleChange+"|VerifyError", `class % (?:has interface|can ?not implement|cannot inherit from \w+ \w+|is not a permitted subclass of) %`, supertype),
		on(incompatibleChange, `subclass % is in .* sealed \w+ %`, supertype),
		on(incompatibleChange+"|VerifyError", `class % overrides final method (?:%\.[^.(]+\()?`, supertype),
		on(incompatibleChange, `(?:^Found \w+|for class) %`, changed),
		on(incompatibleChange, `(?:[Mm]ethods?:? '?(?:\S+ )??|field )%\.~`, changed),
		on(incompatibleChange, `()`, changed),
		on("VerifyError", `^Cannot inherit from final class()`, changed),
		on("InstantiationError", `^%`, changed),
		on("VerifyError", `Location: %\.~\(.*?Type '%' \([^)]*\) is not assignable to '%'`, func(f *failure, m []string) {
			f.is("A class no longer extends another", m[3], d.IncompatibleChange, d.BadClassFile, d.TwinTypes, d.DuplicateClasses)
			f.concerns(m[1])
			f.means("{} uses a {} as a {}, which it was at compile time and is not now. One of the two is of another version, or from another loader.", binaryName(m[1]), f.Class, binaryName(m[4]))
			f.want(m[1], "which is refused")
			f.want(m[3], "which has changed: drop every copy")
			f.want(m[4], "which it should extend")
		}),
		on("InvalidClassException", `^%; local class incompatible`, func(f *failure, m []string) {
			f.is("An object was written by another version of its class", m[1], d.DuplicateClasses)
			f.means("The {} that wrote the stream and the one that reads it differ in their {}.", f.Class, "serialVersionUID")
			f.want(m[1], "from both sides")
		}),
	}
}

const anotherVersion = " Another version of its library is on the path, or comes first."

func missingMember(f *failure, kind, class, member string) {
	f.is("A "+kind+" is missing from this version", class, d.MissingMember, d.IncompatibleChange)
	if f.Member = member; class != "" {
		f.codes = append(f.codes, d.DuplicateClasses)
	}
	advice := anotherVersion
	if inJDK(f.Class) {
		advice = " It was compiled against a newer JDK than it runs on: compile with javac's --release."
	}
	f.means("{} was compiled against a version of {} that has the "+kind+" {}. The one that was loaded lacks it."+advice, named(f.caller(), "The caller"), named(f.Class, "some class"), member)
	f.want(f.caller(), "which uses it")
	f.want(class, "which lacks it: drop every copy")
}

func unimplemented(f *failure, class, method, declarer string) {
	f.is("A class lacks a method of its interface", class, d.IncompatibleChange, d.MissingMember, d.DuplicateClasses)
	f.concerns(declarer)
	f.Member = method
	f.means("{} was compiled before {} had {}, so it does not implement that. The implementation is older than its API.",
		named(f.Class, "A class"), named(binaryName(declarer), "its supertype"), named(method, "some method"))
	f.want(class, "the implementation")
	f.want(declarer, "the API: drop every copy")
}

func denied(f *failure, user, class, member string) {
	f.is("Access is denied", class, d.NarrowedAccess, d.SplitPackage, d.DuplicateClasses)
	f.concerns(user)
	target := f.Class
	if f.Member = member; member != "" {
		target += "." + member
	}
	f.means("{} may not use {}, though it could at compile time. Either this version has narrowed its access, or two loaders share the package, which makes it two packages.",
		named(binaryName(cmp.Or(user, f.caller())), "The caller"), named(target, "a class or member"))
	f.want(user, "which uses it")
	f.want(class, "which refuses: drop every copy")
}

func incompatible(f *failure, class, user string) {
	f.is("A class has changed its shape", class, d.IncompatibleChange)
	if f.concerns(user); class != "" {
		f.codes = append(f.codes, d.DuplicateClasses)
	}
	f.means("{} is not what {} was compiled against: it has changed between class and interface, or in what is static, final or abstract."+anotherVersion,
		named(f.Class, "Some class"), named(binaryName(cmp.Or(user, f.caller())), "its user"))
	f.want(user, "which depends on it")
	f.want(class, "which has changed: drop every copy")
}
