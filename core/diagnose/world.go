package diagnose

import (
	"cmp"
	"context"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// world is an arrangement set up in one VM.
type world struct {
	VM
	arrangement *classpath.Arrangement
	ahead       *classpath.ReadAhead // or nil
	jdk         *jdk
	loaders     map[*classpath.Loader]*loading.Loader
	declared    map[*loading.Loader]*classpath.Loader
	members     map[*loading.Class]*classpath.Member
	provided    map[*loading.Class]bool
	refused     map[definition]*fault
	linked      map[*loading.Class]*fault
	packages    map[runTimePackage]*classpath.Entry
	signatures  map[*classpath.Entry]*signature
	imposed     map[string]use // by the name that it has constrained

	// resolved holds what the class constants of one class have resolved to, since each is used by many references.
	resolvedIn *loading.Class
	resolved   []*loading.Class

	requests []loading.Request // those under way
	current  use
	last     *fault // the innermost cause of the failure that is on its way out
	guessed  bool   // a loader with code of its own has been asked since current began
	held     int    // bytes of class files
	fatal    error
}

// spot is a class, with the loader that defines it or, if none does, that was asked for it.
type spot struct {
	class  string // with slashes
	loader *classpath.Loader
	member *classpath.Member // nil unless it is in the user's files
}

func (s spot) name() string { return classfile.Text(classfile.Dotted(s.class)) }

func (s spot) entry() *classpath.Entry {
	if s.member == nil {
		return nil
	}
	return s.member.Entry
}

func newWorld(a *classpath.Arrangement, vm VM) (*world, error) {
	w := &world{
		VM: vm, arrangement: a,
		loaders: map[*classpath.Loader]*loading.Loader{}, declared: map[*loading.Loader]*classpath.Loader{},
		members: map[*loading.Class]*classpath.Member{}, provided: map[*loading.Class]bool{}, refused: map[definition]*fault{},
		linked: map[*loading.Class]*fault{}, packages: map[runTimePackage]*classpath.Entry{},
		signatures: map[*classpath.Entry]*signature{}, imposed: map[string]use{},
	}
	loaderClass, err := vm.BootClass("java/net/URLClassLoader")
	if err != nil {
		return nil, err
	}
	objects := map[string]heap.Ref{trace.Bootstrap: heap.Null, trace.Platform: vm.Platform, trace.App: vm.App}
	for _, l := range a.Loaders[len(objects):] {
		objects[l.Name] = vm.Heap.New(loaderClass.Type)
	}
	for _, l := range a.Loaders {
		object := objects[l.Name]
		if object != heap.Null && vm.ClassOf(object) == loaderClass {
			vm.SetRef(object, "nameAndId", vm.NewString("'"+l.Name+"'"))
			vm.SetRef(object, "parent", objects[l.Parent])
			vm.SetRef(object, "unnamedModule", vm.Heap.New(vm.Object.Type))
		}
		loader := vm.LoaderOf(object)
		loader.AnswerWith(func(name string) (*loading.Class, error) { return w.answer(l, name) })
		w.loaders[l], w.declared[loader] = loader, l
	}
	if w.jdk, err = newJDK(w); err != nil {
		return nil, err
	}
	a.JDK, vm.Observer = w.jdk.has, w
	return w, nil
}

func (w *world) stopped(ctx context.Context) error { return cmp.Or(w.fatal, ctx.Err()) }

func (w *world) spotOf(c *loading.Class) spot {
	c = c.Element()
	return spot{c.Name, w.declared[c.Loader], w.members[c]}
}

func (w *world) isUsers(c *loading.Class) bool { return w.members[c] != nil }

// answer is every loader's loadClass.
func (w *world) answer(l *classpath.Loader, name string) (*loading.Class, error) {
	found := l.Find(name + ".class")
	w.guessed = w.guessed || found.Guessed
	switch {
	case found.Loader == nil:
		return nil, w.fatal
	case found.IsJDK():
		return w.jdk.class(name)
	}
	if c := w.loaders[found.Loader].Loaded(name); c != nil {
		return c, nil
	} else if found.Provided {
		return w.standInFor(found.Loader, name)
	}
	return w.define(spot{name, found.Loader, found.Member})
}

// load asks a loader for a class, on behalf of one that may be unnamed.
func (w *world) load(l *loading.Loader, name, by string) (*loading.Class, *fault) {
	if c := l.Loaded(name); c != nil {
		return c, nil
	}
	c, err := w.Require(loading.Request{Loader: l, Name: name, By: by})
	if err != nil {
		asked := spot{class: strings.TrimSuffix(strings.TrimPrefix(strings.TrimLeft(name, "["), "L"), ";"), loader: w.declared[l]}
		if name[0] != '[' {
			asked.class = name
		}
		return nil, w.faultOf(err, spot{}, asked)
	}
	return c, nil
}

// link verifies a class once, where the VM would try again each time.
func (w *world) link(c *loading.Class) *fault {
	if c.State >= loading.Linked || !w.isUsers(c) {
		return nil
	}
	f, isKnown := w.linked[c]
	for _, super := range append([]*loading.Class{c.Super}, c.Interfaces...) {
		if f == nil && !isKnown && super != nil {
			f = w.link(super)
		}
	}
	if f == nil && !isKnown {
		outer := w.current
		w.current = use{class: c}
		f = w.faultOf(w.Link(c), w.spotOf(c), w.spotOf(c))
		// The verifier cannot know what a host's classes extend.
		if w.current = outer; f != nil && f.throw != nil && f.throw.Class == loading.VerifyError && len(w.provided) > 0 {
			f = nil
		}
	}
	w.linked[c] = f
	return f
}

// standInFor defines an empty class in place of one that a host provides.
func (w *world) standInFor(l *classpath.Loader, name string) (*loading.Class, error) {
	text := func(s string) string {
		return "\x01" + string([]byte{byte(len(s) >> 8), byte(len(s))}) + s
	}
	const header, body = "\xca\xfe\xba\xbe\x00\x00\x00\x34\x00\x05", "\x00\x21\x00\x02\x00\x04\x00\x00\x00\x00\x00\x00\x00\x00"
	data := header + text(name) + "\x07\x00\x01" + text("java/lang/Object") + "\x07\x00\x03" + body
	c, err := w.Define([]byte(data), loading.Definition{Loader: w.loaders[l], Name: name})
	if err == nil {
		w.provided[c] = true
	}
	return c, err
}

// restsOnHost reports whether a class is or inherits from one that a host provides, so that its members are not all known.
func (w *world) restsOnHost(c *loading.Class) bool {
	if len(w.provided) == 0 {
		return false
	}
	for _, each := range c.Element().Supertypes() {
		if w.provided[each] {
			return true
		}
	}
	return false
}
