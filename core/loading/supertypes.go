package loading

import (
	"cmp"
	"fmt"
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/methodorder"
)

// checkSupertypes checks that a class may extend and implement what it names (JVMS 5.3.5, steps 3 and 4).
func (r *Registry) checkSupertypes(c *Class) error {
	if c.Super.Flags.Has(classfile.Final) {
		return r.Words.finalSuperclass(c)
	}
	if err := r.checkSupertype(c, c.Super); err != nil {
		return err
	}
	for _, each := range slices.Backward(c.Interfaces) {
		if err := r.checkSupertype(c, each); err != nil {
			return err
		}
	}
	return r.checkFinalOverrides(c)
}

func (r *Registry) checkSupertype(c, super *Class) error {
	if fault := r.sealingFault(c, super); fault != "" {
		return &Throw{Class: IncompatibleClassChangeError, Message: fault}
	}
	role := "superclass"
	if super.IsInterface() {
		role = "superinterface"
	}
	accessible, moduleFault := r.classAccess(c, super)
	switch {
	case accessible:
		return nil
	case moduleFault != "" && super.IsInterface():
		return Throwf(IllegalAccessError, "superinterface check failed: %s", moduleFault)
	case moduleFault != "":
		return Throwf(IllegalAccessError, "superclass access check failed: %s", moduleFault)

	}
	return r.Words.inaccessibleSupertype(c, super, role)
}

// PermittedSubclasses returns the pool indexes of the classes that may extend a sealed class, or nil if it is not sealed.
func (c *Class) PermittedSubclasses() []uint16 {
	if c.File == nil {
		return nil
	}
	return c.File.Attributes.Indexes(&c.File.Pool, "PermittedSubclasses")
}

func (r *Registry) sealingFault(c, super *Class) string {
	permitted := super.PermittedSubclasses()
	if permitted == nil {
		return ""
	}
	inModule := func(each *Class) string {
		return fmt.Sprintf("%s is in module '%s' with loader %s", each.BinaryName(), cmp.Or(each.Module.Name, "unnamed module"), r.NameAndID(each.Loader))
	}
	inPackage := func(each *Class) string {
		return fmt.Sprintf("%s is in package '%s' with classloader %s", each.BinaryName(), cmp.Or(each.Package(), "unnamed"), r.NameAndID(each.Loader))
	}
	switch {
	case c.Module != super.Module:
		return "Failed same module check: subclass " + inModule(c) + ", and sealed class " + inModule(super)
	case !c.Flags.Has(classfile.Public) && !c.InPackageOf(super):
		return "Failed same package check: non-public subclass " + inPackage(c) + ", and sealed class " + inPackage(super)
	case !slices.ContainsFunc(permitted, func(index uint16) bool { return super.File.Pool.ClassName(index) == c.Name }):
		return fmt.Sprintf("Failed listed permitted subclass check: class %s is not a permitted subclass of %s", c.BinaryName(), super.BinaryName())
	}
	return ""
}

func (r *Registry) checkFinalOverrides(c *Class) error {
	for _, i := range methodorder.Of(c.File) {
		m := &c.File.Methods[i]
		if m.Flags.Has(classfile.Private|classfile.Static) || m.Name == "<init>" {
			continue
		}
		for super := c.Super; super != nil; super = super.Super {
			final := super.DeclaredMethod(m.Name, m.Descriptor)
			if final != nil && final.Flags.Has(classfile.Final) && final.isOverridableIn(c) {
				return r.Words.finalOverridden(c, super, m)
			}
		}
	}
	return nil
}
