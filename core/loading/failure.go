package loading

import (
	"cmp"

	"loaderlab/core/heap"
)

// Failure is a linkage error that every later attempt must meet again (JVMS 5.4.3).
// As in HotSpot, each attempt gets a new object, and only text is kept.
type Failure struct {
	thrown, cause summary // the cause may be empty
}

type summary struct{ class, message string }

// summarize keeps what HotSpot would make the exception again from. It asks the boot loader for the class,
// and so turns one of the program's own into a NoClassDefFoundError.
func (r *Registry) summarize(throw *Throw, defaultMessage string) summary {
	c := r.ThrownClass(throw)
	if !c.Loader.IsBoot() {
		return summary{NoClassDefFoundError, c.Name}
	}
	return summary{c.Name, cmp.Or(r.ThrownMessage(throw), defaultMessage)}
}

// Remember returns what is kept of a linkage error, without its cause, or nil for any other error.
func (r *Registry) Remember(err error) *Failure {
	if !r.IsA(err, LinkageError) {
		return nil
	}
	return &Failure{thrown: r.summarize(AsThrow(err), "")}
}

// rememberConstant is Remember for a constant, whose failure keeps its cause and always has a message.
func (r *Registry) rememberConstant(err error, name string) *Failure {
	if !r.IsA(err, LinkageError) {
		return nil
	}
	throw := AsThrow(err)
	failure, cause := &Failure{thrown: r.summarize(throw, name)}, throw.Cause
	if throw.Object != heap.Null {
		if object := r.GetRef(throw.Object, "cause"); object != heap.Null && object != throw.Object {
			cause = &Throw{Object: object}
		}
	}
	if cause != nil && r.Release.keepsCauses {
		failure.cause = r.summarize(cause, "")
	}
	return failure
}

// Repeat returns the error for another attempt.
func (f *Failure) Repeat() error {
	throw := &Throw{Class: f.thrown.class, Message: f.thrown.message}
	if f.cause.class != "" {
		throw.Cause = &Throw{Class: f.cause.class, Message: f.cause.message}
	}
	return throw
}
