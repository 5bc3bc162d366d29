package loading

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// Release is what the VM knows of one release's library: its names, its layouts, and the rules that have changed.
type Release struct {
	// Classes of the library, with slashes.
	Unsafe, MethodAccessor, ConstantPool, ClassPath string
	// ResolvedMethod is the class whose instances tie a MemberName to its method.
	ResolvedMethod string
	// Annotations that direct the VM, as descriptors.
	HiddenFrame, CallerSensitive string
	// ThreadHolder is the field of a Thread that holds its status, priority and the like, or "" if it has them itself.
	ThreadHolder string
	HasModules   bool

	platformLoader string
	accessorLoader string   // which defines generated accessors, and leaves their references to its parent
	uncheckedBase  string   // whose subclasses are neither verified nor checked for access
	sources        []string // with which the Source of a class of the library starts
	// added holds, by class, the state that the VM keeps in instances, unseen by reflection.
	added map[string][]classfile.Member
	words func(*Registry) Wording

	compactStrings          bool // a String holds bytes and a coder, and not chars
	refusesFailedSupertypes bool // a class cannot be linked once a supertype's initialiser has failed
	keepsCauses             bool // a failure that is met again tells of the first
	checksMethodTags        bool // a reference to an interface's method must be an InterfaceMethodref
	linksHandlesFirst       bool // the VM raises the errors of a method handle's resolution, and not the library
	predatesNests           bool // invokeinterface stops at a class's private namesake, and refuses an interface's private method
	constrainsStandIns      bool // a stand-in for a missing method must agree with its interface on types
}

func (r *Release) addedFields(c *Class) []classfile.Member {
	if !c.Loader.IsBoot() {
		return nil
	}
	return r.added[c.Name]
}

// fields takes names and descriptors by turns.
func fields(words ...string) (members []classfile.Member) {
	for pair := range slices.Chunk(words, 2) {
		members = append(members, classfile.Member{Name: pair[0], Descriptor: pair[1]})
	}
	return members
}

// IsLibrarySource reports whether a place that classes come from is part of the library.
func (r *Release) IsLibrarySource(source string) bool {
	return slices.ContainsFunc(r.sources, func(prefix string) bool { return strings.HasPrefix(source, prefix) })
}

// LibrarySource returns a place that is part of the library.
func (r *Release) LibrarySource() string { return r.sources[0] }

// IsOfLibrary reports whether a class is one of the JDK's, or was generated as part of it.
func (r *Registry) IsOfLibrary(c *Class) bool {
	if r.Release.HasModules {
		return r.Release.IsLibrarySource(c.Module.Location)
	}
	c = c.Element()
	return c.Shared || c.unchecked || c.Source == "" && c.Loader.IsBoot() || r.Release.IsLibrarySource(c.Source)
}

// ThreadFields returns the object that holds a Thread's status, priority and the like. It is null until the Thread is constructed.
func (r *Registry) ThreadFields(thread heap.Ref) heap.Ref {
	if r.Release.ThreadHolder == "" {
		return thread
	}
	return r.GetRef(thread, r.Release.ThreadHolder)
}
