package recorder

import (
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// outerLookup returns the innermost call that is looking for a resource, or nil.
func (a *activity) outerLookup(name string) *watchedCall {
	for i := len(a.calls) - 1; i >= 0; i-- {
		if call := &a.calls[i]; call.role == looksUpResource && call.name == name {
			return call
		}
	}
	return nil
}

// lookUp reports that a loader is asked for a resource, unless it is at that already.
func (r *Recorder) lookUp(call *watchedCall) {
	l, outer := r.loaderOf(call.args[0].Ref()), r.current().outerLookup(call.name)
	e := trace.Event{Kind: trace.Resource, Resource: classfile.Text(call.name)}
	switch {
	case r.isOurLoader(l):
		return
	case outer == nil:
		f, found := r.findFrame(1, func(c *loading.Class) bool { return !c.Is("java/lang/Class") && !c.Is("java/lang/ClassLoader") })
		call.jdk = r.isJDKResource(call.name) && (!found || r.isJDK(f.Method().Class))
		if s := r.current().spanFor(strings.TrimSuffix(call.name, ".class")); s != nil && s.jdk {
			call.jdk = true // some loaders look for a class's file before they ask for the class
		}
		r.locateInProgram(&e)
	case r.loaderOf(outer.args[0].Ref()) == l || r.isOurLoader(r.loaderOf(outer.args[0].Ref())):
		call.jdk = outer.jdk
		return
	default:
		call.jdk, e.From = outer.jdk, r.nameOf(r.loaderOf(outer.args[0].Ref()))
	}
	call.announced, e.Loader, e.JDK = true, r.nameOf(l), call.jdk
	r.Emit(e)
}

// isJDKResource reports whether a resource is the library's, or lists providers of one of its inner services.
func (r *Recorder) isJDKResource(name string) bool {
	if service, isService := strings.CutPrefix(name, "META-INF/services/"); isService {
		return r.isJDKName(classfile.Slashed(service)) && (!strings.HasPrefix(service, "java") || strings.Contains(service, ".spi."))
	}
	return r.isJDKName(name)
}

// lookedUp reports a loader's answer. An enumeration has none yet: its searches follow as it is read.
func (r *Recorder) lookedUp(m *loading.Method, call watchedCall, answer heap.Ref) {
	if !call.announced || m.Name == "getResources" {
		return
	}
	e := trace.Event{
		Kind: trace.ResourceAnswer, Loader: r.nameOf(r.loaderOf(call.args[0].Ref())),
		Resource: classfile.Text(call.name), OK: answer != heap.Null, JDK: call.jdk,
	}
	if e.OK && m.Name == "getResource" {
		e.Source = r.spellURL(answer)
	}
	r.Emit(e)
}

// spellURL does without toString, as no Java code may run for the trace's sake.
func (r *Recorder) spellURL(url heap.Ref) string {
	part := func(name string) string { return classfile.Text(r.vm.Text(r.vm.GetRef(url, name))) }
	if authority := part("authority"); authority != "" {
		return part("protocol") + "://" + authority + part("file")
	}
	return part("protocol") + ":" + part("file")
}

// searched reports that one entry of a URLClassPath has been asked for a class file or a resource.
func (r *Recorder) searched(call watchedCall, found bool) {
	vm, a, entry := r.vm, r.current(), call.args[0].Ref()
	if len(a.calls) > 0 && a.calls[len(a.calls)-1].role == searchesEntry {
		return // findResource calls getResource
	}
	url := vm.GetRef(entry, "base")
	if vm.ClassOf(entry).Is(vm.Release.ClassPath + "$JarLoader") {
		url = vm.GetRef(entry, "csu")
	}
	e := trace.Event{Kind: trace.Search, Source: r.spellURL(url), OK: found}
	name, isClass := strings.CutSuffix(call.name, ".class")
	// Every request passes the JDK's own extension jars, which would bury the program's searches.
	routine := !found && vm.Release.IsLibrarySource(e.Source)
	if s := a.spanFor(name); isClass && s != nil {
		within := *s
		within.jdk = s.jdk || routine
		r.emitIn(&within, e)
		return
	}
	if owner := r.ownerOf(entry); owner != nil {
		e.Loader, e.Resource, e.JDK = r.nameOf(owner), classfile.Text(call.name), routine || r.isJDKResource(call.name)
		r.Emit(e)
	}
}

// ownerOf returns the traced loader whose path holds an entry, or nil.
func (r *Recorder) ownerOf(entry heap.Ref) *loading.Loader {
	if owner, known := r.entryOwners[entry]; known {
		return owner
	}
	vm := r.vm
	r.entryOwners[entry] = nil
	for l := range r.names {
		if c := vm.ClassOf(l.Object); !c.Extends("java/net/URLClassLoader") && !c.Extends("jdk/internal/loader/BuiltinClassLoader") {
			continue
		}
		path := vm.GetRef(l.Object, "ucp")
		if path != heap.Null && slices.Contains(vm.Heap.Refs(vm.GetRef(vm.GetRef(path, "loaders"), "elementData")), entry) {
			r.entryOwners[entry] = l
		}
	}
	return r.entryOwners[entry]
}
