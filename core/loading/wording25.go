package loading

import (
	"cmp"
	"fmt"
	"strings"

	"loaderlab/core/classfile"
)

// wording25 has the messages of HotSpot 25.
type wording25 struct{ *Registry }

func (r wording25) inaccessibleClass(from, c *Class) *Throw {
	return Throwf(IllegalAccessError, "failed to access class %s from class %s (%s)", c.BinaryName(), from.BinaryName(), r.BothWhereabouts(c, from))
}

func (r wording25) inaccessibleMember(from, owner *Class, flags classfile.Flags, member *classfile.Member) *Throw {
	spelling := "field " + owner.BinaryName() + "." + member.Name
	if strings.HasPrefix(member.Descriptor, "(") {
		spelling = "method '" + SpellMethod(owner, member.Name, member.Descriptor) + "'"
	}
	qualifiers, nestFaults := "", ""
	if flags.Has(classfile.Abstract) {
		qualifiers = "abstract "
	}
	if flags.Has(classfile.Protected) {
		qualifiers += "protected "
	}
	if flags.Has(classfile.Private) {
		qualifiers += "private "
		if a, b := from.nestHostFault, owner.nestHostFault; a != "" && b != "" {
			nestFaults = ", (" + a + ", " + b + ")"
		} else if a+b != "" {
			nestFaults = ", (" + a + b + ")"
		}
	}
	return Throwf(IllegalAccessError, "class %s tried to access %s%s (%s)%s", from.BinaryName(), qualifiers, spelling, r.BothWhereabouts(from, owner), nestFaults)
}

func (r wording25) wrongCallKind(expected string, holder *Class, m *Method) *Throw {
	return Throwf(IncompatibleClassChangeError, "%s method '%s'", expected, SpellMethod(holder, m.Name, m.Descriptor))
}

func (r wording25) indirectSuperinterface(from, named *Class, m *Method) *Throw {
	return Throwf(IncompatibleClassChangeError, "Interface method reference: '%s', is not in a direct superinterface of %s", SpellMethod(named, m.Name, m.Descriptor), from.BinaryName())
}

func (r wording25) nameTooLong(name string) *Throw {
	const shown = 128 // at each end
	return Throwf(NoClassDefFoundError, "Class name exceeds maximum length of 65535: %s ... (%d characters omitted) ... %s",
		name[:shown], len(name)-2*shown, name[len(name)-shown:])
}

func (r wording25) noSuchField(named *Class, name, descriptor string) *Throw {
	return Throwf(NoSuchFieldError, "Class %s does not have member field '%s %s'", named.BinaryName(), classfile.SourceType(descriptor), name)
}

func (r wording25) NoSuchMethod(named *Class, name, descriptor string) *Throw {
	return Throwf(NoSuchMethodError, "'%s'", SpellMethod(named, name, descriptor))
}

func (r wording25) inheritedConstructor(named *Class, name, descriptor string) *Throw {
	return Throwf(NoSuchMethodError, "%s: method '%s' not found", named.BinaryName(), spellMethod(name, descriptor))
}

func (r wording25) brokenByLoading(l *Loader, c, other *Class) *Throw {
	return Throwf(LinkageError, "loader constraint violation: loader %s wants to load %s %s. "+
		"A different %s with the same name was previously loaded by %s. (%s)",
		r.NameAndID(l), kindOf(c), c.BinaryName(), kindOf(other), r.NameAndID(other.Loader), r.lineage(other))
}

func (r wording25) brokenByField(from *Class, f *Field, name string) *Throw {
	return Throwf(LinkageError, "loader constraint violation: when resolving field \"%s\" of type %s, "+
		"the class loader %s of the current class, %s, and the class loader %s for the field's defining %s, %s, "+
		"have different Class objects for type %s (%s; %s)",
		f.Name, classfile.Dotted(name), r.NameAndID(from.Loader), from.BinaryName(), r.NameAndID(f.Class.Loader), kindOf(f.Class),
		f.Class.BinaryName(), classfile.Dotted(name), r.lineage(from), r.lineage(f.Class))
}

