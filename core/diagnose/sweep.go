package diagnose

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/loading"
)

// mostHeld bounds the bytes of class files that the sweep adds to one VM. It then goes on in a new one.
const mostHeld = 24 << 20

// sweep resolves every reference of every class, whether or not anything reaches it.
type sweep struct {
	*checker
	classes []spot
	done    int
	seen    []bool // by pool index
}

func (s *sweep) members() []*classpath.Member {
	members := make([]*classpath.Member, len(s.classes))
	for i, each := range s.classes {
		members[i] = each.member
	}
	return members
}

// proceed reports whether the sweep is complete.
func (s *sweep) proceed(w *world) bool {
	const classesPerReport = 500
	for limit := w.held + mostHeld; s.done < len(s.classes) && w.held < limit; s.done++ {
		if s.done%classesPerReport == 0 {
			if w.stopped(s.ctx) != nil {
				return false
			} else if s.Progress != nil {
				s.Progress(s.done, len(s.classes))
			}
		}
		next := s.classes[s.done]
		w.current, w.guessed = use{}, next.loader.Guessed
		if c, f := w.load(w.loaders[next.loader], next.class, ""); f != nil {
			s.note(w, f, unreached, nil)
		} else {
			s.check(w, c, next)
		}
	}
	return s.done == len(s.classes)
}

func (s *sweep) check(w *world, c *loading.Class, where spot) {
	file := c.File
	for _, absent := range probes(file, where.loader) {
		s.habitsOf(where.entry()).probed[s.libraryOf(absent)] = true
	}
	s.checkSupertypes(w, c, where)
	s.seen = append(s.seen[:0], make([]bool, file.Pool.Len())...)
	w.resolvedIn, w.resolved = c, append(w.resolved[:0], make([]*loading.Class, file.Pool.Len())...)
	for i := range c.Methods {
		m := &c.Methods[i]
		code, _ := file.Code(m.Member)
		for at, in := range code.Instructions() {
			if !namesConstant(in.Op) || in.Index >= len(s.seen) || s.seen[in.Index] && in.Op != classfile.Checkcast {
				continue
			}
			s.seen[in.Index] = true
			if u := (use{c, m, site{bci: int32(at), op: in.Op, index: uint16(in.Index)}}); in.Op != classfile.Invokedynamic {
				s.seen[in.Index] = s.checkUse(w, u, &code) // another use of what fails may be guarded
			} else {
				for _, handle := range handlesOf(u) {
					s.checkUse(w, handle, &code)
				}
			}
		}
	}
}

func (s *sweep) checkUse(w *world, u use, code *classfile.Code) (isSound bool) {
	t, f := w.resolve(u)
	switch {
	case t.method != nil && t.class.Name == driverManager:
		f = w.hiddenDriver(u, t.method)
	case u.op != classfile.Checkcast || t.class == nil:
	case s.twins[t.class.Name] && !s.twins[u.class.Name]:
		s.casts[strings.Clone(t.class.Name)] = w.spotOf(u.class).detached()
	case s.twins[t.class.Name]:
		if slices.ContainsFunc(t.class.Supertypes(), func(c *loading.Class) bool { return c.Is("java/io/Serializable") }) {
			s.castSerializables[strings.Clone(t.class.Name)] = true
		}
	case t.class.Is("java/net/URLClassLoader"):
		if slices.ContainsFunc(sitesOf(u.class.File, u.method.Member), func(each site) bool { return each.bci == u.bci && each.operand.kind == systemLoader }) {
			f = w.systemLoaderCast(u, t.class)
		}
	}
	if f == nil {
		return true
	}
	at := &way{use: u, origin: &origin{}}
	if at.reach = guardAt(u.class.File, code, int(u.bci)); at.reach >= caught {
		if at.guard = at; f.code == MissingClass {
			s.habitsOf(w.members[u.class].Entry).handled[s.libraryOf(f.subject.class)] = true
		}
	}
	s.note(w, f, unreached, at)
	return false
}

// checkSupertypes looks at what a class inherits from other jars, where versions can differ.
func (s *sweep) checkSupertypes(w *world, c *loading.Class, where spot) {
	at := &way{class: c, origin: &origin{}}
	for _, super := range c.Supertypes() {
		s.hasDriver = s.hasDriver || super.Name == driverClass
		if member := w.members[super]; member == nil || member.Entry == where.entry() && super.Loader == c.Loader {
			continue
		}
		if super.Loader != c.Loader {
			if f := w.link(c); f != nil && f.code == Constraint {
				s.note(w, f, unreached, at)
			}
		}
		for i := range super.Methods {
			if m := &super.Methods[i]; m.IsAbstract() && c.CheckInstantiable() == nil {
				if _, f := w.selectFor(at.use, c, loading.MethodRef{Named: super, Method: m}); f != nil {
					s.note(w, f, unreached, nil)
				}
			}
		}
	}
}
