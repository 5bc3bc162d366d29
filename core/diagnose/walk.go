package diagnose

import (
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/loading"
	"loaderlab/core/scenario"
)

// walk follows references from the entry points by rapid type analysis: a virtual call reaches the methods of the
// classes that reached code has made instances of. It does all that is certain first, then what is possible, and so
// on, so each method is met once, by its surest and then its shortest way.
type walk struct {
	*checker
	*world
	phase  reach
	queues [unreached][]task

	noted        map[string]bool // the entry points
	visited      map[*loading.Method]bool
	initialized  map[*loading.Class]bool
	instantiated map[*loading.Class]bool
	madeByOwn    map[*loading.Class]bool
	mentioned    map[*loading.Class]bool
	instances    map[*loading.Class][]*loading.Class // by supertype
	calls        map[*loading.Class][]call           // by the class that they name
	called       map[loading.MethodRef]bool
}

// origin is an entry point.
type origin struct {
	context *loading.Loader // the thread's
	steps   []scenario.Step // that lead to it, if any do
}

// way is a place in a method, with how the walk came to it.
type way struct {
	use
	from   *way
	origin *origin
	// guard is the innermost place on the way whose handlers catch linkage errors, and past counts the calls since.
	guard *way
	past  int
}

// task is a site to resolve, unless it has other work to do.
type task struct {
	at   *way
	work func()
}

type call struct {
	ref loading.MethodRef
	at  *way
}

func newWalk(c *checker, w *world) *walk {
	return &walk{
		checker: c, world: w,
		noted: map[string]bool{}, visited: map[*loading.Method]bool{}, initialized: map[*loading.Class]bool{}, instantiated: map[*loading.Class]bool{},
		madeByOwn: map[*loading.Class]bool{}, mentioned: map[*loading.Class]bool{},
		instances: map[*loading.Class][]*loading.Class{}, calls: map[*loading.Class][]call{}, called: map[loading.MethodRef]bool{},
	}
}

// drain does the tasks of the phases up to one.
func (k *walk) drain(last reach) {
	const tasksPerCheck = 4096
	for k.phase = certain; k.phase <= last; k.phase++ {
		for done := 0; len(k.queues[k.phase]) > 0; done++ {
			if done%tasksPerCheck == 0 && k.stopped(k.ctx) != nil {
				return
			}
			next := k.queues[k.phase][0]
			if k.queues[k.phase] = k.queues[k.phase][1:]; next.work != nil {
				next.work()
			} else {
				k.execute(next.at)
			}
		}
	}
	k.phase = certain
}

// later does some work that is at best as sure to happen as a reach says.
func (k *walk) later(best reach, work func()) {
	phase := max(k.phase, best)
	k.queues[phase] = append(k.queues[phase], task{work: work})
}

func (k *walk) perhaps(work func()) { k.later(possible, work) }

// isOwn reports whether a place is in the application's own code, or is an entry point.
func (k *walk) isOwn(at *way) bool { return at.class == nil || k.own.has(k.spotOf(at.class)) }

// fails notes a fault, and reports whether there was one.
func (k *walk) fails(at *way, f *fault) bool {
	if f != nil {
		k.note(k.world, f, k.phase, at)
	}
	return f != nil
}

func (k *walk) enter(from *way, m *loading.Method) {
	if m == nil || k.visited[m] || !k.isUsers(m.Class) {
		return
	}
	k.visited[m] = true
	sites := sitesOf(m.Class.File, m.Member)
	ways := make([]way, len(sites))
	for i, s := range sites {
		at := &ways[i]
		if *at = (way{use{m.Class, m, s}, from, from.origin, from.guard, from.past + 1}); s.reach == guarded || s.reach == caught && k.phase != guarded {
			at.guard, at.past = at, 0
		}
		phase := max(k.phase, s.reach)
		k.queues[phase] = append(k.queues[phase], task{at: at})
	}
}

func (k *walk) execute(at *way) {
	if at.op == classfile.Invokedynamic {
		for _, handle := range handlesOf(at.use) {
			through := *at
			if through.use = handle; !k.fails(&through, k.faultIn(handle)) {
				k.perhaps(func() { k.executeHandle(&through) })
			}
		}
		return
	}
	t, f := k.resolve(at.use)
	switch {
	case k.fails(at, f):
	case at.op == classfile.New && t.class.Is("java/io/ObjectInputStream"):
		if reader := k.spotOf(at.class); !k.twins[reader.class] {
			k.deserializers[reader.loader] = reader.detached()
		}
	case at.op == classfile.New:
		k.instantiate(at, t.class)
	case t.field != nil && t.field.IsStatic():
		k.initialize(at, t.field.Class)
	case t.method != nil:
		k.invoke(at, loading.MethodRef{Named: t.class, Method: t.method})
	case at.op == classfile.Checkcast:
		k.cast(at, t.class)
	case at.op == classfile.Ldc && t.class == nil:
		k.mention(at, at.class.File.Pool.String(at.index))
	case at.op == classfile.Ldc:
		k.mentionClass(at, t.class)
	}
}

func (k *walk) faultIn(u use) *fault {
	_, f := k.resolve(u)
	return f
}

func (k *walk) executeHandle(at *way) {
	if t, _ := k.resolve(at.use); t.method != nil && t.method.Name == "<init>" {
		k.instantiate(at, t.class)
	}
	k.execute(at)
}

// exact returns the class of a site's operand, if the code before it has made that object. It is nil if that has failed.
func (k *walk) exact(at *way) (c *loading.Class, isKnown bool) {
	if at.operand.kind != instance {
		return nil, false
	}
	if c, _ = k.resolveClass(at.class, at.operand.index); c != nil && (c.CheckInstantiable() != nil || k.link(c) != nil) {
		c = nil
	}
	return c, true
}

