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
	if m == other || !m.isVirtual() || other.isOverridableIn(m.Class) {
		return m == other || m.isVirtual()
	}
	overridden := []*Method{m} // and m itself
	reaches := func(above *Method) bool {
		return slices.ContainsFunc(overridden, func(below *Method) bool { return above.isOverridableIn(below.Class) })
	}
	for c := m.Class.Super; c != nil && c != other.Class; c = c.Super {
		if between := c.DeclaredMethod(m.Name, m.Descriptor); between != nil && reaches(between) {
			overridden = append(overridden, between)
		}
	}
	return reaches(other)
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

// Route is the way by which a call comes to select its method. HotSpot words a failure differently on each.
type Route byte

// The routes.
const (
	FirstCall       Route = iota // no call through the constant has selected a method yet
	VirtualCall                  // a later invokevirtual, or a method handle that acts as one
	InterfaceCall                // a later invokeinterface
	InterfaceHandle              // a method handle that acts as invokeinterface
)

// Select returns the method that invokevirtual or invokeinterface runs on an instance of a class.
func (r *Registry) Select(receiver *Class, ref MethodRef, route Route) (*Method, error) {
	resolved := ref.Method
	if !receiver.IsSubtypeOf(ref.Named) {
		return nil, r.Words.notAnImplementer(receiver, ref.Named, route)
	}
	if m := receiver.selected[resolved]; m != nil {
		return m, nil
	}
	m, conflicting := resolved, []*Method(nil)
	if resolved.isVirtual() && ref.Named.IsInterface() && route != VirtualCall {
		m, conflicting = r.chooseForInterface(receiver, resolved)
	} else if resolved.isVirtual() {
		m, conflicting = receiver.choose(resolved)
	}
	switch {
	case len(conflicting) > 0:
		return nil, receiver.thrownInStandIn(resolved, conflict(conflicting))
	case m != nil && ref.Named.IsInterface() && route != VirtualCall && !m.Flags.Has(classfile.Public) && !resolved.Flags.Has(classfile.Private):
		if route == FirstCall {
			return nil, r.Words.notPublic(receiver, m)
		}
		return nil, &Throw{Class: IllegalAccessError, In: r.Boot.Loaded(r.Release.Unsafe).DeclaredMethod("throwIllegalAccessError", "()V")}
	case m == nil && receiver.fillsGap(resolved):
		return nil, receiver.thrownInStandIn(resolved, Throwf(AbstractMethodError, "Method %s.%s%s is abstract", receiver.Name, resolved.Name, resolved.Descriptor))
	case m == nil || m.IsAbstract():
		return nil, r.Words.unimplemented(receiver, ref, m, route)
	}
	if receiver.selected == nil {
		receiver.selected = map[*Method]*Method{}
	}
	receiver.selected[resolved] = m
	return m, nil
}

// CheckInterfaceCall refuses an invokeinterface of a private method, on a release that does.
func (r *Registry) CheckInterfaceCall(ref MethodRef) error {
	if m := ref.Method; r.Release.predatesNests && ref.Named.IsInterface() && m.Flags.Has(classfile.Private) {
		return Throwf(IncompatibleClassChangeError, "private interface method requires invokespecial, not invokeinterface: method %s.%s%s", ref.Named.BinaryName(), m.Name, m.Descriptor)
	}
	return nil
}

// SelectSpecial returns the method that invokespecial runs when a class uses it (JVMS 6.5).
func (r *Registry) SelectSpecial(from *Class, ref MethodRef) (*Method, error) {
	m, start := ref.Method, ref.Named
	if m.Name != "<init>" && from != nil && from != start && !start.IsInterface() && from.IsSubclassOf(start) {
		start = from.Super
		m = start.instanceMethod(m)
	}
	if m.Class != start && m.Class.IsInterface() {
		if defaults := withCode(start.maximallySpecific(m.Name, m.Descriptor)); len(defaults) > 1 {
			return nil, conflict(defaults)
		}
	}
	if m.IsAbstract() {
		return nil, r.Words.AbstractMethod(ref.Named, m)
	}
	return m, nil
}

// instanceMethod returns what the class has for a method of a superclass. A static namesake does not count.
func (c *Class) instanceMethod(inherited *Method) *Method {
	for each := c; each != nil; each = each.Super {
		if m := each.DeclaredMethod(inherited.Name, inherited.Descriptor); m != nil && !m.IsStatic() {
			return m
		}
	}
	return c.interfaceMethod(inherited.Name, inherited.Descriptor)
}

