package widget

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
)

// Progress shows how a download is going.
func Progress(d state.Download) g.Node {
	what := "the Java library"
	if d.Compiler {
		what = "the compiler"
	}
	return g.Group{
		h.Span(g.Text("Downloading "+what), g.If(d.Total > 0, g.Textf(": %s of %s", Bytes(d.Loaded), Bytes(d.Total)))),
		h.Progress(h.Aria("label", "Download"), g.If(d.Total > 0, g.Group{h.Value(strconv.Itoa(d.Loaded)), h.Max(strconv.Itoa(d.Total))})),
	}
}
