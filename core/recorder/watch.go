package recorder

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// role is what a watched method means to the trace.
type role byte

const (
	unwatched role = iota
	loads          // its last String argument names a class that its receiver is asked for
	finds          // the same, where the receiver looks for the class itself
	asksBoot
	checksCache
	makesLoader
	opensEntry
	searchesEntry
	looksUpResource
	setsContextLoader
	collects
	closes
	failsService
	wordsFailedCast
	matchesStream
	handlesUncaught
	reportsStep
	reportsLoader
	reportsSurvivor
)

// watchedCall is a call that has not returned yet.
type watchedCall struct {
	role           role
	args           []heap.Value
	name           string // the class or resource that it is about, with slashes
	opened         bool   // it began a request
	announced, jdk bool   // of the lookup of a resource
	own            bool   // it is of the program's own loadClass or findClass
	escape         escape
}

// Watches reports whether a Recorder needs to hear of a method's calls.
func Watches(release *loading.Release, m *loading.Method) bool {
	return roleOf(release, m) != unwatched
}

func roleOf(release *loading.Release, m *loading.Method) role {
	const byName, aClass = "(Ljava/lang/String;", ")Ljava/lang/Class;"
	c := m.Class
	ofLoader := func(r role, descriptors ...string) role {
		for _, descriptor := range descriptors {
			if m.Descriptor == descriptor && !m.IsStatic() && c.Extends("java/lang/ClassLoader") {
				return r
			}
		}
		return unwatched
	}
	of := func(r role, is bool) role {
		if is {
			return r
		}
		return unwatched
	}
	switch m.Name {
	case "loadClass":
		return ofLoader(loads, byName+aClass, byName+"Z"+aClass, "(Ljava/lang/Module;Ljava/lang/String;"+aClass)
	case "loadClassOrNull":
		return of(loads, c.Is("jdk/internal/loader/BuiltinClassLoader"))
	case "findClass":
		return ofLoader(finds, byName+aClass, byName+"Ljava/lang/String;"+aClass)
	case "findClassOnClassPathOrNull", "findClassInModuleOrNull":
		return of(finds, c.Is("jdk/internal/loader/BuiltinClassLoader") || c.Is("jdk/internal/loader/Loader"))
	case "findBootstrapClassOrNull":
		return of(asksBoot, c.Is("java/lang/ClassLoader"))
	case "findLoadedClass":
		return of(checksCache, c.Is("java/lang/ClassLoader"))
	case "<init>":
		return of(makesLoader, c.Is("java/lang/ClassLoader") && m.Flags.Has(classfile.Private))
	case "getResource", "findResource", "getResources", "getResourceAsStream":
		if c.Extends(release.ClassPath + "$Loader") {
			return searchesEntry
		}
		if m.Name != "findResource" {
			return ofLoader(looksUpResource, byName+")Ljava/net/URL;", byName+")Ljava/util/Enumeration;", byName+")Ljava/io/InputStream;")
		}
	case "getLoader":
		return of(opensEntry, c.Is(release.ClassPath) && strings.HasPrefix(m.Descriptor, "(Ljava/net/URL;)"))
	case "initNonProxy":
		return of(matchesStream, c.Is("java/io/ObjectStreamClass"))
	case "setContextClassLoader":
		return of(setsContextLoader, c.Is("java/lang/Thread"))
	case "close":
		return of(closes, c.Is("java/net/URLClassLoader"))
	case "fail":
		return of(failsService, c.Is("java/util/ServiceLoader") && m.Descriptor == "(Ljava/lang/Class;Ljava/lang/String;)V")
	case "gc":
		return of(collects, c.Is("java/lang/System"))
	case "retained":
		return of(reportsSurvivor, c.Name == "loaderlab/Report")
	case "cannotCastMsg":
		return of(wordsFailedCast, c.Is("java/lang/Class"))
	case "dispatchUncaughtException":
		return of(handlesUncaught, c.Is("java/lang/Thread"))
	case "creating", "searched":
		return of(reportsLoader, c.Name == "loaderlab/Report")
	case "started", "succeeded", "failed", "resolving":
		return of(reportsStep, c.Name == "loaderlab/Report")
	}
	return unwatched
}