// fillsGap reports whether HotSpot settles, for this very class, a method that no class declares: it records the default
// method or, failing one, adds a stand-in that throws. It does so only where some default method is inherited.
func (c *Class) fillsGap(lacking *Method) bool {
	if c.IsInterface() || !slices.ContainsFunc(c.allInterfaces, (*Class).hasInstanceCode) {
		return false
	}
	name, descriptor := lacking.Name, lacking.Descriptor
	if c.interfaceMethod(name, descriptor) == nil {
		return false
	}
	aboveFills, aboveIsStatic := c.Super.fillsGap(lacking), false
	aboveStandsIn := aboveFills && !c.Super.hasOneDefault(lacking)
	for super := c.Super; super != nil; super = super.Super {
		namesake := super.DeclaredMethod(name, descriptor)
		aboveIsStatic = aboveIsStatic || namesake != nil && namesake.IsStatic()
	}
	brings := func(each *Class) bool {
		m := each.DeclaredMethod(name, descriptor)
		return m != nil && m.isVirtual() || each.interfaceMethod(name, descriptor) != nil
	}
	return !aboveStandsIn && slices.ContainsFunc(c.Interfaces, brings) || (aboveFills || aboveIsStatic) && !c.hides(lacking)
}

func (c *Class) hasOneDefault(m *Method) bool {
	return len(withCode(c.maximallySpecific(m.Name, m.Descriptor))) == 1
}

// hides reports whether the nearest namesake of a method among the class and its superclasses is a private instance method.
func (c *Class) hides(m *Method) bool {
	for ; c != nil; c = c.Super {
		if namesake := c.DeclaredMethod(m.Name, m.Descriptor); namesake != nil {
			return namesake.Flags.Has(classfile.Private) && !namesake.IsStatic()
		}
	}
	return false
}

// holderOf returns the class in which HotSpot finds a method that this class has: itself, if it has a stand-in for it.
func (c *Class) holderOf(m *Method) *Class {
	if m.Class.IsInterface() && !c.hasOneDefault(m) && c.fillsGap(m) {
		return c
	}
	return m.Class
}

// chooseForInterface is choose as HotSpot does it for invokeinterface, where a private namesake can hide a default method.
func (r *Registry) chooseForInterface(c *Class, resolved *Method) (selected *Method, conflicting []*Method) {
	// Between its own private method and its own stand-in, HotSpot 8 chooses by the addresses of names.
	stopsAtPrivate := r.Release.predatesNests && c.hides(resolved) && (!c.fillsGap(resolved) || c.hasOneDefault(resolved))
	for each := c; stopsAtPrivate && each != nil; each = each.Super {
		if m := each.DeclaredMethod(resolved.Name, resolved.Descriptor); m != nil && !m.IsStatic() {
			return m, nil
		}
	}
	selected, conflicting = c.choose(resolved)
	if (selected == nil || selected.Class.IsInterface()) && c.hides(resolved) && !c.fillsGap(resolved) {
		return nil, nil
	}
	return selected, conflicting
}

// thrownInStandIn makes an error come from the method that HotSpot gives a class in place of one that it cannot select.
func (c *Class) thrownInStandIn(lacking *Method, throw *Throw) *Throw {
	i := slices.IndexFunc(c.StandIns, func(m *Method) bool { return m.Name == lacking.Name && m.Descriptor == lacking.Descriptor })
	if i < 0 {
		member := &classfile.Member{Name: lacking.Name, Descriptor: lacking.Descriptor, Flags: classfile.Public | classfile.Synthetic}
		i, c.StandIns = len(c.StandIns), append(c.StandIns, &Method{Member: member, Class: c})
	}
	throw.In = c.StandIns[i]
	return throw
}

func (c *Class) hasInstanceCode() bool {
	return slices.ContainsFunc(c.Methods, func(m Method) bool { return !m.IsAbstract() && !m.IsStatic() })
}

func conflict(defaults []*Method) *Throw {
	var message strings.Builder
	message.WriteString("Conflicting default methods:")
	for _, m := range defaults {
		message.WriteString(" " + m.Class.Name + "." + m.Name)
	}
	return &Throw{Class: IncompatibleClassChangeError, Message: message.String()}
}
