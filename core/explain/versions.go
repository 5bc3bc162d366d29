package explain

import (
	"regexp"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/trace"
)

// This file has the failures that come of a class being another version than the one expected.

func recompile() Text {
	return Say("Run with the version of the library that the code was compiled against, or compile it against this one.")
}

// missingMember looks for another copy of the class, which has the member.
func (r *reader) missingMember(e *trace.Event) *Card {
	class, spelling := parseMember(e.Message)
	if r.isOn8 {
		class, spelling = r.member8(e)
	}
	used := r.seenBy(class, e.From)
	if used == nil {
		return &Card{Code: VersionSkew, Cause: Say("{} was compiled against a member that is not there: {}.", e.By, e.Message), Fix: recompile()}
	}
	kind := "field"
	if strings.Contains(spelling, "(") {
		kind = "method"
	}
	cause := Say("{} was compiled against a {} with the "+kind+" {}. The one that {} defined{} lacks it.", e.By, class, spelling, Loader(used.Loader), from(used))
	return r.skew(cause, used, r.userOf(e), "has it", func(m member) bool { return slices.Contains(r.files.spellings(m), spelling) })
}

// userOf returns the class whose code has failed. For a resolve step, the event names no method of it.
func (r *reader) userOf(e *trace.Event) string {
	if r.definition(e.By, e.From) != nil {
		return e.By
	}
	return classOf(e.By)
}

// parseMember reads the message of a NoSuchMethodError or NoSuchFieldError. The spelling lacks the class, as in "void m(int)".
func parseMember(message string) (class, spelling string) {
	before, quoted, _ := strings.Cut(message, "'")
	quoted, _, _ = strings.Cut(quoted, "'")
	if before != "" {
		class, _, _ = strings.Cut(strings.TrimPrefix(before, "Class "), " ")
		return strings.TrimSuffix(class, ":"), quoted
	}
	result, rest, _ := strings.Cut(quoted, " ")
	name, _, _ := strings.Cut(rest, "(")
	class = classOf(name)
	return class, result + " " + strings.TrimPrefix(rest, class+".")
}

var (
	verifiedMethod = regexp.MustCompile(`Location:\s+([^\s.]+)\.([^\s(]+)\(`)
	notAssignable  = regexp.MustCompile(`Type '([^'\[]+)' \(.*\) is not assignable to '([^'\[]+)'`)
)

// unverifiable reads a VerifyError's details for the method, and for a class that is no longer a subclass of another.
func (r *reader) unverifiable(e *trace.Event) *Card {
	where := verifiedMethod.FindStringSubmatch(e.Message)
	if where == nil {
		return badClassFile(Say("The verifier refuses a class file"), e)
	}
	class := classfile.Dotted(where[1])
	method := class + "." + where[2]
	refused := badClassFile(Say("The verifier refuses {}", method), e)
	types := notAssignable.FindStringSubmatch(e.Message)
	verified := r.lastAbout(class, func(v *trace.Event) bool { return v.Kind == trace.Verify })
	if types == nil || verified == nil {
		return refused
	}
	sub, super := classfile.Dotted(types[1]), classfile.Dotted(types[2])
	cause := Say("The verifier refuses {}, which uses a {} as a {}.", method, sub, super)
	used := r.seenBy(sub, verified.Loader)
	if used == nil || r.hasSupertype(sub, super) {
		refused.Cause = cause
		return refused
	}
	cause = Say("{} The {} that {} defined{} is no subclass of that, so it is not the version that {} was compiled against.", cause, sub, Loader(used.Loader), from(used), class)
	return r.skew(cause, used, class, "is one", func(m member) bool {
		return slices.ContainsFunc(r.files.ancestry(m), func(f *classfile.File) bool { return f.SuperName == types[2] })
	})
}