func (r wording25) brokenByMethod(kind string, from, named, holder *Class, m *Method, name string) *Throw {
	return Throwf(LinkageError, "loader constraint violation: when resolving %s '%s' "+
		"the class loader %s of the current class, %s, and the class loader %s for the method's defining class, %s, "+
		"have different Class objects for the type %s used in the signature (%s; %s)",
		kind, SpellMethod(named, m.Name, m.Descriptor), r.NameAndID(from.Loader), from.Name, r.NameAndID(holder.Loader),
		holder.Name, name, r.lineage(from), r.lineage(holder))
}

func (r wording25) brokenByOverride(c, owner, super *Class, m *Method, name string) *Throw {
	return Throwf(LinkageError, "loader constraint violation for class %s: when selecting overriding method '%s' "+
		"the class loader %s of the selected method's type %s, and the class loader %s for its super type %s "+
		"have different Class objects for the type %s used in the signature (%s; %s)",
		c.BinaryName(), m, r.NameAndID(owner.Loader), owner.BinaryName(), r.NameAndID(super.Loader), super.BinaryName(),
		classfile.Dotted(name), r.lineage(owner), r.lineage(super))
}

func (r wording25) brokenByImplementation(c, owner *Class, declared, selected *Method, name string) *Throw {
	return Throwf(LinkageError, "loader constraint violation in interface itable initialization for class %s: "+
		"when selecting method '%s' the class loader %s for super interface %s, and the class loader %s of the selected method's %s, %s "+
		"have different Class objects for the type %s used in the signature (%s; %s)",
		c.BinaryName(), declared, r.NameAndID(owner.Loader), owner.BinaryName(), r.NameAndID(selected.Class.Loader),
		kindOf(selected.Class), selected.Class.BinaryName(), classfile.Dotted(name), r.lineage(owner), r.lineage(selected.Class))
}

func (r wording25) notAnInterface(c, each *Class) *Throw {
	return Throwf(IncompatibleClassChangeError, "class %s can not implement %s, because it is not an interface (%s)",
		classfile.Dotted(c.File.Name), each.BinaryName(), r.Whereabouts(each))
}

func (r wording25) duplicate(l *Loader, c *Class) *Throw {
	return Throwf(LinkageError, "loader %s attempted duplicate %s definition for %s. (%s)", r.NameAndID(l), kindOf(c), c.BinaryName(), r.lineage(c))
}

func (r wording25) prohibitedPackage(c *Class) *Throw {
	return Throwf(SecurityException, "Class loader (instance of): %s tried to load prohibited package name: %s",
		r.NameAndID(c.Loader), classfile.Dotted(c.Package()))
}

func (r wording25) finalSuperclass(c *Class) *Throw {
	return Throwf(IncompatibleClassChangeError, "class %s cannot inherit from final class %s", c.BinaryName(), c.Super.BinaryName())
}

func (r wording25) inaccessibleSupertype(c, super *Class, role string) *Throw {
	if !super.IsInterface() && super.Flags.Has(classfile.Abstract) {
		role = "abstract " + role
	}
	return Throwf(IllegalAccessError, "class %s cannot access its %s %s (%s)", c.BinaryName(), role, super.BinaryName(), r.BothWhereabouts(c, super))
}

func (r wording25) finalOverridden(c, super *Class, m *classfile.Member) *Throw {
	return Throwf(IncompatibleClassChangeError, "class %s overrides final method %s.%s%s", c.BinaryName(), super.BinaryName(), m.Name, m.Descriptor)
}

