package loading

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// hiddenSeparator stands in a hidden class's internal name where its binary name has a slash.
const hiddenSeparator = '+'

// Definition says how a class is to be defined.
type Definition struct {
	Loader           *Loader
	Name             string // that the bytes must hold, unless it is empty or the class is hidden
	Source           string
	ProtectionDomain heap.Ref

	Hidden    bool
	Strong    bool // a hidden class that lives as long as its loader
	Trusted   bool
	NestHost  *Class
	ClassData heap.Ref

	shared bool
}

// Define derives a class from bytes, which must not change afterwards (JVMS 5.3.5).
func (r *Registry) Define(data []byte, d Definition) (*Class, error) {
	if !d.Loader.IsBoot() && !d.Loader.parallel && !d.Hidden {
		r.java.Lock(d.Loader.Object)
		defer r.java.Unlock(d.Loader.Object)
	}
	file, err := r.Parse(data, d.Name)
	if err != nil {
		return nil, err
	}
	return r.derive(file, d)
}

// Parse parses a class file that is expected to hold a class, and reports its faults as Java errors.
func (r *Registry) Parse(data []byte, name string) (*classfile.File, error) {
	if name == "" {
		name = "<Unknown>"
	}
	if major, minor, ok := classfile.Version(data); ok {
		if fault := r.versionFault(major, minor, name); fault != "" {
			return nil, &Throw{Class: UnsupportedClassVersionError, Message: fault}
		}
	}
	file, err := classfile.Parse(data)
	if fault, ok := errors.AsType[*classfile.FormatError](err); ok {
		return nil, &Throw{Class: ClassFormatError, Message: fault.Naming(name)}
	}
	return file, err
}

// JVMS 4.1: the versions that this release accepts.
func (r *Registry) versionFault(major, minor uint16, name string) string {
	const previewMinor, firstWithPreview = 0xffff, 56
	const newest = classfile.NewestVersion
	switch {
	case major < classfile.OldestVersion:
		return fmt.Sprintf("%s (class file version %d.%d) was compiled with an invalid major version", name, major, minor)
	case major > newest:
		return fmt.Sprintf("%s has been compiled by a more recent version of the Java Runtime (class file version %d.%d), "+
			"this version of the Java Runtime only recognizes class file versions up to %d.0", name, major, minor, newest)
	case major < firstWithPreview || minor == 0:
		return ""
	case minor != previewMinor:
		return fmt.Sprintf("%s (class file version %d.%d) was compiled with an invalid non-zero minor version", name, major, minor)
	case major != newest:
		return fmt.Sprintf("%s (class file version %d.%d) was compiled with preview features that are unsupported. "+
			"This version of the Java Runtime only recognizes preview features for class file version %d.%d", name, major, minor, newest, previewMinor)
	case !r.EnablePreview:
		return fmt.Sprintf("Preview features are not enabled for %s (class file version %d.%d). Try running with '--enable-preview'", name, major, minor)
	}
	return ""
}

func (r *Registry) derive(file *classfile.File, d Definition) (*Class, error) {
	l := d.Loader
	c := &Class{
		Name: file.Name, Loader: l, File: file, Flags: file.Flags, Letter: 'L', Source: d.Source,
		Hidden: d.Hidden, Shared: d.shared, Trusted: l.privileged || d.Trusted, nestHost: d.NestHost,
	}
	if err := r.checkName(c, d); err != nil {
		return nil, err
	}
	c.Module = r.moduleOfPackage(l, c.Package())
	if err := r.loadSupertypes(c); err != nil {
		return nil, err
	}
	if known := l.dictionary[c.Name]; known != nil {
		if d.shared {
			return known, nil // another thread won the race
		}
		return nil, r.duplicate(l, c)
	}
	r.layOut(c)
	r.register(c)
	if d.ProtectionDomain != heap.Null || d.ClassData != heap.Null {
		r.SetRef(c.Mirror, "protectionDomain", d.ProtectionDomain)
		r.SetRef(c.Mirror, "classData", d.ClassData)
	}
	if d.Strong {
		l.kept = append(l.kept, c.Mirror)
	} else if !d.Hidden {
		if err := r.publish(c); err != nil {
			return nil, err
		}
	}
	if r.Observer != nil {
		r.Observer.Defined(c)
	}
	return c, nil
}

func (r *Registry) checkName(c *Class, d Definition) error {
	switch {
	case c.Flags.Has(classfile.Module):
		return Throwf(NoClassDefFoundError, "%s is not a class because access_flag ACC_MODULE is set", c.Name)
	case d.Hidden:
		c.Name = r.hiddenName(c, d)
	case d.Name != "" && d.Name != c.Name:
		return Throwf(NoClassDefFoundError, "%s (wrong name: %s)", d.Name, c.Name)
	}
	if !c.Loader.privileged && strings.HasPrefix(c.Name, "java/") {
		return Throwf(SecurityException, "Class loader (instance of): %s tried to load prohibited package name: %s",
			r.NameAndID(c.Loader), classfile.Dotted(c.Package()))
	}
	return nil
}

