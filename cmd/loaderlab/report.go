package main

import (
	"slices"
	"strings"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// report prints how a scenario went.
type report struct {
	*scenario.Printer
	explainer
	release int
}

func (r *report) add(e trace.Event) {
	r.explainer.add(e)
	r.Print(e)
}

// origin names a defined class and where it came from.
func origin(define *trace.Event) string {
	if strings.HasPrefix(define.Source, "bytes from ") {
		return define.Class + " (" + define.Source + ")"
	}
	return define.Class + " from " + define.Place()
}

// printTree prints the loaders under their parents, each with the program's classes that it defined.
func (r *report) printTree() {
	state := r.log.At(r.log.Len())
	loaders, _ := state.Loaders(r.log.Len() + len(trace.BuiltIn()))
	children := map[string][]string{}
	for _, loader := range loaders {
		if !loader.JDK || slices.Contains(trace.BuiltIn(), loader) {
			children[loader.Parent] = append(children[loader.Parent], loader.Name)
		}
	}
	var branch func(name, lead, indent string)
	branch = func(name, lead, indent string) {
		r.Line(lead, trace.LoaderTitle(name, r.release))
		below := children[name]
		stem := "  "
		if len(below) > 0 {
			stem = "│ "
		}
		for _, i := range state.Defined(name, false) {
			r.Line(indent+stem+"  ", origin(r.log.Event(i)))
		}
		for i, child := range below {
			if i < len(below)-1 {
				branch(child, indent+"├─ ", indent+"│  ")
			} else {
				branch(child, indent+"└─ ", indent+"   ")
			}
		}
	}
	r.Line("", "")
	branch(trace.Bootstrap, "", "")
}
