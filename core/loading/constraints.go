package loading

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
)

// constraint says that some loaders must agree on what a name means (JVMS 5.3.4).
type constraint struct {
	loaders []*Loader
	class   *Class // nil until one of them has loaded it
}

func (r *Registry) constraintOn(name string, l *Loader) *constraint {
	for _, c := range r.constraints[name] {
		if slices.Contains(c.loaders, l) {
			return c
		}
	}
	return nil
}

// checkConstraints checks that a loader may become an initiating loader of a class, and notes that it has.
func (r *Registry) checkConstraints(l *Loader, c *Class) error {
	imposed := r.constraintOn(c.Name, l)
	if imposed == nil {
		return nil
	}
	if other := imposed.class; other != nil && other != c {
		r.observeConstraint(c.Name, l, other.Loader, nil, false)
		return r.Words.brokenByLoading(l, c, other)
	}
	imposed.class = c
	return nil
}

func (r *Registry) observeConstraint(name string, a, b *Loader, member Member, holds bool) {
	if r.Observer != nil {
		r.Observer.Constrained(name, a, b, member, holds)
	}
}

// impose requires two loaders to agree on a name. It reports false if they already disagree.
func (r *Registry) impose(name string, a, b *Loader, member Member) bool {
	merged := &constraint{}
	var parts []*constraint
	for _, l := range []*Loader{a, b} {
		part := r.constraintOn(name, l)
		if part == nil {
			part = &constraint{loaders: []*Loader{l}, class: l.dictionary[name]}
		}
		if slices.Contains(parts, part) {
			return true
		}
		if part.class != nil && merged.class != nil && part.class != merged.class {
			r.observeConstraint(name, a, b, member, false)
			return false
		}
		if part.class != nil {
			merged.class = part.class
		}
		parts, merged.loaders = append(parts, part), append(merged.loaders, part.loaders...)
	}
	others := slices.DeleteFunc(r.constraints[name], func(c *constraint) bool { return slices.Contains(parts, c) })
	r.constraints[name] = append(others, merged)
	r.observeConstraint(name, a, b, member, true)
	return true
}

// imposeDescriptor constrains each class that a field or method descriptor names.
// It returns the name of the first on which the loaders disagree, or "".
func (r *Registry) imposeDescriptor(member Member, descriptor string, a, b *Loader) string {
	if a == b {
		return ""
	}
	types := []string{descriptor}
	if strings.HasPrefix(descriptor, "(") {
		types = append(slices.Collect(classfile.Parameters(descriptor)), classfile.Result(descriptor))
	}
	for _, each := range types {
		element := strings.TrimLeft(each, "[")
		// Only the JDK's own loaders can define a java.* class, so there is just one of each.
		if !classfile.IsReference(element) || strings.HasPrefix(element, "Ljava/") {
			continue
		}
		if !r.impose(classfile.ClassOf(element), a, b, member) {
			return classfile.ClassOf(each)
		}
	}
	return ""
}

// ConstrainField applies JVMS 5.4.3.2: a field's type must mean the same to its class and to the class that uses it.
func (r *Registry) ConstrainField(from *Class, f *Field) error {
	name := r.imposeDescriptor(f, f.Descriptor, from.Loader, f.Class.Loader)
	if name == "" {
		return nil
	}

	return r.Words.brokenByField(from, f, name)
}

// JVMS 5.4.3.3: so must the types in a method's descriptor.
func (r *Registry) constrainMethod(from, named *Class, m *Method) error {
	if from.Loader == named.Loader && from.Loader == m.Class.Loader {
		return nil
	}
	holder := named.holderOf(m)
	name := r.imposeDescriptor(m, m.Descriptor, from.Loader, holder.Loader)
	if name == "" {
		return nil
	}
	kind := "method"
	if named.IsInterface() {
		kind = "interface method"
	}
	return r.Words.brokenByMethod(kind, from, named, holder, m, name)
}

// JVMS 5.4.2: and those of a method and of each that it overrides or implements.
func (r *Registry) constrainOverrides(c *Class) error {
	if c.IsInterface() || c.Loader.IsBoot() {
		return nil
	}
	var declared []*Method
	for _, each := range c.allInterfaces {
		for i := range each.Methods {
			if m := &each.Methods[i]; m.isVirtual() {
				declared = append(declared, m)
			}
		}
	}
	for i := range c.Methods {
		if err := r.constrainOverride(c, &c.Methods[i]); err != nil {
			return err
		}
	}
	for _, m := range declared {
		if m.IsAbstract() || m.Class.Loader.IsBoot() && c.Super.Loader.IsBoot() {
			continue
		}
		if selected, _ := c.choose(m); selected == m {
			if err := r.constrainOverride(c, m); err != nil {
				return err
			}
		}
	}
	for _, m := range declared {
		if err := r.constrainImplementation(c, m); err != nil {
			return err
		}
	}
	return nil
}

// overriddenBy returns the holder of the superclass's method, declared or inherited, that a method replaces in a class, or nil.
func (c *Class) overriddenBy(m *Method) *Class {
	isDeclared := false
	for super := c.Super; super != nil; super = super.Super {
		other := super.DeclaredMethod(m.Name, m.Descriptor)
		if other != nil && other.isOverridableIn(c) {
			return super
		}
		isDeclared = isDeclared || other != nil && other.isVirtual()
	}
	if inherited := c.Super.interfaceMethod(m.Name, m.Descriptor); inherited != nil && !isDeclared {
		return c.Super.holderOf(inherited)
	}
	return nil
}

func (r *Registry) constrainOverride(c *Class, m *Method) error {
	if !m.isVirtual() {
		return nil
	}
	owner, super := m.Class, c.overriddenBy(m)
	if super == nil {
		return nil
	}
	name := r.imposeDescriptor(m, m.Descriptor, owner.Loader, super.Loader)
	if name == "" {
		return nil
	}
	return r.Words.brokenByOverride(c, owner, super, m, name)
}

func (r *Registry) constrainImplementation(c *Class, declared *Method) error {
	selected, _ := r.chooseForInterface(c, declared)
	if selected == nil && r.Release.constrainsStandIns && c.fillsGap(declared) {
		selected = &Method{Member: &classfile.Member{Name: declared.Name, Descriptor: declared.Descriptor, Flags: classfile.Public}, Class: c}
	}
	if selected == nil || selected.IsAbstract() || !selected.Flags.Has(classfile.Public) {
		return nil
	}
	owner := declared.Class
	name := r.imposeDescriptor(selected, declared.Descriptor, selected.Class.Loader, owner.Loader)
	if name == "" {
		return nil
	}
	return r.Words.brokenByImplementation(c, owner, declared, selected, name)
}
