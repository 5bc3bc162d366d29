package recorder

import (
	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/interp"
	"loaderlab/core/loading"
	"loaderlab/core/trace"
)

// CastFailed implements interp.Watcher.
func (r *Recorder) CastFailed(from, to *loading.Class) { r.cast = [2]*loading.Class{from, to} }

// Raised implements interp.Watcher. Only failures of loading, linking and casting are events.
func (r *Recorder) Raised(_ *interp.Thread, throw *loading.Throw) {
	if r.vm.IsA(throw, loading.LinkageError) || r.vm.IsA(throw, loading.ClassCastException) {
		r.reported = throw.Object
		r.failure(r.errorEvent(throw))
	}
}

func (r *Recorder) errorEvent(throw *loading.Throw) trace.Event {
	return trace.Event{Kind: trace.Error, Error: text(r.vm.ThrownClass(throw)), Message: classfile.Text(r.vm.ThrownMessage(throw))}
}

func (r *Recorder) failure(e trace.Event) {
	e.Kind = trace.Error
	r.locateInProgram(&e)
	if from, to := r.cast[0], r.cast[1]; from != nil && e.Error == classfile.Dotted(loading.ClassCastException) {
		e.Class, e.Loader, e.Target, e.TargetLoader = text(from), r.nameOf(from.Loader), text(to), r.nameOf(to.Loader)
		r.cast = [2]*loading.Class{}
	}
	// A lookup's failure is routine: the library turns it into another exception.
	if f, found := r.findFrame(0, func(*loading.Class) bool { return true }); found {
		e.JDK = f.Method().Class.Is("java/lang/invoke/MethodHandleNatives")
	}
	r.Emit(e)
}

// uncaught reports an exception that ends a thread, unless it has just been reported.
func (r *Recorder) uncaught(thrown heap.Ref) {
	if thrown == r.reported {
		return
	}
	e := r.errorEvent(&loading.Throw{Object: thrown})
	places, _ := r.vm.Places(r.vm.GetRef(thrown, "backtrace"))
	for _, place := range places {
		if r.isProgram(place.Method.Class) {
			r.locate(&e, place)
			break
		}
	}
	r.Emit(e)
}
