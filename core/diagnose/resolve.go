package diagnose

import (
	"cmp"
	"slices"

	"loaderlab/core/classfile"
	"loaderlab/core/loading"
	"loaderlab/core/scenario"
)

// use is a site in a class. Without a method, it is the linking of that class.
type use struct {
	class  *loading.Class
	method *loading.Method
	site
}

// target is what a site's constant resolves to.
type target struct {
	class  *loading.Class
	field  *loading.Field
	method *loading.Method
}

// resolve takes the steps that the interpreter takes when it first meets an instruction, short of initialising.
// The target is empty for a constant that names no class.
func (w *world) resolve(u use) (t target, f *fault) {
	w.current, w.guessed = u, false
	pool, index := &u.class.File.Pool, u.index
	class, name, descriptor := pool.Member(index)
	if name == "" {
		class = index
	}
	if pool.Tag(class) != classfile.TagClass {
		return target{}, nil
	}
	if t.class, f = w.resolveClass(u.class, class); f != nil {
		return target{}, f
	}
	var err error
	owner := t.class
	switch {
	case u.op == classfile.New:
		err = t.class.CheckInstantiable()
	case name == "":
	case u.op <= classfile.Putfield:
		if t.field, err = w.LinkField(u.class, t.class, name, descriptor); t.field != nil {
			owner = t.field.Class
		}
		if err == nil && u.method != nil {
			err = w.CheckFieldUse(u.method, classfile.Instruction{Op: u.op, Index: int(index)}, t.field)
		}
		if err == nil {
			err = w.ConstrainField(u.class, t.field)
		}
	default:
		if t.method, err = w.LinkMethodConstant(u.class, index, t.class, u.op); err == nil {
			err = w.CheckCallKind(u.op, loading.MethodRef{Named: t.class, Method: t.method})
		} else if inherited := t.class.LookUpMethod(name, descriptor); inherited != nil && name != "<init>" {
			owner = inherited.Class
		}
	}
	if err == nil {
		return t, nil
	}
	f = w.faultOf(err, w.spotOf(u.class), w.spotOf(owner))
	if f.code != Constraint && f.code != MissingClass {
		if f.member, f.descriptor = name, descriptor; w.restsOnHost(t.class) || f.code == NarrowedAccess && w.restsOnHost(u.class) {
			return target{class: t.class}, nil
		}
	}
	return target{}, f
}

func (w *world) resolveClass(in *loading.Class, index uint16) (*loading.Class, *fault) {
	if index == in.File.ThisIndex {
		return in, nil
	} else if in == w.resolvedIn && w.resolved[index] != nil {
		return w.resolved[index], nil
	}
	c, f := w.load(in.Loader, in.File.Pool.ClassName(index), in.Name)
	if f != nil {
		return nil, f
	} else if err := w.CheckClassAccess(in, c); err != nil {
		return nil, w.faultOf(err, w.spotOf(in), w.spotOf(c))
	} else if in == w.resolvedIn {
		w.resolved[index] = c
	}
	return c, nil
}

// selectFor returns the method that a call runs on an instance of a class.
func (w *world) selectFor(u use, receiver *loading.Class, ref loading.MethodRef) (m *loading.Method, f *fault) {
	var err error
	if u.op == classfile.Invokespecial {
		m, err = w.SelectSpecial(u.class, ref)
	} else {
		m, err = w.Select(receiver, ref, loading.FirstCall)
	}
	if err == nil || w.restsOnHost(receiver) {
		return m, nil
	}
	if !receiver.IsSubtypeOf(ref.Named) {
		f = w.castFault(w.spotOf(u.class), receiver, ref.Named)
		f.throw = loading.AsThrow(err)
		return nil, f
	}
	f = w.faultOf(err, w.spotOf(receiver), w.spotOf(ref.Method.Class))
	f.member, f.descriptor, f.needsObject = ref.Method.Name, ref.Method.Descriptor, true
	return nil, f
}

// castFault returns nil if an instance of one class passes a cast to another.
func (w *world) castFault(user spot, from, to *loading.Class) *fault {
	if from.IsSubtypeOf(to) || w.restsOnHost(from) {
		return nil
	}
	f := &fault{code: IncompatibleChange, throw: w.Words.FailedCast(from, to), user: user, subject: w.spotOf(to), twin: w.spotOf(from), guessed: w.guessed, needsObject: true}
	supertypes := from.Supertypes()
	if at := slices.IndexFunc(supertypes, func(c *loading.Class) bool { return c.Name == to.Name }); at >= 0 {
		f.code, f.twin = TwinTypes, w.spotOf(supertypes[at])
	}
	return f
}

// handlesOf returns the uses that the method handles of a call site stand for, as those of a lambda do.
func handlesOf(u use) (uses []use) {
	pool := &u.class.File.Pool
	number, _, _ := pool.Dynamic(u.index)
	bootstrap, arguments := u.class.File.BootstrapMethod(number)
	for _, index := range append(arguments, bootstrap) {
		kind, member := pool.MethodHandle(index)
		if kind < classfile.RefInvokeVirtual {
			continue
		}
		each := u
		each.index, each.operand = member, value{}
		each.op = [...]classfile.Opcode{classfile.Invokevirtual, classfile.Invokestatic, classfile.Invokespecial, classfile.Invokespecial, classfile.Invokeinterface}[min(kind, classfile.RefInvokeInterface)-classfile.RefInvokeVirtual]
		uses = append(uses, each)
	}
	return uses
}

// reference spells a use as the step resolve takes it. That follows the kind of class that it finds, unless it is told the one that was compiled against.
func (u use) reference(withKind bool) string {
	r, _ := scenario.ReferenceAt(&u.class.File.Pool, classfile.Instruction{Op: u.op, Index: int(u.index)})
	if withKind && (u.op == classfile.Invokestatic || u.op == classfile.Invokespecial) {
		r.Compiled = cmp.Or(r.Compiled, "class")
	} else {
		r.Compiled = ""
	}
	return r.String()
}
