//go:build !js

package verify_test

import (
	"math/rand/v2"
	"slices"

	. "loaderlab/core/classfile" // the opcodes read as an assembly language
)

// step is an instruction. Its targets are numbers of steps.
type step struct {
	op       Opcode
	operand  int
	constant string
	targets  []int
}

type catch struct {
	start, end, target int
	class              string
}

// program is a method that grows by random changes. Its stack map has a full frame for each step in frames.
type program struct {
	major        int
	name, result string
	maxStack     int
	steps        []step
	catches      []catch
	frames       map[int][2][]string // locals and stack
}

var (
	// The locals after this are an int, a long, four references, and two that are free.
	parameters = []string{"I", "J", "p/Square", "p/Circle", "[Lp/Square;", "[[I"}
	classes    = []string{
		"p/Test", "p/Square", "p/Circle", "p/Base", "p/Shape", "p/Failure", "p/Missing", "java/lang/Object", "java/lang/Throwable",
		"java/lang/Cloneable", "java/util/ArrayList", "java/util/AbstractList", "java/util/LinkedList", "java/util/List",
		"[Lp/Base;", "[Lp/Circle;", "[[Lp/Circle;", "[Lp/Shape;", "[Ljava/lang/Object;", "[Ljava/io/Serializable;", "[I", "[Z", "[[B", "[J",
	}
	members = []string{
		"own Ljava/lang/Object;", "modCount I", "other J", "shape Lp/Shape;", "base Lp/Base;",
		"<init> ()V", "clone ()Ljava/lang/Object;", "finalize ()V", "run ()V", "mix (Lp/Base;J[Lp/Shape;)Lp/Circle;", "<init> (Lp/Base;)V",
	}
)

const fieldCount, maxLocals = 5, 10

type breeder struct{ *rand.Rand }

func pick[T any](b breeder, choices ...T) T { return choices[b.IntN(len(choices))] }

func descriptorOf(class string) string {
	if len(class) == 1 || class[0] == '[' {
		return class
	}
	return "L" + class + ";"
}

func (b breeder) founder() program {
	p := program{major: pick(b, 48, 49, 49, 50, 51, 52), name: "run", result: "V", maxStack: pick(b, 1, 3, 6, 6), steps: []step{{op: Return}}}
	switch b.IntN(3) {
	case 0:
		p.name, p.steps = "<init>", []step{{op: Aload}, {op: Invokespecial, constant: "method java/util/ArrayList <init> ()V"}, {op: Return}}
	case 1:
		p.result, p.steps = descriptorOf(pick(b, classes...)), []step{{op: AconstNull}, {op: Areturn}}
	}
	return p
}

func (b breeder) owner() string {
	return pick(b, pick(b, classes...), "p/Test", "java/lang/Object", "java/util/ArrayList", "java/util/AbstractList")
}

// use completes an instruction with operands of the right sort.
func (b breeder) use(op Opcode, size int) step {
	s := step{op: op, operand: b.IntN(maxLocals + 1)}
	switch in := (Instruction{Op: op}); {
	case in.Branches():
		s.targets = []int{b.IntN(size)}
	case in.IsSwitch():
		s.targets = b.Perm(size)[:1+b.IntN(min(size, 4))]
	case op >= Getstatic && op <= Putfield:
		s.constant = "field " + b.owner() + " " + pick(b, members[:fieldCount]...)
	case op == Invokeinterface:
		s.constant, s.operand = "interface "+b.owner()+" run ()V", pick(b, 1, 1, 1, 2)
	case op >= Invokevirtual && op <= Invokedynamic:
		s.constant = pick(b, "method ", "method ", "method ", "interface ") + b.owner() + " " + pick(b, members[fieldCount:]...)
	case op >= Ldc && op <= Ldc2W:
		s.constant = pick(b, "string", "long", "p/Base")
	case op == New || op == Anewarray || op == Multianewarray || op == Checkcast || op == Instanceof:
		s.constant, s.operand = pick(b, classes...), b.IntN(3)
	}
	return s
}

