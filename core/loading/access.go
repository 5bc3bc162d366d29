package loading

import (
	"fmt"
	"slices"

	"loaderlab/core/classfile"
)

// classAccess applies JVMS 5.4.4 to a class. Where modules are the obstacle, it also returns HotSpot's account.
func (r *Registry) classAccess(from, c *Class) (accessible bool, moduleFault string) {
	c = c.Element()
	switch {
	case from == c || c.IsPrimitive() || from.unchecked:
		return true, ""
	case !c.Flags.Has(classfile.Public):
		return from.InPackageOf(c) || from.host != nil && from.host.InPackageOf(c), ""
	case from.Module == c.Module:
		return true, ""
	}
	readable := r.canRead(from.Module, c.Module)
	if readable && isExported(c, from.Module) {
		return true, ""
	}
	user, owner := r.spellModule(from.Module), r.spellModule(c.Module)
	because := fmt.Sprintf("%s does not export %s to %s", owner, classfile.Dotted(c.Package()), user)
	if !readable {
		because = user + " does not read " + owner
	}
	return false, fmt.Sprintf("class %s (in %s) cannot access class %s (in %s) because %s", from.BinaryName(), user, c.BinaryName(), owner, because)
}

func (r *Registry) spellModule(m *Module) string {
	if m.IsNamed() {
		return "module " + m.Name
	}
	return fmt.Sprintf("unnamed module @0x%08x", r.IdentityHash(m.Object))
}

// CheckClassAccess returns an IllegalAccessError unless a class is accessible to another.
func (r *Registry) CheckClassAccess(from, c *Class) error {
	accessible, moduleFault := r.classAccess(from, c)
	switch c = c.Element(); {
	case accessible:
		return nil
	case moduleFault != "":
		return &Throw{Class: IllegalAccessError, Message: moduleFault}
	}
	return r.Words.inaccessibleClass(from, c)
}

// memberAccess applies JVMS 5.4.4 to a member of owner that a reference to named has led to.
func (r *Registry) memberAccess(from, named, owner *Class, flags classfile.Flags) (bool, error) {
	if from.host != nil && from != owner {
		from = from.host
	}
	switch {
	case from == owner || flags.Has(classfile.Public) || from.unchecked:
		return true, nil
	case flags.Has(classfile.Private):
		return r.AreNestmates(from, owner)
	case flags.Has(classfile.Protected) && from.IsSubclassOf(owner):
		if flags.Has(classfile.Static) || owner == named || from.IsSubclassOf(named) || named.IsSubclassOf(from) {
			return true, nil
		}
	}
	return from.InPackageOf(owner), nil
}

// checkMemberAccess returns an IllegalAccessError unless the member is accessible.
func (r *Registry) checkMemberAccess(from, named, owner *Class, flags classfile.Flags, member *classfile.Member) error {
	if accessible, err := r.memberAccess(from, named, owner, flags); accessible || err != nil {
		return err
	}
	return r.Words.inaccessibleMember(from, owner, flags, member)
}

// AreNestmates reports whether two classes may use each other's private members.
func (r *Registry) AreNestmates(a, b *Class) (bool, error) {
	hostA, err := r.NestHost(a)
	if err != nil {
		return false, err
	}
	hostB, err := r.NestHost(b)
	return hostA == hostB && err == nil, err
}

// NestMembers returns the pool indexes of the members that a nest host lists.
func (c *Class) NestMembers() []uint16 {
	if c.File == nil || c.Hidden {
		return nil
	}
	return c.File.Attributes.Indexes(&c.File.Pool, "NestMembers")
}

// NestHost returns the host of a class's nest. JVMS 5.4.4: a class whose claim fails is its own host.
func (r *Registry) NestHost(c *Class) (*Class, error) {
	if c.nestHost != nil {
		return c.nestHost, nil
	}
	var index uint16
	if c.File != nil && !c.Hidden {
		index = c.File.Attributes.Index(&c.File.Pool, "NestHost")
	}
	if index == 0 {
		return c, nil
	}
	host, err := r.ResolveClass(c, index)
	if r.IsFatal(err) {
		return nil, err
	}
	notMember := func(why string) string {
		return fmt.Sprintf("Type %s (loader: %s) is not a nest member of type %s (loader: %s): %s",
			c.BinaryName(), r.NameAndID(c.Loader), host.BinaryName(), r.NameAndID(host.Loader), why)
	}
	c.nestHost = c
	switch {
	case err != nil:
		c.nestHostFault = fmt.Sprintf("Nest host resolution of %s with host %s failed: %s: %s", c.BinaryName(),
			c.File.Pool.ClassName(index), r.ThrownClass(err).BinaryName(), r.ThrownMessage(AsThrow(err)))
	case !c.InPackageOf(host):
		c.nestHostFault = notMember("types are in different packages")
	case !slices.ContainsFunc(host.NestMembers(), func(member uint16) bool { return host.File.Pool.ClassName(member) == c.Name }):
		c.nestHostFault = notMember("current type is not listed as a nest member")
	default:
		c.nestHost = host
	}
	return c.nestHost, nil
}
