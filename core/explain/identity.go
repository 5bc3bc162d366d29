package explain

import (
	"cmp"
	"strings"

	"loaderlab/core/trace"
)

// This file has the failures that come of one name meaning two classes, or one package being in two loaders.

// twins says who defined two classes of one name.
func (r *reader) twins(class, a, b string) Text {
	return Say("{} defined one {}{}, and {} another{}.", Loader(a), class, from(r.definition(class, a)), Loader(b), from(r.definition(class, b)))
}

func keepOne(class, a, b string) Text {
	return Say("Keep one copy of {}, in a loader that both {} and {} ask first, and leave it out of the other jars.", class, Loader(a), Loader(b))
}

func (r *reader) cast(e *trace.Event) *Card {
	const title = "ClassCastException"
	if strings.HasSuffix(e.Class, "$AppClassLoader") && e.Target == "java.net.URLClassLoader" {
		return &Card{
			Code: AppLoaderCast, Title: title, Cause: Say("Since Java 9 the system loader is no {}.", "URLClassLoader"),
			Fix:    Say("Load the extra jars in a new {} whose parent is the system loader.", "URLClassLoader"),
			Change: r.switchTo(8),
		}
	}
	// The object's own class may have another name, and only implement a namesake of the target.
	target, own := strings.Trim(e.Target, "[;"), e.Loader
	if strings.HasPrefix(e.Target, "[") {
		target = strings.TrimPrefix(target, "L")
	}
	cause := Say("To the JVM a class is a name together with its loader, so these are unrelated types.")
	if e.Class != e.Target {
		supertype := r.seenBy(target, e.Loader)
		if supertype == nil || supertype.Loader == e.TargetLoader || !r.hasSupertype(e.Class, target) {
			return nil
		}
		own, cause = supertype.Loader, Say("{} is a subtype of the first, and the cast is to the second.", e.Class)
	}
	card := &Card{
		Code: NamesakeCast, Title: title, Cause: Say("{} {}", r.twins(target, own, e.TargetLoader), cause),
		Fix: keepOne(target, own, e.TargetLoader), Change: r.share(target, own, e.TargetLoader),
	}
	if r.lastAbout(target, func(e *trace.Event) bool {
		return e.Loader == own && e.By == "java.io.ObjectInputStream.resolveClass"
	}) != nil {
		card.Code = Deserialized
		card.Cause = Say("{} {} resolved the name in {}, the loader of the code that called it.", card.Cause, "ObjectInputStream", Loader(own))
		card.Fix = Say("Override {} to use the context loader, or load the code that reads the stream in {}.", "resolveClass", Loader(e.TargetLoader))
	}
	return card
}

// hasSupertype follows the requests for supertypes that the definition of a class made.
func (r *reader) hasSupertype(class, wanted string) bool {
	subtypes := map[string]bool{class: true}
	for known := 0; known < len(subtypes) && !subtypes[wanted]; {
		known = len(subtypes)
		r.last(trace.Request, func(e *trace.Event) bool {
			if (e.Why == trace.Superclass || e.Why == trace.Interface) && subtypes[e.By] {
				subtypes[e.Class] = true
			}
			return false
		})
	}
	return subtypes[wanted]
}

func (r *reader) constraint(e *trace.Event) *Card {
	a, b := e.Loader, e.TargetLoader
	for _, each := range []*string{&a, &b} {
		if define := r.seenBy(e.Class, *each); define != nil {
			*each = define.Loader
		}
	}
	member := e.By
	if imposed := r.lastAbout(e.Class, func(c *trace.Event) bool { return c.Kind == trace.Constraint && c.By != "" }); imposed != nil {
		member = imposed.By
	}
	owner := member[:max(0, strings.LastIndex(member, "."))]
	borrower := e.Loader // of the member's class
	if r.definition(owner, borrower) != nil {
		borrower = e.TargetLoader
	}
	first, second := r.definition(e.Class, a), r.definition(e.Class, b)
	clash := Say("{} has one{}, and {} another{}.", Loader(a), from(first), Loader(b), from(second))
	if first == nil && second != nil {
		source := r.lastAbout(e.Class, func(s *trace.Event) bool { return s.Kind == trace.Search && s.OK && s.Loader == a })
		clash = Say("{} already has one{}, so the JVM refuses to let {} load another{}.", Loader(b), from(second), Loader(a), from(source))
	}
	return &Card{
		Code: Constraint, Title: "Loader constraint violation",
		Cause: Say("{} passes a {} between {} and {}, so both must mean the same class by that name. But {}",
			member, e.Class, Loader(e.Loader), Loader(e.TargetLoader), clash),
		Fix:    Say("{} Or give {} its own copy of {} too.", keepOne(e.Class, a, b), Loader(borrower), cmp.Or(owner, member)),
		Change: r.share(e.Class, a, b),
	}
}

func (r *reader) notASubtype(e *trace.Event) *Card {
	_, rest, _ := strings.Cut(e.Message, ": ")
	provider := r.definitions(strings.TrimSuffix(strings.TrimPrefix(rest, "Provider "), " not a subtype"))
	if len(provider) == 0 {
		return nil
	}
	defined := provider[len(provider)-1]
	other := r.seenBy(e.Class, defined.Loader)
	if other == nil || other.Loader == e.Loader {
		return nil
	}
	return &Card{
		Code: NotASubtype, Title: "A service provider is not a subtype",
		Cause:  Say("{} The provider {} implements the first, and ServiceLoader was asked for the second.", r.twins(e.Class, other.Loader, e.Loader), defined.Class),
		Fix:    Say("Leave the interface's jar out of {}, or load its package parent-first.", Loader(e.Loader)),
		Change: r.share(e.Class, other.Loader, e.Loader),
	}
}

func packageOf(class string) string { return class[:max(strings.LastIndexByte(class, '.'), 0)] }

// classOf returns the class part of a member's qualified name.
func classOf(member string) string { return packageOf(member) }

// splitPackage explains an IllegalAccessError whose message places two classes of one package in different loaders.
func (r *reader) splitPackage(e *trace.Event) *Card {
	var names []string
	if r.isOn8 {
		names = accessed8(e.Message)
	} else {
		for clause := range strings.SplitSeq(e.Message[strings.LastIndex(e.Message, " (")+1:], "; ") {
			class, _, _ := strings.Cut(strings.TrimPrefix(clause, "("), " is in ")
			names = append(names, class)
		}
	}
	var classes []*trace.Event
	for _, class := range names {
		if define := r.seenBy(class, e.From); define != nil {
			classes = append(classes, define)
		}
	}
	if len(classes) != 2 || packageOf(classes[0].Class) != packageOf(classes[1].Class) || classes[0].Loader == classes[1].Loader {
		return nil
	}
	a, b := classes[0], classes[1]
	return &Card{
		Code: SplitPackage, Title: "IllegalAccessError",
		Cause: Say("{} defined {}{}, and {} defined {}{}. With different loaders they are in different packages at run time, so neither can use, or override, what is package-private in the other.",
			Loader(a.Loader), a.Class, from(a), Loader(b.Loader), b.Class, from(b)),
		Fix: Say("Load both in one loader, or make the members public."),
	}
}