// phrase returns a few steps that stand a fair chance of verifying.
func (b breeder) phrase(size int) []step {
	use := func(ops ...Opcode) step { return b.use(pick(b, ops...), size) }
	reference := func() step { return step{op: Aload, operand: pick(b, 0, 0, 4, 5, 6, 7, 8, 9)} }
	store, number := step{op: Astore, operand: pick(b, 4, 5, 6, 7, 8, 9)}, step{op: Iload, operand: 1}
	value := func() step {
		return pick(b, reference(), reference(), number, use(Lconst0, Fconst0, Dconst0, AconstNull))
	}
	anything, made := func() step { return use(Opcode(b.IntN(int(Ifnonnull) + 1))) }, use(New)
	construct := step{op: Invokespecial, constant: "method " + made.constant + " <init> ()V"}
	return pick(b,
		[]step{anything()},
		[]step{value(), value(), anything()},
		[]step{value(), number, value(), use(Iaload+Opcode(b.IntN(8)), Iastore+Opcode(b.IntN(8)))},
		[]step{value(), value(), value(), use(Pop + Opcode(b.IntN(9)))},
		[]step{value()},
		[]step{value(), use(Istore, Lstore, Astore)},
		[]step{reference(), store},
		[]step{use(AconstNull), use(Checkcast), store},
		[]step{number, use(Ifeq, Ifeq, Tableswitch, Lookupswitch)},
		[]step{use(Goto, Jsr, Ret, Return)},
		[]step{made, use(Dup), construct, store},
		[]step{made, store},
		[]step{reference(), use(Invokevirtual, Invokespecial, Invokeinterface, Getfield, Putstatic, Athrow, Areturn, Ifnull)},
		[]step{reference(), value(), use(Putfield, Invokespecial, IfAcmpeq)},
	)
}

// insert moves what points past the new steps along with it.
func (p *program) insert(at int, steps ...step) {
	move := func(target int) int {
		if target > at {
			return target + len(steps)
		}
		return target
	}
	p.steps = slices.Insert(p.steps, at, steps...)
	for i := range p.steps {
		targets := slices.Clone(p.steps[i].targets)
		for j, target := range targets {
			targets[j] = move(target)
		}
		p.steps[i].targets = targets
	}
	for i, c := range p.catches {
		p.catches[i] = catch{move(c.start), move(c.end), move(c.target), c.class}
	}
	frames := map[int][2][]string{}
	for target, frame := range p.frames {
		frames[move(target)] = frame
	}
	p.frames = frames
}

func (b breeder) child(p program) program {
	p.steps, p.catches = slices.Clone(p.steps), slices.Clone(p.catches)
	size := len(p.steps)
	at, stack := b.IntN(size), []string(nil)
	switch p.insert(size); b.IntN(10) {
	case 0:
		local := pick(b, 7, 8, 9)
		p.insert(size, step{op: Astore, operand: local}, step{op: Ret, operand: local})
		p.insert(at, step{op: Jsr, targets: []int{size}})
	case 1:
		caught := pick(b, "", "p/Failure", "java/lang/Throwable", "java/lang/Error", pick(b, classes...))
		p.catches = append(p.catches, catch{at, at + 1 + b.IntN(size-at), size, caught})
		p.insert(size, pick(b, []step{{op: Athrow}}, []step{{op: Pop}, b.use(Goto, size)}, []step{{op: Return}})...)
		at, stack = size, []string{"java/lang/Throwable"}
	case 2:
		p.steps[at] = b.use(p.steps[at].op, size)
	default:
		p.insert(at, b.phrase(size)...)
	}
	if stack != nil {
		p.frames[at] = [2][]string{b.locals(), stack}
	}
	for i, s := range p.steps {
		for _, target := range slices.Concat(s.targets, slices.Repeat([]int{i + 1}, min(len(s.targets), len(p.steps)-i-1))) {
			if _, has := p.frames[target]; !has && b.IntN(10) > 0 {
				p.frames[target] = [2][]string{b.locals(), pick(b, nil, nil, nil, nil, []string{b.item()})}
			}
		}
	}
	return p
}

