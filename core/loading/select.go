package loading

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
)

func (m *Method) isVirtual() bool {
	return !m.Flags.Has(classfile.Private|classfile.Static) && !strings.HasPrefix(m.Name, "<")
}

// isOverridableIn reports whether a namesake in a subclass would override the method directly (JVMS 5.4.5).
func (m *Method) isOverridableIn(c *Class) bool {
	return m.isVirtual() && (m.Flags.Has(classfile.Public|classfile.Protected) || m.Class.InPackageOf(c))
}

// overrides applies JVMS 5.4.5 to a method of a subclass, directly or through the classes between the two.
func (m *Method) overrides(other *Method) bool {
	if m == other || m.isVirtual() && other.isOverridableIn(m.Class) {
		return true
	}
	for c := m.Class.Super; m.isVirtual() && c != nil && c != other.Class; c = c.Super {
		between := c.DeclaredMethod(m.Name, m.Descriptor)
		if between != nil && between.isOverridableIn(m.Class) && between.overrides(other) {
			return true
		}
	}
	return false
}

// maximallySpecific returns the superinterfaces' methods that no other of them overrides (JVMS 5.4.3.3).
func (c *Class) maximallySpecific(name, descriptor string) []*Method {
	var found []*Method
	for _, each := range c.allInterfaces {
		if m := each.DeclaredMethod(name, descriptor); m != nil && m.isVirtual() {
			found = append(found, m)
		}
	}
	return slices.DeleteFunc(slices.Clone(found), func(m *Method) bool {
		return slices.ContainsFunc(found, func(other *Method) bool { return other != m && other.Class.IsSubtypeOf(m.Class) })
	})
}

func withCode(methods []*Method) []*Method {
	return slices.DeleteFunc(slices.Clone(methods), (*Method).IsAbstract)
}

// choose applies JVMS 5.4.6. Without a method to select, it returns the default methods that conflict, if any.
func (c *Class) choose(resolved *Method) (selected *Method, conflicting []*Method) {
	for each := c; each != nil; each = each.Super {
		if m := each.DeclaredMethod(resolved.Name, resolved.Descriptor); m != nil && m.overrides(resolved) {
			return m, nil
		}
	}
	defaults := withCode(c.maximallySpecific(resolved.Name, resolved.Descriptor))
	if len(defaults) == 1 {
		return defaults[0], nil
	}
	return nil, defaults
}

// Select returns the method that invokevirtual or invokeinterface runs on an instance of a class.
func (r *Registry) Select(receiver *Class, ref MethodRef) (*Method, error) {
	resolved := ref.Method
	if !receiver.IsSubtypeOf(ref.Named) {
		return nil, Throwf(IncompatibleClassChangeError, "Class %s does not implement the requested interface %s", receiver.BinaryName(), ref.Named.BinaryName())
	}
	if m := receiver.selected[resolved]; m != nil {
		return m, nil
	}
	m, conflicting := resolved, []*Method(nil)
	if resolved.isVirtual() {
		m, conflicting = receiver.choose(resolved)
	}
	switch {
	case len(conflicting) > 0:
		return nil, conflict(conflicting)
	case m != nil && ref.Named.IsInterface() && !m.Flags.Has(classfile.Public|classfile.Private):
		return nil, Throwf(IllegalAccessError, "'%s'", SpellMethod(receiver, m.Name, m.Descriptor))
	case m == nil && receiver.fillsGap(resolved):
		return nil, Throwf(AbstractMethodError, "Method %s.%s%s is abstract", receiver.Name, resolved.Name, resolved.Descriptor)
	case m == nil || m.IsAbstract():
		return nil, abstractMethod(receiver, ref, m)
	}
	if receiver.selected == nil {
		receiver.selected = map[*Method]*Method{}
	}
	receiver.selected[resolved] = m
	return m, nil
}

// SelectSpecial returns the method that invokespecial runs when a class uses it (JVMS 6.5).
func (r *Registry) SelectSpecial(from *Class, ref MethodRef) (*Method, error) {
	m, start := ref.Method, ref.Named
	if m.Name != "<init>" && from != nil && from != start && !start.IsInterface() && from.IsSubclassOf(start) {
		start = from.Super
		m = start.LookUpMethod(m.Name, m.Descriptor)
	}
	if m.Class != start && m.Class.IsInterface() {
		if defaults := withCode(start.maximallySpecific(m.Name, m.Descriptor)); len(defaults) > 1 {
			return nil, conflict(defaults)
		}
	}
	if m.IsAbstract() {
		return nil, Throwf(AbstractMethodError, "'%s'", SpellMethod(ref.Named, m.Name, m.Descriptor))
	}
	return m, nil
}

// fillsGap reports whether HotSpot gives the class a method of its own for one that it lacks, which words
// the error differently. It does if the topmost class that lacks the method inherits any default method.
func (c *Class) fillsGap(lacking *Method) bool {
	for c.Super != nil && c.Super.interfaceMethod(lacking.Name, lacking.Descriptor) != nil {
		c = c.Super
	}
	return slices.ContainsFunc(c.allInterfaces, (*Class).hasInstanceCode)
}

func (c *Class) hasInstanceCode() bool {
	return slices.ContainsFunc(c.Methods, func(m Method) bool { return !m.IsAbstract() && !m.IsStatic() })
}

func conflict(defaults []*Method) error {
	message := "Conflicting default methods:"
	for _, m := range defaults {
		message += " " + m.Class.Name + "." + m.Name
	}
	return &Throw{Class: IncompatibleClassChangeError, Message: message}
}

func abstractMethod(receiver *Class, ref MethodRef, selected *Method) error {
	resolved, qualifier, note := ref.Method, "", ""
	if resolved.IsAbstract() {
		qualifier = "abstract "
	}
	if selected != nil && selected != resolved {
		note = " Selected method is 'abstract " + selected.String() + "'."
	}
	return Throwf(AbstractMethodError, "Receiver class %s does not define or inherit an implementation of the resolved method '%s%s' of %s %s.%s",
		receiver.BinaryName(), qualifier, spellMethod(resolved.Name, resolved.Descriptor), kindOf(resolved.Class), resolved.Class.BinaryName(), note)
}
