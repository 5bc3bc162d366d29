package diagnose

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/loading"
	"loaderlab/core/scenario"
)

// kept is a value of the scenario whose class is known.
type kept struct {
	class  *loading.Class
	loader *loading.Loader
	steps  []scenario.Step
}

// script follows a scenario's steps as its driver would.
type script struct {
	*walk
	values  map[string]kept
	context *loading.Loader // once a step has set it
}

func (s *script) perform(step scenario.Step) {
	subject, steps := s.values[step.Value], []scenario.Step(nil)
	for _, name := range step.Uses() {
		steps = append(steps, s.values[name].steps...)
	}
	delete(s.values, step.As)
	l := subject.loader
	if step.Loader != "" {
		l = s.loaders[s.Arrangement.Loader(step.Loader)]
	}
	if step.Do == scenario.Context {
		s.context = l
	}
	if l == nil || step.Value != "" && subject.class == nil {
		return
	}
	at, c := s.start(l, append(steps, step)...), subject.class
	if s.context != nil {
		at.origin.context = s.context
	}
	if s.noteEntry(step.Class); step.Class != "" {
		c = s.byName(at, l, step.Class)
	}
	if c == nil {
		return
	}
	switch step.Do {
	case scenario.ForName:
		if step.Initialize == nil || *step.Initialize {
			s.initialize(at, c)
		}
	case scenario.New:
		if s.construct(at, c, step) {
			s.values[step.As] = kept{c, l, at.origin.steps}
		}
	case scenario.Cast:
		if !s.fails(at, s.castFault(spot{}, subject.class, c)) {
			s.values[step.As] = kept{subject.class, l, at.origin.steps}
		}
	case scenario.Call:
		s.call(at, c, step)
	case scenario.Main:
		s.main(at, c)
	case scenario.Read:
		s.read(at, c, step.Field)
	case scenario.Compare:
		s.byName(at, s.loaders[s.Arrangement.Loader(step.Other)], step.Class)
	case scenario.Services:
		s.loadServices(at, l, c)
	}
}

func isConstructor(m *classfile.Member) bool { return m.Name == "<init>" }
func isMethod(m *classfile.Member) bool      { return !strings.HasPrefix(m.Name, "<") }

func (s *script) construct(at *way, c *loading.Class, step scenario.Step) bool {
	if c.File == nil || !s.reflect(at, c, c.File.Methods, isConstructor) || c.CheckInstantiable() != nil {
		return false
	}
	m := overload(c, "<init>", len(step.Args), func(*loading.Method) bool { return true })
	if m == nil || !s.pass(at, m, step) || !s.initialize(at, c) {
		return false
	}
	s.instantiate(at, c)
	s.enter(at, m)
	return true
}

// overload returns the first of a class's own methods that could be the one meant.
func overload(c *loading.Class, name string, parameters int, fits func(*loading.Method) bool) *loading.Method {
	for i := range c.Methods {
		if m := &c.Methods[i]; m.Name == name && len(slices.Collect(classfile.Parameters(m.Descriptor))) == parameters && fits(m) {
			return m
		}
	}
	return nil
}

// pass checks the kept values among a step's arguments against their parameters.
func (s *script) pass(at *way, m *loading.Method, step scenario.Step) bool {
	for i, parameter := range slices.Collect(classfile.Parameters(m.Descriptor)) {
		name, isValue := strings.CutPrefix(step.Args[i], "$")
		if from := s.values[name].class; isValue && from != nil && classfile.IsReference(parameter) {
			if to, f := s.load(m.Class.Loader, classfile.ClassOf(parameter), m.Class.Name); s.fails(at, f) || s.fails(at, s.castFault(spot{}, from, to)) {
				return false
			}
		}
	}
	return true
}

// method finds a method as the driver does: among all public ones, and then among each class's own.
func (s *script) method(at *way, c *loading.Class, find func(in *loading.Class, fits func(*loading.Method) bool) *loading.Method) (found *loading.Method) {
	for _, each := range c.Supertypes() {
		if each.File == nil || !s.reflect(at, each, each.File.Methods, func(m *classfile.Member) bool { return isMethod(m) && m.Flags.Has(classfile.Public) }) {
			return nil
		}
		if found == nil {
			found = find(each, func(m *loading.Method) bool {
				return m.Flags.Has(classfile.Public) && (each == c || !each.IsInterface() || !m.IsStatic())
			})
		}
	}
	for ; found == nil && c != nil && s.reflect(at, c, c.File.Methods, isMethod); c = c.Super {
		found = find(c, func(*loading.Method) bool { return true })
	}
	return found
}

func (s *script) call(at *way, c *loading.Class, step scenario.Step) {
	m := s.method(at, c, func(in *loading.Class, fits func(*loading.Method) bool) *loading.Method {
		return overload(in, step.Method, len(step.Args), func(m *loading.Method) bool { return fits(m) && (step.Value != "" || m.IsStatic()) })
	})
	switch {
	case m == nil || !s.pass(at, m, step):
	case m.IsStatic():
		if s.initialize(at, m.Class) {
			s.enter(at, m)
		}
	default:
		s.dispatch(at, c, loading.MethodRef{Named: m.Class, Method: m})
	}
}

func (s *script) main(at *way, c *loading.Class) {
	var m *loading.Method
	for _, parameters := range []int{1, 0} {
		if m == nil {
			m = s.method(at, c, func(in *loading.Class, fits func(*loading.Method) bool) *loading.Method {
				return overload(in, "main", parameters, fits)
			})
		}
	}
	if m == nil || m.Flags.Has(classfile.Private) || !s.initialize(at, c) {
		return
	}
	if !m.IsStatic() {
		s.create(at, c)
	}
	s.enter(at, m)
}

// read looks in the order of JVMS 5.4.3.2, and reports whether the search is over.
func (s *script) read(at *way, c *loading.Class, name string) bool {
	if c == nil || c.File == nil {
		return false
	} else if !s.reflect(at, c, c.File.Fields, func(*classfile.Member) bool { return true }) {
		return true
	}
	for _, f := range c.DeclaredFields() {
		if f.Name == name {
			if f.IsStatic() {
				s.initialize(at, c)
			}
			return true
		}
	}
	return slices.ContainsFunc(append(slices.Clone(c.Interfaces), c.Super), func(super *loading.Class) bool { return s.read(at, super, name) })
}
