package loading

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

const maxDimensions = 255

// placeholder marks work in progress on a name, so that a thread notices when it comes back to it.
type placeholder struct {
	loader *Loader
	name   string
	thread Thread
	stage  stage
}

type stage byte

const (
	askingLoader stage = iota
	loadingSupertype
)

func (r *Registry) isInProgress(l *Loader, name string, s stage) bool {
	return slices.Contains(r.inProgress, placeholder{l, name, r.java.Thread(), s})
}

// during runs work while a placeholder stands. JVMS 5.3.5: meeting it again is a circularity.
func (r *Registry) during(l *Loader, name string, s stage, work func() (*Class, error)) (*Class, error) {
	if r.isInProgress(l, name, s) {
		return nil, &Throw{Class: ClassCircularityError, Message: name}
	}
	mark := placeholder{l, name, r.java.Thread(), s}
	r.inProgress = append(r.inProgress, mark)
	c, err := work()
	at := slices.Index(r.inProgress, mark)
	r.inProgress = slices.Delete(r.inProgress, at, at+1)
	return c, err
}

// BootClass loads a class that the VM itself needs.
func (r *Registry) BootClass(name string) (*Class, error) {
	if c := r.Boot.dictionary[name]; c != nil {
		return c, nil
	}
	return r.Require(Request{Loader: r.Boot, Name: name})
}

// Require loads a class on behalf of code that cannot do without it: JVMS 5.3 turns its absence into an error.
func (r *Registry) Require(request Request) (*Class, error) {
	c, err := r.Load(request)
	if c != nil || err != nil && !r.IsA(err, ClassNotFoundException) {
		return c, err
	}
	return nil, &Throw{Class: NoClassDefFoundError, Message: request.Name, Cause: AsThrow(err)}
}

// Load returns the class or array class that a loader has for a name. It returns nil where the loader
// has none and did not throw.
func (r *Registry) Load(request Request) (*Class, error) {
	if strings.HasPrefix(request.Name, "[") {
		return r.loadArray(request)
	}
	if request.Loader.forAccessor {
		request.Loader = r.LoaderOf(r.GetRef(request.Loader.Object, "parent"))
	}
	l, name := request.Loader, request.Name
	if c := l.dictionary[name]; c != nil {
		if r.Observer != nil && !l.IsBoot() {
			r.Observer.Known(request, c)
		}
		return c, nil
	}
	if r.isInProgress(l, name, loadingSupertype) {
		return nil, &Throw{Class: ClassCircularityError, Message: name}
	}
	switch {
	case l.IsBoot() || l.parallel:
		return r.ask(request)
	default:
		// The VM holds the monitor of a loader that is not parallel capable.
		r.java.Lock(l.Object)
		c, err := l.dictionary[name], error(nil)
		if c == nil {
			c, err = r.during(l, name, askingLoader, func() (*Class, error) { return r.ask(request) })
		}
		r.java.Unlock(l.Object)
		return c, err
	}
}

func (r *Registry) ask(request Request) (c *Class, err error) {
	observer := r.Observer
	if observer != nil {
		observer.Asking(request)
	}
	if request.Loader.IsBoot() {
		c, err = r.loadFromBoot(request.Name)
	} else {
		c, err = r.loadFromUser(request.Loader, request.Name)
	}
	if observer != nil {
		observer.Answered(c, err)
	}
	return c, err
}

// JVMS 5.3.1: the boot loader is the VM.
func (r *Registry) loadFromBoot(name string) (*Class, error) {
	module := r.moduleOfPackage(r.Boot, classfile.PackageOf(name))
	file, source, err := r.findBoot(module.Name, name)
	if file == nil && err == nil && r.Boot.answer != nil {
		return r.Boot.answer(name)
	} else if file == nil {
		return nil, err
	}
	if fault := r.Words.versionFault(file.Major, file.Minor, name); fault != "" && !r.Release.IsLibrarySource(source) {
		return nil, &Throw{Class: UnsupportedClassVersionError, Message: fault}
	}
	return r.derive(file, Definition{Loader: r.Boot, Name: name, Source: source, shared: r.Release.IsLibrarySource(source)})
}

// JVMS 5.3.2: the VM calls loadClass, and records the loader as an initiating loader of the answer.
func (r *Registry) loadFromUser(l *Loader, name string) (*Class, error) {
	c, err := r.callLoader(l, name)
	if err != nil || c == nil || c.Name != name || c.IsPrimitive() {
		return nil, err
	}
	if known := l.dictionary[name]; known != nil && known != c {
		return nil, r.Words.duplicate(l, c)
	} else if known != nil {
		return c, nil
	}
	return c, r.record(l, c)
}

func (r *Registry) callLoader(l *Loader, name string) (*Class, error) {
	if l.answer != nil {
		return l.answer(name)
	}
	answer, err := r.CallVirtual(l.Object, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", classfile.Dotted(name))
	return r.Mirrored(answer.Ref()), err
}

// record enters a class in the dictionary of one of its initiating loaders.
func (r *Registry) record(l *Loader, c *Class) error {
	if err := r.checkConstraints(l, c); err != nil {
		return err
	}
	l.dictionary[c.Name] = c
	if !c.Loader.IsBoot() {
		l.kept = append(l.kept, c.Mirror)
	}
	return nil
}

// JVMS 5.3.3: the VM makes array classes itself, and asks the loader only for the element.
func (r *Registry) loadArray(request Request) (*Class, error) {
	element := strings.TrimLeft(request.Name, "[")
	dimensions := len(request.Name) - len(element)
	var c *Class
	switch {
	case dimensions > maxDimensions:
	case len(element) == 1 && element != "V":
		c = r.Primitive(element[0])
	case len(element) > 2 && element[0] == 'L' && element[1] != '[' && strings.IndexByte(element, ';') == len(element)-1:
		var err error
		request.Name = classfile.ClassOf(element)
		if c, err = r.Load(request); err != nil {
			return nil, err
		}
	}
	for ; c != nil && dimensions > 0; dimensions-- {
		c = r.ArrayOf(c)
	}
	return c, nil
}

// FindLoaded returns the class or array class that a loader already has for a name, or nil.
func (r *Registry) FindLoaded(l *Loader, name string) *Class {
	component, isArray := strings.CutPrefix(name, "[")
	if !isArray {
		return l.dictionary[name]
	}
	var c *Class
	if len(component) == 1 {
		c = r.Primitive(component[0])
	} else {
		c = r.FindLoaded(l, classfile.ClassOf(component))
	}
	if c == nil {
		return nil
	}
	return c.array
}

// TypeOf returns the type that a field descriptor means to a class.
func (r *Registry) TypeOf(descriptor string, in *Class, reason Reason) (*Class, error) {
	if len(descriptor) == 1 && r.Primitive(descriptor[0]) != nil {
		return r.Primitive(descriptor[0]), nil
	}
	return r.Require(Request{in.Loader, classfile.ClassOf(descriptor), reason, in.Name})
}

// ParameterTypes returns the mirrors of the parameters that a method descriptor means to a class, and its result type.
func (r *Registry) ParameterTypes(descriptor string, in *Class, reason Reason) (parameters heap.Ref, result *Class, err error) {
	var types []*Class
	for parameter := range classfile.Parameters(descriptor) {
		c, err := r.TypeOf(parameter, in, reason)
		if err != nil {
			return heap.Null, nil, err
		}
		types = append(types, c)
	}
	result, err = r.TypeOf(classfile.Result(descriptor), in, reason)
	return r.NewClassArray(types), result, err
}
