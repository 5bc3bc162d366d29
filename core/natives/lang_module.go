package natives

import (
	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func module() methods {
	return methods{
		"defineModule0": func(c call) (heap.Value, error) {
			var packages []string
			for _, name := range c.Heap.Refs(c.ref(4)) {
				packages = append(packages, classfile.Slashed(c.Text(name)))
			}
			return 0, c.DefineModule(c.ref(0), c.bool(1), c.text(2), c.text(3), packages)
		},
		"addReads0": func(c call) (heap.Value, error) {
			c.ModuleOf(c.ref(0)).AddReads(c.ModuleOf(c.ref(1)))
			return 0, nil
		},
		"addExports0":             export(func(c call, p *loading.Package) { p.ExportTo(c.ModuleOf(c.ref(2))) }),
		"addExportsToAll0":        export(func(_ call, p *loading.Package) { p.ExportToAll() }),
		"addExportsToAllUnnamed0": export(func(_ call, p *loading.Package) { p.ExportToAllUnnamed() }),
	}
}

func export(change func(c call, p *loading.Package)) native {
	return func(c call) (heap.Value, error) {
		m := c.ModuleOf(c.ref(0))
		if p := m.Loader.Package(classfile.Slashed(c.text(1))); p != nil && p.Module == m {
			change(c, p)
		} else if m.IsNamed() {
			return throw(loading.IllegalArgumentException, "Package %s not found in from_module %s", c.text(1), m.Name)
		}
		return 0, nil
	}
}
