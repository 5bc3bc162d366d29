package main

import (
	"fmt"

	"loaderlab/core/explain"
	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

const (
	maxKeptEvents = 1_000_000
	maxHandled    = 10 // cards for failures that the program went on from
)

// explainer keeps the program's own events, to say afterwards what went wrong.
type explainer struct {
	log      trace.Log
	overflow trace.Overflow
}

func (x *explainer) add(e trace.Event) {
	if x.log.Len() >= maxKeptEvents {
		x.overflow.Add(e, x.log.Append)
	} else if !e.JDK && e.Kind != trace.Output {
		x.log.Append(e)
	}
}

func (x *explainer) print(out *scenario.Printer, files *guestos.FS, s *scenario.Scenario, release int) {
	cards, handled := explain.Cards(&x.log, files, s), 0
	for i, card := range cards {
		out.Line("", "")
		note := ""
		if !card.Fatal {
			if handled++; handled > maxHandled {
				out.Line("", fmt.Sprintf("The program went on from at least %d more.", len(cards)-i))
				break
			}
			note = " (the program went on)"
		}
		out.Line("", fmt.Sprintf("%s [%s]%s", card.Title, card.Code, note))
		out.Line("  Why: ", card.Cause.Titled(release))
		out.Line("  Fix: ", card.Fix.Titled(release))
	}
	if x.log.Len() > maxKeptEvents {
		out.Line("", fmt.Sprintf("Only the first %d events were looked at, and those just before each fatal failure.", maxKeptEvents))
	}
}
