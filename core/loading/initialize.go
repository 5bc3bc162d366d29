package loading

import (
	"fmt"

	"loaderlab/core/classfile"
	"loaderlab/core/heap"
)

// Link links a class and its supertypes (JVMS 5.4). Their constants stay unresolved until they are used.
func (r *Registry) Link(c *Class) error {
	if c.State >= Linked {
		return nil
	}
	if c.Super != nil {
		if err := r.linkSupertype(c.Super); err != nil {
			return err
		}
	}
	for _, each := range c.Interfaces {
		if err := r.linkSupertype(each); err != nil {
			return err
		}
	}
	// Verification runs loaders, so that one of them or another thread may link the class meanwhile.
	if err := r.verify(c); err != nil || c.State >= Linked {
		return err
	}
	if err := r.constrainOverrides(c); err != nil {
		return err
	}
	c.State = Linked
	if r.Observer != nil {
		r.Observer.Linked(c)
	}
	return nil
}

func (r *Registry) linkSupertype(c *Class) error {
	if c.State == Erroneous && r.Release.refusesFailedSupertypes {
		return &Throw{Class: NoClassDefFoundError, Message: c.BinaryName()}
	}
	return r.Link(c)
}

// Initialize follows the procedure of JVMS 5.5, whose steps the comments number.
// It returns at once if the running thread is already initialising the class.
func (r *Registry) Initialize(c *Class) error {
	if c.State == Initialized {
		return nil
	}
	if err := r.Link(c); err != nil {
		return err
	}
	self := r.java.Thread()
	if c.State == Initializing && c.initializer != self {
		r.java.AwaitInitialization(c, c.initializer) // 2
	}
	switch c.State {
	case Initializing, Initialized: // 3, 4
		return nil
	case Erroneous: // 5
		throw := Throwf(NoClassDefFoundError, "Could not initialize class %s", c.BinaryName())
		if c.initFailure != heap.Null {
			throw.Unsaid = &Throw{Object: c.initFailure}
		}
		if r.Release.keepsCauses {
			throw.Cause = throw.Unsaid
		}
		return throw
	}
	c.State, c.initializer = Initializing, self // 6
	r.SetConstantValues(c)
	err := r.initializeSupertypes(c) // 7
	if err == nil {
		err = r.runInitializer(c) // 9
	}
	if throw := AsThrow(err); throw != nil {
		return r.failInitialization(c, throw)
	}
	c.State = Initialized // 10
	return err
}

// SetConstantValues gives static fields their constants, once. Only Unsafe can see them before initialisation.
func (r *Registry) SetConstantValues(c *Class) {
	if c.hasConstants {
		return
	}
	c.hasConstants = true
	pool := &c.File.Pool
	for i := range c.Fields {
		f := &c.Fields[i]
		if !f.IsStatic() {
			continue
		}
		index := f.Attributes.Index(pool, "ConstantValue")
		if index == 0 {
			continue
		}
		value := heap.Value(pool.Number(index))
		if classfile.IsReference(f.Descriptor) {
			value = r.Intern(pool.String(index)).Value()
		} else if f.Letter() == 'Z' {
			value &= 1
		}
		r.Heap.Store(f.In(heap.Null), f.Letter(), value)
	}
}

func (r *Registry) initializeSupertypes(c *Class) error {
	for _, each := range c.InitializedFirst() {
		if err := r.Initialize(each); err != nil {
			return err
		}
	}
	return nil
}

// InitializedFirst returns, in order, the supertypes that are initialised before a class: its superclass, and
// the superinterfaces that declare an instance method with code.
func (c *Class) InitializedFirst() []*Class {
	if c.IsInterface() || c.Super == nil {
		return nil
	}
	return c.appendInterfacesWithCode([]*Class{c.Super}, map[*Class]bool{})
}

func (c *Class) appendInterfacesWithCode(to []*Class, seen map[*Class]bool) []*Class {
	for _, each := range c.Interfaces {
		if seen[each] {
			continue
		}
		seen[each] = true
		if to = each.appendInterfacesWithCode(to, seen); each.State != Initialized && each.hasInstanceCode() {
			to = append(to, each)
		}
	}
	return to
}

func (r *Registry) runInitializer(c *Class) error {
	if r.Observer != nil {
		r.Observer.Initializing(c)
	}
	initializer := c.DeclaredMethod("<clinit>", "()V")
	if initializer == nil {
		return nil
	}
	_, err := r.java.Call(initializer)
	return err
}

// failInitialization performs steps 11 and 12, and keeps a summary of the first failure for later attempts.
func (r *Registry) failInitialization(c *Class, throw *Throw) error {
	thrown := r.java.Throwable(throw)
	summary := "Exception " + r.ClassOf(thrown).BinaryName()
	if message := r.GetRef(thrown, "detailMessage"); message != heap.Null {
		summary += ": " + r.Text(message)
	}
	if thread, err := r.CallStatic("java/lang/Thread", "currentThread", "()Ljava/lang/Thread;"); err == nil {
		summary += fmt.Sprintf(" [in thread \"%s\"]", r.Text(r.GetRef(thread.Ref(), "name")))
	}
	if failure, err := r.Construct(ExceptionInInitializerError, "(Ljava/lang/String;)V", summary); err == nil {
		// The frames are copied as text, so that the summary keeps no class alive.
		if frames, err := r.CallVirtual(thrown, "getStackTrace", "()[Ljava/lang/StackTraceElement;"); err == nil {
			r.SetRef(failure, "stackTrace", frames.Ref())
			r.SetRef(failure, "backtrace", heap.Null)
		}
		c.initFailure = failure
	}
	c.State = Erroneous
	if r.IsA(throw, "java/lang/Error") {
		return throw
	}
	return &Throw{Class: ExceptionInInitializerError, Cause: throw, Wraps: true, About: c}
}
