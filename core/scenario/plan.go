package scenario

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"loaderlab/core/trace"
)

// DriverClass is the class whose main method performs a scenario.
const DriverClass = "loaderlab.Driver"

// DriverArgs returns a valid scenario as the arguments of the driver's main method. Plan.java reads
// them. A list is its length and then its items, and a table is a list of keys and values by turns:
//
//	plan:   table of served folders, list of loader, list of step
//	loader: name, kind, parent, list of path entry, list of place, table of class files,
//	        list of Eager, list of Modules, class, from, list of argument
//	place:  source, loader, list of Only, list of Except
//	step:   do, loader, class, member, value, as, other, initialize, list of argument
//
// A member is a method, field, resource or file. An argument is "$" and the name of a value or loader, or "=" and text.
// In place of arguments, a resolve step has the fields of its Reference.
func (s *Scenario) DriverArgs() []string {
	var p plan
	p.table(s.Serve)
	loaders := s.CreationOrder()
	p.count(len(loaders))
	for _, l := range loaders {
		p.loader(l)
	}
	p.count(len(s.Steps))
	for _, step := range s.Steps {
		p.step(step)
	}
	return p
}

// needs returns the loaders that must exist before l can.
func (l *Loader) needs() []string {
	return append([]string{cmp.Or(l.Parent, trace.App), cmp.Or(l.From, trace.App)}, l.LoaderArgs()...)
}

// CreationOrder returns the loaders that the driver creates, each after those that it needs.
func (s *Scenario) CreationOrder() []*Loader {
	var order []*Loader
	visited := map[string]bool{}
	var visit func(name string)
	visit = func(name string) {
		if l := s.Loader(name); l != nil && !IsBuiltIn(name) && !visited[name] {
			visited[name] = true
			for _, needed := range l.needs() {
				visit(needed)
			}
			order = append(order, l)
		}
	}
	for _, l := range s.Loaders {
		visit(l.Name)
	}
	return order
}

type plan []string

func (p *plan) words(words ...string) { *p = append(*p, words...) }
func (p *plan) count(n int)           { p.words(strconv.Itoa(n)) }

func (p *plan) list(items []string) {
	p.count(len(items))
	p.words(items...)
}

func (p *plan) table(table map[string]string) {
	p.count(2 * len(table))
	for _, key := range slices.Sorted(maps.Keys(table)) {
		p.words(key, table[key])
	}
}

func (p *plan) loader(l *Loader) {
	p.words(l.Name, string(l.Kind()), cmp.Or(l.Parent, trace.App))
	p.list(l.Path)
	places := l.SearchOrder()
	p.count(len(places))
	for _, place := range places {
		p.words(string(place.Ask), place.Loader)
		p.list(place.Only)
		p.list(place.Except)
	}
	p.table(l.Table)
	p.list(l.Eager)
	p.list(l.Modules)
	p.words(l.Class, cmp.Or(l.From, trace.App))
	p.arguments(l.Args, readArgument)
}

func (p *plan) step(s Step) {
	p.words(s.Do, s.Loader, s.Class, cmp.Or(s.Method, s.Field, s.Resource, s.File), s.Value, s.As,
		cmp.Or(s.Other, s.With), strconv.FormatBool(s.initializes()))
	if r, err := ParseReference(s.Reference); err == nil {
		p.list([]string{r.Use, r.Compiled, r.Class, r.Name, r.Descriptor})
	} else {
		p.arguments(s.Args, s.argument)
	}
}

func (p *plan) arguments(args []string, read func(string) (text string, isName bool)) {
	p.count(len(args))
	for _, arg := range args {
		if text, isName := read(arg); isName {
			p.words("$" + text)
		} else {
			p.words("=" + text)
		}
	}
}
