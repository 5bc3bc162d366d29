package loading

import (
	"errors"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
	"loaderlab/core/verify"
)

// verify verifies a class whose supertypes are linked (JVMS 5.4.1). A failure is not remembered: the next attempt
// starts afresh. Other threads wait their turn, but a loader that is asked for a class may link this one itself.
func (r *Registry) verify(c *Class) error {
	if c.verified || c.Loader.IsBoot() || c.host != nil || r.IsOfLibrary(c) && r.ClassOf(c.Loader.Object).Loader.IsBoot() {
		return nil
	}
	if c.verifyLock == heap.Null {
		c.verifyLock = r.Heap.NewArray(r.ArrayOf(r.Primitive('I')).Type, 0)
		c.Keep(c.verifyLock)
	}
	r.java.Lock(c.verifyLock)
	defer r.java.Unlock(c.verifyLock)
	if c.verified {
		return nil
	}
	if r.Observer != nil {
		r.Observer.Verifying(c)
	}
	err := verify.Verify(verifiedClass{r, c})
	if fault, ok := errors.AsType[*verify.Error](err); ok && fault.Malformed {
		return &Throw{Class: ClassFormatError, Message: fault.Message}
	} else if ok {
		return r.Words.unverifiable(fault.Message)
	}
	c.verified = c.verified || err == nil
	return err
}

// verifiedClass implements verify.Class.
type verifiedClass struct {
	registry *Registry
	*Class
}

func (c verifiedClass) InternalName() string       { return c.Name }
func (c verifiedClass) ClassFile() *classfile.File { return c.File }

func (c verifiedClass) Superclass() verify.Class {
	if c.Super == nil {
		return nil
	}
	return verifiedClass{c.registry, c.Super}
}

func (c verifiedClass) Superinterface(index int) verify.Class {
	return verifiedClass{c.registry, c.Interfaces[index]}
}

func (c verifiedClass) SharesPackage(other verify.Class) bool {
	return c.InPackageOf(other.(verifiedClass).Class)
}

func (c verifiedClass) Load(name string) (verify.Class, error) {
	loaded, err := c.registry.Require(Request{c.Loader, name, ForVerification, c.Name})
	if err != nil {
		return nil, err
	}
	return verifiedClass{c.registry, loaded}, nil
}
