package recorder

import (
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// ownWork is the part that the program's own loader classes have in a request.
type ownWork struct {
	calls    int          // of their loadClass and findClass methods, which have not returned
	handedOn bool         // such a call has delegated the request, and waits for the answer
	left     interp.Place // where the last of the calls returned or threw
}

// isRunning reports whether the innermost frame of such a class belongs to this request, and not to one around it.
func (w *ownWork) isRunning() bool { return w.calls > 0 || w.handedOn }

// escape is where an exception arose that a finally or synchronized block is about to throw again.
type escape struct {
	thrown heap.Ref
	bci    int
}

func (r *Recorder) isOwnLoaderClass(c *loading.Class) bool {
	return !c.Loader.IsBoot() && c.Extends("java/lang/ClassLoader") && r.isProgram(c)
}

// ownPlace returns where the program's own loader code stands for an event of a request. It has no method if none does.
func (r *Recorder) ownPlace(s *span, kind trace.Kind) interp.Place {
	switch isAnswer := kind == trace.Found || kind == trace.Miss || kind == trace.Failed; {
	case kind == trace.Swallowed:
		return interp.Place{} // it is reported after the fact
	case isAnswer && s.own.left.Method != nil:
		return s.own.left
	case s.own.isRunning():
		// A loader that is being entered has no part yet in what its child hands on.
		skip := 0
		if kind == trace.Delegate {
			skip = 1
		}
		if f, found := r.findFrame(skip, r.isOwnLoaderClass); found {
			return f.Place()
		}
	}
	return interp.Place{}
}

// ownEntry returns the start of the program's own method that a request to a loader is about to reach, if there is one.
// entered is the method that has received the request, or nil if the JVM has yet to call loadClass.
func (r *Recorder) ownEntry(l *loading.Loader, entered *loading.Method) interp.Place {
	const byName, withFlag = "(Ljava/lang/String;)Ljava/lang/Class;", "(Ljava/lang/String;Z)Ljava/lang/Class;"
	if l.IsBoot() || !r.isOwnLoaderClass(r.vm.ClassOf(l.Object)) {
		return interp.Place{}
	}
	class := r.vm.ClassOf(l.Object)
	if entered == nil {
		entered = loadClassOf(class, byName)
	}
	if entered.Class.Is("java/lang/ClassLoader") && entered.Name == "loadClass" && entered.Descriptor == byName {
		entered = loadClassOf(class, withFlag) // which is all that it calls
	}
	if !r.isOwnLoaderClass(entered.Class) {
		return interp.Place{}
	}
	return interp.Place{Method: entered}
}

// loadClassOf returns a loader class's override of one of ClassLoader's loadClass methods, or else that method.
func loadClassOf(c *loading.Class, descriptor string) *loading.Method {
	for ; ; c = c.Super {
		if m := c.DeclaredMethod("loadClass", descriptor); m != nil && !m.IsStatic() {
			return m
		}
	}
}

// definingPlace returns where the program's own loader code stands as a class is defined, for a request or unasked.
func (r *Recorder) definingPlace(c *loading.Class) interp.Place {
	if a := r.activity[r.vm.Current()]; a != nil {
		if s := a.spanFor(c.Name); s != nil && s.own.isRunning() {
			return r.ownPlace(s, trace.Define)
		}
	}
	if !c.Loader.IsBoot() && r.isOwnLoaderClass(r.vm.ClassOf(c.Loader.Object)) {
		if f, found := r.findDefiner(); found && r.isOwnLoaderClass(f.Method().Class) {
			return f.Place()
		}
	}
	return interp.Place{}
}

// Escaping implements interp.Watcher.
func (r *Recorder) Escaping(from interp.Place, thrown heap.Ref) {
	if call := r.ownCall(); call != nil && call.escape.thrown != thrown {
		call.escape = escape{thrown, from.BCI}
	}
}

// ownCall returns the innermost watched call if it is of the program's own loadClass or findClass, or else nil.
func (r *Recorder) ownCall() *watchedCall {
	if a := r.activity[r.vm.Current()]; a != nil && len(a.calls) > 0 && a.calls[len(a.calls)-1].own {
		return &a.calls[len(a.calls)-1]
	}
	return nil
}

// leaveOwn notes where a call ends. The answer may come later, from the library's method that called it.
func (r *Recorder) leaveOwn(call *watchedCall, err error) {
	work := &r.current().spanFor(call.name).own
	work.calls--
	for f := range r.vm.Current().Frames() {
		work.left = f.Place()
		break
	}
	if throw := loading.AsThrow(err); throw != nil && throw.Object == call.escape.thrown {
		work.left.BCI = call.escape.bci
	}
}

// standAt adds a place in the program's own loader code to an event.
func (r *Recorder) standAt(e *trace.Event, place interp.Place) {
	if m := place.Method; m != nil {
		e.In, e.InLoader, e.InLine = memberName(m), r.nameOf(m.Class.Loader), max(m.Line(place.BCI), 0)
	}
}
