package recorder

import (
	"loaderlab/core/classfile"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// span is a request that a loader has yet to answer.
type span struct {
	loader  *loading.Loader
	name    string // with slashes
	jdk     bool
	silent  bool // it concerns only Loaderlab's own machinery
	missed  bool // the cache
	finding bool
	caught  []caught
	own     ownWork
}

// activity is what one thread is in the middle of.
type activity struct {
	spans []span
	calls []watchedCall
}

func (a *activity) depth() int {
	depth := 0
	for _, s := range a.spans {
		if !s.silent {
			depth++
		}
	}
	return depth
}

// spanFor returns the innermost request if it is for a name, or else nil.
func (a *activity) spanFor(name string) *span {
	if len(a.spans) == 0 || a.spans[len(a.spans)-1].name != name {
		return nil
	}
	return &a.spans[len(a.spans)-1]
}

func (r *Recorder) current() *activity {
	t := r.vm.Current()
	if r.activity[t] == nil {
		r.activity[t] = &activity{}
	}
	return r.activity[t]
}

// finish ends the innermost watched call, and the request that it opened, if it did.
func (r *Recorder) finish(answer *loading.Class, err error) watchedCall {
	a := r.current()
	if len(a.calls) == 0 {
		return watchedCall{} // it began before the recording did
	}
	call := a.calls[len(a.calls)-1]
	if a.calls = a.calls[:len(a.calls)-1]; call.opened {
		s := a.spans[len(a.spans)-1]
		r.reportSwallowed(&s, err)
		a.spans = a.spans[:len(a.spans)-1]
		r.answer(s, answer, err)
	}
	if len(a.calls) == 0 {
		delete(r.activity, r.vm.Current())
	}
	return call
}

func (r *Recorder) emitIn(s *span, e trace.Event) {
	if !s.silent {
		e.Class, e.Loader, e.JDK = classfile.Text(classfile.Dotted(s.name)), r.nameOf(s.loader), s.jdk
		r.standAt(&e, r.ownPlace(s, e.Kind))
		r.Emit(e)
	}
}

// open starts a request, unless it is the one that the loader is handling already: its methods call each other.
// entered is the method that has received it, or nil for a request of the JVM's.
func (r *Recorder) open(request loading.Request, why trace.Why, entered *loading.Method) (opened bool) {
	a := r.current()
	s, e := span{loader: request.Loader, name: request.Name}, trace.Event{Kind: trace.Request}
	switch outer := a.spanFor(request.Name); {
	case outer != nil && outer.loader == request.Loader:
		return false
	case outer != nil && (why == trace.Explicit || why == trace.ForName):
		s.own.handedOn = outer.own.isRunning()
		if s.jdk, s.silent = outer.jdk, outer.silent; !s.silent {
			e = trace.Event{Kind: trace.Delegate, From: r.nameOf(outer.loader)}
			if why == trace.ForName {
				e.Why = why // the JVM makes this request, and so records the loader as initiating
			}
		}
	case r.isOurLoader(request.Loader):
		s.silent = true
	default:
		byProgram := r.attribute(&e, request, why)
		s.jdk = !byProgram && !r.skipsPlatform(request, why) && (r.isJDKName(request.Name) || r.isBundleProbe(&e, request.Name))
	}
	if !s.silent && !s.own.handedOn {
		r.standAt(&e, r.ownEntry(request.Loader, entered))
	}
	r.emitIn(&s, e)
	a.spans = append(a.spans, s)
	return true
}

// attribute says in an event who wants a class and why. It reports whether the program or the scenario asks for it by name.
func (r *Recorder) attribute(e *trace.Event, request loading.Request, why trace.Why) (byName bool) {
	e.Why = why
	if why == trace.Superclass || why == trace.Interface || why == trace.Reflection || why == trace.Verification {
		e.By, e.From = classfile.Text(classfile.Dotted(request.By)), r.nameOf(request.Loader)
		return false
	}
	skip := 0
	if why == trace.Explicit {
		skip = 1 // the watched method itself
	}
	f, found := r.findFrame(skip, func(c *loading.Class) bool {
		return why == trace.Resolution || !c.Is("java/lang/Class") && !c.Is("java/lang/ClassLoader")
	})
	if !found {
		return false
	}
	switch caller := f.Method().Class; {
	case caller.Is("sun/launcher/LauncherHelper"):
		e.Why = trace.Launch
	case r.user != nil && r.isOurs(caller):
		r.locateInUser(e)
	case r.isOurs(caller):
		e.Why = trace.Step
	default:
		r.locate(e, f.Place())
	}
	return why != trace.Resolution && !r.isJDK(f.Method().Class)
}

func (r *Recorder) answer(s span, c *loading.Class, err error) {
	switch throw := loading.AsThrow(err); {
	case s.silent:
	case throw != nil && !r.vm.IsA(err, loading.ClassNotFoundException):
		r.emitIn(&s, trace.Event{Kind: trace.Failed, Error: text(r.vm.ThrownClass(err)), Message: classfile.Text(r.vm.ThrownMessage(throw))})
	case c != nil && err == nil:
		r.emitIn(&s, trace.Event{Kind: trace.Found, Definer: r.nameOf(c.Loader)})
	default:
		r.emitIn(&s, trace.Event{Kind: trace.Miss})
	}
}

func whyOf(reason loading.Reason) trace.Why {
	return [...]trace.Why{
		loading.ForResolution: trace.Resolution, loading.ForName: trace.ForName, loading.ForSuperclass: trace.Superclass,
		loading.ForInterface: trace.Interface, loading.ForReflection: trace.Reflection, loading.ForChild: trace.Explicit,
		loading.ForVerification: trace.Verification,
	}[reason]
}

// Known implements loading.Observer. The loader gets no request, so the hit stands alone.
func (r *Recorder) Known(request loading.Request, c *loading.Class) {
	if r.isJDK(c) || r.isOurLoader(request.Loader) || r.isOurs(c) {
		return
	}
	e := trace.Event{Kind: trace.CacheHit, Definer: r.nameOf(c.Loader)}
	r.attribute(&e, request, whyOf(request.Reason))
	r.emitIn(&span{loader: request.Loader, name: request.Name}, e)
}

// Asking implements loading.Observer. Of the library's requests to the boot loader, only the definitions show.
func (r *Recorder) Asking(request loading.Request) {
	boot, opened := request.Loader.IsBoot(), false
	if !boot || request.Reason == loading.ForChild || !r.isJDKName(request.Name) || r.isBeyondBoot(request) {
		opened = r.open(request, whyOf(request.Reason), nil)
	}
	a := r.current()
	a.calls = append(a.calls, watchedCall{opened: opened})
	if s := a.spanFor(request.Name); boot && s != nil && s.loader.IsBoot() {
		r.emitIn(s, trace.Event{Kind: trace.CacheMiss})
		r.emitIn(s, trace.Event{Kind: trace.Find})
	}
}

// skipsPlatform reports whether the JVM asks for a class that only the platform loader has, of a loader that does not descend from it.
func (r *Recorder) skipsPlatform(request loading.Request, why trace.Why) bool {
	name := classfile.PackageOf(request.Name)
	ofBoot, isInJars := r.packages[name]
	p := r.builtIn[1].Package(name)
	ofPlatform := isInJars && !ofBoot || p != nil && isSystem(p.Module)
	if !ofPlatform || request.Loader.IsBoot() || why == trace.Explicit || why == trace.ForName {
		return false
	}
	ancestors := map[*loading.Loader]bool{} // which the program may have bent into a circle
	for l := request.Loader; !l.IsBoot() && !ancestors[l]; l = r.loaderOf(r.vm.GetRef(l.Object, "parent")) {
		ancestors[l] = true
	}
	return !ancestors[r.builtIn[1]]
}

// isBeyondBoot reports whether Class.forName asks the boot loader for a package that is another loader's.
func (r *Recorder) isBeyondBoot(request loading.Request) bool {
	name := classfile.PackageOf(request.Name)
	return request.Reason == loading.ForName && r.vm.Boot.Package(name) == nil && !r.packages[name]
}

// Answered implements loading.Observer.
func (r *Recorder) Answered(c *loading.Class, err error) { r.finish(c, err) }
