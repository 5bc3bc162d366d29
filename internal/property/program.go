package property

import (
	"fmt"
	"slices"
	"strings"
)

// HotSpot keeps a class's methods in an order that depends on addresses, and verifies, overrides and lists them in that
// order. For its first error to be a fact of the program, a class has at most one method with the program's types in its
// signature, and at most one that the verifier can refuse or needs classes for.

// class is one version of a class or interface.
type class struct {
	name, super string
	interfaces  []string
	flags       int
	major       int
	fieldFlags  int
	fieldType   string // of its one field, which is named after it
	methods     []method
	initializer []action
	fails       bool   // its initialiser throws
	uncast      string // the method that leaves it to the verifier to see that a subtype fits
}

// signature is what overriding methods share. A body calls only signatures of a lower rank, so every call ends.
type signature struct {
	rank              int
	isStatic          bool
	parameter, result string // a class, or ""
}

type method struct {
	signature
	flags int
	body  []action
}

// action is one statement. It names the classes of the first version, as if compiled against that one.
type action struct {
	verb   verb
	target *class
	method signature
}

type verb int

const (
	calls verb = iota
	creates
	casts
	tests
	reads
	writes
	verbs
)

// program is the first version of some classes. Each one's supertypes come before it.
type program struct {
	dice
	classes    []*class
	signatures []signature
	// everProtected says, by rank, whether any version has a protected method.
	everProtected [ranks]bool
}

func packages() []string { return []string{"api", "lib", "impl"} }

func (c *class) isInterface() bool { return c.flags&isInterface != 0 }
func (c *class) isConcrete() bool  { return c.flags&abstract == 0 }
func (c *class) binaryName() string {
	return strings.ReplaceAll(c.name, "/", ".")
}
func (c *class) fieldName() string { return "of" + c.name[strings.IndexByte(c.name, '/')+1:] }

// ranks is how many signatures a program has. The highest is a main method.
const ranks = 6

func (s signature) name() string {
	if s.rank == ranks-1 {
		return "main"
	}
	return fmt.Sprintf("m%d", s.rank)
}

func (s signature) crosses() bool { return s.parameter != "" || s.result != "" }

func (s signature) descriptor() string {
	parameter, result := "", "V"
	if s.parameter != "" {
		parameter = "L" + s.parameter + ";"
	}
	if s.result != "" {
		result = "L" + s.result + ";"
	}
	return "(" + parameter + ")" + result
}

func newProgram(d dice) *program {
	p := &program{dice: d}
	count := 5 + d.IntN(5)
	for i := range count {
		p.addClass(packages()[i*len(packages())/count], i)
	}
	for rank := range ranks {
		s := signature{rank: rank, isStatic: d.chance(35)}
		if rank < 4 && d.chance(50) {
			s.parameter = pick(d, p.classes[:count/2]).name
		}
		if rank < 4 && d.chance(40) {
			s.result = pick(d, p.classes[:count/2]).name
		}
		p.signatures = append(p.signatures, s)
	}
	for _, c := range p.classes {
		c.fieldType = pick(d, []string{object, pick(d, p.classes).name})
		p.declareMethods(c)
	}
	for _, c := range p.classes {
		for i := range c.methods {
			c.methods[i].body = p.body(c.methods[i].rank)
			if d.chance(40) {
				c.uncast = c.methods[i].name()
			}
		}
		if d.chance(20) {
			c.initializer = p.body(ranks)
		}
	}
	return p
}

func (p *program) addClass(pkg string, index int) {
	c := &class{name: fmt.Sprintf("%s/%c", pkg, 'A'+index), super: object, flags: public, major: 52, fieldFlags: p.access() | static}
	if index == 0 || pkg != "impl" && p.chance(20) {
		c.flags |= isInterface | abstract
	}
	for _, earlier := range p.classes {
		if earlier.isInterface() && p.chance(45) {
			c.interfaces = append(c.interfaces, earlier.name)
		} else if !earlier.isInterface() && !c.isInterface() && p.chance(25) {
			c.super = earlier.name
		}
	}
	if p.chance(60) {
		c.interfaces = append(c.interfaces, "java/io/Serializable")
	}
	if !c.isInterface() && p.chance(15) {
		c.major = 49 // for the other verifier
	}
	p.classes = append(p.classes, c)
}

func (p *program) access() int {
	if p.chance(85) {
		return public
	}
	return pick(p.dice, []int{0, 0, protected, private})
}

