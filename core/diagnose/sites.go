package diagnose

import (
	"slices"

	"loaderlab/core/classfile"
)

// reach says how sure it is that some code runs with nothing to catch its linkage errors.
type reach byte

const (
	certain   reach = iota // on the straight way from an entry point
	likely                 // the same, but through virtual calls that leave little doubt, or names in the application's strings
	possible               // behind a branch, or any other virtual call
	caught                 // within a handler that swallows whatever is thrown
	named                  // in a class that code only names, and may create by reflection
	guarded                // within a handler for linkage errors
	unreached              // by any way that can be seen
)

// site is an instruction that names a constant.
type site struct {
	bci   int32
	op    classfile.Opcode
	index uint16
	reach reach
	// operand is a call's receiver or else its first argument, or what is cast.
	operand value
}

// value is what the code before an instruction shows of an operand.
type value struct {
	kind  valueKind
	index uint16 // of the class of an instance, or of a constant
}

type valueKind byte

const (
	anything valueKind = iota
	instance
	constant
	systemLoader
)

// frame follows values through straight code. What it has not seen, below its stack's bottom too, can be anything.
type frame struct {
	stack  []value // by slot
	locals map[int]value
}

func (f *frame) push(v value, slots int) {
	for range slots {
		f.stack = append(f.stack, v)
	}
}

// pop returns the lowest of the slots that it removes.
func (f *frame) pop(slots int) (lowest value) {
	if slots > 0 && slots <= len(f.stack) {
		lowest = f.stack[len(f.stack)-slots]
	}
	f.stack = f.stack[:max(0, len(f.stack)-slots)]
	return lowest
}

// execute applies an instruction, and returns its site's operand.
func (f *frame) execute(pool *classfile.Pool, in classfile.Instruction) (operand value) {
	index := uint16(in.Index)
	switch op := in.Op; {
	case op == classfile.New:
		f.push(value{instance, index}, 1)
	case op == classfile.Ldc:
		f.push(value{constant, index}, 1)
	case op == classfile.Aload:
		f.push(f.locals[in.Index], 1)
	case op == classfile.Astore:
		f.locals[in.Index] = f.pop(1)
	case op == classfile.Dup:
		f.push(f.pop(1), 2)
	case op == classfile.Checkcast:
		operand = f.pop(1)
		f.push(operand, 1)
	case op > classfile.Dup && op <= classfile.Swap || op == classfile.Multianewarray:
		f.stack = f.stack[:0]
	case op >= classfile.Getstatic && op <= classfile.Putfield:
		_, _, descriptor := pool.Member(index)
		slots, receiver := classfile.Slots(descriptor), int(op-classfile.Getstatic)/2
		if op == classfile.Putstatic || op == classfile.Putfield {
			f.pop(slots + receiver)
		} else {
			f.pop(receiver)
			f.push(value{}, slots)
		}
	case op >= classfile.Invokevirtual && op <= classfile.Invokedynamic:
		return f.call(pool, op, index)
	default:
		operands, result := op.Signature()
		for i := range operands {
			f.pop(classfile.Slots(operands[i : i+1]))
		}
		f.push(value{}, classfile.Slots(string(result)))
	}
	return operand
}

func (f *frame) call(pool *classfile.Pool, op classfile.Opcode, index uint16) (operand value) {
	class, name, descriptor := pool.Member(index)
	if op == classfile.Invokedynamic {
		_, name, descriptor = pool.Dynamic(index)
	}
	slots, result := classfile.ParameterSlots(descriptor), value{}
	if op != classfile.Invokestatic && op != classfile.Invokedynamic {
		slots++
	}
	if name == "getSystemClassLoader" && pool.ClassName(class) == "java/lang/ClassLoader" {
		result.kind = systemLoader
	}
	operand = f.pop(slots)
	f.push(result, classfile.Slots(classfile.Result(descriptor)))
	return operand
}

