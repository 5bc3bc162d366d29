package diagnose

import (
	"loaderlab/core/explain"
	"loaderlab/core/scenario"
)

// Code names a kind of finding. Codes never change.
type Code string

// The codes, which docs/findings.md describes.
const (
	MissingClass       Code = "missing-class"
	NotVisible         Code = "not-visible"
	NearMiss           Code = "near-miss"
	MissingMember      Code = "missing-member"
	IncompatibleChange Code = "incompatible-change"
	NarrowedAccess     Code = "narrowed-access"
	NotExported        Code = "not-exported"
	Constraint         Code = "loader-constraint"
	TwinTypes          Code = "twin-types"
	AppLoaderCast      Code = "app-loader-cast"
	DuplicateClasses   Code = "duplicate-classes"
	IdenticalClasses   Code = "identical-classes"
	SplitPackage       Code = "split-package"
	SealedPackage      Code = "sealed-package"
	ProviderMissing    Code = "provider-missing"
	ProviderNotVisible Code = "provider-not-visible"
	NotASubtype        Code = "not-a-subtype"
	ShadowedResource   Code = "shadowed-resource"
	ClassVersion       Code = "class-version"
	BadClassFile       Code = "bad-class-file"
	Prohibited         Code = "prohibited-package"
	WrongPath          Code = "wrong-path"
	BackslashNames     Code = "backslash-names"
	RepeatedEntries    Code = "repeated-entries"
	StaleSignature     Code = "stale-signature"
	ManifestLastLine   Code = "manifest-last-line"
	LostMultiRelease   Code = "lost-multi-release"
	PackedForLaunch    Code = "packed-for-launch"
	NoDirectoryEntries Code = "no-directory-entries"
	UnreadableEntry    Code = "unreadable-entry"
	UnknownLoader      Code = "unknown-loader"
)

// Severity says how sure it is that a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // code that the entry points reach will fail
	Warning Severity = "warning" // it fails if it is reached, or changes behaviour
	Note    Severity = "note"
)

// Finding is one thing that is wrong with an arrangement, or worth knowing.
type Finding struct {
	Code     Code
	Severity Severity
	Title    string
	// Class is the binary name of the class that is missing, doubled or changed, if there is one.
	Class        string
	Message, Fix explain.Text
	// Throws is the error that it causes, as Throwable.toString gives it, or "".
	Throws  string
	Loaders []string
	Jars    []string // and folders, by their paths in the scenario
	// Chain leads from an entry point to the code that fails. It is empty if none reaches that.
	Chain []Link
	// Others lists the first of the further classes, members or resources that it covers, and Count counts all, its own too.
	Others []string
	Count  int
	// Proof holds the steps that make the VM show it, if there are any.
	Proof []scenario.Step
	// Change, if there is one, is the Fix as an edit of the scenario.
	Change *explain.Change

	order int      // in which they were found
	rank  int      // lower comes first among those of one severity
	item  string   // the one that it speaks of
	items []string // all, with repeats
}

// Link is one method on the way from an entry point.
type Link struct {
	Class, Method string
	Line          int // of the reference that leads on, or 0
	Loader, Jar   string
}

// Report is the result of a check.
type Report struct {
	// Findings has the errors first, and those nearest to an entry point first among them.
	Findings []*Finding
	// Entries names the classes from which reachability was followed.
	Entries                []string
	Jars, Classes, Reached int
	Target                 int
}

// Sighting says where a class or resource is.
type Sighting struct {
	Name    string // as it was asked for
	File    string // the name within a jar that it stands for
	Copies  []Copy
	Winners []Winner // one for each loader
	// NearMisses have almost that name, or lie where no loader looks.
	NearMisses []Copy
}

// Copy is one file in a jar or folder.
type Copy struct {
	Jar, File string
	Version   string   // of the jar, from its Maven metadata, or ""
	Loaders   []string // those that have the jar on their path
	Checksum  uint32   // equal for identical copies
}

// Winner is what one loader gets for a name.
type Winner struct {
	Loader string
	// Definer and Jar are empty if it gets nothing. Jar is also empty for the JDK's own, and for what a host provides.
	Definer, Jar string
	Provided     bool
	// Guessed is set if a loader with code of its own lies on the way.
	Guessed bool
}
