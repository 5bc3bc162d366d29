package inspector

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/classfile"
	"loaderlab/core/verify"
	"loaderlab/ui/namespaces/lookup"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// members lists a class's fields and methods, with the instructions of the open method under it.
func members(s *state.State, file *classfile.File) widget.Window {
	open := s.Selection.Method - 1
	var code classfile.Code
	if open >= 0 && open < len(file.Methods) {
		code, _ = file.Code(&file.Methods[open])
	}
	offsets := instructions(code.Bytecode)
	return widget.Window{Rows: len(file.Fields) + len(file.Methods) + len(offsets), Row: func(row int) g.Node {
		i := row - len(file.Fields)
		switch {
		case i < 0:
			return line("member", lookup.Declaration(&file.Fields[row]))
		case i > open+len(offsets):
			i -= len(offsets)
		case i > open:
			at := offsets[i-open-1]
			return line("instruction", fmt.Sprintf("%4d  %s", at, disassemble(&file.Pool, code.Bytecode, at)))
		}
		text := lookup.Declaration(&file.Methods[i])
		if _, hasCode := file.Code(&file.Methods[i]); !hasCode {
			return line("member", text)
		}
		return h.Button(h.Class("member"), h.Title(text), h.Aria("expanded", strconv.FormatBool(i == open)),
			widget.On("click", state.Action{Do: state.OpenMethod, Index: i + 1}), widget.Forward, widget.Code(text))
	}}
}

func line(class, text string) g.Node {
	return h.Div(h.Class(class), h.Title(strings.TrimSpace(text)), widget.Code(text))
}

// instructions returns where each one starts, up to the first that is damaged.
func instructions(code string) (offsets []int) {
	for at := 0; at < len(code); {
		offsets = append(offsets, at)
		in, ok := classfile.Decode(code, at)
		if !ok || in.Next <= at {
			break
		}
		at = in.Next
	}
	return offsets
}

func disassemble(pool *classfile.Pool, code string, at int) string {
	in, ok := classfile.Decode(code, at)
	name := verify.Mnemonic(classfile.Opcode(code[at]))
	if classfile.Opcode(code[at]) == classfile.Wide {
		name += " " + verify.Mnemonic(in.Op)
	}
	switch op := in.Op; {
	case !ok:
		return name + " (damaged)"
	case in.Next == at+1:
		return name
	case op == classfile.Bipush || op == classfile.Sipush:
		return fmt.Sprint(name, " ", in.Value)
	case op == classfile.Iinc:
		return fmt.Sprintf("%s %d, %d", name, in.Index, in.Value)
	case in.IsSwitch():
		for key, target := range in.Cases(code, at) {
			if name += fmt.Sprintf(" %d: %d,", key, target); len(name) > maxOperand {
				return name + " …"
			}
		}
		return fmt.Sprint(name, " default: ", in.Index)
	case op == classfile.Newarray && in.Index >= 4 && in.Index <= 11:
		return name + " " + classfile.PrimitiveName("ZCFDBSIJ"[in.Index-4])
	case op >= classfile.Ldc && op < classfile.Iload, op >= classfile.Getstatic && op != classfile.Newarray && !in.Branches():
		return name + " " + widget.Clip(constant(pool, uint16(in.Index)), maxOperand)
	}
	return fmt.Sprint(name, " ", in.Index)
}

// maxOperand bounds the text of a long string or switch.
const maxOperand = 400

func constant(pool *classfile.Pool, index uint16) string {
	class := func(index uint16) string { return classfile.Dotted(pool.ClassName(index)) }
	switch bits := pool.Number(index); pool.Tag(index) {
	case classfile.TagInteger:
		return fmt.Sprint(int32(bits))
	case classfile.TagLong:
		return fmt.Sprint(int64(bits))
	case classfile.TagFloat:
		return fmt.Sprint(math.Float32frombits(uint32(bits)))
	case classfile.TagDouble:
		return fmt.Sprint(math.Float64frombits(bits))
	case classfile.TagString:
		return strconv.Quote(classfile.Text(pool.String(index)))
	case classfile.TagClass:
		return classfile.Text(class(index))
	case classfile.TagMethodType:
		return classfile.Text(pool.MethodType(index))
	case classfile.TagFieldref, classfile.TagMethodref, classfile.TagInterfaceMethodref:
		owner, name, descriptor := pool.Member(index)
		return classfile.Text(class(owner) + "." + name + ":" + descriptor)
	case classfile.TagDynamic, classfile.TagInvokeDynamic:
		_, name, descriptor := pool.Dynamic(index)
		return classfile.Text(name + ":" + descriptor)
	default:
		return fmt.Sprint("#", index)
	}
}
