package stacktrace

import (
	"cmp"
	"strings"

	d "loaderlab/core/diagnose"
	"loaderlab/core/explain"
)

// missingRules read the failures in which something is not found.
func missingRules() []rule {
	return []rule{
		on("NoClassDefFoundError", `^Could not initialize class %`, func(f *failure, m []string) {
			failedInitialiser(f, m[1])
			f.means("{} was found, but its static initialiser failed earlier, and the JVM never tries one twice. {}", f.Class,
				initialiserCause(f, "The cause is in the first error for that class: look further up the log, for an ExceptionInInitializerError or a linkage error."))
		}),
		on("ExceptionInInitializerError", ``, func(f *failure, _ []string) {
			class := ""
			for _, c := range cmp.Or(f.root, f.throw).frames {
				if c.method == "<clinit>" && class == "" {
					class = c.class
				}
			}
			failedInitialiser(f, class)
			f.means("The static initialiser of {} threw an exception, so each later use of the class fails too. {}", named(class, "a class"),
				initialiserCause(f, "Paste the lines from “Caused by” on too: they say why."))
		}),
		on("NoClassDefFoundError", `^% \(wrong name: %\)`, func(f *failure, m []string) {
			f.is("A class file lies under the wrong name", m[1], d.WrongPath, d.PackedForLaunch, d.NearMiss)
			f.concerns(m[2])
			f.means("A file's path and the class inside it differ: one says {}, the other {}. A class must lie under its package's folders, counted from the root of the jar or path entry.",
				f.Class, binaryName(m[2]))
			f.want(m[1], "which is misplaced")
		}),
		on("NoClassDefFoundError", `^%`, func(f *failure, m []string) {
			class := m[1]
			if strings.HasSuffix(class, ";") { // reflection names a field's type by its descriptor
				class = "[" + class
			}
			notFound(f, class, "{} was there when {} was compiled, but that code's loader cannot find it now.", named(f.caller(), "the code that uses it"))
		}),
		on("ClassNotFoundException", `^(?:Class |Unable to load class |Provider for |Cannot find class: )?['"]?%`, func(f *failure, m []string) {
			notFound(f, m[1], "{} was asked for by name, by {}, and the loader that was asked cannot find it.", named(f.caller(), "reflection or configuration"))
		}),
		on(launcherFailure, `^%`, func(f *failure, m []string) {
			notFound(f, m[1], "The launcher cannot load {}, or one of its supertypes, from {}.", explain.Say("the class path"))
		}),
		on("ServiceConfigurationError", `^%: Provider % not found`, func(f *failure, m []string) {
			f.is("A service's provider is not found", m[2], d.ProviderMissing, d.ProviderNotVisible, d.NotVisible, d.MissingClass)
			f.means("A file {} names {}, which the loader that was searched cannot find. Shading often renames a class and not that file.", "META-INF/services/"+m[1], f.Class)
			f.want(m[2], "the provider")
			f.want(m[1], "the service")
		}),
		on("ServiceConfigurationError", `^%: (?:Provider )?%`, func(f *failure, m []string) {
			f.is("A service's provider cannot be made", m[2], d.ProviderMissing, d.MissingClass, d.NotVisible, d.MissingMember, d.NarrowedAccess)
			f.means("{} is listed as a provider of {}, and could not be created. It needs a public constructor without parameters, and all that this uses.", f.Class, m[1])
			if strings.Contains(f.message, "subtype") {
				f.is("A provider implements another copy of its service", m[2], d.NotASubtype, d.TwinTypes, d.DuplicateClasses, d.IdenticalClasses)
				f.concerns(m[1])
				f.means("{} does not implement the {} that was asked for. Most often two loaders have each defined that interface, and the provider got the other one.", f.Class, m[1])
			}
			f.want(m[2], "the provider")
			f.want(m[1], "the service: drop every copy")
		}),
		on("SQLException", `^No suitable driver(?: found for (jdbc:\w+))?`, func(f *failure, m []string) {
			f.is("No JDBC driver is visible", "", d.ProviderNotVisible, d.ProviderMissing)
			f.concerns("java.sql.Driver")
			f.means("No driver that the caller's loader can see accepts {}. {} looks for drivers only once, through the context loader of that moment, and ignores those of other loaders. Drop the driver's jar too, and check the address.",
				named(m[1], "the address"), "DriverManager")
		}),
		on("UnsatisfiedLinkError", `already loaded in another classloader`, func(f *failure, _ []string) {
			f.is("Two loaders want one native library", f.caller(), d.TwinTypes, d.DuplicateClasses, d.IdenticalClasses)
			f.means("A native library belongs to the first loader that loads it. Move the jar of {} to a parent that both share.", named(f.Class, "the class that loads it"))
		}),
		on("UnsatisfiedLinkError", ``, func(f *failure, _ []string) {
			f.is("Native code is missing", "")
			f.means("The class was loaded, but a native library or one of its functions was not. That lies outside the jars: check {}, and the library's version and platform.", "java.library.path")
		}),
	}
}

func notFound(f *failure, class, meaning string, other explain.Text) {
	f.is("A class is not found", class, d.NotVisible, d.NearMiss, d.MissingClass, d.PackedForLaunch, d.WrongPath, d.BackslashNames,
		d.ManifestLastLine, d.LostMultiRelease, d.ProviderMissing, d.ProviderNotVisible)
	f.means(meaning+" Its jar is missing, is of another version, or is on a loader that this one does not ask.", f.Class, other)
	f.want(f.caller(), "which needs it")
	f.want(class, "if any jar has it")
}

func failedInitialiser(f *failure, class string) {
	f.is("A static initialiser failed", class)
	if f.blameless = true; class != "" {
		f.codes = []d.Code{d.MissingMember, d.MissingClass, d.NotVisible, d.IncompatibleChange, d.NarrowedAccess, d.ClassVersion}
	}
	f.want(class, "with the jars that it uses")
}

// initialiserCause is for a cause that no rule reads, or none.
func initialiserCause(f *failure, otherwise string) explain.Text {
	if f.root == nil || f.root.name == "" {
		return explain.Say(otherwise)
	}
	message, _, _ := strings.Cut(f.root.message, "\n")
	return explain.Say("The cause is {}, which is not a failure to load a class.", strings.TrimSuffix(f.root.name+": "+message, ": "))
}

// named gives a name as code, or else some words in its place.
func named(name, otherwise string) explain.Text {
	if name == "" {
		return explain.Say(otherwise)
	}
	return explain.Say("{}", name)
}
