package scenario

import (
	"io"
	"strconv"
	"strings"
	"unicode"

	"loaderlab/core/trace"
)

// RetentionLead starts each line of the path that keeps a dropped loader alive. Only Loaderlab's own VM can tell it.
const RetentionLead = "     ↳ "

// Printer prints a scenario's steps and outcomes as its trace arrives. Printer.java does the same in an export.
type Printer struct {
	out       io.Writer
	steps     []Step
	release   int
	retention []string // the step's last one, which the driver asks for just before a drop ends
	dropping  bool
}

// NewPrinter returns a printer for one run. It passes over failures to write.
func (s *Scenario) NewPrinter(out io.Writer) *Printer {
	return &Printer{out: out, steps: s.Steps, release: s.Release()}
}

// Print takes the run's next event.
func (p *Printer) Print(e trace.Event) {
	switch {
	case e.Kind == trace.StepStart && e.Step >= 1 && e.Step <= len(p.steps):
		step := p.steps[e.Step-1]
		p.retention, p.dropping = nil, step.Do == Drop
		p.Line(strconv.Itoa(e.Step)+". ", step.On(p.release).Describe())
	case e.Kind == trace.Retained && p.dropping:
		p.retention = e.Path
	case e.Kind == trace.StepEnd && e.OK:
		p.Line("   ok: ", e.Text)
		for _, hop := range p.retention {
			p.Line(RetentionLead, hop)
		}
	case e.Kind == trace.StepEnd:
		p.Line("   failed: ", e.Thrown())
	}
}

// Line prints text on one line. Names come from class files, so they must not steer the terminal.
func (p *Printer) Line(lead, text string) {
	_, _ = io.WriteString(p.out, lead+strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)+"\n")
}
