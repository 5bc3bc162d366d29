// Package verify holds both bytecode verifiers of JVMS 4.10: the type checker, and the inference verifier for old
// class files. A loader can see which classes a verifier asks for, so each asks for the same ones as HotSpot's does,
// in the same order, and fails with the same words.
//
// The first fault is kept and ends the work at the next instruction. From then on no class is loaded.
package verify

import (
	"errors"

	"loaderlab/core/classfile"
)

// Class is a loaded class or interface. Two values are equal just if they are the same class.
type Class interface {
	// InternalName has slashes. It differs from the name in the file only for a hidden class.
	InternalName() string
	BinaryName() string
	ClassFile() *classfile.File
	// Superclass returns nil for java/lang/Object.
	Superclass() Class
	// Superinterface returns the class's interface for an index into its file's Interfaces.
	Superinterface(index int) Class
	// SharesPackage reports whether two classes are in the same run-time package.
	SharesPackage(other Class) bool
	// Load asks the class's defining loader for a class, which is never an array. It gives a class or an error.
	Load(name string) (Class, error)
}

// Error says why a class does not verify.
type Error struct {
	// Malformed is set where HotSpot throws ClassFormatError in place of VerifyError.
	Malformed bool
	Message   string

	final bool // the inference verifier gets no second try
}

func (e *Error) Error() string { return e.Message }

// The class file versions at which the rules change.
const (
	firstWithClassConstants = 49
	firstWithStackMaps      = 50
	firstWithoutInference   = 51
	firstWithAnyPadding     = 51
	firstWithInterfaceCalls = 52
)

// Verify verifies the methods of a class. The error is an *Error, or else one that Load returned.
func Verify(c Class) error {
	major := c.ClassFile().Major
	if major < firstWithStackMaps {
		return inferTypes(c)
	}
	err := checkTypes(c)
	first, ok := errors.AsType[*Error](err)
	if !ok || first.final || major >= firstWithoutInference {
		return err
	}
	// JVMS 4.10: version 50 may fall back to inference. If that fails too, HotSpot keeps the first message.
	err = inferTypes(c)
	if second, ok := errors.AsType[*Error](err); ok {
		second.Message = first.Message
	}
	return err
}

// verifier is what the two verifiers have in common.
type verifier struct {
	class Class
	file  *classfile.File
	pool  *classfile.Pool
	err   error

	classes
	this, object, throwable vtype

	body
	budget
}

func (v *verifier) start(c Class) {
	v.class, v.file = c, c.ClassFile()
	v.pool = &v.file.Pool
	v.classes = newClasses(v.pool)
	v.steps = maxSteps
	v.object, v.throwable = v.named(objectName), v.named(throwableName)
	v.this = v.add(symbol{c.InternalName(), c}, true)
	v.constants[v.file.ThisIndex] = v.this
}

func (v *verifier) failed() bool { return v.err != nil }

// report keeps the first fault.
func (v *verifier) report(err error) {
	if v.err == nil {
		v.err = err
	}
}

// tagSet is a set of kinds of constant.
type tagSet uint32

const (
	classTag           tagSet = 1 << classfile.TagClass
	fieldTag           tagSet = 1 << classfile.TagFieldref
	methodTag          tagSet = 1 << classfile.TagMethodref
	interfaceMethodTag tagSet = 1 << classfile.TagInterfaceMethodref
	callSiteTag        tagSet = 1 << classfile.TagInvokeDynamic
	dynamicTag         tagSet = 1 << classfile.TagDynamic
	narrowTags         tagSet = 1<<classfile.TagInteger | 1<<classfile.TagFloat | 1<<classfile.TagString
	wideTags           tagSet = 1<<classfile.TagLong | 1<<classfile.TagDouble
	handleTags         tagSet = 1<<classfile.TagMethodHandle | 1<<classfile.TagMethodType
)

func (v *verifier) isConstant(index int, tags tagSet) bool {
	return tags>>v.pool.Tag(uint16(index))&1 != 0
}

func (v *verifier) isInPool(index int) bool { return index > 0 && index < v.pool.Len() }
