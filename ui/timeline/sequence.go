package timeline

import (
	"cmp"
	"fmt"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// minLane is the width, in CSS pixels, below which the diagram scrolls sideways.
const minLane = 110

// diagram places the loaders in lanes. Lane 0 is for whoever asks: the JVM, the program or a step.
type diagram struct {
	s     *state.State
	lanes []string // from lane 1 on
	width int      // of a lane
}

// Sequence renders the timeline as a sequence diagram.
func Sequence(s *state.State) g.Node {
	const scrollbar = 12
	d := diagram{s: s, lanes: childrenFirst(s)}
	d.width = max(minLane, (s.Viewports["sequence"].Width-scrollbar)/(len(d.lanes)+1))
	window := widget.Window{Name: "sequence"}
	if e, _ := s.Current(); e != nil {
		window.FollowX = d.x(e.Loader)
	}
	return events(s, window, "message", d.row,
		h.Style(fmt.Sprintf("--lane:%dpx;--lanes:%d", d.width, len(d.lanes)+1)),
		h.Div(h.Class("lanes"), h.Aria("hidden", "true"), h.Span(g.Text("JVM or program")),
			d.headings()))
}

// headings names the lanes that are in view, or nearly.
func (d diagram) headings() g.Node {
	const spare = 3
	viewport := d.s.Viewports["sequence"]
	end := min(len(d.lanes), (viewport.Left+viewport.Width)/d.width+spare)
	first := min(end, max(0, viewport.Left/d.width-spare))
	return g.Group{h.Span(h.Style(fmt.Sprintf("width:%dpx;padding:0", first*d.width))),
		g.Map(d.lanes[first:end], func(loader string) g.Node {
			return h.Span(h.Title(d.s.LoaderTitle(loader)), widget.Loader(d.s, loader))
		}),
		h.Span(h.Style(fmt.Sprintf("width:%dpx;padding:0", (len(d.lanes)-end)*d.width)))}
}

// childrenFirst orders the loaders so that delegation to a parent runs from left to right.
func childrenFirst(s *state.State) (names []string) {
	loaders, _ := s.Loaders(s.Run.End())
	parents, depths := map[string]string{}, map[string]int{}
	for _, loader := range loaders {
		names, parents[loader.Name] = append(names, loader.Name), loader.Parent
	}
	for _, name := range names {
		for above := parents[name]; above != "" && depths[name] < len(names); above = parents[above] {
			depths[name]++
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(depths[b], depths[a]) })
	return names
}

func (d diagram) x(loader string) int { return (slices.Index(d.lanes, loader)+1)*d.width + d.width/2 }

func (d diagram) row(index int) g.Node {
	log := d.s.Run.Log
	e := log.Event(index)
	text := note(e)
	if text == "" || !slices.Contains(d.lanes, e.Loader) {
		return h.Span(h.Class("remark"), narrate(d.s, e))
	}
	row := g.Group{h.Aria("label", text+": "+widget.PlainSentence(d.s, e)), h.Title(widget.PlainSentence(d.s, e))}
	var busy []string
	for _, open := range log.At(index + 1).Open(e.Thread) {
		if loader := log.Event(open).Loader; !slices.Contains(busy, loader) {
			busy = append(busy, loader)
			row = append(row, h.Span(h.Class("busy"), widget.Colour(d.s, loader), h.Style(fmt.Sprintf("left:%dpx", d.x(loader)))))
		}
	}
	switch here := d.x(e.Loader); {
	case e.Kind.Opens():
		return append(row, arrow(d.caller(e), here, text, false))
	case e.Kind.Closes():
		return append(row, arrow(here, d.caller(log.Span(index)), text, true))
	case e.Loader == d.lanes[len(d.lanes)-1]: // the last lane has no room on its right
		return append(row, h.Span(h.Class("note"), widget.Flag("leftward", true), h.Style(fmt.Sprintf("left:%dpx", here)), iconOf(e), h.Span(g.Text(text))))
	default:
		return append(row, h.Span(h.Class("note"), h.Style(fmt.Sprintf("left:%dpx", here)), iconOf(e), h.Span(g.Text(text))))
	}
}

func (d diagram) caller(span *trace.Event) int {
	if span != nil && span.Kind == trace.Delegate {
		return d.x(span.From)
	}
	return d.x("")
}

func arrow(from, to int, text string, answer bool) g.Node {
	return h.Span(h.Class("arrow"), widget.Flag("answer", answer), widget.Flag("leftward", to < from),
		h.Style(fmt.Sprintf("left:%dpx;width:%dpx", min(from, to), max(from, to)-min(from, to))), h.Span(g.Text(text)))
}

// note tells an event in the few words that fit on a lane, or returns "" if it needs its sentence.
func note(e *trace.Event) string {
	class := widget.SimpleName(e.Class)
	switch {
	case e.Kind.Opens():
		return class + "?"
	case e.Kind == trace.Search && e.OK:
		return "in " + e.Place()
	case e.Kind == trace.Search:
		return "not in " + e.Place()
	}
	return map[trace.Kind]string{
		trace.Found: class + " of " + e.Definer, trace.Miss: "no " + class, trace.Failed: widget.SimpleName(e.Error),
		trace.CacheHit: "knows " + class, trace.CacheMiss: "not loaded yet", trace.Find: "searches its path", trace.Define: "defines " + class,
		trace.Verify: "verifies " + class, trace.Link: "links " + class, trace.Initialize: "initialises " + class,
	}[e.Kind]
}
