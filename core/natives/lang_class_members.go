package natives

import (
	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
	"loaderlab/core/methodorder"
)

// A reflective object's field "slot" is its member's index in the class.

// reflectAll makes an array of reflective objects, from the members that describe does not skip by returning null.
func (c call) reflectAll(kind string, count int, describe func(kind *loading.Class, slot int) (heap.Ref, error)) (heap.Value, error) {
	class, err := c.InitializedClass("java/lang/reflect/" + kind)
	if err != nil {
		return 0, err
	}
	var objects []heap.Ref
	for slot := range count {
		if object, err := describe(class, slot); err != nil {
			return 0, err
		} else if object != heap.Null {
			objects = append(objects, object)
		}
	}
	return c.NewArray(class, objects...).Value(), nil
}

// reflectMember makes an object with what fields, methods, constructors and record components have in common.
func (c call) reflectMember(kind, owner *loading.Class, member *classfile.Member) heap.Ref {
	object := c.Heap.New(kind.Type)
	c.SetRef(object, "clazz", owner.Mirror)
	c.SetRef(object, "signature", c.signature(owner, member.Attributes))
	c.SetRef(object, "annotations", c.attributeBytes(owner, member.Attributes, "RuntimeVisibleAnnotations"))
	if kind.Name != "java/lang/reflect/Constructor" {
		c.SetRef(object, "name", c.Intern(member.Name))
	}
	return object
}

func declaredFields(c call, class *loading.Class) (heap.Value, error) {
	if err := c.Link(class); err != nil {
		return 0, err
	}
	return c.reflectAll("Field", len(class.DeclaredFields()), func(kind *loading.Class, slot int) (heap.Ref, error) {
		if c.bool(1) && !class.Fields[slot].Flags.Has(classfile.Public) {
			return heap.Null, nil
		}
		return c.reflectField(kind, class, slot)
	})
}

func (c call) reflectField(kind, class *loading.Class, slot int) (heap.Ref, error) {
	f := &class.Fields[slot]
	fieldType, err := c.TypeOf(f.Descriptor, class, loading.ForReflection)
	if err != nil {
		return heap.Null, c.Words.MissingFieldType(f, err)
	}
	object := c.reflectMember(kind, class, f.Member)
	c.Set(object, "slot", heap.Int(slot))
	c.Set(object, "modifiers", heap.Int(f.Flags))
	c.SetRef(object, "type", fieldType.Mirror)
	c.Set(object, "trustedFinal", heap.Bool(f.IsTrustedFinal()))
	return object, nil
}

func declaredMethods(c call, class *loading.Class) (heap.Value, error) {
	return c.declaredExecutables(class, "Method", func(name string) bool { return name != "<init>" && name != "<clinit>" })
}

func declaredConstructors(c call, class *loading.Class) (heap.Value, error) {
	return c.declaredExecutables(class, "Constructor", func(name string) bool { return name == "<init>" })
}

func (c call) declaredExecutables(class *loading.Class, kind string, wanted func(name string) bool) (heap.Value, error) {
	if err := c.Link(class); err != nil {
		return 0, err
	}
	var order []int
	if class.File != nil {
		order = methodorder.Of(class.File)
	}
	return c.reflectAll(kind, len(order), func(kind *loading.Class, i int) (heap.Ref, error) {
		slot := order[i]
		if m := &class.Methods[slot]; !wanted(m.Name) || c.bool(1) && !m.Flags.Has(classfile.Public) {
			return heap.Null, nil
		}
		return c.reflectExecutable(kind, class, slot)
	})
}