// Entered implements interp.Watcher.
func (r *Recorder) Entered(_ *interp.Thread, m *loading.Method, args []heap.Value) {
	vm, call := r.vm, watchedCall{role: roleOf(r.vm.Release, m), args: args}
	last := len(args) - 1
	switch call.role {
	case loads, finds, checksCache:
		if strings.HasSuffix(m.Descriptor, "Z)Ljava/lang/Class;") {
			last--
		}
		call.name = classfile.Slashed(vm.Text(args[last].Ref()))
		if call.role != checksCache {
			call.opened = r.open(loading.Request{Loader: r.loaderOf(args[0].Ref()), Name: call.name}, trace.Explicit, m)
			if call.own = r.isOwnLoaderClass(m.Class); call.own {
				r.current().spanFor(call.name).own.calls++
			}
		}
		if s := r.current().spanFor(call.name); call.role == finds && !s.finding {
			s.finding = true
			r.emitIn(s, trace.Event{Kind: trace.Find})
		}
	case asksBoot:
		call.name = classfile.Slashed(vm.Text(args[last].Ref()))
		call.opened = r.open(loading.Request{Loader: vm.Boot, Name: call.name}, trace.Explicit, m)
		if vm.Boot.Loaded(call.name) != nil {
			r.emitIn(r.current().spanFor(call.name), trace.Event{Kind: trace.CacheHit, Definer: trace.Bootstrap})
		}
	case searchesEntry, looksUpResource:
		if call.name = vm.Text(args[1].Ref()); call.role == looksUpResource {
			r.lookUp(&call)
		}
	case reportsSurvivor:
		l := r.loaderOf(args[0].Ref())
		r.retained(l, r.pathsTo([]*loading.Loader{l})[0])
	case closes:
		if l := r.loaderOf(args[0].Ref()); !r.isOurLoader(l) {
			r.Emit(trace.Event{Kind: trace.Close, Loader: r.nameOf(l)})
		}
	case failsService:
		r.serviceFailed(vm.Mirrored(args[0].Ref()), args[1].Ref())
	case handlesUncaught:
		r.uncaught(args[1].Ref())
	case reportsLoader:
		if r.isOurs(m.Class) {
			r.loaderReported(m.Name, args)
		}
	case reportsStep:
		if r.isOurs(m.Class) {
			r.step(m.Name, args)
		}
	}
	a := r.current()
	a.calls = append(a.calls, call)
}

// Left implements interp.Watcher.
func (r *Recorder) Left(_ *interp.Thread, m *loading.Method, result heap.Value, err error) {
	var class *loading.Class
	if strings.HasSuffix(m.Descriptor, ")Ljava/lang/Class;") {
		class = r.vm.Mirrored(result.Ref())
	}
	if call := r.ownCall(); call != nil {
		r.leaveOwn(call, err)
	}
	call := r.finish(class, err)
	if err != nil {
		r.threw(call, loading.AsThrow(err))
		return
	}
	switch call.role {
	case checksCache:
		r.cacheChecked(r.loaderOf(call.args[0].Ref()), call.name, class)
	case makesLoader:
		if l := r.loaderOf(call.args[0].Ref()); !r.isOurLoader(l) {
			r.announce(l, r.isMadeForLibrary(l))
		}
	case searchesEntry:
		r.searched(call, result.Ref() != heap.Null)
	case looksUpResource:
		r.lookedUp(m, call, result.Ref())
	case setsContextLoader:
		r.contextLoaderSet(call.args[0].Ref(), r.loaderOf(call.args[1].Ref()))
	case collects:
		if _, byProgram := r.findFrame(0, r.isProgram); byProgram {
			r.survivors()
		}
	case wordsFailedCast:
		r.CastFailed(r.vm.ClassOf(call.args[1].Ref()), r.vm.Mirrored(call.args[0].Ref()))
		r.failure(trace.Event{Error: classfile.Dotted(loading.ClassCastException), Message: classfile.Text(r.vm.Text(result.Ref()))})
	}
}

func (r *Recorder) cacheChecked(l *loading.Loader, name string, c *loading.Class) {
	s := r.current().spanFor(name)
	switch {
	case s == nil || s.loader != l || s.silent || s.missed && c == nil:
	case c == nil:
		s.missed = true
		r.emitIn(s, trace.Event{Kind: trace.CacheMiss})
	default:
		r.emitIn(s, trace.Event{Kind: trace.CacheHit, Definer: r.nameOf(c.Loader)})
	}
}

func (r *Recorder) contextLoaderSet(thread heap.Ref, l *loading.Loader) {
	caller, found := r.findFrame(1, func(*loading.Class) bool { return true })
	if !found || r.isOurs(caller.Method().Class) || r.isOurLoader(l) {
		return
	}
	e := trace.Event{Kind: trace.ContextLoader, Loader: r.nameOf(l), Text: classfile.Text(r.vm.Text(r.vm.GetRef(thread, "name")))}
	e.JDK = r.isJDK(caller.Method().Class) && slices.Contains(r.builtIn, l)
	r.locate(&e, caller.Place())
	r.Emit(e)
}

func (r *Recorder) step(report string, args []heap.Value) {
	if r.user = nil; report == "resolving" {
		r.user = r.vm.Mirrored(args[0].Ref())
		return
	}
	argument := func(i int) string { return classfile.Text(r.vm.Text(args[i].Ref())) }
	e := trace.Event{Kind: trace.StepEnd, Step: int(args[0].Int())}
	switch report {
	case "started":
		e.Kind = trace.StepStart
	case "succeeded":
		e.OK, e.Text = true, argument(1)
	default:
		e.Error, e.Message, r.StepFailed = argument(1), argument(2), true
	}
	r.Emit(e)
}