func (k *walk) invoke(at *way, ref loading.MethodRef) {
	if !k.isUsers(ref.Method.Class) {
		k.callLibrary(at, ref.Method)
	}
	switch receiver, isKnown := k.exact(at); {
	case at.op == classfile.Invokestatic:
		if k.initialize(at, ref.Method.Class) {
			k.enter(at, ref.Method)
		}
	case at.op == classfile.Invokespecial:
		k.dispatch(at, ref.Named, ref)
	case isKnown && receiver != nil:
		k.dispatch(at, receiver, ref)
	case isKnown:
	case ref.Method.IsFinal():
		k.enter(at, ref.Method)
	case !k.called[ref] && (k.isUsers(ref.Named) || k.phase <= likely && ref.Named.IsInterface() && k.isOwn(at)):
		k.called[ref] = true
		k.later(likely, func() {
			k.calls[ref.Named] = append(k.calls[ref.Named], call{ref, at})
			for _, receiver := range k.instances[ref.Named] {
				k.meet(call{ref, at}, receiver)
			}
		})
	}
}

// meet dispatches a call to an instance that may be its receiver. Libraries create alternatives and pick one later, so
// that is likely only where nothing overrides the method, or where the application has both made the call and the instance.
func (k *walk) meet(c call, receiver *loading.Class) {
	if m := c.ref.Method; k.phase > likely || k.madeByOwn[receiver] && k.isOwn(c.at) || receiver.LookUpMethod(m.Name, m.Descriptor) == m {
		k.dispatch(c.at, receiver, c.ref)
	} else {
		k.perhaps(func() { k.dispatch(c.at, receiver, c.ref) })
	}
}

func (k *walk) dispatch(at *way, receiver *loading.Class, ref loading.MethodRef) {
	if m, f := k.selectFor(at.use, receiver, ref); !k.fails(at, f) {
		k.enter(at, m)
	}
}

func (k *walk) cast(at *way, to *loading.Class) {
	if from, _ := k.exact(at); from != nil {
		k.fails(at, k.castFault(k.spotOf(at.class), from, to))
	} else if at.operand.kind == systemLoader {
		k.fails(at, k.systemLoaderCast(at.use, to))
	}
}

// systemLoaderCast returns nil unless a cast of the system loader worked on Java 8 alone.
func (w *world) systemLoaderCast(u use, to *loading.Class) *fault {
	if !to.Is("java/net/URLClassLoader") || w.arrangement.Release == scenario.OldestTarget ||
		slices.ContainsFunc(w.arrangement.Loaders, func(l *classpath.Loader) bool { return l.System }) {
		return nil
	}
	return &fault{code: AppLoaderCast, throw: w.Words.FailedCast(w.ClassOf(w.App), to), user: w.spotOf(u.class), subject: w.spotOf(to)}
}

// initialize reports whether the class links.
func (k *walk) initialize(at *way, c *loading.Class) bool {
	if !k.isUsers(c) {
		return true
	} else if k.fails(at, k.link(c)) {
		return false
	}
	if !k.initialized[c] {
		k.initialized[c] = true
		for _, first := range c.InitializedFirst() {
			k.initialize(at, first)
		}
		k.enter(at, c.DeclaredMethod("<clinit>", "()V"))
	}
	return true
}

func (k *walk) instantiate(at *way, c *loading.Class) {
	if !k.initialize(at, c) || k.instantiated[c] || !k.isUsers(c) {
		return
	}
	supertypes := c.Supertypes()
	k.instantiated[c], k.madeByOwn[c] = true, k.isOwn(at)
	k.later(likely, func() {
		for _, super := range supertypes {
			if k.isUsers(super) || k.madeByOwn[c] {
				k.instances[super] = append(k.instances[super], c)
				for _, each := range k.calls[super] {
					k.meet(each, c)
				}
			}
		}
	})
	k.perhaps(func() {
		isHosts := k.restsOnHost(c)
		for _, super := range supertypes {
			if !k.isUsers(super) {
				k.expectCallbacks(at, c, super)
			} else if isHosts {
				k.enterAll(at, super, classfile.Public|classfile.Protected)
			}
		}
	})
}

// expectCallbacks takes it that the JDK, whose code is not followed, calls each method that it has declared.
func (k *walk) expectCallbacks(at *way, c, declarer *loading.Class) {
	for i := range declarer.Methods {
		if m := &declarer.Methods[i]; isMethod(m.Member) && m.Flags.Has(classfile.Public|classfile.Protected) && !m.Flags.Has(classfile.Static|classfile.Final) {
			k.enter(at, c.LookUpMethod(m.Name, m.Descriptor))
		}
	}
}

// enterAll reaches those of a class's own methods that have one of some flags.
func (k *walk) enterAll(at *way, c *loading.Class, flags classfile.Flags) {
	for i := range c.Methods {
		if m := &c.Methods[i]; m.Flags.Has(flags) {
			k.enter(at, m)
		}
	}
}

// create does what reflection does with a class that it knows by name.
func (k *walk) create(at *way, c *loading.Class) {
	if constructor := c.DeclaredMethod("<init>", "()V"); constructor != nil && c.CheckInstantiable() == nil && k.initialize(at, c) {
		k.instantiate(at, c)
		k.enter(at, constructor)
	}
}

// construct does the same with any constructor.
func (k *walk) construct(at *way, c *loading.Class) {
	if c.CheckInstantiable() == nil && k.initialize(at, c) {
		k.instantiate(at, c)
		for _, m := range methodsOf(c, func(m *loading.Method) bool { return isConstructor(m.Member) }) {
			k.enter(at, m)
		}
	}
}
