package loading

import (
	"fmt"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// Throw is a Java exception on its way through Go code. Any other error ends the run.
// The VM's own exceptions have no object until Java code is about to see them.
type Throw struct {
	Class   string // a class of the boot loader, with slashes; unset where Java code threw the object
	Message string // none if empty
	Cause   *Throw
	Unsaid  *Throw  // a cause that the release does not attach, for the trace
	Wraps   bool    // the cause is the constructor's only argument
	In      *Method // a frame to show above the thread's own, if any
	About   *Class  // whose initialiser has failed
	Object  heap.Ref
}

func (t *Throw) Error() string {
	if t.Class == "" {
		return "a Java exception"
	}
	return classfile.Dotted(t.Class) + ": " + t.Message
}

// Throwf returns an exception of a class of the boot loader.
func Throwf(class, format string, args ...any) *Throw {
	return &Throw{Class: class, Message: fmt.Sprintf(format, args...)}
}

// AsThrow returns the Java exception that an error is, or nil.
func AsThrow(err error) *Throw {
	throw, _ := err.(*Throw) //nolint:errorlint // a Throw is never wrapped, and failed lookups are a hot path
	return throw
}

// The exceptions that the VM throws.
const (
	AbstractMethodError          = "java/lang/AbstractMethodError"
	ArithmeticException          = "java/lang/ArithmeticException"
	ArrayIndexOutOfBounds        = "java/lang/ArrayIndexOutOfBoundsException"
	ArrayStoreException          = "java/lang/ArrayStoreException"
	BootstrapMethodError         = "java/lang/BootstrapMethodError"
	ClassCastException           = "java/lang/ClassCastException"
	ClassCircularityError        = "java/lang/ClassCircularityError"
	ClassFormatError             = "java/lang/ClassFormatError"
	ClassNotFoundException       = "java/lang/ClassNotFoundException"
	ExceptionInInitializerError  = "java/lang/ExceptionInInitializerError"
	IllegalAccessError           = "java/lang/IllegalAccessError"
	IllegalArgumentException     = "java/lang/IllegalArgumentException"
	IllegalMonitorStateException = "java/lang/IllegalMonitorStateException"
	IllegalStateException        = "java/lang/IllegalStateException"
	IncompatibleClassChangeError = "java/lang/IncompatibleClassChangeError"
	InstantiationError           = "java/lang/InstantiationError"
	InstantiationException       = "java/lang/InstantiationException"
	InternalError                = "java/lang/InternalError"
	InterruptedException         = "java/lang/InterruptedException"
	LinkageError                 = "java/lang/LinkageError"
	NegativeArraySizeException   = "java/lang/NegativeArraySizeException"
	NoClassDefFoundError         = "java/lang/NoClassDefFoundError"
	NoSuchFieldError             = "java/lang/NoSuchFieldError"
	NoSuchMethodError            = "java/lang/NoSuchMethodError"
	NullPointerException         = "java/lang/NullPointerException"
	OutOfMemoryError             = "java/lang/OutOfMemoryError"
	SecurityException            = "java/lang/SecurityException"
	StackOverflowError           = "java/lang/StackOverflowError"
	UnsatisfiedLinkError         = "java/lang/UnsatisfiedLinkError"
	UnsupportedClassVersionError = "java/lang/UnsupportedClassVersionError"
	UnsupportedOperation         = "java/lang/UnsupportedOperationException"
	VerifyError                  = "java/lang/VerifyError"
)

// ThrownClass returns the class of an exception, or nil if the error is not one.
func (r *Registry) ThrownClass(err error) *Class {
	throw := AsThrow(err)
	switch {
	case throw == nil:
		return nil
	case throw.Object != heap.Null:
		return r.ClassOf(throw.Object)
	}
	c, _ := r.BootClass(throw.Class)
	return c
}

// IsA reports whether an error is an exception of one of the boot loader's classes, or of a subclass.
func (r *Registry) IsA(err error, class string) bool { return r.ThrownClass(err).Extends(class) }

// IsFatal reports whether an error must be passed on even where a failure to load is to be ignored.
func (r *Registry) IsFatal(err error) bool {
	return err != nil && (AsThrow(err) == nil || r.IsA(err, "java/lang/VirtualMachineError"))
}

// ThrownMessage returns an exception's detail message, without running Java code.
func (r *Registry) ThrownMessage(throw *Throw) string {
	if throw.Object == heap.Null {
		return throw.Message
	}
	return r.Text(r.GetRef(throw.Object, "detailMessage"))
}
