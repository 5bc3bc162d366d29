// Package console shows what the program printed.
package console

import (
	"fmt"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// floodBlocks is how much is shown while output pours past the limit. Nobody can read it then, and laying
// all of it out again for each paint would stall the page.
const floodBlocks = 2

// View renders the pane.
func View(s *state.State) g.Node {
	var blocks g.Group
	for i, block := range s.Console.Blocks {
		if s.Run.Phase == state.Running && s.Console.Dropped > 0 && i < len(s.Console.Blocks)-floodBlocks {
			continue
		}
		blocks = append(blocks, h.Pre(h.ID(fmt.Sprintf("output-%d", s.Console.Dropped+i)), g.Map(block.Spans, func(span state.Span) g.Node {
			return h.Span(widget.Flag("stderr", span.Stderr), g.Text(widget.Printable(span.Text)))
		})))
	}
	stale := s.Run.Phase == state.NotRun && len(blocks) > 0
	var remark string
	switch {
	case stale:
		remark = "From before your last change"
	case s.Console.Dropped > 0:
		remark = fmt.Sprintf("Earlier output was dropped: the limit is %s lines or %s", widget.Number(state.MaxConsoleLines), widget.Bytes(state.MaxConsoleBytes))
	}
	placeholder := "What the program prints appears here."
	if s.Run.Phase == state.Finished {
		placeholder = "The program printed nothing."
	}
	return g.Group{
		widget.Header("Console", h.Span(h.Class("remark"), h.Title(remark), g.Text(remark))),
		h.Div(h.ID("output"), h.Role("log"), h.Aria("label", "Console"), h.TabIndex("0"), h.Data("placeholder", placeholder),
			widget.Flag("stale", stale), g.If(len(blocks) > 0, h.Div(blocks))),
	}
}
