package diagnose

import (
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/loading"
)

// fault is an error that the VM would raise, with what lies behind it.
type fault struct {
	code  Code // "" if it is not to be reported
	throw *loading.Throw
	// subject is the class that is missing, refused or changed, and user the one that needs it, if any does.
	subject, user spot
	twin          spot // the other copy of subject, or the other part of its package
	// member is the name of the field or method in question, or why a file cannot be read.
	member, descriptor string
	needs              int // the release that a class file is for
	at                 use // what has imposed a constraint
	guessed            bool
	needsObject        bool // no reference shows it without an instance
	isHandled          bool // it is a checked exception, and is caught
}

// faultOf explains an error that arose while user needed subject. It returns nil for no error.
func (w *world) faultOf(err error, user, subject spot) *fault {
	throw, cause := loading.AsThrow(err), w.last
	w.last = nil
	switch {
	case err == nil:
		return nil
	case throw == nil:
		w.fatal = err
		return &fault{}
	case cause != nil && cause.throw == throw:
		return cause
	case cause != nil && cause.throw == nil && throw.Class == cause.code.thrown():
		cause.throw, cause.guessed = throw, w.guessed
		return cause
	}
	return &fault{code: codeOf(throw, user, subject), throw: throw, user: user, subject: subject, guessed: w.guessed}
}

// thrown returns the error that follows from a fault which the observer has seen.
func (c Code) thrown() string {
	if c == Constraint {
		return loading.LinkageError
	}
	return loading.NoClassDefFoundError
}

func codeOf(throw *loading.Throw, user, subject spot) Code {
	switch throw.Class {
	case loading.NoSuchMethodError, loading.NoSuchFieldError:
		return MissingMember
	case loading.UnsupportedClassVersionError:
		return ClassVersion
	case loading.SecurityException:
		return Prohibited
	case loading.ClassFormatError, loading.ClassCircularityError:
		return BadClassFile
	case loading.NoClassDefFoundError:
		if strings.Contains(throw.Message, "(wrong name: ") {
			return WrongPath
		}
		return BadClassFile
	case loading.VerifyError:
		if user == subject {
			return BadClassFile
		}
	case loading.IllegalAccessError:
		if subject.member == nil && strings.Contains(throw.Message, " does not export ") {
			return NotExported
		} else if user.loader != subject.loader && classfile.PackageOf(user.class) == classfile.PackageOf(subject.class) &&
			!strings.Contains(throw.Message, "private ") && !strings.Contains(throw.Message, "final field") {
			return SplitPackage
		}
		return NarrowedAccess
	}
	return IncompatibleChange
}

// thrownText returns the error as Throwable.toString does, without identity hashes.
func (f *fault) thrownText() string {
	if f.throw == nil {
		return ""
	}
	// An unnamed module's hash differs from run to run.
	parts := strings.Split(classfile.Text(f.throw.Error()), "unnamed module @0x")
	for i := 1; i < len(parts); i++ {
		parts[i] = strings.TrimLeft(parts[i], "0123456789abcdef")
	}
	return strings.TrimSuffix(strings.Join(parts, "unnamed module"), ": ")
}
