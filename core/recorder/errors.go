package recorder

import (
	"cmp"
	"slices"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// CastFailed implements interp.Watcher.
func (r *Recorder) CastFailed(from, to *loading.Class) { r.cast = [2]*loading.Class{from, to} }

// Raised implements interp.Watcher. Only failures of loading, linking and casting are events.
func (r *Recorder) Raised(_ *interp.Thread, throw *loading.Throw) {
	if r.vm.IsA(throw, loading.LinkageError) || r.vm.IsA(throw, loading.ClassCastException) {
		e := r.errorEvent(throw)
		if first := cmp.Or(throw.Cause, throw.Unsaid); first != nil {
			cause := r.errorEvent(first)
			e.Text = cause.Thrown()
		}
		if throw.About != nil {
			e.Class, e.Loader = text(throw.About), r.nameOf(throw.About.Loader)
		}
		r.failure(e)
	}
}

func (r *Recorder) errorEvent(throw *loading.Throw) trace.Event {
	return trace.Event{Kind: trace.Error, Error: text(r.vm.ThrownClass(throw)), Message: classfile.Text(r.vm.ThrownMessage(throw))}
}

func (r *Recorder) failure(e trace.Event) {
	e.Kind = trace.Error
	inProgram := r.locateInProgram(&e)
	if from, to := r.cast[0], r.cast[1]; from != nil && e.Error == classfile.Dotted(loading.ClassCastException) {
		e.Class, e.Loader, e.Target, e.TargetLoader = text(from), r.nameOf(from.Loader), text(to), r.nameOf(to.Loader)
		r.cast = [2]*loading.Class{}
	}
	// A lookup's failure is routine: the library turns it into another exception.
	if f, found := r.findFrame(0, func(*loading.Class) bool { return true }); found {
		e.JDK = f.Method().Class.Is("java/lang/invoke/MethodHandleNatives")
	}
	if r.user != nil && !inProgram {
		r.blameUser(&e)
	}
	r.Emit(e)
}

// unopenedEntry is the latest entry of a URLClassPath that could not be opened.
type unopenedEntry struct {
	thrown heap.Ref
	url    string
}

// threw handles a watched call that ends with an exception.
func (r *Recorder) threw(call watchedCall, throw *loading.Throw) {
	switch {
	case throw == nil:
	case call.role == opensEntry:
		r.unopened = unopenedEntry{throw.Object, r.spellURL(call.args[len(call.args)-1].Ref())}
	case call.role == matchesStream && r.vm.IsA(throw, "java/io/InvalidClassException"):
		if local := r.vm.Mirrored(call.args[2].Ref()); local != nil {
			e := r.errorEvent(throw)
			e.Class, e.Loader = text(local), r.nameOf(local.Loader)
			e.Message = e.Class + "; " + e.Message // as its getMessage has it
			r.failure(e)
		}
	}
}

// caught is an exception that a loader has caught during a request. It may yet pass it on.
type caught struct {
	object heap.Ref
	event  trace.Event
}

// Caught implements interp.Watcher. A plain ClassNotFoundException is only a miss, which the trace has already.
func (r *Recorder) Caught(m *loading.Method, thrown heap.Ref) {
	vm := r.vm
	if call := r.ownCall(); call != nil && call.escape.thrown == thrown {
		call.escape = escape{} // if it is thrown again, the program says so
	}
	inPath := m.Class.Loader.IsBoot() && strings.HasPrefix(m.Class.Name, vm.Release.ClassPath)
	if !inPath && !m.Class.Extends("java/lang/ClassLoader") || vm.ClassOf(thrown).Extends(loading.ClassNotFoundException) {
		return
	}
	if vm.ClassOf(thrown).Is("java/security/PrivilegedActionException") {
		return // it only carries another out of a privileged action
	}
	e := r.errorEvent(&loading.Throw{Object: thrown})
	e.Kind, e.By = trace.Swallowed, memberName(m)
	if r.unopened.thrown == thrown {
		e.Source, r.unopened = r.unopened.url, unopenedEntry{}
	}
	if strings.HasPrefix(e.Message, scenario.NoClassPath) {
		return // our own stand-in for an empty path
	}
	if a := r.activity[vm.Current()]; a != nil && len(a.spans) > 0 {
		s := &a.spans[len(a.spans)-1]
		s.caught = append(s.caught, caught{thrown, e})
	} else if m.Class.Is(vm.Release.ClassPath) {
		r.Emit(e) // it drops a path entry that it cannot open
	}
}

// reportSwallowed reports what was caught during a request and is not among the causes of its failure.
func (r *Recorder) reportSwallowed(s *span, err error) {
	var passedOn []heap.Ref
	if throw := loading.AsThrow(err); throw != nil && len(s.caught) > 0 {
		for object := throw.Object; object != heap.Null && !slices.Contains(passedOn, object); object = r.vm.GetRef(object, "cause") {
			passedOn = append(passedOn, object)
		}
	}
	loud := *s
	loud.jdk = false
	for _, c := range s.caught {
		if !slices.Contains(passedOn, c.object) {
			passedOn = append(passedOn, c.object) // several handlers may have seen it
			r.emitIn(&loud, c.event)
		}
	}
}

// uncaught reports an exception that ends a thread.
func (r *Recorder) uncaught(thrown heap.Ref) {
	e := r.errorEvent(&loading.Throw{Object: thrown})
	e.Uncaught = true
	places, _ := r.vm.Places(r.vm.GetRef(thrown, "backtrace"))
	for _, place := range places {
		if r.isProgram(place.Method.Class) {
			r.locate(&e, place)
			break
		}
	}
	r.Emit(e)
}

// serviceFailed reports the ServiceConfigurationError that ServiceLoader is about to throw.
func (r *Recorder) serviceFailed(service *loading.Class, reason heap.Ref) {
	r.failure(trace.Event{
		Class: text(service), Loader: r.nameOf(service.Loader),
		Error: "java.util.ServiceConfigurationError", Message: text(service) + ": " + classfile.Text(r.vm.Text(reason)),
	})
}

// Finish reports threads that wait for each other as the run ends, whether or not that is why it does.
func (r *Recorder) Finish() {
	deadlock := r.vm.Cycle()
	if deadlock == nil {
		return
	}
	e := trace.Event{Kind: trace.Deadlock, Message: classfile.Text(strings.Join(deadlock.Waits, "; "))}
	for _, lock := range deadlock.Locks {
		if r.vm.ClassOf(lock).Extends("java/lang/ClassLoader") {
			e.Loader = r.nameOf(r.loaderOf(lock))
		}
	}
	r.Emit(e)
}