func (r wording25) unimplemented(receiver *Class, ref MethodRef, selected *Method, route Route) *Throw {
	spell := func(m *Method) string {
		qualifier := ""
		if m.IsAbstract() {
			qualifier = "abstract "
		}
		return fmt.Sprintf("resolved method '%s%s' of %s %s.", qualifier, spellMethod(m.Name, m.Descriptor), kindOf(m.Class), m.Class.BinaryName())
	}
	note := ""
	switch {
	case route == InterfaceHandle:
		return &Throw{Class: AbstractMethodError}
	case route == VirtualCall:
		return Throwf(AbstractMethodError, "Missing implementation of %s", spell(cmp.Or(selected, ref.Method)))
	case route == FirstCall && selected != nil && selected != ref.Method:
		note = " Selected method is 'abstract " + selected.String() + "'."
	}
	return Throwf(AbstractMethodError, "Receiver class %s does not define or inherit an implementation of the %s%s", receiver.BinaryName(), spell(ref.Method), note)
}

func (r wording25) AbstractMethod(named *Class, m *Method) *Throw {
	return Throwf(AbstractMethodError, "'%s'", SpellMethod(named, m.Name, m.Descriptor))
}

func (r wording25) notPublic(receiver *Class, m *Method) *Throw {
	return Throwf(IllegalAccessError, "'%s'", SpellMethod(receiver, m.Name, m.Descriptor))
}

func (r wording25) notAnImplementer(receiver, named *Class, _ Route) *Throw {
	return Throwf(IncompatibleClassChangeError, "Class %s does not implement the requested interface %s", receiver.BinaryName(), named.BinaryName())
}

func (r wording25) FailedCast(from, to *Class) *Throw {
	return Throwf(ClassCastException, "class %s cannot be cast to class %s (%s)", from.BinaryName(), to.BinaryName(), r.BothWhereabouts(from, to))
}

func (r wording25) BadIndex(index int32, length int) *Throw {
	return Throwf(ArrayIndexOutOfBounds, "Index %d out of bounds for length %d", index, length)
}

func (r wording25) Detailed(throw *Throw) *Throw {
	return throw
}

func (r wording25) Unsatisfied(m *Method) *Throw {
	return Throwf(UnsatisfiedLinkError, "'%s'", m)
}

func (r wording25) WrongReceiver(class *Class, m *Method) *Throw {
	return Throwf(IllegalArgumentException, "object of type %s is not an instance of %s", class.BinaryName(), m.Class.BinaryName())
}

func (r wording25) NotOfPrimitives() *Throw {
	return Throwf(IllegalArgumentException, "Argument is not an array of primitive type")
}

func (r wording25) WrongArgumentCount(given, wanted int) *Throw {
	return Throwf(IllegalArgumentException, "wrong number of arguments: %d expected: %d", given, wanted)
}

// JVMS 4.1: the versions that this release accepts.
func (r wording25) versionFault(major, minor uint16, name string) string {
	const previewMinor, firstWithPreview = 0xffff, 56
	const newest = classfile.NewestVersion
	switch {
	case major < classfile.OldestVersion:
		return fmt.Sprintf("%s (class file version %d.%d) was compiled with an invalid major version", name, major, minor)
	case major > newest:
		return TooNew(name, major, minor, newest)
	case major < firstWithPreview || minor == 0:
		return ""
	case minor != previewMinor:
		return fmt.Sprintf("%s (class file version %d.%d) was compiled with an invalid non-zero minor version", name, major, minor)
	case major != newest:
		return fmt.Sprintf("%s (class file version %d.%d) was compiled with preview features that are unsupported. "+
			"This version of the Java Runtime only recognizes preview features for class file version %d.%d", name, major, minor, newest, previewMinor)
	case !r.EnablePreview:
		return fmt.Sprintf("Preview features are not enabled for %s (class file version %d.%d). Try running with '--enable-preview'", name, major, minor)
	}
	return ""
}

func (wording25) hiddenSuffix(address uint64) string { return fmt.Sprintf("0x%016x", address) }

func (wording25) unlinkedCallSite(err error) error { return err }

func (wording25) unverifiable(message string) *Throw {
	return &Throw{Class: VerifyError, Message: message}
}

func (wording25) MissingFieldType(_ *Field, err error) error { return err }
