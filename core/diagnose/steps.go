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
	if step.As != "" {
		s.values[step.As] = kept{steps: append(slices.Clip(steps), step)}
	}
	l := subject.loader
	if step.Loader != "" {
		l = s.loaders[s.Loader(step.Loader)]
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
		if s.newValue(at, c, step) && step.As != "" {
			s.values[step.As] = kept{c, l, at.origin.steps}
		}
	case scenario.Cast:
		if !s.fails(at, s.castFault(spot{}, subject.class, c)) && step.As != "" {
			s.values[step.As] = kept{subject.class, l, at.origin.steps}
		}
	case scenario.Call:
		s.call(at, c, step)
	case scenario.Main:
		s.main(at, c)
	case scenario.Read:
		s.read(at, c, step.Field)
	case scenario.Compare:
		s.byName(at, s.loaders[s.Loader(step.Other)], step.Class)
	case scenario.Services:
		s.loadServices(at, l, c)
	}
}

func isConstructor(m *classfile.Member) bool { return m.Name == "<init>" }
func isMethod(m *classfile.Member) bool      { return !strings.HasPrefix(m.Name, "<") }

func (s *script) newValue(at *way, c *loading.Class, step scenario.Step) bool {
	if c.File == nil || !s.reflect(at, c, c.File.Methods, isConstructor) || c.CheckInstantiable() != nil {
		return false
	}
	m := s.best(methodsOf(c, func(m *loading.Method) bool { return isConstructor(m.Member) && takes(m, len(step.Args)) }), step)
	if m == nil || s.fails(at, s.misfit(m, step)) || !s.initialize(at, c) {
		return false
	}
	s.instantiate(at, c)
	s.enter(at, m)
	return true
}

func takes(m *loading.Method, parameters int) bool {
	return len(slices.Collect(classfile.Parameters(m.Descriptor))) == parameters
}

func methodsOf(c *loading.Class, fits func(*loading.Method) bool) (methods []*loading.Method) {
	for i := range c.Methods {
		if fits(&c.Methods[i]) {
			methods = append(methods, &c.Methods[i])
		}
	}
	return methods
}

// best returns the first overload that accepts the step's values, or else the first, or nil.
func (s *script) best(overloads []*loading.Method, step scenario.Step) *loading.Method {
	if len(overloads) == 0 {
		return nil
	}
	return overloads[max(0, slices.IndexFunc(overloads, func(m *loading.Method) bool { return s.misfit(m, step) == nil }))]
}

// misfit checks the kept values among a step's arguments against their parameters.
func (s *script) misfit(m *loading.Method, step scenario.Step) (f *fault) {
	for i, parameter := range slices.Collect(classfile.Parameters(m.Descriptor)) {
		name, isValue := strings.CutPrefix(step.Args[i], "$")
		if from := s.values[name].class; f == nil && isValue && from != nil && classfile.IsReference(parameter) {
			var to *loading.Class
			if to, f = s.load(m.Class.Loader, classfile.ClassOf(parameter), m.Class.Name); f == nil {
				f = s.castFault(spot{}, from, to)
			}
		}
	}
	return f
}

// method finds a method as the driver does: among all public ones, and then among each class's own.
func (s *script) method(at *way, c *loading.Class, fits func(*loading.Method) bool, step scenario.Step) *loading.Method {
	var found []*loading.Method
	isPublic := func(m *classfile.Member) bool { return isMethod(m) && m.Flags.Has(classfile.Public) }
	for _, each := range c.Supertypes() {
		if each.File == nil || !s.reflect(at, each, each.File.Methods, isPublic) {
			return nil
		}
		found = append(found, methodsOf(each, func(m *loading.Method) bool {
			return isPublic(m.Member) && fits(m) && (each == c || !each.IsInterface() || !m.IsStatic())
		})...)
	}
	all := slices.Clone(found)
	found = slices.DeleteFunc(found, func(m *loading.Method) bool {
		return slices.ContainsFunc(all, func(other *loading.Method) bool { return hides(other, m) })
	})
	for ; len(found) == 0 && c != nil && s.reflect(at, c, c.File.Methods, isMethod); c = c.Super {
		found = methodsOf(c, fits)
	}
	return s.best(found, step)
}

// hides reports whether Class.getMethods leaves out one method for another of its name.
func hides(m, other *loading.Method) bool {
	if m == other || m.Descriptor != other.Descriptor {
		return false
	} else if m.Class.IsInterface() != other.Class.IsInterface() {
		return other.Class.IsInterface()
	}
	return m.Class.IsSubtypeOf(other.Class)
}

func (s *script) call(at *way, c *loading.Class, step scenario.Step) {
	m := s.method(at, c, func(m *loading.Method) bool {
		return m.Name == step.Method && takes(m, len(step.Args)) && (step.Value != "" || m.IsStatic())
	}, step)
	// Reflection initialises the class that declares the method, even an interface that the instance has not.
	switch {
	case m == nil || s.fails(at, s.misfit(m, step)) || !s.initialize(at, m.Class):
	case m.IsStatic():
		s.enter(at, m)
	default:
		s.dispatch(at, c, loading.MethodRef{Named: m.Class, Method: m})
	}
}

func (s *script) main(at *way, c *loading.Class) {
	var m *loading.Method
	for _, descriptor := range []string{"([Ljava/lang/String;)V", "()V"} {
		if m == nil {
			m = s.method(at, c, func(m *loading.Method) bool { return m.Name == "main" && m.Descriptor == descriptor }, scenario.Step{Args: []string{""}})
		}
	}
	if m == nil || m.Flags.Has(classfile.Private) || !s.initialize(at, c) {
		return
	}
	if m.IsStatic() {
		s.enter(at, m)
	} else if s.create(at, c); s.instantiated[c] {
		s.dispatch(at, c, loading.MethodRef{Named: m.Class, Method: m})
	}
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