func (c call) reflectExecutable(kind, class *loading.Class, slot int) (heap.Ref, error) {
	m, pool := &class.Methods[slot], &class.File.Pool
	parameters, result, err := c.ParameterTypes(m.Descriptor, class, loading.ForReflection)
	if err != nil {
		return heap.Null, err
	}
	var exceptions []*loading.Class
	for _, index := range m.Attributes.Indexes(pool, "Exceptions") {
		exception, err := c.TypeOf("L"+pool.ClassName(index)+";", class, loading.ForReflection)
		if err != nil {
			return heap.Null, err
		}
		exceptions = append(exceptions, exception)
	}
	object := c.reflectMember(kind, class, m.Member)
	c.Set(object, "slot", heap.Int(slot))
	c.Set(object, "modifiers", heap.Int(m.Flags))
	c.SetRef(object, "parameterTypes", parameters)
	c.SetRef(object, "exceptionTypes", c.NewClassArray(exceptions))
	c.SetRef(object, "parameterAnnotations", c.attributeBytes(class, m.Attributes, "RuntimeVisibleParameterAnnotations"))
	if m.Name != "<init>" {
		c.SetRef(object, "returnType", result.Mirror)
		c.SetRef(object, "annotationDefault", c.attributeBytes(class, m.Attributes, "AnnotationDefault"))
	}
	return object, nil
}

func recordComponents(c call, class *loading.Class) (heap.Ref, error) {
	components, isRecord := class.File.RecordComponents()
	method, err := c.InitializedClass("java/lang/reflect/Method")
	if !isRecord || err != nil {
		return heap.Null, err
	}
	array, err := c.reflectAll("RecordComponent", len(components), func(kind *loading.Class, i int) (heap.Ref, error) {
		component := &components[i]
		componentType, err := c.TypeOf(component.Descriptor, class, loading.ForReflection)
		if err != nil {
			return heap.Null, err
		}
		object := c.reflectMember(kind, class, component)
		c.SetRef(object, "type", componentType.Mirror)
		c.SetRef(object, "typeAnnotations", c.attributeBytes(class, component.Attributes, "RuntimeVisibleTypeAnnotations"))
		for slot, m := range class.Methods {
			if m.Name == component.Name && m.Descriptor == "()"+component.Descriptor {
				accessor, err := c.reflectExecutable(method, class, slot)
				c.SetRef(object, "accessor", accessor)
				return object, err
			}
		}
		return object, nil
	})
	return array.Ref(), err
}

// fieldOf returns what a java.lang.reflect.Field stands for.
func (c call) fieldOf(field heap.Ref) *loading.Field {
	return &c.Mirrored(c.GetRef(field, "clazz")).Fields[c.Get(field, "slot").Int()]
}

// methodOf returns what a Method or a Constructor stands for.
func (c call) methodOf(executable heap.Ref) *loading.Method {
	return &c.Mirrored(c.GetRef(executable, "clazz")).Methods[c.Get(executable, "slot").Int()]
}

func reflectField() methods {
	return methods{"getTypeAnnotationBytes0": func(c call) (heap.Value, error) {
		f := c.fieldOf(c.ref(0))
		return c.attributeBytes(f.Class, f.Attributes, "RuntimeVisibleTypeAnnotations").Value(), nil
	}}
}

func executable() methods {
	return methods{
		"getParameters0": parameters,
		"getTypeAnnotationBytes0": func(c call) (heap.Value, error) {
			m := c.methodOf(c.ref(0))
			return c.attributeBytes(m.Class, m.Attributes, "RuntimeVisibleTypeAnnotations").Value(), nil
		},
	}
}

func parameters(c call) (heap.Value, error) {
	m := c.methodOf(c.ref(0))
	pool := &m.Class.File.Pool
	table, found := m.Attributes.Find(pool, "MethodParameters")
	if !found {
		return 0, nil
	}
	return c.reflectAll("Parameter", len(table)/4, func(kind *loading.Class, i int) (heap.Ref, error) {
		name, flags := classfile.U2(table, 1+4*i), classfile.U2(table, 3+4*i)
		parameter := c.Heap.New(kind.Type)
		if pool.Tag(name) == classfile.TagUtf8 {
			c.SetRef(parameter, "name", c.NewString(pool.Utf8(name)))
		} else if name != 0 {
			return heap.Null, wrongConstant()
		}
		c.Set(parameter, "modifiers", heap.Int(flags))
		c.SetRef(parameter, "executable", c.ref(0))
		c.Set(parameter, "index", heap.Int(i))
		return parameter, nil
	})
}
