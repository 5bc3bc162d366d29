package diagnose

import (
	"slices"
	"strings"
	"unicode"

	"loaderlab/core/classfile"
	"loaderlab/core/loading"
)

const classNotFound = loading.ClassNotFoundException

// callLibrary follows the few methods of the JDK that load classes for their caller.
func (k *walk) callLibrary(at *way, m *loading.Method) {
	pool := &at.class.File.Pool
	switch {
	case m.Class.Name == driverManager:
		k.connect(at, m)
	case m.IsStatic() && strings.HasPrefix(m.Class.Name, "javax/") && strings.HasPrefix(m.Name, "new") && !strings.Contains(m.Name, "Default"):
		k.perhaps(func() { k.findFactory(at, m.Class) })
	case at.operand.kind != constant:
	case m.Class.Is("java/lang/Class") && m.Name == "forName":
		k.forName(at, pool.String(at.operand.index), m.Descriptor == "(Ljava/lang/String;)Ljava/lang/Class;")
	case m.Class.Is("java/util/ServiceLoader") && m.Name == "load" && pool.Tag(at.operand.index) == classfile.TagClass:
		if service, f := k.resolveClass(at.class, at.operand.index); f == nil {
			k.loadServices(at, at.origin.context, service)
		}
	}
}

func (k *walk) forName(at *way, name string, usesCaller bool) {
	if !isClassName(name) {
		return
	}
	c, f := k.load(at.class.Loader, classfile.Slashed(name), at.class.Name)
	switch {
	case f == nil && usesCaller:
		k.initialize(at, c)
		fallthrough
	case f == nil:
		k.perhaps(func() { k.create(at, c) })
	case !usesCaller:
	case f.code != MissingClass || f.subject.class != classfile.Slashed(name):
		k.fails(at, f)
	case k.phase <= likely && !at.isHandled(classNotFound, "java/lang/ReflectiveOperationException"):
		k.fails(at, f.asNotFound())
	}
}

// isHandled reports whether anything on the way catches a checked exception, given with its superclasses below Exception.
func (at *way) isHandled(exceptions ...string) bool {
	exceptions = append(exceptions, "java/lang/Exception", "java/lang/Throwable")
	for ; at != nil && at.method != nil; at = at.from {
		if handles(at.class.File, at.method.Member, int(at.bci), exceptions...) {
			return true
		}
	}
	return false
}

// asNotFound returns the fault as one who asks for the class by name meets it.
func (f *fault) asNotFound() *fault {
	byName := *f
	byName.throw = &loading.Throw{Class: classNotFound, Message: classfile.Dotted(f.subject.class)}
	return &byName
}

// mention takes a class's name in a string for a sign that it is created by reflection. That is a weak sign in a library,
// which often names a class in this way because it may not load, and no sign at all behind one of its branches.
func (k *walk) mention(at *way, text string) {
	if !isClassName(text) || !k.trustsNames(at) {
		return
	}
	name, best := classfile.Slashed(text), named
	if expectsAbsence(at.class.File) {
		best = guarded
	} else if k.isOwn(at) {
		best = likely
	}
	k.later(best, func() {
		k.current, k.guessed = at.use, false
		if k.declared[at.class.Loader].Find(name+".class").Member != nil {
			if c, f := k.load(at.class.Loader, name, at.class.Name); !k.fails(at, f) {
				k.create(at, c)
				k.callByName(at, c)
			}
		} else if k.phase == likely && strings.Contains(text, ".") {
			if _, f := k.load(at.class.Loader, name, at.class.Name); f != nil && k.misplacedCopy(f.subject) != nil {
				k.fails(at, f.asNotFound())
			}
		}
	})
}

// expectsAbsence reports whether some method of a class catches NoClassDefFoundError by that very name.
func expectsAbsence(file *classfile.File) bool {
	for index := range uint16(file.Pool.Len()) {
		if file.Pool.ClassName(index) == loading.NoClassDefFoundError {
			// Compilers before Java 5 name it too, to throw it for a class literal.
			return !slices.ContainsFunc(file.Methods, func(m classfile.Member) bool { return m.Name == "class$" })
		}
	}
	return false
}

func (k *walk) trustsNames(at *way) bool { return k.phase <= likely || k.isOwn(at) }

// mentionClass takes a class literal for the same sign.
func (k *walk) mentionClass(at *way, c *loading.Class) {
	if k.isUsers(c) && !k.mentioned[c] && k.trustsNames(at) {
		k.mentioned[c] = true
		k.later(named, func() { k.construct(at, c) })
	}
}

// callByName reaches the methods of a class whose names the mentioning class has in strings.
func (k *walk) callByName(at *way, c *loading.Class) {
	pool := &at.class.File.Pool
	for index := range uint16(pool.Len()) {
		for i := range c.Methods {
			if m := &c.Methods[i]; pool.Tag(index) == classfile.TagString && pool.String(index) == m.Name && k.initialize(at, c) {
				k.enter(at, m)
			}
		}
	}
}

// isClassName reports whether a text is spelt as classes' names usually are.
func isClassName(text string) bool {
	const longest = 300
	simple := text[strings.LastIndexByte(text, '.')+1:]
	return simple != "" && len(text) < longest && unicode.IsUpper(rune(simple[0])) && !strings.Contains(text, "..") && text[0] != '.' &&
		!strings.ContainsFunc(text, func(c rune) bool {
			return c != '.' && c != '$' && c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c)
		})
}

// reflect does what listing some members of a class does: it links the class and loads the types that they name.
func (k *walk) reflect(at *way, c *loading.Class, members []classfile.Member, wanted func(*classfile.Member) bool) bool {
	if !k.isUsers(c) {
		return true
	} else if k.fails(at, k.link(c)) {
		return false
	}
	for i := range members {
		if m := &members[i]; wanted(m) {
			for _, descriptor := range typesIn(m.Descriptor) {
				if _, f := k.load(c.Loader, classfile.ClassOf(descriptor), c.Name); k.fails(at, f) {
					return false
				}
			}
		}
	}
	return true
}

// typesIn returns the reference types of a field or method descriptor.
func typesIn(descriptor string) (types []string) {
	if strings.HasPrefix(descriptor, "(") {
		for parameter := range classfile.Parameters(descriptor) {
			types = append(types, typesIn(parameter)...)
		}
		descriptor = classfile.Result(descriptor)
	}
	if classfile.IsReference(descriptor) {
		types = append(types, descriptor)
	}
	return types
}
