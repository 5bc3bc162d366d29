package explain

import (
	"fmt"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// This file reads the messages of HotSpot 8, and has the failures that come of moving between 8 and 25.

const extensionLoader = "sun.misc.Launcher$ExtClassLoader"

// member8 is parseMember for Java 8, whose message for a field has only its name. The user's class file has the rest.
func (r *reader) member8(e *trace.Event) (class, spelling string) {
	message := strings.Replace(strings.TrimSuffix(e.Message, " not found"), ": method ", ".", 1)
	if name, descriptor, isMethod := strings.Cut(message, "("); isMethod {
		return classOf(name), spell(strings.TrimPrefix(name, classOf(name)+"."), "("+descriptor)
	}
	for _, user := range r.files.copies(r.userOf(e)) {
		file := r.files.parse(user)
		for i := uint16(1); file != nil && int(i) < file.Pool.Len(); i++ {
			owner, name, descriptor := file.Pool.Member(i)
			if file.Pool.Tag(i) != classfile.TagFieldref || name != e.Message {
				continue
			}
			class, spelling = classfile.Dotted(file.Pool.ClassName(owner)), spell(name, descriptor)
			used := r.seenBy(class, e.From)
			if used != nil && slices.ContainsFunc(r.files.copies(class), func(m member) bool {
				return sameEntry(m.entry, used.Place()) && !slices.Contains(r.files.spellings(m), spelling)
			}) {
				return class, spelling
			}
		}
	}
	return "", ""
}

// accessed8 returns the two classes of an IllegalAccessError.
func accessed8(message string) []string {
	switch words := strings.Fields(message); {
	case len(words) == 8 && words[3] == "class": // tried to access class A from class B
		return []string{words[4], words[7]}
	case len(words) == 8:
		member, _, _ := strings.Cut(words[4], "(")
		return []string{words[7], classOf(member)}
	case len(words) == 7: // class A cannot access its superclass B
		return []string{words[1], words[6]}
	}
	return nil
}

func (r *reader) classVersion(e *trace.Event) *Card {
	card := &Card{Code: ClassVersion, Cause: sentence(e.Message)}
	if !r.isOn8 {
		card.Fix = Say("Compile it with {} and no preview features, or run it on the JVM that it was compiled for.", "--release 25")
		return card
	}
	card.Fix = Say("Compile it with {}, or run it on the JVM that it was compiled for.", "--release 8")
	var major, minor int
	_, version, _ := strings.Cut(e.Message, "(class file version ")
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err == nil && minor == 0 && major >= classfile.OldestVersion && major <= classfile.NewestVersion {
		card.Fix, card.Change = Say("Run it on Java 25, or compile it with {}.", "--release 8"), r.switchTo(scenario.Release)
	}
	return card
}

// lostExtension explains a class that is only in the extension directory, on a release that has none.
func (r *reader) lostExtension(a attempt) *Card {
	copies := r.files.copies(a.request.Class)
	if r.isOn8 || len(copies) == 0 || r.holderOf(copies) != trace.Platform {
		return nil
	}
	entry := copies[0].entry
	return &Card{
		Code: NotVisible, Cause: Say("It is in {}, in the extension directory, which Java 9 removed.", entry),
		Fix: Say("Put {} on the path of {}.", entry, Loader(trace.App)), Change: r.addToPath(trace.App, entry),
	}
}
