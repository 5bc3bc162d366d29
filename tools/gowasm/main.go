// Gowasm translates one Go function into a WebAssembly module that works on another module's memory.
//
// Go's own back end turns a switch into a binary search and routes every branch through one table, which
// makes the interpreter's loop several times slower than it need be. This translator accepts only the small
// subset of Go that the loop is written in, and refuses anything else.
package main

import (
	"flag"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"log"
	"os"

	"golang.org/x/tools/go/packages"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("gowasm: ")
	out := flag.String("o", "", "the `file` to write")
	flag.Parse()
	if *out == "" || flag.NArg() != 2 {
		log.Fatal("usage: gowasm -o FILE PACKAGE FUNCTION")
	}
	source, err := load(flag.Arg(0))
	if err != nil {
		log.Fatal(err)
	}
	module, err := source.translate(flag.Arg(1))
	if err == nil {
		err = os.WriteFile(*out, module, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// program is a package, with the functions that it may inline from the packages of its own module.
type program struct {
	root      *types.Package
	positions *token.FileSet
	functions map[string]function // by full name
}

type function struct {
	*ast.FuncDecl
	info *types.Info
}

func load(path string) (*program, error) {
	const names = packages.NeedName | packages.NeedImports | packages.NeedModule
	listed, err := packages.Load(&packages.Config{Mode: names | packages.NeedDeps}, path)
	if err != nil || len(listed) != 1 {
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	paths := []string{path}
	for _, imported := range listed[0].Imports {
		if imported.Module != nil {
			paths = append(paths, imported.PkgPath)
		}
	}
	p := &program{positions: token.NewFileSet(), functions: map[string]function{}}
	loaded, err := packages.Load(&packages.Config{Mode: names | packages.NeedSyntax | packages.NeedTypes | packages.NeedTypesInfo, Fset: p.positions}, paths...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		return nil, fmt.Errorf("cannot load %s: %w", path, err)
	}
	for _, each := range loaded {
		if each.PkgPath == listed[0].PkgPath {
			p.root = each.Types
		}
		for _, file := range each.Syntax {
			for _, declaration := range file.Decls {
				if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv == nil {
					p.functions[each.PkgPath+"."+f.Name.Name] = function{f, each.TypesInfo}
				}
			}
		}
	}
	return p, nil
}

// refusal is the panic value for Go that the translator does not understand.
type refusal struct{ error }

// translate returns a module that imports go.memory and exports the function under its own name.
func (p *program) translate(name string) (module []byte, err error) {
	f, found := p.functions[p.root.Path()+"."+name]
	if !found {
		return nil, fmt.Errorf("%s has no function %s", p.root.Path(), name)
	}
	defer func() {
		if cause := recover(); cause != nil {
			r, isRefusal := cause.(refusal)
			if !isRefusal {
				panic(cause)
			}
			err = r.error
		}
	}()
	t := &translator{program: p, scope: &scope{info: f.info}, indexes: map[types.Object]uint32{}}
	signature := f.info.Defs[f.Name].Type().(*types.Signature)
	if signature.Results().Len() != 1 {
		t.refuse(f, "a function without exactly one result")
	}
	for parameter := range signature.Params().Variables() {
		t.local(f, parameter)
	}
	t.statements(f.Body.List)
	return t.module(name, signature.Params().Len(), t.kindOf(f, signature.Results().At(0).Type()).value), nil
}

// translator writes the body of one function.
type translator struct {
	*program
	assembler
	scope   *scope
	indexes map[types.Object]uint32 // of the local variables
	labels  []any                   // what each enclosing block stands for, the innermost last
}

func (t *translator) refuse(at ast.Node, what string) {
	panic(refusal{fmt.Errorf("%s: cannot translate %s", t.positions.Position(at.Pos()), what)})
}

func (t *translator) local(at ast.Node, variable types.Object) uint32 {
	if _, known := t.indexes[variable]; !known {
		if variable.Parent() == variable.Pkg().Scope() {
			t.refuse(at, "a global variable")
		}
		t.indexes[variable] = t.newLocal(t.kindOf(at, variable.Type()).value)
	}
	return t.indexes[variable]
}
