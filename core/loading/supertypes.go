package loading

import (
	"fmt"
	"slices"

	"loaderlab/core/classfile"
)

// checkSupertypes checks that a class may extend and implement what it names (JVMS 5.3.5, steps 3 and 4).
func (r *Registry) checkSupertypes(c *Class) error {
	switch super := c.Super; {
	case super.IsInterface():
		return Throwf(IncompatibleClassChangeError, "class %s has interface %s as super class", c.BinaryName(), super.BinaryName())
	case super.Flags.Has(classfile.Final):
		return Throwf(IncompatibleClassChangeError, "class %s cannot inherit from final class %s", c.BinaryName(), super.BinaryName())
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
	case moduleFault != "":
		return Throwf(IllegalAccessError, "%s check failed: %s", role+" access", moduleFault)
	case !super.IsInterface() && super.Flags.Has(classfile.Abstract):
		role = "abstract " + role
	}
	return Throwf(IllegalAccessError, "class %s cannot access its %s %s (%s)", c.BinaryName(), role, super.BinaryName(), r.BothWhereabouts(c, super))
}

// PermittedSubclasses returns the pool indexes of the classes that may extend a sealed class, or none.
func (c *Class) PermittedSubclasses() []uint16 {
	const firstWithSealing = 61
	if c.File == nil || c.File.Major < firstWithSealing {
		return nil
	}
	return c.File.Attributes.Indexes(&c.File.Pool, "PermittedSubclasses")
}

func (r *Registry) sealingFault(c, super *Class) string {
	permitted := super.PermittedSubclasses()
	if len(permitted) == 0 {
		return ""
	}
	const failed = "Failed same %s check: subclass %s is in %s with loader %s, and sealed class %s is in %s with loader %s"
	differs := func(what string, place func(*Class) string) string {
		return fmt.Sprintf(failed, what, c.BinaryName(), place(c), r.NameAndID(c.Loader), super.BinaryName(), place(super), r.NameAndID(super.Loader))
	}
	switch {
	case c.Module != super.Module:
		return differs("module", func(each *Class) string {
			if each.Module.IsNamed() {
				return "module '" + each.Module.Name + "'"
			}
			return "module 'unnamed module'"
		})
	case !c.Flags.Has(classfile.Public) && !c.InPackageOf(super):
		return "Failed same package check: non-public" + differs("package", func(each *Class) string {
			if each.Package() == "" {
				return "package 'unnamed'"
			}
			return "package '" + each.Package() + "'"
		})[len("Failed same package check:"):]
	case !slices.ContainsFunc(permitted, func(index uint16) bool { return super.File.Pool.ClassName(index) == c.Name }):
		return fmt.Sprintf("Failed listed permitted subclass check: class %s is not a permitted subclass of %s", c.BinaryName(), super.BinaryName())
	}
	return ""
}

func (r *Registry) checkFinalOverrides(c *Class) error {
	for i := range c.File.Methods {
		m := &c.File.Methods[i]
		if m.Flags.Has(classfile.Private|classfile.Static) || m.Name == "<init>" {
			continue
		}
		for super := c.Super; super != nil; super = super.Super {
			final := super.DeclaredMethod(m.Name, m.Descriptor)
			if final != nil && final.Flags.Has(classfile.Final) && final.isOverridableIn(c) {
				return Throwf(IncompatibleClassChangeError, "class %s overrides final method %s.%s%s", c.BinaryName(), super.BinaryName(), m.Name, m.Descriptor)
			}
		}
	}
	return nil
}