// hiddenName adds a suffix that looks like HotSpot's address. It depends on the loader and on how many
// namesakes it has, and so not on what the library did before the program started.
func (r *Registry) hiddenName(c *Class, d Definition) string {
	name, l := c.Name, c.Loader
	if d.Name != "" {
		name = d.Name
	}
	if l.hiddenCount == nil {
		l.hiddenCount = map[string]uint32{}
	}
	l.hiddenCount[name]++
	seed := fnv.New32a()
	seed.Write([]byte(r.NameAndID(l) + name))
	address := uint64(seed.Sum32()&0xffff)<<20 + uint64(l.hiddenCount[name])*0x400
	return fmt.Sprintf("%s%c0x%016x", name, hiddenSeparator, address)
}

// publish makes a class known to its defining loader, on both sides.
func (r *Registry) publish(c *Class) error {
	if err := r.record(c.Loader, c); err != nil || c.Loader.IsBoot() {
		return err
	}
	addClass := r.Boot.dictionary["java/lang/ClassLoader"].DeclaredMethod("addClass", "(Ljava/lang/Class;)V")
	_, err := r.java.Call(addClass, c.Loader.Object.Value(), c.Mirror.Value())
	return err
}

func (r *Registry) duplicate(l *Loader, c *Class) error {
	return Throwf(LinkageError, "loader %s attempted duplicate %s definition for %s. (%s)", r.NameAndID(l), kindOf(c), c.BinaryName(), r.lineage(c))
}

// loadSupertypes performs steps 3 and 4 of JVMS 5.3.5. HotSpot takes the interfaces first.
func (r *Registry) loadSupertypes(c *Class) error {
	load := func(name string, reason Reason) (*Class, error) {
		return r.during(c.Loader, c.Name, loadingSupertype, func() (*Class, error) {
			return r.Require(Request{c.Loader, name, reason, c.Name})
		})
	}
	for _, name := range c.File.Interfaces {
		each, err := load(name, ForInterface)
		if err != nil {
			return err
		}
		if !each.IsInterface() {
			return Throwf(IncompatibleClassChangeError, "class %s can not implement %s, because it is not an interface (%s)",
				c.BinaryName(), each.BinaryName(), r.Whereabouts(each))
		}
		c.Interfaces = append(c.Interfaces, each)
	}
	if c.File.SuperName == "" {
		return nil
	}
	var err error
	if c.Super, err = load(c.File.SuperName, ForSuperclass); err != nil {
		return err
	}
	c.inheritInterfaces()
	if c.Shared {
		return nil // the library is consistent with itself
	}
	return r.checkSupertypes(c)
}

func (c *Class) inheritInterfaces() {
	c.allInterfaces = slices.Clip(c.Super.allInterfaces)
	add := func(each *Class) {
		if !slices.Contains(c.allInterfaces, each) {
			c.allInterfaces = append(c.allInterfaces, each)
		}
	}
	for _, direct := range c.Interfaces {
		for _, inherited := range direct.allInterfaces {
			add(inherited)
		}
	}
	for _, direct := range c.Interfaces {
		add(direct)
	}
}

// ArrayOf returns the array class of a component (JVMS 5.3.3).
func (r *Registry) ArrayOf(component *Class) *Class {
	if component.array != nil {
		return component.array
	}
	c := &Class{
		Name: "[" + component.Descriptor(), Loader: component.Loader, Module: component.Module, Letter: '[',
		Flags: component.Flags&classfile.Public | classfile.Abstract | classfile.Final,
		Super: r.Object, Component: component, State: Initialized,
	}
	for _, name := range arrayInterfaces() {
		c.Interfaces = append(c.Interfaces, r.Boot.dictionary[name])
	}
	c.allInterfaces = c.Interfaces
	c.layout.Element = component.Letter
	if !component.IsPrimitive() {
		c.layout.Component = component.Type
	}
	component.array = c
	r.register(c)
	r.SetRef(c.Mirror, "componentType", component.Mirror)
	return c
}

func arrayInterfaces() []string { return []string{"java/lang/Cloneable", "java/io/Serializable"} }

func (r *Registry) definePrimitive(letter byte) {
	c := &Class{
		Name: classfile.PrimitiveName(letter), Loader: r.Boot, Module: r.javaBase, Letter: letter,
		Flags: classfile.Public | classfile.Abstract | classfile.Final, State: Initialized,
	}
	r.primitives[letter] = c
	r.register(c)
	r.Set(c.Mirror, "primitive", heap.Bool(true))
}