// declareMethods prefers the signatures of the class's supertypes, so that most abstract methods have an implementation.
func (p *program) declareMethods(c *class) {
	for _, inherited := range []bool{true, false} {
		for _, s := range p.signatures {
			if inherited && !s.isStatic && p.has(c, s) && p.chance(80) || !inherited && p.chance(35) {
				p.declare(c, s)
			}
		}
	}
}

func (p *program) declare(c *class, s signature) {
	if slices.ContainsFunc(c.methods, func(m method) bool { return m.rank == s.rank || m.crosses() && s.crosses() }) {
		return
	}
	m := method{signature: s, flags: p.access()}
	if c.isInterface() && p.chance(50) {
		m.flags |= abstract
	}
	c.methods = append(c.methods, m)
}

func (p *program) named(name string) *class {
	if i := slices.IndexFunc(p.classes, func(c *class) bool { return c.name == name }); i >= 0 {
		return p.classes[i]
	}
	return nil
}

// ancestry returns a class and its supertypes within the program.
func (p *program) ancestry(c *class) []*class {
	all := []*class{c}
	for _, name := range append([]string{c.super}, c.interfaces...) {
		if super := p.named(name); super != nil {
			all = append(all, p.ancestry(super)...)
		}
	}
	return all
}

// has reports whether a class declares or inherits a signature.
func (p *program) has(c *class, s signature) bool {
	return slices.ContainsFunc(p.ancestry(c), func(each *class) bool {
		return (each == c || !s.isStatic || !each.isInterface()) && slices.ContainsFunc(each.methods, func(m method) bool { return m.signature == s })
	})
}

// instancesOf returns the concrete classes that are of a type.
func (p *program) instancesOf(name string) []*class {
	return filter(p.classes, func(c *class) bool {
		return c.isConcrete() && (name == object || slices.Contains(p.ancestry(c), p.named(name)))
	})
}

func (p *program) body(rank int) (body []action) {
	for range p.IntN(3) {
		a := action{verb: verb(p.IntN(int(verbs))), target: pick(p.dice, p.classes)}
		callable := filter(p.signatures[:rank], func(s signature) bool { return p.has(a.target, s) })
		if len(callable) > 0 && (a.verb == calls || p.chance(65)) {
			a.verb, a.method = calls, pick(p.dice, callable)
		} else if a.verb == calls {
			a.verb = reads
		}
		body = append(body, a)
	}
	return body
}

// revise returns a later version of the classes, of which a few are changed or gone.
func (p *program) revise() []*class {
	var classes []*class
	for _, original := range p.classes {
		c := *original
		c.methods, c.interfaces = slices.Clone(c.methods), slices.Clone(c.interfaces)
		classes = append(classes, &c)
	}
	for range 1 + p.IntN(4) {
		if i := p.IntN(len(classes)); p.chance(8) {
			classes = slices.Delete(classes, i, i+1)
		} else if c := classes[i]; len(c.methods) > 0 && p.chance(50) {
			p.changeMethod(c, p.IntN(len(c.methods)))
		} else {
			p.changeClass(c)
		}
	}
	return classes
}

func (p *program) changeMethod(c *class, i int) {
	switch m := &c.methods[i]; p.IntN(6) {
	case 0:
		c.methods = slices.Delete(c.methods, i, i+1)
	case 1:
		m.isStatic = !m.isStatic
	case 2:
		m.flags = m.flags&^visibility | pick(p.dice, []int{0, protected, private})
	case 3:
		m.flags ^= abstract
	case 4:
		m.flags |= final
	default:
		if m.crosses() {
			m.result = pick(p.dice, p.classes).name
		}
	}
}

func (p *program) changeClass(c *class) {
	switch other := pick(p.dice, p.classes); p.IntN(12) {
	case 0:
		c.flags = c.flags&public | (isInterface|abstract)&^c.flags
	case 1:
		c.flags &^= public
	case 2:
		c.flags |= pick(p.dice, []int{final, abstract})
	case 3:
		c.super = other.name // perhaps an interface, or a subclass
	case 4, 5:
		c.super, c.interfaces = object, nil
	case 6:
		if !slices.Contains(c.interfaces, other.name) {
			c.interfaces = append(c.interfaces, other.name)
		}
	case 7:
		c.fieldFlags = pick(p.dice, []int{public, static, private | static, public | static | final})
	case 8:
		c.fieldType = other.name
	case 9:
		p.declare(c, pick(p.dice, p.signatures))
	default:
		c.fails = true
	}
}
