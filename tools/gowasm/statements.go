package main

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// The labels of blocks that have none in the source. A switch's and its clauses' are their nodes.
type (
	loopStart    struct{}
	loopContinue struct{}
	loopEnd      struct{}
)

func (t *translator) open(opcode byte, label any) {
	t.emit(opcode, noResult)
	t.labels = append(t.labels, label)
}

func (t *translator) end() {
	t.emit(opEnd)
	t.labels = t.labels[:len(t.labels)-1]
}

// depth returns how many blocks lie within the innermost one that has a label.
func (t *translator) depth(at ast.Node, label any) uint32 {
	for i, each := range slices.Backward(t.labels) {
		if each == label {
			return uint32(len(t.labels) - 1 - i)
		}
	}
	t.refuse(at, "a jump backwards")
	return 0
}

// statements makes each label the end of a block that starts with the list, so that a goto can leave that block.
func (t *translator) statements(list []ast.Stmt) {
	for _, s := range slices.Backward(list) {
		if labeled, ok := s.(*ast.LabeledStmt); ok {
			t.open(opBlock, labeled.Label.Name)
		}
	}
	for _, s := range list {
		if labeled, ok := s.(*ast.LabeledStmt); ok {
			t.end()
			s = labeled.Stmt
		}
		t.statement(s)
	}
}

func (t *translator) statement(s ast.Stmt) {
	switch s := s.(type) {
	case nil:
	case *ast.BlockStmt:
		t.statements(s.List)
	case *ast.DeclStmt:
		t.declaration(s)
	case *ast.AssignStmt:
		t.assignment(s)
	case *ast.IncDecStmt:
		t.update(s.X, map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok], func(k kind) { t.integer(k.value, 1) })
	case *ast.IfStmt:
		t.statement(s.Init)
		t.expression(s.Cond)
		t.open(opIf, nil)
		if t.statement(s.Body); s.Else != nil {
			t.emit(opElse)
			t.statement(s.Else)
		}
		t.end()
	case *ast.ForStmt:
		t.loop(s)
	case *ast.SwitchStmt:
		t.choice(s)
	case *ast.BranchStmt:
		t.branch(s)
	case *ast.ReturnStmt:
		if len(s.Results) != 1 {
			t.refuse(s, "this return")
		}
		t.expression(s.Results[0])
		t.emit(opReturn)
	default:
		t.refuse(s, "this kind of statement")
	}
}

func (t *translator) declaration(s *ast.DeclStmt) {
	declaration := s.Decl.(*ast.GenDecl)
	for _, spec := range declaration.Specs {
		variables, ok := spec.(*ast.ValueSpec)
		if !ok || declaration.Tok != token.VAR || variables.Values != nil {
			t.refuse(s, "a declaration other than of variables without values")
		}
		for _, name := range variables.Names {
			t.constant(t.kindOfExpression(name), constant.MakeInt64(0))
			t.set(name)
		}
	}
}

func (t *translator) set(variable ast.Expr) {
	name, ok := variable.(*ast.Ident)
	if !ok {
		t.refuse(variable, "this assignment to anything but a variable")
	}
	t.emit(opLocalSet, t.local(name, t.scope.info.ObjectOf(name)))
}

func (t *translator) assignment(s *ast.AssignStmt) {
	place, isStore := s.Lhs[0].(*ast.StarExpr)
	switch {
	case len(s.Lhs) != len(s.Rhs):
		t.refuse(s, "an assignment of several results")
	case s.Tok == token.ADD_ASSIGN:
		t.update(s.Lhs[0], token.ADD, func(kind) { t.expression(s.Rhs[0]) })
	case s.Tok != token.ASSIGN && s.Tok != token.DEFINE:
		t.refuse(s, s.Tok.String())
	case isStore && len(s.Lhs) == 1:
		offset := t.address(place.X)
		t.expression(s.Rhs[0])
		t.emit(t.kindOfExpression(place).store, 0, offset)
	default:
		for _, value := range s.Rhs {
			t.expression(value)
		}
		for _, variable := range slices.Backward(s.Lhs) {
			t.set(variable)
		}
	}
}

func (t *translator) update(variable ast.Expr, operator token.Token, operand func(kind)) {
	k := t.kindOfExpression(variable)
	t.expression(variable)
	operand(k)
	t.operator(variable, operator, k)
	t.set(variable)
}

