package explain

import (
	"cmp"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// failure explains an error that the VM has raised or that a loader has thrown.
// One that passes up through several requests is explained where it starts.
func (r *reader) failure(e *trace.Event) *Card {
	for at := r.at - 1; e.Kind == trace.Failed && at >= 0; at-- {
		if before := r.log.Event(at); before.Thread == e.Thread && !before.JDK {
			if before.Error == e.Error && before.Message == e.Message {
				return nil
			}
			break
		}
	}
	card := r.byError(e)
	if card != nil && card.Title == "" {
		card.Title = e.Error[strings.LastIndexByte(e.Error, '.')+1:]
	}
	return card
}

func (r *reader) byError(e *trace.Event) *Card {
	says := func(words string) bool { return strings.Contains(e.Message, words) }
	switch name := strings.TrimPrefix(e.Error, "java.lang."); {
	case name == "ClassCastException" && e.Target != "":
		return r.cast(e)
	case name == "java.util.ServiceConfigurationError" && says("not a subtype"):
		return r.notASubtype(e)
	case name == "NoClassDefFoundError" && says("(wrong name: "):
		return wrongName(e)
	case name == "NoClassDefFoundError" && says("Could not initialize class "):
		return r.failedEarlier(e)
	case name == "ExceptionInInitializerError":
		return initializerFailed(e)
	case name == "NoSuchMethodError" || name == "NoSuchFieldError":
		return r.missingMember(e)
	case name == "java.io.InvalidClassException" && e.Class != "":
		return r.otherSerialForm(e)
	case name == "IllegalAccessError" && says("does not export"):
		return notExported(e, Say("Use a package that the module exports, or add {} to its {}.", "exports", "module-info"), "--add-exports")
	case name == "IllegalAccessError" && says("does not read"):
		return notExported(e, Say("Add {} to the {} of the module that uses it.", "requires", "module-info"), "--add-reads")
	case name == "IllegalAccessError" && r.splitPackage(e) != nil:
		return r.splitPackage(e)
	case slices.Contains([]string{"IllegalAccessError", "AbstractMethodError", "IncompatibleClassChangeError", "InstantiationError"}, name),
		name == "VerifyError" && (says("inherit from final") || says("overrides final")): // as Java 8 has them
		return &Card{Code: VersionSkew, Cause: Say("{} The compiler would have refused this, so a class has changed since.", sentence(cmp.Or(e.Message, e.By+" ended with "+name))), Fix: recompile()}
	case name == "SecurityException":
		return r.refused(e)
	case name == "UnsupportedClassVersionError":
		return r.classVersion(e)
	case name == "LinkageError" && says("attempted") && says("duplicate"):
		return &Card{Code: Duplicate, Cause: Say("{} A loader can know just one class of a name.", sentence(e.Message)),
			Fix: Say("Call {} first, while holding the lock of {}. To load a new version, make a new loader.", "findLoadedClass", "getClassLoadingLock")}
	case name == "VerifyError":
		return r.unverifiable(e)
	case name == "ClassFormatError" || name == "ClassCircularityError":
		return badClassFile(Say("The JVM refuses a class file"), e)
	case e.Kind == trace.Failed && says("zip file closed"):
		return closedCard(Say("{} was first asked for {} after its jar had been closed.", Loader(e.Loader), e.Class))
	}
	return nil
}

func sentence(message string) Text { return Text{{Text: strings.TrimSuffix(message, ".") + "."}} }

func notExported(e *trace.Event, fix Text, option string) *Card {
	return &Card{Code: NotExported, Cause: sentence(e.Message), Fix: Say("{} The option {} does the same, but only in the boot layer.", fix, option)}
}

func badClassFile(refusal Text, e *trace.Event) *Card {
	firstLine, _, _ := strings.Cut(e.Message, "\n")
	return &Card{Code: BadClassFile, Cause: Say("{}: {}.", refusal, firstLine),
		Fix: Say("Rebuild it together with the classes that it uses, and check any tool that rewrites or copies it.")}
}

func wrongName(e *trace.Event) *Card {
	asked, own, _ := strings.Cut(classfile.Dotted(strings.TrimSuffix(e.Message, ")")), " (wrong name: ")
	card := &Card{Code: WrongName, Cause: Say("The file that was found for {} holds the class {}.", asked, own), Fix: Say("Ask for {} exactly.", own)}
	if folder, tooHigh := strings.CutSuffix(asked, "."+own); tooHigh {
		card.Fix = Say("Ask for {}, with the folder {} on the path.", own, classfile.Slashed(folder))
	} else if top, _, inPackage := strings.Cut(own, "."); inPackage {
		card.Fix = Say("Ask for {} exactly, with the path at the folder above {}.", own, top+"/")
	}
	return card
}

func initializerFailed(e *trace.Event) *Card {
	return &Card{
		Code: Initializer, Cause: Say("The static initialiser of {} threw {}.", e.Class, e.Text),
		Fix: Say("Deal with that exception. The class stays unusable for as long as its loader lives."),
	}
}

func (r *reader) failedEarlier(e *trace.Event) *Card {
	card := &Card{
		Code: Initializer, Fix: Say("Deal with that first failure. The JVM never tries again."),
		Cause: Say("{} is there, but its static initialiser failed earlier: {}.", strings.TrimPrefix(e.Message, "Could not initialize class "), strings.TrimPrefix(e.Text, "java.lang.ExceptionInInitializerError: Exception ")),
	}
	for _, first := range slices.Backward(r.cards) {
		if cause := r.log.Event(first.At); cause.Kind == trace.Error && first.Code != Initializer && strings.Contains(e.Text, cause.Thrown()) {
			card.Fix, card.Change = first.Fix, first.Change
			break
		}
	}
	return card
}

// refused explains the SecurityExceptions that loaders throw.
func (r *reader) refused(e *trace.Event) *Card {
	search := r.lastAbout(e.Class, func(s *trace.Event) bool { return s.Kind == trace.Search && s.OK })
	where := "its jar"
	if search != nil {
		where = search.Place()
	}
	switch message := strings.ToLower(e.Message); {
	case strings.HasPrefix(message, "sealing violation"):
		first := r.last(trace.Define, func(d *trace.Event) bool {
			return d.Loader == e.Loader && packageOf(d.Class) == packageOf(e.Class)
		})
		return &Card{
			Code:  Sealing,
			Cause: Say("{} has the package {}{}, and now finds {} in {}. One of the two jars seals the package, which keeps it to one jar.", Loader(e.Loader), packageOf(e.Class), from(first), e.Class, where),
			Fix:   Say("Keep one of the jars, or give each a loader of its own."),
		}
	case strings.Contains(message, "prohibited package"):
		return &Card{Code: Prohibited, Cause: Say("Only the JDK's own loaders may define a class in {}: {}.", "java.*", e.Message), Fix: Say("Move the class to another package, or leave {} to the parent.", "java.*")}
	case strings.Contains(message, "digest"):
		return &Card{
			Code: StaleSignature, Cause: Say("A jar that {} opened for {} has signature files that vouch for other content. Merging a signed jar into another leaves it so.", Loader(e.Loader), e.Class),
			Fix: Say("Leave {}, {}, {} and {} out when merging, or sign the result.", "META-INF/*.SF", "*.RSA", "*.DSA", "*.EC"),
		}
	}
	return nil
}

func deadlock(e *trace.Event) *Card {
	card := &Card{Code: Deadlock, Title: "Deadlock", Fatal: true, Cause: Say("None of these can go on: {}", sentence(e.Message))}
	switch {
	case strings.Contains(e.Message, "to initialise"):
		card.Cause = Say("{} A static initialiser holds a lock that no thread dump shows.", card.Cause)
		card.Fix = Say("Break the cycle between the initialisers, or initialise one of the classes before starting the threads.")
	case e.Loader != "":
		card.Fix = Say("Register {} as parallel capable, so that it locks each class name instead of itself.", Loader(e.Loader))
	default:
		card.Fix = Say("Have every thread take the locks in the same order.")
	}
	return card
}

// leak explains why a loader is alive, where there is a sign that it should not be.
func (r *reader) leak(e *trace.Event) *Card {
	path := strings.Join(e.Path, " → ")
	step := r.log.At(r.at).Step()
	dropped := r.scenario != nil && step > 0 && r.scenario.Steps[step-1].Do == scenario.Drop
	card := &Card{Code: Leak, Title: "A loader is not collected", Cause: Say("{} stays alive with all its classes, held by {}.", Loader(e.Loader), Text(e.Holders()))}
	switch {
	case strings.Contains(path, "ThreadLocalMap"):
		card.Fix = Say("Call {} on the ThreadLocal at the end of each task, or replace the thread afterwards.", "remove()")
	case len(e.Path) == 0 || !r.closed[e.Loader] && !dropped || strings.Contains(e.Path[0], " on thread ") && !strings.Contains(path, "static field"):
		return nil
	case strings.Contains(path, "contextClassLoader"):
		card.Fix = Say("Set the thread's context loader back, or end the thread.")
	default:
		card.Fix = Say("Clear one of these references when the loader is retired.")
	}
	return card
}
