package loading

import (
	"fmt"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// wording8 has the messages of HotSpot 8.
type wording8 struct{ *Registry }

func (wording8) method(c *Class, name, descriptor string) string {
	return c.BinaryName() + "." + name + descriptor
}

func (r wording8) loader(l *Loader) string {
	if l.IsBoot() {
		return "<bootloader>"
	}
	return r.ClassOf(l.Object).Name
}

func (r wording8) inaccessibleClass(from, c *Class) *Throw {
	return Throwf(IllegalAccessError, "tried to access class %s from class %s", c.BinaryName(), from.BinaryName())
}

func (r wording8) inaccessibleMember(from, owner *Class, _ classfile.Flags, member *classfile.Member) *Throw {
	spelling := "field " + owner.BinaryName() + "." + member.Name
	if strings.HasPrefix(member.Descriptor, "(") {
		spelling = "method " + r.method(owner, member.Name, member.Descriptor)
	}
	return Throwf(IllegalAccessError, "tried to access %s from class %s", spelling, from.BinaryName())
}

func (r wording8) wrongCallKind(expected string, holder *Class, m *Method) *Throw {
	return Throwf(IncompatibleClassChangeError, "%s method %s", expected, r.method(holder, m.Name, m.Descriptor))
}

func (r wording8) indirectSuperinterface(from, named *Class, m *Method) *Throw {
	return Throwf(IncompatibleClassChangeError, "Interface method reference: %s, is in an indirect superinterface of %s", r.method(named, m.Name, m.Descriptor), from.BinaryName())
}

func (r wording8) nameTooLong(name string) *Throw {
	return &Throw{Class: NoClassDefFoundError, Message: name}
}

func (r wording8) noSuchField(_ *Class, name, _ string) *Throw {
	return &Throw{Class: NoSuchFieldError, Message: name}
}

func (r wording8) NoSuchMethod(named *Class, name, descriptor string) *Throw {
	return &Throw{Class: NoSuchMethodError, Message: r.method(named, name, descriptor)}
}

func (r wording8) inheritedConstructor(named *Class, name, descriptor string) *Throw {
	return Throwf(NoSuchMethodError, "%s: method %s%s not found", named.BinaryName(), name, descriptor)
}

func (r wording8) brokenByLoading(l *Loader, c, _ *Class) *Throw {
	return Throwf(LinkageError, "loader constraint violation: loader (instance of %s) previously initiated loading for a different type with name \"%s\"", r.loader(l), c.Name)
}

func (r wording8) brokenByField(from *Class, f *Field, name string) *Throw {
	return Throwf(LinkageError, "loader constraint violation: when resolving field \"%s\" the class loader (instance of %s) of the referring class, %s, "+
		"and the class loader (instance of %s) for the field's resolved type, %s, have different Class objects for that type",
		f.Name, r.loader(from.Loader), f.Class.Name, r.loader(f.Class.Loader), name)
}

func (r wording8) brokenByMethod(kind string, from, named, holder *Class, m *Method, name string) *Throw {
	return Throwf(LinkageError, "loader constraint violation: when resolving %s \"%s\" the class loader (instance of %s) of the current class, %s, "+
		"and the class loader (instance of %s) for the method's defining class, %s, have different Class objects for the type %s used in the signature",
		kind, r.method(named, m.Name, m.Descriptor), r.loader(from.Loader), from.Name, r.loader(holder.Loader), holder.Name, name)
}

func (r wording8) brokenByOverride(c, owner, super *Class, m *Method, name string) *Throw {
	return Throwf(LinkageError, "loader constraint violation: when resolving overridden method \"%s\" the class loader (instance of %s) of the current class, %s, "+
		"and its superclass loader (instance of %s), have different Class objects for the type %s used in the signature",
		r.method(owner, m.Name, m.Descriptor), r.loader(owner.Loader), c.Name, r.loader(super.Loader), name)
}

func (r wording8) brokenByImplementation(c, owner *Class, _, selected *Method, name string) *Throw {
	return Throwf(LinkageError, "loader constraint violation in interface itable initialization: when resolving method \"%s\" "+
		"the class loader (instance of %s) of the current class, %s, and the class loader (instance of %s) for interface %s "+
		"have different Class objects for the type %s used in the signature",
		r.method(selected.Class, selected.Name, selected.Descriptor), r.loader(selected.Class.Loader), c.Name, r.loader(owner.Loader), owner.Name, name)
}

func (r wording8) notAnInterface(_, _ *Class) *Throw {
	return &Throw{Class: IncompatibleClassChangeError, Message: "Implementing class"}
}

func (r wording8) duplicate(l *Loader, c *Class) *Throw {
	return Throwf(LinkageError, "loader (instance of  %s): attempted  duplicate class definition for name: \"%s\"", r.loader(l), c.Name)
}

func (r wording8) prohibitedPackage(c *Class) *Throw {
	return Throwf(SecurityException, "Prohibited package name: %s", classfile.Dotted(c.Package()))
}

func (r wording8) finalSuperclass(_ *Class) *Throw {
	return &Throw{Class: VerifyError, Message: "Cannot inherit from final class"}
}

func (r wording8) inaccessibleSupertype(c, super *Class, role string) *Throw {
	return Throwf(IllegalAccessError, "class %s cannot access its %s %s", c.BinaryName(), role, super.BinaryName())
}

func (r wording8) finalOverridden(c, _ *Class, m *classfile.Member) *Throw {
	return Throwf(VerifyError, "class %s overrides final method %s.%s", c.BinaryName(), m.Name, m.Descriptor)
}

func (r wording8) unimplemented(receiver *Class, ref MethodRef, _ *Method, route Route) *Throw {
	if route != FirstCall {
		return &Throw{Class: AbstractMethodError}
	}
	if !ref.Named.IsInterface() {
		receiver = ref.Named
	}
	return r.AbstractMethod(receiver, ref.Method)
}

func (r wording8) AbstractMethod(named *Class, m *Method) *Throw {
	return &Throw{Class: AbstractMethodError, Message: r.method(named, m.Name, m.Descriptor)}
}

func (r wording8) notPublic(receiver *Class, m *Method) *Throw {
	return &Throw{Class: IllegalAccessError, Message: r.method(receiver, m.Name, m.Descriptor)}
}

func (r wording8) notAnImplementer(receiver, named *Class, route Route) *Throw {
	if route != FirstCall {
		return &Throw{Class: IncompatibleClassChangeError}
	}
	return wording25(r).notAnImplementer(receiver, named, route)
}

func (r wording8) FailedCast(from, to *Class) *Throw {
	return Throwf(ClassCastException, "%s cannot be cast to %s", from.BinaryName(), to.BinaryName())
}

func (r wording8) BadIndex(index int32, _ int) *Throw {
	return Throwf(ArrayIndexOutOfBounds, "%d", index)
}

func (r wording8) Detailed(throw *Throw) *Throw {
	return &Throw{Class: throw.Class}
}

func (r wording8) Unsatisfied(m *Method) *Throw {
	return &Throw{Class: UnsatisfiedLinkError, Message: r.method(m.Class, m.Name, m.Descriptor)}
}

func (r wording8) WrongReceiver(_ *Class, _ *Method) *Throw {
	return Throwf(IllegalArgumentException, "object is not an instance of declaring class")
}

func (r wording8) NotOfPrimitives() *Throw {
	return Throwf(IllegalArgumentException, "Argument is not an array")
}

func (r wording8) WrongArgumentCount(_, _ int) *Throw {
	return Throwf(IllegalArgumentException, "wrong number of arguments")
}

func (wording8) versionFault(major, minor uint16, name string) string {
	const newest = 52
	if major < classfile.OldestVersion || major > newest || major == newest && minor > 0 {
		return TooNew(name, major, minor, newest)
	}
	return ""
}

func (wording8) hiddenSuffix(address uint64) string { return fmt.Sprint(scramble(address)) }

func (r wording8) unlinkedCallSite(err error) error {
	if !r.IsA(err, LinkageError) || r.IsA(err, BootstrapMethodError) {
		return err
	}
	return &Throw{Class: BootstrapMethodError, Cause: AsThrow(err), Wraps: true}
}

func (wording8) unverifiable(message string) *Throw {
	if before, dump, hasDump := strings.Cut(message, "\n  Bytecode:"); hasDump {
		message = before + "\n  Bytecode:" + strings.ReplaceAll(dump, "\n    000", "\n    0x000")
	}
	return &Throw{Class: VerifyError, Message: message}
}

func (wording8) MissingFieldType(f *Field, err error) error {
	if throw := AsThrow(err); throw != nil && throw.Object == heap.Null && throw.Message == classfile.ClassOf(f.Descriptor) && throw.Class == NoClassDefFoundError {
		throw.Message = f.Descriptor
	}
	return err
}
