package main

import (
	"encoding/binary"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"

	"golang.org/x/tools/go/types/typeutil"
)

// scope is the function whose expressions are being read. Every call is inlined, and its arguments
// are put in place of its parameters, which is sound because no expression has an effect.
type scope struct {
	info      *types.Info
	arguments map[types.Object]ast.Expr
	caller    *scope
}

func (t *translator) within(s *scope, work func()) {
	outer := t.scope
	t.scope = s
	work()
	t.scope = outer
}

// expand sees through parentheses, parameters and calls of functions that return one expression.
func (t *translator) expand(e ast.Expr) (ast.Expr, *scope) {
	for s := t.scope; ; {
		switch node := ast.Unparen(e).(type) {
		case *ast.Ident:
			argument := s.arguments[s.info.Uses[node]]
			if argument == nil {
				return node, s
			}
			e, s = argument, s.caller
		case *ast.CallExpr:
			body, inner := t.inline(node, s)
			if len(body) != 1 {
				return node, s
			}
			e, s = t.returned(body[0]), inner
		default:
			return node, s
		}
	}
}

// inline returns the body that a call runs, or nil if it is not of a function that has one.
func (t *translator) inline(call *ast.CallExpr, caller *scope) ([]ast.Stmt, *scope) {
	callee := typeutil.StaticCallee(caller.info, call)
	if callee == nil || t.functions[callee.FullName()].FuncDecl == nil {
		return nil, nil
	}
	f := t.functions[callee.FullName()]
	inner := &scope{info: f.info, arguments: map[types.Object]ast.Expr{}, caller: caller}
	for i, argument := range call.Args {
		inner.arguments[f.info.Defs[f.Name].Type().(*types.Signature).Params().At(i)] = argument
	}
	return f.Body.List, inner
}

func (t *translator) returned(s ast.Stmt) ast.Expr {
	result, ok := s.(*ast.ReturnStmt)
	if !ok || len(result.Results) != 1 {
		t.refuse(s, "a called function that does more than return a value")
	}
	return result.Results[0]
}

// smallConstant returns an expression's value if that is constant, and not negative or huge.
func (t *translator) smallConstant(e ast.Expr) (uint32, bool) {
	e, s := t.expand(e)
	value := s.info.Types[e].Value
	if value == nil {
		return 0, false
	}
	n, exact := constant.Uint64Val(constant.ToInt(value))
	return uint32(n), exact && n <= math.MaxInt32
}

func (t *translator) constant(k kind, value constant.Value) {
	switch real, _ := constant.Float64Val(value); k.value {
	case f32:
		t.code = binary.LittleEndian.AppendUint32(append(t.code, opI32Const+2), math.Float32bits(float32(real)))
	case f64:
		t.code = binary.LittleEndian.AppendUint64(append(t.code, opI32Const+3), math.Float64bits(real))
	default:
		n, fits := constant.Int64Val(constant.ToInt(value))
		if !fits {
			unsigned, _ := constant.Uint64Val(constant.ToInt(value))
			n = int64(unsigned)
		}
		t.integer(k.value, n)
	}
}

// address pushes a pointer, but for a constant offset, which it returns for the load or store to add.
func (t *translator) address(e ast.Expr) (offset uint32) {
	e, s := t.expand(e)
	t.within(s, func() {
		call, isCall := e.(*ast.CallExpr)
		if isCall && s.info.Types[call.Fun].IsType() {
			offset = t.address(call.Args[0])
			return
		}
		if isCall && t.calleeName(call) == "unsafe.Add" {
			if n, ok := t.smallConstant(call.Args[1]); ok {
				offset = t.address(call.Args[0]) + n
				return
			}
		}
		t.expression(e)
	})
	return offset
}

func (t *translator) calleeName(call *ast.CallExpr) string {
	if callee := typeutil.Callee(t.scope.info, call); callee != nil && callee.Pkg() != nil {
		return callee.Pkg().Path() + "." + callee.Name()
	}
	return types.ExprString(call.Fun)
}

