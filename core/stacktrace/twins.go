package stacktrace

import (
	"strings"

	d "loaderlab/core/diagnose"
)

// twinRules read the failures in which two classes have one name.
func twinRules() []rule {
	// Java 9 and 10 put the module before each name.
	const module = `(?:class |[\w.]+/)?`
	violated := func(f *failure, m []string) { constraint(f, m[1]) }
	return []rule{
		on("ClassCastException", `^`+module+`% (?:\(in module: [^)]*\) )?cannot be cast to `+module+`%`, cast),
		on("ClassCastException", `^Cannot cast % to %`, cast),
		on("LinkageError", `different Class objects for (?:the )?type %`, violated),
		on("LinkageError", `resolved type, %, have different`, violated),
		on("LinkageError", `(?:wants to load \w+ |different type with name ")%`, violated),
		on("LinkageError", `duplicate [a-z ]+ definition for (?:name: ")?%`, func(f *failure, m []string) {
			f.is("A loader defined one class twice", m[1])
			f.means("A loader was told to define {} again. Its {} must call {} first, and hold the lock for that name meanwhile. The fault is in the loader's code, or an agent's, and not in the jars.",
				f.Class, "loadClass", "findLoadedClass")
		}),
	}
}

const keepOne = " Keep one copy, in a loader that both ask first."

func twin(f *failure, title, class string) {
	f.is(title, class, d.TwinTypes, d.NotASubtype, d.Constraint, d.DuplicateClasses, d.IdenticalClasses)
	f.want(class, "from both loaders: drop each on its own")
}

func cast(f *failure, m []string) {
	from, to := binaryName(m[1]), binaryName(m[2])
	switch {
	case strings.HasSuffix(from, "$AppClassLoader") && to == "java.net.URLClassLoader":
		f.is("The application's loader is no URLClassLoader", "", d.AppLoaderCast)
		f.means("{} casts the application's loader to {}, which it was until Java 8. Use a newer version of that code, or give it a loader of its own.", named(f.caller(), "Some code"), to)
	case from == to:
		twin(f, "Two loaders have each defined the class", to)
		f.means("There are two classes named {}. To the JVM a class is a name together with its loader, so they are unrelated types."+keepOne, to)
	case inJDK(to), strings.Contains(strings.ReplaceAll(f.message, "\n", " "), " are in "):
		f.is("An ordinary failed cast", to, d.IncompatibleChange)
		f.means("{} is not a {}, and nothing here points to two loaders. Look at the code, or at a version in which the one no longer extends the other.", from, to)
	default:
		twin(f, "The target of a cast may exist twice", to)
		f.means("If {} does extend or implement {}, it has another loader's copy of that than the code that casts."+keepOne, from, to)
		f.want(from, "which was cast")
	}
}

func constraint(f *failure, class string) {
	twin(f, "Two loaders disagree on a type", class)
	f.codes = append([]d.Code{d.Constraint}, f.codes...)
	f.means("Classes of two loaders pass a {} between them, and each loader has its own class of that name."+keepOne, f.Class)
}
