package loading

import (
	"maps"
	"slices"

	"loaderlab/core/heap"
)

// VisitRoots visits what never goes away: the boot loader's classes and modules.
func (r *Registry) VisitRoots(visit func(heap.Ref)) {
	for _, c := range r.classes {
		if c != nil && c.Loader.IsBoot() && !c.Element().Hidden {
			visit(c.Mirror)
		}
	}
	visit(r.Boot.Unnamed.Object)
	visitAll(r.Boot.kept, visit)
}

func visitAll(objects []heap.Ref, visit func(heap.Ref)) {
	for _, object := range objects {
		visit(object)
	}
}

// visitClass visits what a class keeps alive beyond the fields of java.lang.Class.
func (r *Registry) visitClass(mirror heap.Ref, visit func(heap.Ref)) {
	c := r.Mirrored(mirror)
	for _, offset := range c.staticRefs {
		visit(*r.Heap.RefAt(mirror.Field(offset)))
	}
	visitAll(c.kept, visit)
	for _, related := range []*Class{c.array, c.nestHost} {
		if related != nil {
			visit(related.Mirror)
		}
	}
	visit(c.initFailure)
}

// visitLoader visits the classes that a loader has initiated, and its modules.
func (r *Registry) visitLoader(object heap.Ref, visit func(heap.Ref)) {
	if l := r.loaders[object]; l != nil {
		visitAll(l.kept, visit)
	}
}

// Unload forgets what the last collection found dead (JLS 12.7), and returns the classes among it.
func (r *Registry) Unload() []*Class {
	h := r.Heap
	var dead []*Class
	for id, c := range r.classes {
		if c != nil && !h.IsLive(c.Mirror) {
			dead = append(dead, c)
			r.classes[id] = nil
			h.ForgetType(c.Type)
		}
	}
	maps.DeleteFunc(r.interned, func(_ string, text heap.Ref) bool { return !h.IsLive(text) })
	maps.DeleteFunc(r.modules, func(object heap.Ref, _ *Module) bool { return !h.IsLive(object) })
	var deadLoaders []*Loader
	for object, l := range r.loaders {
		if !h.IsLive(object) {
			deadLoaders = append(deadLoaders, l)
			delete(r.loaders, object)
		}
	}
	if len(deadLoaders) > 0 {
		r.dropDeadConstraints()
	}
	if r.Observer != nil {
		slices.SortFunc(deadLoaders, func(a, b *Loader) int { return a.Number - b.Number })
		r.Observer.Unloaded(dead, deadLoaders)
	}
	return dead
}

func (r *Registry) dropDeadConstraints() {
	isDead := func(l *Loader) bool { return !l.IsBoot() && r.loaders[l.Object] != l }
	for name, constraints := range r.constraints {
		constraints = slices.DeleteFunc(constraints, func(c *constraint) bool {
			if c.class != nil && isDead(c.class.Loader) {
				c.class = nil
			}
			c.loaders = slices.DeleteFunc(c.loaders, isDead)
			return len(c.loaders) < 2
		})
		if r.constraints[name] = constraints; len(constraints) == 0 {
			delete(r.constraints, name)
		}
	}
}
