package loading

import (
	"fmt"

	"loaderlab/core/classfile"
)

// Wording makes the errors that HotSpot words differently from one release to another.
type Wording interface {
	inaccessibleClass(from, c *Class) *Throw
	inaccessibleMember(from, owner *Class, flags classfile.Flags, member *classfile.Member) *Throw
	wrongCallKind(expected string, holder *Class, m *Method) *Throw
	indirectSuperinterface(from, named *Class, m *Method) *Throw
	nameTooLong(name string) *Throw
	noSuchField(named *Class, name, descriptor string) *Throw
	NoSuchMethod(named *Class, name, descriptor string) *Throw
	inheritedConstructor(named *Class, name, descriptor string) *Throw
	brokenByLoading(l *Loader, c, other *Class) *Throw
	brokenByField(from *Class, f *Field, name string) *Throw
	brokenByMethod(kind string, from, named, holder *Class, m *Method, name string) *Throw
	brokenByOverride(c, owner, super *Class, m *Method, name string) *Throw
	brokenByImplementation(c, owner *Class, declared, selected *Method, name string) *Throw
	notAnInterface(c, each *Class) *Throw
	duplicate(l *Loader, c *Class) *Throw
	prohibitedPackage(c *Class) *Throw
	finalSuperclass(c *Class) *Throw
	inaccessibleSupertype(c, super *Class, role string) *Throw
	finalOverridden(c, super *Class, m *classfile.Member) *Throw
	unimplemented(receiver *Class, ref MethodRef, selected *Method, route Route) *Throw
	AbstractMethod(named *Class, m *Method) *Throw
	notPublic(receiver *Class, m *Method) *Throw
	notAnImplementer(receiver, named *Class, route Route) *Throw
	FailedCast(from, to *Class) *Throw
	BadIndex(index int32, length int) *Throw
	// Detailed returns an exception whose message came with a release after 8.
	Detailed(throw *Throw) *Throw
	Unsatisfied(m *Method) *Throw
	WrongReceiver(class *Class, m *Method) *Throw
	NotOfPrimitives() *Throw
	WrongArgumentCount(given, wanted int) *Throw

	// versionFault says why a class file's version is refused, or returns "".
	versionFault(major, minor uint16, name string) string
	// unverifiable words what the verifier has said in the words of the newest release.
	unverifiable(message string) *Throw
	// MissingFieldType returns the error of reflecting on a field whose type has failed to load.
	MissingFieldType(f *Field, err error) error
	// hiddenSuffix returns what follows the slash in the name of a hidden or anonymous class.
	hiddenSuffix(address uint64) string
	// unlinkedCallSite returns the error of an invokedynamic whose constants cannot be resolved.
	unlinkedCallSite(err error) error
}

// TooNew is the message for a class file that is newer than a JVM.
func TooNew(name string, major, minor, newest uint16) string {
	return fmt.Sprintf("%s has been compiled by a more recent version of the Java Runtime (class file version %d.%d), "+
		"this version of the Java Runtime only recognizes class file versions up to %d.0", name, major, minor, newest)
}
