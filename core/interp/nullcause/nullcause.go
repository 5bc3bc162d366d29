// Package nullcause words the message of a NullPointerException that an instruction has raised, as HotSpot does (JEP 358).
package nullcause

import (
	"fmt"
	"strconv"
	"strings"

	bc "loaderlab/core/classfile"
)

// maxDetail bounds how deep into an expression a message goes.
const maxDetail = 5

// Describe says what the instruction at an offset could not do, and what was null.
// It returns "" where the instruction cannot have met a null.
func Describe(file *bc.File, method *bc.Member, bci int) string {
	code, ok := file.Code(method)
	if !ok {
		return ""
	}
	a := analysis{pool: &file.Pool, method: method, code: code}
	action, depth := a.action(a.at(bci))
	if action == "" {
		return ""
	}
	a.traceSources(bci)
	cause, isCall, known := a.source(bci, depth, maxDetail)
	switch {
	case !known && cause == "":
		return action
	case isCall:
		return fmt.Sprintf(`%s because the return value of "%s" is null`, action, cause)
	}
	return fmt.Sprintf(`%s because "%s" is null`, action, cause)
}

// action returns what an instruction does with a reference, and how many stack slots lie above that.
func (a *analysis) action(in bc.Instruction) (string, int) {
	arrays := [...]string{"int", "long", "float", "double", "object", "byte/boolean", "char", "short"}
	_, name, descriptor := a.pool.Member(uint16(in.Index))
	switch op := in.Op; {
	case op >= bc.Iaload && op <= bc.Saload:
		return "Cannot load from " + arrays[op-bc.Iaload] + " array", 1
	case op >= bc.Iastore && op <= bc.Sastore:
		popped, _ := a.effect(in)
		return "Cannot store to " + arrays[op-bc.Iastore] + " array", popped - 1
	case op == bc.Getfield:
		return `Cannot read field "` + name + `"`, 0
	case op == bc.Putfield:
		return `Cannot assign field "` + name + `"`, bc.Slots(descriptor)
	case (op == bc.Invokevirtual || op == bc.Invokespecial || op == bc.Invokeinterface) && name != "<init>":
		return `Cannot invoke "` + a.spellMethod(in) + `"`, bc.ParameterSlots(descriptor)
	}
	return map[bc.Opcode]string{
		bc.Arraylength:  "Cannot read the array length",
		bc.Athrow:       "Cannot throw exception",
		bc.Monitorenter: "Cannot enter synchronized block",
		bc.Monitorexit:  "Cannot exit synchronized block",
	}[in.Op], 0
}

func abbreviate(name string) string {
	if strings.HasPrefix(name, "java.lang.Object") || strings.HasPrefix(name, "java.lang.String") {
		return strings.TrimPrefix(name, "java.lang.")
	}
	return name
}

func (a *analysis) spellMember(in bc.Instruction) string {
	index, name, _ := a.pool.Member(uint16(in.Index))
	class := bc.Dotted(a.pool.ClassName(index))
	if class == "java.lang.Object" || class == "java.lang.String" {
		class = abbreviate(class)
	}
	return class + "." + name
}

func (a *analysis) spellMethod(in bc.Instruction) string {
	_, _, descriptor := a.pool.Member(uint16(in.Index))
	var parameters []string
	for parameter := range bc.Parameters(descriptor) {
		parameters = append(parameters, abbreviate(bc.SourceType(parameter)))
	}
	return a.spellMember(in) + "(" + strings.Join(parameters, ", ") + ")"
}

// source spells the expression whose value lies at a depth in the stack before an instruction.
func (a *analysis) source(bci, depth, detail int) (text string, isCall, known bool) {
	before := a.states[bci]
	if detail <= 0 || before == nil || depth >= len(before.sources) || before.sources[len(before.sources)-1-depth] == unknown {
		return "", false, false
	}
	from := before.sources[len(before.sources)-1-depth]
	in := a.at(from)
	part := func(depth, detail int) string {
		if text, _, known := a.source(from, depth, detail); known {
			return text
		}
		return "..."
	}
	switch op := in.Op; {
	case op == bc.Iload || op == bc.Aload:
		text = a.spellLocal(in.Index, from, before.wasWritten(in.Index))
	case op == bc.AconstNull:
		text = "null"
	case op >= bc.IconstM1 && op <= bc.Iconst5:
		text = strconv.Itoa(int(op) - int(bc.Iconst0))
	case op == bc.Bipush || op == bc.Sipush:
		text = strconv.Itoa(in.Value)
	case op == bc.Iaload || op == bc.Aaload:
		text = part(1, detail-1) + "[" + part(0, detail) + "]"
	case op == bc.Getstatic:
		text = a.spellMember(in)
	case op == bc.Getfield:
		_, text, _ = a.pool.Member(uint16(in.Index))
		if owner, _, known := a.source(from, 0, detail-1); known {
			text = owner + "." + text
		}
	case op >= bc.Invokevirtual && op <= bc.Invokeinterface:
		return a.spellMethod(in), true, true
	default:
		return "", false, false
	}
	return text, false, true
}

func (a *analysis) spellLocal(slot, bci int, written bool) string {
	if name := a.code.LocalName(a.pool, slot, bci); name != "" {
		return name
	}
	next, number := 0, 0
	if !a.method.Flags.Has(bc.Static) {
		if next++; slot == 0 && !written {
			return "this"
		}
	}
	for parameter := range bc.Parameters(a.method.Descriptor) {
		if number++; slot == next && !written {
			return "<parameter" + strconv.Itoa(number) + ">"
		}
		next += bc.Slots(parameter)
	}
	return "<local" + strconv.Itoa(slot) + ">"
}