func (t *translator) loop(s *ast.ForStmt) {
	t.statement(s.Init)
	t.open(opBlock, loopEnd{})
	t.open(opLoop, loopStart{})
	if s.Cond != nil {
		t.expression(s.Cond)
		t.emit(opI32Eqz)
		t.emit(opBrIf, t.depth(s, loopEnd{}))
	}
	t.open(opBlock, loopContinue{})
	t.statement(s.Body)
	t.end()
	t.statement(s.Post)
	t.emit(opBr, t.depth(s, loopStart{}))
	t.end()
	t.end()
}

func (t *translator) branch(s *ast.BranchStmt) {
	switch {
	case s.Tok == token.GOTO:
		t.emit(opBr, t.depth(s, s.Label.Name))
	case s.Tok == token.CONTINUE && s.Label == nil:
		t.emit(opBr, t.depth(s, loopContinue{}))
	default:
		t.refuse(s, s.Tok.String())
	}
}

// choice makes a jump table of a switch on small constants.
func (t *translator) choice(s *ast.SwitchStmt) {
	const largestCase = 1 << 12
	if s.Init != nil || s.Tag == nil || t.kindOfExpression(s.Tag).value != i32 {
		t.refuse(s, "a switch other than on one integer")
	}
	t.open(opBlock, s)
	var otherwise any = s
	var targets []any
	for _, each := range slices.Backward(s.Body.List) {
		clause := each.(*ast.CaseClause)
		if t.open(opBlock, clause); clause.List == nil {
			otherwise = clause
		}
		for _, key := range clause.List {
			n, ok := t.smallConstant(key)
			if !ok || n > largestCase {
				t.refuse(key, "a case that is not a small constant")
			}
			targets = append(targets, make([]any, max(int(n)+1-len(targets), 0))...)
			targets[n] = clause
		}
	}
	table := []uint32{uint32(len(targets))}
	for _, target := range append(targets, nil) {
		if target == nil {
			target = otherwise
		}
		table = append(table, t.depth(s, target))
	}
	t.expression(s.Tag)
	t.emit(opBrTable, table...)
	for _, clause := range s.Body.List {
		t.end()
		t.statements(clause.(*ast.CaseClause).Body)
		t.emit(opBr, t.depth(s, s))
	}
	t.end()
}

// kind is how a Go type is held and moved. A narrow integer is kept extended to 32 bits.
type kind struct {
	value       valueType
	signed      bool
	bits        int
	load, store byte
}

// kindOf takes pointers and uintptr for 32 bits wide, as the memory's addresses are.
func (t *translator) kindOf(at ast.Node, typ types.Type) kind {
	basic, ok := typ.Underlying().(*types.Basic)
	if _, isPointer := typ.Underlying().(*types.Pointer); isPointer {
		basic, ok = types.Typ[types.UnsafePointer], true
	}
	if ok {
		switch basic.Kind() {
		case types.Bool, types.UntypedBool, types.UnsafePointer, types.Uintptr:
			return kind{value: i32, bits: 32} // with no load or store: in Go's memory they have other sizes
		case types.Int8:
			return kind{i32, true, 8, 0x2c, 0x3a}
		case types.Int16:
			return kind{i32, true, 16, 0x2e, 0x3b}
		case types.Uint16:
			return kind{i32, false, 16, 0x2f, 0x3b}
		case types.Int32, types.Uint32:
			return kind{i32, basic.Kind() == types.Int32, 32, 0x28, 0x36}
		case types.Int64, types.Uint64:
			return kind{i64, basic.Kind() == types.Int64, 64, 0x29, 0x37}
		case types.Float32:
			return kind{f32, true, 32, 0x2a, 0x38}
		case types.Float64:
			return kind{f64, true, 64, 0x2b, 0x39}
		}
	}
	t.refuse(at, "the type "+typ.String())
	return kind{}
}

func (t *translator) kindOfExpression(e ast.Expr) kind {
	k := t.kindOf(e, t.scope.info.TypeOf(e))
	if _, inMemory := e.(*ast.StarExpr); inMemory && k.load == 0 {
		t.refuse(e, "this type in memory")
	}
	return k
}
