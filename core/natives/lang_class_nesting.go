package natives

import (
	"cmp"

	"loaderlab/core/heap"
	"loaderlab/core/loading"
)

func enclosingMethod(c call, class *loading.Class) (heap.Ref, error) {
	index, nameAndType := class.File.EnclosingMethod()
	if index == 0 {
		return heap.Null, nil
	}
	enclosing, err := c.ResolveClass(class, index)
	if err != nil {
		return heap.Null, err
	}
	name, descriptor := class.File.Pool.NameAndType(nameAndType)
	return c.NewArray(c.Object, enclosing.Mirror, c.optionalString(name), c.optionalString(descriptor)), nil
}

func declaringClass(c call, class *loading.Class) (heap.Ref, error) {
	entry, isNested := class.InnerClassEntry()
	enclosing, _ := class.File.EnclosingMethod()
	index := cmp.Or(entry.Outer, enclosing)
	if !isNested || index == 0 {
		return heap.Null, nil
	}
	// A local class has no declaring class, but HotSpot loads and checks the one around it all the same.
	outer, err := c.ResolveClass(class, index)
	if err == nil {
		err = c.checkNesting(outer, class, entry.Outer != 0)
	}
	if err != nil || entry.Outer == 0 {
		return heap.Null, err
	}
	return outer.Mirror, nil
}

// checkNesting checks that a class lists another as its member or else as a local class, and that both names lead to these very classes.
func (c call) checkNesting(outer, inner *loading.Class, isMember bool) error {
	if outer.File != nil {
		pool := &outer.File.Pool
		for entry := range outer.File.InnerClasses() {
			isAlike := isMember && pool.ClassName(entry.Outer) == outer.File.Name || !isMember && entry.Outer == 0
			if !isAlike || pool.ClassName(entry.Inner) != inner.Name {
				continue
			}
			if listed, err := c.ResolveClass(outer, entry.Inner); listed == inner || err != nil {
				return err
			}
		}
	}
	return loading.Throwf(loading.IncompatibleClassChangeError, "%s and %s disagree on InnerClasses attribute", outer.BinaryName(), inner.BinaryName())
}

func declaredClasses(c call, class *loading.Class) (heap.Value, error) {
	var members []*loading.Class
	if class.File != nil {
		for entry := range class.File.InnerClasses() {
			if entry.Inner == 0 || class.File.Pool.ClassName(entry.Outer) != class.File.Name {
				continue
			}
			member, err := c.ResolveClass(class, entry.Inner)
			if err != nil {
				return 0, err
			}
			members = append(members, member)
		}
	}
	return c.NewClassArray(members).Value(), nil
}

// resolvable returns the classes at some pool indexes, without those that fail to load.
func (c call) resolvable(class *loading.Class, indexes []uint16) ([]*loading.Class, error) {
	var classes []*loading.Class
	for _, index := range indexes {
		each, err := c.ResolveClass(class, index)
		if err == nil {
			classes = append(classes, each)
		} else if c.IsFatal(err) {
			return nil, err
		}
	}
	return classes, nil
}

func permittedSubclasses(c call, class *loading.Class) (heap.Ref, error) {
	indexes := class.PermittedSubclasses()
	if indexes == nil {
		return heap.Null, nil
	}
	classes, err := c.resolvable(class, indexes)
	return c.NewClassArray(classes), err
}

func nestMembers(c call, class *loading.Class) (heap.Value, error) {
	host, err := c.NestHost(class)
	if err != nil {
		return 0, err
	}
	listed, err := c.resolvable(host, host.NestMembers())
	if err != nil {
		return 0, err
	}
	members := []*loading.Class{host}
	for _, member := range listed {
		if mates, err := c.AreNestmates(host, member); err != nil {
			return 0, err
		} else if mates {
			members = append(members, member)
		}
	}
	return c.NewClassArray(members).Value(), nil
}