func (t *translator) expression(e ast.Expr) {
	e, s := t.expand(e)
	t.within(s, func() {
		if value := s.info.Types[e].Value; value != nil && value.Kind() != constant.Bool {
			t.constant(t.kindOfExpression(e), value)
			return
		}
		switch e := e.(type) {
		case *ast.Ident:
			t.emit(opLocalGet, t.local(e, s.info.Uses[e]))
		case *ast.StarExpr:
			offset := t.address(e.X)
			t.emit(t.kindOfExpression(e).load, 0, offset)
		case *ast.UnaryExpr:
			t.negation(e)
		case *ast.BinaryExpr:
			t.binary(e)
		case *ast.CallExpr:
			t.call(e)
		default:
			t.refuse(e, "this kind of expression")
		}
	})
}

func (t *translator) call(e *ast.CallExpr) {
	body, inner := t.inline(e, t.scope)
	switch name := t.calleeName(e); {
	case t.scope.info.Types[e.Fun].IsType():
		t.expression(e.Args[0])
		t.convert(e, t.kindOfExpression(e.Args[0]), t.kindOfExpression(e))
	case name == "unsafe.Add":
		t.expression(e.Args[0])
		if n, ok := t.smallConstant(e.Args[1]); ok {
			t.integer(i32, int64(n))
		} else {
			t.expression(e.Args[1])
			t.convert(e, t.kindOfExpression(e.Args[1]), t.kindOfExpression(e))
		}
		t.emit(opI32Add)
	case name == "math.Sqrt":
		t.expression(e.Args[0])
		t.emit(opF64Sqrt)
	case len(body) == 2:
		t.within(inner, func() { t.selection(body[0], body[1]) })
	default:
		t.refuse(e, "a call of "+name)
	}
}

// selection translates "if c { return a }; return b".
func (t *translator) selection(first, second ast.Stmt) {
	choice, ok := first.(*ast.IfStmt)
	if !ok || choice.Init != nil || choice.Else != nil || len(choice.Body.List) != 1 {
		t.refuse(first, "a called function that does more than choose a value")
	}
	t.expression(t.returned(choice.Body.List[0]))
	t.expression(t.returned(second))
	t.expression(choice.Cond)
	t.emit(opSelect)
}

func (t *translator) convert(at ast.Node, from, to kind) {
	switch wide := byte(i32 - from.value); {
	case from.value == to.value:
	case from.value.isFloat() && to.value.isFloat():
		t.emit(to.value.of([4]byte{2: opDemote, 3: opPromote}))
	case (from.value.isFloat() || to.value.isFloat()) && (!from.signed || !to.signed):
		t.refuse(at, "a conversion between a float and an unsigned integer")
	case to.value.isFloat():
		t.emit(to.value.of([4]byte{2: 0xb2, 3: 0xb7}) + 2*wide)
	case from.value.isFloat(): // saturating, where Go leaves the result open
		t.emit(opPrefix, uint32(4*byte(i32-to.value)+2*(wide-2)))
	case to.value == i32:
		t.emit(opWrap)
	case from.signed:
		t.emit(opExtendS)
	default:
		t.emit(opExtendU)
	}
	if from != to {
		t.narrow(to)
	}
}

// narrow restores the extension of a narrow integer.
func (t *translator) narrow(k kind) {
	switch {
	case k.bits >= 32:
	case !k.signed:
		t.integer(i32, 1<<k.bits-1)
		t.emit(opI32And)
	case k.bits == 8:
		t.emit(opExtend8)
	default:
		t.emit(opExtend16)
	}
}

func (t *translator) negation(e *ast.UnaryExpr) {
	k := t.kindOfExpression(e)
	if e.Op != token.SUB {
		t.refuse(e, e.Op.String())
	}
	if k.value.isFloat() {
		t.expression(e.X)
		t.emit(k.value.of([4]byte{2: 0x8c, 3: 0x9a}))
		return
	}
	t.integer(k.value, 0)
	t.expression(e.X)
	t.operator(e, token.SUB, k)
}