func namesConstant(op classfile.Opcode) bool {
	return op == classfile.Ldc || op >= classfile.Getstatic && op <= classfile.New || op == classfile.Anewarray ||
		op == classfile.Checkcast || op == classfile.Instanceof || op == classfile.Multianewarray
}

// sitesOf returns a method's sites, each with how sure it is to run once the method does.
func sitesOf(file *classfile.File, method *classfile.Member) (sites []site) {
	code, _ := file.Code(method)
	joins := make([]bool, len(code.Bytecode)+1)
	for at, in := range code.Instructions() {
		for target := range in.Targets(code.Bytecode, at) {
			joins[max(0, min(target, len(code.Bytecode)))] = true
		}
	}
	for _, h := range code.Handlers {
		joins[min(int(h.Target), len(code.Bytecode))] = true
	}
	f, skippedUntil := frame{locals: map[int]value{}}, 0
	for at, in := range code.Instructions() {
		if joins[at] {
			f.stack = f.stack[:0]
			clear(f.locals)
		}
		if operand := f.execute(&file.Pool, in); namesConstant(in.Op) {
			s := site{int32(at), in.Op, uint16(in.Index), guardAt(file, &code, at), operand}
			if at < skippedUntil {
				s.reach = max(s.reach, possible)
			}
			sites = append(sites, s)
		}
		for target := range in.Targets(code.Bytecode, at) {
			skippedUntil = max(skippedUntil, target)
		}
		if in.Op >= classfile.Ireturn && in.Op <= classfile.Return {
			skippedUntil = len(code.Bytecode)
		}
	}
	return sites
}

// guardAt says what the handlers around an instruction do with a linkage error.
func guardAt(file *classfile.File, code *classfile.Code, at int) (guard reach) {
	for _, h := range code.Handlers {
		if h.CatchType == 0 || !h.Covers(at) {
			continue
		}
		switch name := file.Pool.ClassName(h.CatchType); name {
		case "java/lang/Throwable", "java/lang/Error", "java/util/ServiceConfigurationError":
			if !throwsAgain(code, h) {
				guard = caught
			}
		case "java/lang/LinkageError", "java/lang/NoClassDefFoundError", "java/lang/NoSuchMethodError", "java/lang/NoSuchFieldError",
			"java/lang/IncompatibleClassChangeError", "java/lang/AbstractMethodError", "java/lang/IllegalAccessError", "java/lang/UnsupportedClassVersionError":
			if !alwaysThrows(code, h) {
				return guarded
			}
		}
	}
	return guard
}

// throwsAgain reports whether a handler's code, read straight on, comes to a throw before it leaves.
func throwsAgain(code *classfile.Code, h classfile.Handler) bool {
	return endsInThrow(code, h, func(in classfile.Instruction) bool { return !in.FallsThrough() })
}

func alwaysThrows(code *classfile.Code, h classfile.Handler) bool {
	return endsInThrow(code, h, func(in classfile.Instruction) bool { return !in.FallsThrough() || in.Branches() })
}

func endsInThrow(code *classfile.Code, h classfile.Handler, ends func(classfile.Instruction) bool) bool {
	const longestHandler = 200
	for at, count := int(h.Target), 0; count < longestHandler; count++ {
		in, ok := classfile.Decode(code.Bytecode, at)
		if !ok || ends(in) {
			return ok && in.Op == classfile.Athrow
		}
		at = in.Next
	}
	return false
}

// handles reports whether an instruction lies within a handler that gets over one of some exceptions.
func handles(file *classfile.File, method *classfile.Member, at int, exceptions ...string) bool {
	code, _ := file.Code(method)
	return slices.ContainsFunc(code.Handlers, func(h classfile.Handler) bool {
		return h.Covers(at) && slices.Contains(exceptions, file.Pool.ClassName(h.CatchType)) && !throwsAgain(&code, h)
	})
}