// skew makes the card for a class that does not suit its user, with the first other copy that does.
func (r *reader) skew(cause Text, used *trace.Event, user, suitsHow string, suits func(member) bool) *Card {
	copies := r.files.copies(used.Class)
	at := slices.IndexFunc(copies, func(m member) bool { return !sameEntry(m.entry, used.Place()) && suits(m) })
	if at < 0 {
		return &Card{Code: VersionSkew, Cause: cause, Fix: recompile()}
	}
	other := copies[at]
	cause = Say("{} The copy in {} "+suitsHow+".", cause, other.entry)
	if rival, spelling := r.rival(used, other, user); rival != "" {
		return &Card{
			Code:  VersionDiamond,
			Cause: Say("{} But that copy lacks {}, which {} uses, so no order of the two suits both.", cause, spelling, rival),
			Fix: Say("Give each version a loader of its own, and have the loader of {} delegate to the one with {}, or import the package {} from it. Or relocate one version to another package.",
				user, other.entry, packageOf(used.Class)),
		}
	}
	return &Card{
		Code: VersionSkew, Cause: cause, Change: r.putFirst(used.Loader, other.entry),
		Fix: Say("Put {} before {} on the path, or in its place. If both are needed, leave the class out of one or relocate it.", other.entry, used.Place()),
	}
}

// rival finds a class besides user that would break if another copy took the place of the one in use, and the member that it would miss.
func (r *reader) rival(used *trace.Event, other member, user string) (class, spelling string) {
	copies := r.files.copies(used.Class)
	at := slices.IndexFunc(copies, func(m member) bool { return sameEntry(m.entry, used.Place()) })
	if at < 0 {
		return "", ""
	}
	kept := r.files.spellings(other)
	lost := slices.DeleteFunc(r.files.spellings(copies[at]), func(s string) bool { return slices.Contains(kept, s) })
	if len(lost) == 0 {
		return "", ""
	}
	for _, m := range r.files.within(r.entriesThatSee(used)) {
		name := m.className()
		// A library's own classes come and go with it.
		if name == user || sameEntry(m.entry, used.Place()) && strings.HasPrefix(name, packageOf(used.Class)+".") ||
			slices.ContainsFunc(r.files.copies(name), func(c member) bool { return c.entry == other.entry }) {
			continue
		}
		for _, wanted := range r.files.uses(m, used.Class) {
			if slices.Contains(lost, wanted) {
				return name, wanted
			}
		}
	}
	return "", ""
}

// entriesThatSee returns the path entries of the loaders to which a name means, or is likely to mean, one definition.
func (r *reader) entriesThatSee(used *trace.Event) (entries []string) {
	state := r.log.At(r.at)
	loaders, _ := state.Loaders(r.at + len(trace.BuiltIn()))
	for _, l := range loaders {
		if seen := r.seenBy(used.Class, l.Name); seen != nil && seen.Loader != used.Loader || seen == nil && !r.descends(l.Name, used.Loader) {
			continue
		}
		for _, source := range state.Sources(l.Name) {
			entries = append(entries, source.Place)
		}
		if declared := r.declared(l.Name); declared != nil {
			entries = append(entries, declared.Path...)
		}
	}
	return entries
}

// otherSerialForm explains an InvalidClassException.
func (r *reader) otherSerialForm(e *trace.Event) *Card {
	card := &Card{
		Code: SerialVersion, Fix: Say("Give the writer and the reader the same version of {}.", e.Class),
		Cause: Say("A stream holds an object's data and not its class, so the reader used the {} that {} defined{}. The writer had another version: {}",
			e.Class, Loader(e.Loader), from(r.definition(e.Class, e.Loader)), sentence(strings.TrimPrefix(e.Message, e.Class+"; "))),
	}
	if strings.Contains(e.Message, "serialVersionUID") {
		card.Fix = Say("{} If their fields are compatible, declaring one {} in both lets the object through, but it runs the reader's code.", card.Fix, "serialVersionUID")
	}
	return card
}
