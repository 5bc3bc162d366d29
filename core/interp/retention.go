package interp

import (
	"fmt"
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/loading"
)

// Hop is one reference on the way from a root to an object.
type Hop struct {
	Via    string // what holds the reference: a root, or a part of the previous object
	Object heap.Ref
}

// Retention returns, for each target that is alive, the shortest way to it from a root.
// Frames for which ignore returns true do not count as roots.
func (vm *VM) Retention(targets []heap.Ref, ignore func(Frame) bool) map[heap.Ref][]Hop {
	rootNames := map[heap.Ref]string{}
	paths := vm.Heap.ShortestPaths(func(visit func(heap.Ref)) {
		root := func(object heap.Ref, name func() string) {
			if _, named := rootNames[object]; !named && object != heap.Null {
				rootNames[object] = name()
				visit(object)
			}
		}
		vm.VisitRoots(func(object heap.Ref) { root(object, func() string { return "the bootstrap loader" }) })
		for _, t := range vm.threads {
			root(t.Java, func() string { return "a live thread" })
			for f := range t.Frames() {
				if ignore(f) {
					continue
				}
				root(f.Method().Class.Mirror, func() string { return "the running method " + f.describe(t) })
				for _, register := range f.roots() {
					root(*vm.Heap.RefAt(f.fp + heap.Addr(register)), func() string { return f.nameOf(register) + " in " + f.describe(t) })
				}
			}
		}
	}, targets)
	ways := map[heap.Ref][]Hop{}
	for target, path := range paths {
		for i, object := range path {
			via := rootNames[object]
			if i > 0 {
				via = vm.nameReference(path[i-1], object)
			}
			ways[target] = append(ways[target], Hop{via, object})
		}
	}
	return ways
}

func (f Frame) describe(t *Thread) string {
	return fmt.Sprintf("%s.%s on thread %q", f.Method().Class.BinaryName(), f.Method().Name, t.Name())
}

func (f Frame) nameOf(register uint16) string {
	code, slot := f.routine.code, int(register-op.FrameLocals)/4
	if code == nil || slot >= int(code.Source.MaxLocals) {
		return "a value"
	}
	if name := code.Source.LocalName(&f.Method().Class.File.Pool, slot, f.BCI()); name != "" {
		return "the local variable " + name
	}
	return fmt.Sprintf("local variable %d", slot)
}

// nameReference says how one object holds another.
func (vm *VM) nameReference(holder, held heap.Ref) string {
	c := vm.ClassOf(holder)
	fieldOf := func(owner *loading.Class, static bool) string {
		for _, f := range owner.Fields {
			if f.IsStatic() == static && classfile.IsReference(f.Descriptor) && *vm.Heap.RefAt(f.In(holder)) == held {
				return f.Name
			}
		}
		return ""
	}
	if c == vm.Class {
		if name := fieldOf(vm.Mirrored(holder), true); name != "" {
			return "static field " + name
		}
	}
	for each := c; each != nil; each = each.Super {
		if name := fieldOf(each, false); name != "" {
			return "field " + name
		}
	}
	switch {
	case held == c.Mirror:
		return "its class"
	case c.IsArray():
		return fmt.Sprintf("element %d", slices.Index(vm.Heap.Refs(holder), held))
	case c == vm.Class:
		return "a constant"
	}
	return "a class that it has loaded"
}
