package main

import (
	"go/ast"
	"go/token"
)

// opcodes holds each operator's opcodes for signed integers and floats. Where an unsigned one differs, it is the next.
var opcodes = map[token.Token]struct {
	byType          [4]byte
	dependsOnSign   bool
	mayLeaveItsType bool
}{
	token.EQL: {byType: [4]byte{0x46, 0x51, 0x5b, 0x61}},
	token.NEQ: {byType: [4]byte{0x47, 0x52, 0x5c, 0x62}},
	token.LSS: {[4]byte{0x48, 0x53, 0x5d, 0x63}, true, false},
	token.GTR: {[4]byte{0x4a, 0x55, 0x5e, 0x64}, true, false},
	token.LEQ: {[4]byte{0x4c, 0x57, 0x5f, 0x65}, true, false},
	token.GEQ: {[4]byte{0x4e, 0x59, 0x60, 0x66}, true, false},
	token.ADD: {[4]byte{0x6a, 0x7c, 0x92, 0xa0}, false, true},
	token.SUB: {[4]byte{0x6b, 0x7d, 0x93, 0xa1}, false, true},
	token.MUL: {[4]byte{0x6c, 0x7e, 0x94, 0xa2}, false, true},
	token.QUO: {[4]byte{0x6d, 0x7f, 0x95, 0xa3}, true, true},
	token.REM: {[4]byte{0x6f, 0x81}, true, false},
	token.AND: {byType: [4]byte{0x71, 0x83}},
	token.OR:  {byType: [4]byte{0x72, 0x84}},
	token.XOR: {byType: [4]byte{0x73, 0x85}},
	token.SHL: {[4]byte{0x74, 0x86}, false, true},
	token.SHR: {[4]byte{0x75, 0x87}, true, false},
}

// operator applies an operator to the two operands on the stack.
func (t *translator) operator(at ast.Node, operator token.Token, k kind) {
	entry := opcodes[operator]
	opcode := k.value.of(entry.byType)
	if opcode == 0 {
		t.refuse(at, operator.String())
	}
	if entry.dependsOnSign && !k.signed {
		opcode++
	}
	if t.emit(opcode); entry.mayLeaveItsType {
		t.narrow(k)
	}
}

func (t *translator) binary(e *ast.BinaryExpr) {
	k := t.kindOfExpression(e.X)
	t.expression(e.X)
	switch e.Op {
	case token.LAND, token.LOR:
		t.shortCircuit(e)
	case token.SHL, token.SHR:
		t.shiftCount(e.Y, k)
		t.operator(e, e.Op, k)
	case token.AND_NOT:
		t.expression(e.Y)
		t.integer(k.value, -1)
		t.operator(e, token.XOR, k)
		t.operator(e, token.AND, k)
	default:
		if t.expression(e.Y); e.Op == token.QUO && k.signed && !k.value.isFloat() {
			t.signedDivision(e, k)
		} else {
			t.operator(e, e.Op, k)
		}
	}
}

// shortCircuit finishes && or ||, whose left operand is on the stack.
func (t *translator) shortCircuit(e *ast.BinaryExpr) {
	decided := int64(0)
	if e.Op == token.LOR {
		decided = 1
		t.emit(opI32Eqz)
	}
	t.emit(opIf, uint32(i32))
	t.expression(e.Y)
	t.emit(opElse)
	t.integer(i32, decided)
	t.emit(opEnd)
}

// shiftCount accepts only a count that is plainly less than the width. Beyond it, Go and WebAssembly differ.
func (t *translator) shiftCount(count ast.Expr, shifted kind) {
	n, isConstant := t.smallConstant(count)
	bounded := isConstant
	if masked, ok := ast.Unparen(count).(*ast.BinaryExpr); ok && masked.Op == token.AND && !isConstant {
		n, bounded = t.smallConstant(masked.Y)
	}
	switch {
	case !bounded || int(n) >= shifted.bits:
		t.refuse(count, "a shift that may pass the operand's width")
	case isConstant:
		t.integer(shifted.value, int64(n))
	default:
		t.expression(count)
		t.convert(count, t.kindOfExpression(count), kind{value: shifted.value, bits: 32})
	}
}

// signedDivision avoids WebAssembly's trap on the least integer over -1, which in Go wraps around.
func (t *translator) signedDivision(at ast.Node, k kind) {
	dividend, divisor := t.newLocal(k.value), t.newLocal(k.value)
	t.emit(opLocalSet, divisor)
	t.emit(opLocalSet, dividend)
	t.emit(opLocalGet, divisor)
	t.integer(k.value, -1)
	t.operator(at, token.EQL, k)
	t.emit(opIf, uint32(k.value))
	for i, operator := range []token.Token{token.MUL, token.QUO} {
		t.emit(opLocalGet, dividend)
		t.emit(opLocalGet, divisor)
		t.operator(at, operator, k)
		t.emit([]byte{opElse, opEnd}[i])
	}
}
