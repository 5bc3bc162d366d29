package loading

import (
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// layOut gives a class its members, and its instance fields their offsets.
func (r *Registry) layOut(c *Class) {
	file, added := c.File, r.Release.addedFields(c)
	c.Methods = make([]Method, len(file.Methods))
	for i := range file.Methods {
		c.Methods[i] = Method{Member: &file.Methods[i], Class: c}
	}
	c.Fields = make([]Field, 0, len(file.Fields)+len(added))
	for _, members := range [][]classfile.Member{file.Fields, added} {
		for i := range members {
			c.Fields = append(c.Fields, Field{Member: &members[i], Class: c})
		}
	}
	c.fieldsEnd = heap.FieldsOffset
	if super := c.Super; super != nil {
		inherited := &super.layout
		c.fieldsEnd = super.fieldsEnd
		c.layout = heap.Layout{Refs: slices.Clip(inherited.Refs), Strength: inherited.Strength, Finalizable: inherited.Finalizable, Hidden: inherited.Hidden}
	}
	c.fieldsEnd, c.layout.Refs = c.placeFields(false, c.fieldsEnd, c.layout.Refs)
	c.layout.Size = roundUp(c.fieldsEnd, 8)
	if finalize := c.DeclaredMethod("finalize", "()V"); finalize != nil {
		code, _ := file.Code(finalize.Member)
		c.layout.Finalizable = len(code.Bytecode) > 1
	}
	if c.Loader.IsBoot() {
		r.tellCollector(c)
	}
}

func roundUp(n, multiple uint32) uint32 { return (n + multiple - 1) &^ (multiple - 1) }

// placeFields places the static or the instance fields from an offset on, the widest first.
func (c *Class) placeFields(static bool, offset uint32, refs []uint32) (uint32, []uint32) {
	for size := uint32(8); size > 0; size /= 2 {
		for i := range c.Fields {
			f := &c.Fields[i]
			if f.IsStatic() != static || 1<<heap.Shift(f.Letter()) != size {
				continue
			}
			f.Offset = roundUp(offset, size)
			offset = f.Offset + size
			if classfile.IsReference(f.Descriptor) {
				refs = append(refs, f.Offset)
			}
		}
	}
	return offset, refs
}

// Letter returns the first letter of the field's descriptor.
func (f *Field) Letter() byte {
	if f.Descriptor == "" {
		return 'I'
	}
	return f.Descriptor[0]
}

// tellCollector marks the library classes whose instances the collector treats specially. Subclasses inherit it.
func (r *Registry) tellCollector(c *Class) {
	switch c.Name {
	case "java/lang/ref/Reference":
		referent := c.KnownField("referent").Offset
		r.Heap.ReferentField, r.Heap.NextField = referent, c.KnownField("next").Offset
		c.layout.Refs = slices.DeleteFunc(c.layout.Refs, func(offset uint32) bool { return offset == referent })
	case "java/lang/ref/SoftReference":
		c.layout.Strength = heap.Soft
	case "java/lang/ref/WeakReference":
		c.layout.Strength = heap.Weak
	case "java/lang/ref/FinalReference":
		c.layout.Strength = heap.Final
	case "java/lang/ref/PhantomReference":
		c.layout.Strength = heap.Phantom
	case "java/lang/Class":
		c.layout.SizeField, c.layout.Hidden = c.KnownField("<size>").Offset, r.visitClass
	case "java/lang/ClassLoader":
		c.layout.Hidden = r.visitLoader
	}
}

// register gives a class its type and, once there can be such objects, its mirror.
func (r *Registry) register(c *Class) {
	c.Type = r.Heap.NewType(&c.layout)
	c.hashed = r.firstHash
	r.classes = append(r.classes, c)
	if r.Class != nil {
		r.makeMirror(c)
	}
}

// startMirrors makes the mirrors that had to wait for java.lang.Class itself.
func (r *Registry) startMirrors(class *Class) {
	r.Class = class
	r.offsets.classType, r.offsets.classSize = class.KnownField("<type>").Offset, class.KnownField("<size>").Offset
	r.offsets.classLoader, r.offsets.classModule = class.KnownField("classLoader").Offset, class.KnownField("module").Offset
	r.offsets.classModifiers = class.KnownField("modifiers").Offset
	for _, c := range r.classes {
		r.makeMirror(c)
	}
}

func (r *Registry) makeMirror(c *Class) {
	h := r.Heap
	c.mirrorSize, c.staticRefs = c.placeFields(true, r.Class.layout.Size, nil)
	c.mirrorSize = roundUp(c.mirrorSize, 8)
	c.Mirror = h.NewSized(r.Class.Type, c.mirrorSize)
	h.SetMirror(c.Type, c.Mirror)
	*h.U32(c.Mirror.Field(r.offsets.classType)) = uint32(c.Type)
	*h.U32(c.Mirror.Field(r.offsets.classSize)) = c.mirrorSize
	*h.RefAt(c.Mirror.Field(r.offsets.classLoader)) = c.Loader.Object
	*h.RefAt(c.Mirror.Field(r.offsets.classModule)) = c.Module.Object
	*h.U16(c.Mirror.Field(r.offsets.classModifiers)) = uint16(c.Modifiers())
}
