package diagnose

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"loaderlab/core/classpath"
	"loaderlab/core/explain"
)

// reportPackaging reports what is wrong with each jar by itself. A failure that follows from it has been reported first, and leads.
func (c *checker) reportPackaging() {
	for _, e := range c.Entries {
		report := func(code Code, severity Severity, file string) {
			rank := rankOfPackaging
			if severity == Note {
				rank = rankOfRemark
			}
			c.add(group{code: code, a: e}, severity, rank, file, func(f *Finding) { c.describePackaging(f, e, file) })
		}
		if e.Err != nil {
			report(UnreadableEntry, Warning, "")
		}
		if e.Manifest.Dropped != "" {
			report(ManifestLastLine, Warning, "")
		}
		for _, m := range e.Repeated {
			if m.Checksum() != e.Member(m.Name).Checksum() {
				report(RepeatedEntries, Warning, m.Name)
			} else {
				report(RepeatedEntries, Note, m.Name)
			}
		}
		hasPackages := false
		for _, m := range e.Members {
			hasPackages = hasPackages || m.Class() != "" && strings.Contains(m.Name, "/")
			if code := c.misfiling(m); code != "" {
				report(code, Warning, m.Name)
			}
		}
		if hasPackages && e.IsJar() && e.Folders == nil {
			report(NoDirectoryEntries, Note, "")
		}
	}
	c.reportOwnLoaders()
}

func (c *checker) misfiling(m *classpath.Member) Code {
	release, name, isVersioned := classpath.CutVersion(m.Name)
	switch {
	case m.Entry.Folder:
	case strings.Contains(m.Name, `\`):
		return BackslashNames
	case isLaunchFolder(m.Name), isNestedJar(m) && (strings.HasPrefix(m.Name, "BOOT-INF/") || strings.HasPrefix(m.Name, "WEB-INF/")):
		return PackedForLaunch
	case isVersioned && release <= c.Release && !m.Entry.Manifest.IsMultiRelease() && (&classpath.Member{Name: name}).Class() != "":
		return LostMultiRelease
	}
	return ""
}

// describePackaging describes a mistake in a jar, with a file that shows it where there is one.
func (c *checker) describePackaging(f *Finding, e *classpath.Entry, file string) {
	f.about(e)
	name, holders := path.Base(e.Path), c.Holders(e)
	switch f.Code {
	case UnreadableEntry:
		f.Title = name + " cannot be read"
		why, fix := whyUnreadable(e)
		f.Message, f.Fix = say("Loaders pass over {} without a word: {}.", e.Path, why), fix
	case ManifestLastLine:
		f.Title = "The manifest of " + name + " loses its last line"
		f.Message = say("The manifest of {} ends in {} with no line break after it, so the JDK drops that.", e, e.Manifest.Dropped)
		f.Fix = say("End the manifest with a line break.")
	case RepeatedEntries:
		f.Title = name + " has entries of the same name"
		f.Message = say("{} has {} more than once. A loader takes the last, and a tool that reads the jar as a stream may take the first.", e, file)
		f.Fix = say("Have the build merge or leave out repeated files.")
	case BackslashNames:
		f.Title = name + " has backslashes in its names"
		f.Message = say("{} has {}. Only a slash separates folders in a jar, so no loader finds it.", e, file)
		f.Fix = say("Pack it with {} or the build tool, not with a Windows archiver.", "jar")
	case PackedForLaunch:
		f.Title = name + " is packed to be launched, not to be a library"
		f.Message = say("{} has {}. A class path reaches neither into such a folder nor into a nested jar.", e, file)
		f.Fix = say("Depend on the plain jar, or unpack this one and put its classes folder and libraries on the path.")
	case LostMultiRelease:
		f.Title = name + " has lost Multi-Release"
		f.Message = say("{} has {}, but its manifest does not say {}, so loaders ignore its versioned classes.", e, file, "Multi-Release: true")
		f.Fix = say("Add {} to the manifest. Shading tools drop it.", "Multi-Release: true")
	case NoDirectoryEntries:
		f.Title = name + " has no directory entries"
		f.Message = say("{} has no entries for its folders, so a scan of a package finds nothing in it, although its classes load by name.", e)
		f.Fix = say("Build the jar with directory entries, if a framework is to scan it.")
	case StaleSignature:
		f.Title = "The signature of " + name + " is stale"
		f.Message = say("{} has {}, which vouches for other content, so its classes are refused.", e, e.Signature().Name)
		f.Fix = say("Leave {} out when merging jars, or sign the result again.", "META-INF/*.SF, *.RSA, *.DSA and *.EC")
	case NearMiss:
		f.Title = f.Class + " is almost there"
		f.Message, f.Fix = say("{} has {}, which differs in letter case or nesting.", e, file), say("Use exactly that name, or rebuild the code that asks for the other.")
	default:
		f.Title = name + " has a class under the wrong path"
		f.Message = say("{} in {} holds the class {}, and a loader looks for a class only under its own name.", file, e, strings.ReplaceAll(nameInside(e.Member(file)), "/", "."))
		f.Fix = say("Put the folder above the packages on the path, or pack the jar from there.")
	}
	for _, l := range holders {
		f.Loaders = append(f.Loaders, l.Name)
	}
}

func whyUnreadable(e *classpath.Entry) (why, fix explain.Text) {
	const zip64Locator, endSize = "PK\x06\x07", 42
	isZip := bytes.HasPrefix(e.Data, []byte("PK"))
	switch tail := e.Data[max(0, len(e.Data)-endSize):]; {
	case e.Data == nil && !e.Folder && strings.Contains(e.Err.Error(), "exist"):
		return words(e.Err.Error()), say("Correct the path, or take it off.")
	case len(e.Data) == 0 && !e.Folder:
		return words("the file is empty"), say("Fetch or build it again.")
	case e.Manifest.Fault != "":
		return words(e.Err.Error()), say("Correct the manifest.")
	case !isZip && bytes.HasPrefix(tail, []byte(zip64Locator)):
		return words("it is in zip64 form and has a launch script in front, which that form's offsets do not count"), say("Ship it without the script.")
	case !isZip && !e.Folder:
		return words("it is not a jar"), say("Fetch or build it again. A failed download often leaves a web page in its place.")
	}
	return say("it is cut short or damaged ({})", words(e.Err.Error())), say("Fetch or build it again.")
}

func (c *checker) reportOwnLoaders() {
	for _, l := range slices.DeleteFunc(slices.Clone(c.Loaders), func(l *classpath.Loader) bool { return !l.Guessed }) {
		c.add(group{code: UnknownLoader, name: l.Name}, Note, 0, "", func(f *Finding) {
			f.Title, f.Class, f.Fix = "Only a run can tell what "+l.Name+" does", l.Class, say("Run the scenario to see what it really loads.")
			if f.Message = say("{} is an instance of {}, whose code decides where it looks. The findings take it to ask its parent and then its path.", l, l.Class); l.Class == "" {
				f.Message = say("{} is a module layer. The findings take it to search its path and then its parent, and do not apply the rules of its modules.", l)
			}
			f.Message = append(f.Message, say(" Nothing that depends on it is called an error.")...)
		})
	}
}
