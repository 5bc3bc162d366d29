package main

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// report prints how a scenario went.
type report struct {
	out   io.Writer
	steps []scenario.Step
	log   trace.Log // only what the tree needs, so that a long run takes no more memory than a short one
}

func (r *report) add(e trace.Event) {
	switch {
	case e.Kind == trace.LoaderBorn, e.Kind == trace.Define && !e.JDK:
		r.log.Append(e)
	case e.Step < 1 || e.Step > len(r.steps):
	case e.Kind == trace.StepStart:
		r.line(strconv.Itoa(e.Step)+". ", r.steps[e.Step-1].Describe())
	case e.Kind == trace.StepEnd && e.OK:
		r.line("   ok: ", e.Text)
	case e.Kind == trace.StepEnd:
		r.line("   failed: ", e.Thrown())
	}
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
		r.line(lead, name)
		below := children[name]
		stem := "  "
		if len(below) > 0 {
			stem = "│ "
		}
		for _, i := range state.Defined(name, false) {
			defined := r.log.Event(i)
			r.line(indent+stem+"  ", defined.Class+" from "+defined.Place())
		}
		for i, child := range below {
			if i < len(below)-1 {
				branch(child, indent+"├─ ", indent+"│  ")
			} else {
				branch(child, indent+"└─ ", indent+"   ")
			}
		}
	}
	r.line("", "")
	branch(trace.Bootstrap, "", "")
}

// line prints text on one line. Names come from class files, so they must not steer the terminal.
func (r *report) line(lead, text string) {
	say(r.out, "%s%s\n", lead, strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text))
}
