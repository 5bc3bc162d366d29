package property

import "fmt"

// compiler writes one version of a class. Each method prints which version it is.
type compiler struct {
	*assembler
	program *program
	subject *class
	version int
	uncast  bool // of the method in hand
}

// compile gives the flags the nearest legal values, since this test is not about the format.
func (p *program) compile(c *class, version int) []byte {
	w := &compiler{assembler: newAssembler(), program: p, subject: c, version: version}
	flags, fieldFlags, super, major := c.flags, c.fieldFlags, c.super, c.major
	if flags&abstract != 0 {
		flags &^= final
	}
	if c.isInterface() {
		fieldFlags, super, major = public|static|final, object, 52
	} else {
		w.op(opLoad0)
		w.use(opInvokeSpecial, tagMethod, super, "<init>", "()V")
		w.op(opReturn)
		w.method(public, "<init>", "()V")
	}
	w.field(fieldFlags, c.fieldName(), "L"+c.fieldType+";")
	w.initializer()
	for _, m := range c.methods {
		w.declare(m)
	}
	return w.finish(major, flags, c.name, super, c.interfaces)
}

func (w *compiler) initializer() {
	if w.statements("<clinit>", w.subject.initializer); w.subject.fails {
		w.construct("java/lang/IllegalStateException")
		w.op(opThrow)
	} else {
		w.op(opReturn)
	}
	w.method(static, "<clinit>", "()V")
}

func (w *compiler) declare(m method) {
	flags := m.flags
	if w.subject.isInterface() {
		if flags &^= final; flags&private == 0 {
			flags = flags&^visibility | public
		}
	}
	if m.isStatic {
		flags |= static
	}
	if flags&(static|private|final) != 0 {
		flags &^= abstract
	}
	if flags&abstract == 0 {
		if w.statements(m.name(), m.body); m.result == "" {
			w.op(opReturn)
		} else {
			w.push(m.result)
			w.op(opReturnObject)
		}
	}
	w.method(flags, m.name(), m.descriptor())
}

func (w *compiler) statements(name string, body []action) {
	w.uncast = name == w.subject.uncast
	w.print(fmt.Sprintf("%s.%s of version %d", w.subject.binaryName(), name, w.version))
	for _, a := range body {
		w.statement(a)
	}
}

func (w *compiler) statement(a action) {
	target := a.target
	switch a.verb {
	case calls:
		start := len(w.code)
		if w.call(target, a.method); !w.uncast && !a.method.isStatic && w.program.everProtected[a.method.rank] {
			w.code = w.code[:start] // the verifier may refuse such a call too
		}
		return
	case writes:
		if !target.isInterface() {
			w.push(target.fieldType)
			w.use(opPutStatic, tagField, target.name, target.fieldName(), "L"+target.fieldType+";")
		}
		return
	case reads:
		w.use(opGetStatic, tagField, target.name, target.fieldName(), "L"+target.fieldType+";")
	case casts:
		w.push(target.name)
		w.op(opCheckCast, w.class(target.name))
	case tests:
		w.push(object)
		w.op(opInstanceOf, w.class(target.name))
	default:
		w.push(target.name)
	}
	w.op(opPop)
}

func (w *compiler) call(target *class, s signature) {
	if !s.isStatic {
		w.push(target.name)
	}
	slots := 1
	if s.parameter != "" {
		w.push(s.parameter)
		slots++
	}
	switch {
	case s.isStatic && target.isInterface() && w.subject.major < 52:
		// An old class file cannot make this call. Its argument stays on the stack, which does no harm.
		return
	case s.isStatic && target.isInterface():
		w.use(opInvokeStatic, tagInterfaceMethod, target.name, s.name(), s.descriptor())
	case s.isStatic:
		w.use(opInvokeStatic, tagMethod, target.name, s.name(), s.descriptor())
	case target.isInterface():
		w.use(opInvokeInterface, tagInterfaceMethod, target.name, s.name(), s.descriptor())
		w.code = append(w.code, byte(slots), 0)
	default:
		w.use(opInvokeVirtual, tagMethod, target.name, s.name(), s.descriptor())
	}
	if s.result != "" {
		w.op(opPop)
	}
}

// push makes an object of a type, or null if the program has none.
func (w *compiler) push(name string) {
	candidates := w.program.instancesOf(name)
	if len(candidates) == 0 {
		w.op(opNull)
		return
	}
	chosen := pick(w.program.dice, candidates)
	if w.construct(chosen.name); chosen.name != name && !w.uncast {
		w.op(opCheckCast, w.class(name))
	}
}

// ownLoaderName is a loader class of the user's own, with constructors for a scenario and for the JVM.
const ownLoaderName = "OwnLoader"

func ownLoader() []byte {
	const super, withPath = "java/net/URLClassLoader", "([Ljava/net/URL;Ljava/lang/ClassLoader;)V"
	a := newAssembler()
	a.code = []byte{opLoad0, opLoad0 + 1, opLoad0 + 2}
	a.use(opInvokeSpecial, tagMethod, super, "<init>", withPath)
	a.op(opReturn)
	a.method(public, "<init>", withPath)

	a.code = []byte{opLoad0, opIconst0}
	a.op(opNewArray, a.class("java/net/URL"))
	a.op(opLoad0 + 1)
	a.use(opInvokeSpecial, tagMethod, super, "<init>", withPath)
	a.op(opReturn)
	a.method(public, "<init>", "(Ljava/lang/ClassLoader;)V")
	return a.finish(52, public, ownLoaderName, super, nil)
}