func (b breeder) item() string {
	return pick(b, "top", "I", "J", "null", "this", "new", pick(b, classes...), pick(b, classes...))
}

func (b breeder) locals() []string {
	locals := append([]string{pick(b, "p/Test", "p/Test", "this", "top")}, parameters...)
	if b.IntN(3) == 0 {
		locals[b.IntN(len(locals))] = b.item()
	}
	return locals[:pick(b, len(locals), len(locals), b.IntN(len(locals)))]
}

func (p *program) bytes() []byte {
	c := testClass{major: p.major, name: p.name, descriptor: "(", maxStack: p.maxStack, maxLocals: maxLocals}
	for _, parameter := range parameters {
		c.descriptor += descriptorOf(parameter)
	}
	c.descriptor += ")" + p.result
	offsets := make([]int, len(p.steps)+1)
	for range 2 { // the first pass finds the offsets
		c.code = nil
		for i, s := range p.steps {
			c.assemble(s, offsets)
			offsets[i+1] = len(c.code)
		}
	}
	for _, h := range p.catches {
		class := 0
		if h.class != "" {
			class = c.class(h.class)
		}
		c.handlers = append(c.handlers, offsets[h.start], offsets[h.end], offsets[h.target], class)
	}
	c.stackMap = u2(nil, len(p.frames))
	previous, made := -1, max(slices.IndexFunc(p.steps, func(s step) bool { return s.op == New }), 0)
	for i, offset := range offsets {
		if frame, has := p.frames[i]; has {
			c.stackMap, previous = u2(append(c.stackMap, 255), offset-previous-1), offset
			c.appendItems(frame[0], offsets[made])
			c.appendItems(frame[1], offsets[made])
		}
	}
	return c.bytes()
}

func (c *testClass) appendItems(items []string, made int) {
	c.stackMap = u2(c.stackMap, len(items))
	for _, item := range items {
		switch tag := slices.Index([]string{"top", "I", "F", "D", "J", "null", "this"}, item); {
		case tag >= 0:
			c.stackMap = append(c.stackMap, byte(tag))
		case item == "new":
			c.stackMap = u2(append(c.stackMap, 8), made)
		default:
			c.stackMap = u2(append(c.stackMap, 7), c.class(item))
		}
	}
}

func (c *testClass) assemble(s step, offsets []int) {
	at := len(c.code)
	c.code = append(c.code, byte(s.op))
	in, _ := Decode(string([]byte{byte(s.op), byte(Iload), 0, 0, 0}), 0)
	switch {
	case in.IsSwitch():
		c.code = u4(append(c.code, make([]byte, -len(c.code)&3)...), offsets[s.targets[0]]-at)
		if s.op == Tableswitch {
			c.code = u4(c.code, 1)
		}
		c.code = u4(c.code, len(s.targets)-1)
		for key, target := range s.targets[1:] {
			if s.op == Lookupswitch {
				c.code = u4(c.code, key)
			}
			c.code = u4(c.code, offsets[target]-at)
		}
	case in.Branches():
		c.code = u2(c.code, offsets[s.targets[0]]-at)
	case s.op == Ldc:
		c.code = append(c.code, byte(c.constant(s.constant)))
	case s.constant != "":
		c.code = append(u2(c.code, c.constant(s.constant)), byte(s.operand), 0)[:at+in.Next]
	case s.op == Wide:
		c.code = u2(append(c.code, byte(Ret)), s.operand)
	default:
		c.code = append(c.code, byte(s.operand), 1)[:at+in.Next]
	}
}
