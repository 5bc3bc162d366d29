package loading

import (
	"fmt"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// KnownField returns a field that the VM knows the library to declare in a class or a superclass.
// The topmost wins, so that a subclass's namesake cannot stand in for it.
func (c *Class) KnownField(name string) *Field {
	if f := c.knownFields[name]; f != nil {
		return f
	}
	var found *Field
	for each := c; each != nil; each = each.Super {
		for i := range each.Fields {
			if each.Fields[i].Name == name {
				found = &each.Fields[i]
			}
		}
	}
	if found == nil {
		panic(fmt.Errorf("the VM expects a field %s in %s", name, c.BinaryName()))
	}
	if c.knownFields == nil {
		c.knownFields = map[string]*Field{}
	}
	c.knownFields[name] = found
	return found
}

// Get reads a known field of an object.
func (r *Registry) Get(object heap.Ref, name string) heap.Value {
	f := r.ClassOf(object).KnownField(name)
	return r.Heap.Load(f.In(object), f.Letter())
}

// Set writes a known field of an object.
func (r *Registry) Set(object heap.Ref, name string, v heap.Value) {
	f := r.ClassOf(object).KnownField(name)
	r.Heap.Store(f.In(object), f.Letter(), v)
}

// GetRef reads a known reference field of an object.
func (r *Registry) GetRef(object heap.Ref, name string) heap.Ref { return r.Get(object, name).Ref() }

// SetRef writes a known reference field of an object.
func (r *Registry) SetRef(object heap.Ref, name string, v heap.Ref) { r.Set(object, name, v.Value()) }

// GetStatic reads a known static field.
func (r *Registry) GetStatic(c *Class, name string) heap.Value {
	f := c.KnownField(name)
	return r.Heap.Load(f.In(heap.Null), f.Letter())
}

// SetStatic writes a known static field.
func (r *Registry) SetStatic(c *Class, name string, v heap.Value) {
	f := c.KnownField(name)
	r.Heap.Store(f.In(heap.Null), f.Letter(), v)
}

// InitializedClass loads and initialises a class of the boot loader.
func (r *Registry) InitializedClass(name string) (*Class, error) {
	c, err := r.BootClass(name)
	if err != nil {
		return nil, err
	}
	return c, r.Initialize(c)
}

// CallStatic calls a static method of a class of the boot loader. Each argument is a heap.Ref, heap.Value,
// bool, int, int32, int64, *Class, or a string, which becomes a new String.
func (r *Registry) CallStatic(class, name, descriptor string, args ...any) (heap.Value, error) {
	c, err := r.InitializedClass(class)
	if err != nil {
		return 0, err
	}
	m, err := r.LinkMethod(nil, c, name, descriptor, classfile.Invokestatic)
	if err != nil {
		return 0, err
	}
	return r.java.Call(m, r.values(nil, args)...)
}

// CallVirtual calls an instance method, with arguments as for CallStatic.
func (r *Registry) CallVirtual(receiver heap.Ref, name, descriptor string, args ...any) (heap.Value, error) {
	if receiver == heap.Null {
		return 0, &Throw{Class: NullPointerException}
	}
	m, err := r.LinkMethod(nil, r.ClassOf(receiver), name, descriptor, classfile.Invokevirtual)
	if err != nil {
		return 0, err
	}
	return r.java.Call(m, r.values([]heap.Value{receiver.Value()}, args)...)
}

// Construct makes an instance of a class of the boot loader, with arguments as for CallStatic.
func (r *Registry) Construct(class, descriptor string, args ...any) (heap.Ref, error) {
	c, err := r.InitializedClass(class)
	if err != nil {
		return heap.Null, err
	}
	object := r.Heap.New(c.Type)
	_, err = r.CallVirtual(object, "<init>", descriptor, args...)
	return object, err
}

// ThrowNew returns an exception that needs a particular constructor.
func (r *Registry) ThrowNew(class, descriptor string, args ...any) error {
	object, err := r.Construct(class, descriptor, args...)
	if err != nil {
		return err
	}
	return &Throw{Class: class, Object: object}
}

func (r *Registry) values(values []heap.Value, args []any) []heap.Value {
	for _, arg := range args {
		values = append(values, r.ValueOf(arg))
	}
	return values
}

// ValueOf converts one of the Go values that CallStatic takes.
func (r *Registry) ValueOf(arg any) heap.Value {
	switch arg := arg.(type) {
	case heap.Value:
		return arg
	case heap.Ref:
		return arg.Value()
	case bool:
		return heap.Bool(arg)
	case int:
		return heap.Long(arg)
	case int32:
		return heap.Long(int64(arg))
	case int64:
		return heap.Long(arg)
	case string:
		return r.NewString(arg).Value()
	case *Class:
		return arg.MirrorOrNull().Value()
	}
	panic(fmt.Errorf("the VM cannot pass a %T to Java", arg))
}

// MirrorOrNull returns a class's mirror, or null for nil.
func (c *Class) MirrorOrNull() heap.Ref {
	if c == nil {
		return heap.Null
	}
	return c.Mirror
}

// NewArray returns a new array with the given references in it.
func (r *Registry) NewArray(component *Class, elements ...heap.Ref) heap.Ref {
	array := r.Heap.NewArray(r.ArrayOf(component).Type, len(elements))
	copy(r.Heap.Refs(array), elements)
	return array
}

// NewClassArray returns a new Class[].
func (r *Registry) NewClassArray(classes []*Class) heap.Ref {
	array := r.Heap.NewArray(r.ArrayOf(r.Class).Type, len(classes))
	for i, c := range classes {
		r.Heap.Refs(array)[i] = c.Mirror
	}
	return array
}

// NewStringArray returns a new String[].
func (r *Registry) NewStringArray(texts []string) heap.Ref {
	array := r.Heap.NewArray(r.ArrayOf(r.String).Type, len(texts))
	for i, text := range texts {
		r.Heap.Refs(array)[i] = r.NewString(text)
	}
	return array
}

// NewBytes returns a new byte[] that holds a copy of data.
func (r *Registry) NewBytes(data []byte) heap.Ref {
	array := r.Heap.NewArray(r.byteArray.Type, len(data))
	copy(r.Heap.Bytes(array), data)
	return array
}

// BoxName returns the class that wraps the primitive type of a descriptor's letter.
func BoxName(letter byte) string {
	switch name := classfile.PrimitiveName(letter); letter {
	case 'I':
		return "java/lang/Integer"
	case 'C':
		return "java/lang/Character"
	default:
		return "java/lang/" + string(name[0]-'a'+'A') + name[1:]
	}
}

// Box wraps a value of the type that a descriptor's first letter gives. A reference stays as it is, and void gives null.
func (r *Registry) Box(v heap.Value, letter byte) (heap.Ref, error) {
	switch letter {
	case 'L', '[':
		return v.Ref(), nil
	case 'V':
		return heap.Null, nil
	}
	c, err := r.InitializedClass(BoxName(letter))
	if err != nil {
		return heap.Null, err
	}
	box := r.Heap.New(c.Type)
	r.Set(box, "value", v)
	return box, nil
}

// Unbox returns the value in a wrapper and its type's letter, or the letter 0 for any other object.
func (r *Registry) Unbox(box heap.Ref) (heap.Value, byte) {
	for _, letter := range []byte(classfile.PrimitiveLetters) {
		if box != heap.Null && letter != 'V' && r.ClassOf(box).Is(BoxName(letter)) {
			return r.Get(box, "value"), letter
		}
	}
	return 0, 0
}
