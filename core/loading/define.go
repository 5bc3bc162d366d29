package loading

import (
	"cmp"
	"errors"
	"hash/fnv"
	"math"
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
	Named            bool   // Name counts even if it is empty
	Source           string
	ProtectionDomain heap.Ref

	Hidden    bool
	Host      *Class // whose access an anonymous class shares
	Strong    bool   // a hidden class that lives as long as its loader
	Trusted   bool
	NestHost  *Class
	ClassData heap.Ref

	shared bool
}

// Define derives a class from bytes, which must not change afterwards (JVMS 5.3.5).
func (r *Registry) Define(data []byte, d Definition) (*Class, error) {
	if len(d.Name) > math.MaxUint16 {
		return nil, r.Words.nameTooLong(d.Name)
	}
	if !d.Loader.IsBoot() && !d.Loader.parallel && !d.Hidden {
		r.java.Lock(d.Loader.Object)
		defer r.java.Unlock(d.Loader.Object)
	}
	if d.Loader.IsBoot() {
		file, err := r.Parse(data, d.Name)
		if err != nil {
			return nil, err
		}
		return r.derive(file, d)
	}
	if err := r.checkVersion(data, d.Name); err != nil {
		return nil, err
	}
	steps := &derivation{registry: r, definition: d}
	if _, err := classfile.Check(data, steps); err != nil {
		return nil, asJavaError(err, d.Name)
	}
	return r.complete(steps.class, d)
}

// Parse parses a class file for the boot loader, and reports its faults as Java errors.
// Like HotSpot, it trusts that loader's classes and checks only their structure.
func (r *Registry) Parse(data []byte, name string) (*classfile.File, error) {
	if err := r.checkVersion(data, name); err != nil {
		return nil, err
	}
	file, err := classfile.Parse(data)
	return file, asJavaError(err, name)
}

func asJavaError(err error, name string) error {
	fault, ok := errors.AsType[*classfile.FormatError](err)
	switch {
	case !ok:
		return err
	case fault.IsModule:
		return &Throw{Class: NoClassDefFoundError, Message: fault.Naming(name)}
	}
	return &Throw{Class: ClassFormatError, Message: fault.Naming(name)}
}

func (r *Registry) checkVersion(data []byte, name string) error {
	if major, minor, ok := classfile.Version(data); ok {
		if fault := r.Words.versionFault(major, minor, cmp.Or(name, classfile.UnknownName)); fault != "" {
			return &Throw{Class: UnsupportedClassVersionError, Message: fault}
		}
	}
	return nil
}

// derivation takes the first steps of JVMS 5.3.5, which in HotSpot come before the fields are parsed.
type derivation struct {
	registry   *Registry
	definition Definition
	class      *Class
}

// Named makes the class, if the file holds the one that was asked for.
func (s *derivation) Named(file *classfile.File) error {
	r, d := s.registry, s.definition
	c := &Class{
		Name: file.Name, Loader: d.Loader, File: file, Flags: file.Flags, Letter: 'L', Source: d.Source,
		Hidden: d.Hidden, Shared: d.shared, Trusted: d.Loader.privileged || d.Trusted, nestHost: d.NestHost, host: d.Host,
	}
	switch {
	case c.Flags.Has(classfile.Module):
		return Throwf(NoClassDefFoundError, "%s is not a class because access_flag ACC_MODULE is set", c.Name)
	case d.Hidden:
		c.Name = r.hiddenName(c, d)
	case (d.Named || d.Name != "") && d.Name != c.Name:
		return Throwf(NoClassDefFoundError, "%s (wrong name: %s)", d.Name, c.Name)
	}
	s.class, c.Module = c, r.moduleOfPackage(d.Loader, c.Package())
	return nil
}

// Implements loads a superinterface (step 4).
func (s *derivation) Implements(name string) error {
	r, c := s.registry, s.class
	each, err := r.loadSupertype(c, name, ForInterface)
	if err != nil {
		return err
	}
	if !each.IsInterface() {
		return r.Words.notAnInterface(c, each)
	}
	c.Interfaces = append(c.Interfaces, each)
	return nil
}

// derive defines a class from a file that has been parsed already.
func (r *Registry) derive(file *classfile.File, d Definition) (*Class, error) {
	steps := derivation{registry: r, definition: d}
	if err := steps.Named(file); err != nil {
		return nil, err
	}
	for _, name := range file.Interfaces {
		if err := steps.Implements(name); err != nil {
			return nil, err
		}
	}
	return r.complete(steps.class, d)
}

// complete defines a class whose file is sound and whose superinterfaces are loaded.
func (r *Registry) complete(c *Class, d Definition) (*Class, error) {
	l := d.Loader
	c.Flags = c.File.Flags // an attribute may have added one
	if err := r.loadSuperclass(c); err != nil {
		return nil, err
	}
	if known := l.dictionary[c.Name]; known != nil {
		if d.shared {
			return known, nil // another thread won the race
		}
		return nil, r.Words.duplicate(l, c)
	}
	c.notePackage()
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
	return name + string(hiddenSeparator) + r.Words.hiddenSuffix(address)
}

// publish makes a class known to its defining loader, on both sides.
func (r *Registry) publish(c *Class) error {
	if err := r.record(c.Loader, c); err != nil || c.Loader.IsBoot() || c.Loader.answer != nil {
		return err
	}
	addClass := r.Boot.dictionary["java/lang/ClassLoader"].DeclaredMethod("addClass", "(Ljava/lang/Class;)V")
	_, err := r.java.Call(addClass, c.Loader.Object.Value(), c.Mirror.Value())
	return err
}

func (r *Registry) loadSupertype(c *Class, name string, reason Reason) (*Class, error) {
	return r.during(c.Loader, c.Name, loadingSupertype, func() (*Class, error) {
		return r.Require(Request{c.Loader, name, reason, c.Name})
	})
}

// loadSuperclass performs step 3 of JVMS 5.3.5, which HotSpot takes after step 4.
func (r *Registry) loadSuperclass(c *Class) (err error) {
	if c.File.SuperName == c.File.Name && c.Hidden && c.host == nil { // any other class meets its own placeholder
		return &Throw{Class: ClassCircularityError, Message: c.File.Name}
	}
	if c.File.SuperName != "" {
		if c.Super, err = r.loadSupertype(c, c.File.SuperName, ForSuperclass); err != nil {
			return err
		}
		if c.Super.IsInterface() {
			return Throwf(IncompatibleClassChangeError, "class %s has interface %s as super class", classfile.Dotted(c.File.Name), c.Super.BinaryName())
		}
		c.inheritInterfaces()
		c.unchecked = c.Super.unchecked || c.Is(r.Release.uncheckedBase)
	}
	switch {
	case !c.Loader.privileged && c.host == nil && strings.HasPrefix(c.Name, "java/"):
		return r.Words.prohibitedPackage(c)
	case c.Super == nil || c.Shared: // the library is consistent with itself
		return nil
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
