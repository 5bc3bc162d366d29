package timeline

import (
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/ui/namespaces/lookup"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// shownLines is how much of loadClass fits beside the narration.
const shownLines = 4

// ownPath stands for findClass among the loaders that loadClass asks.
const ownPath = ""

// call is one loader's loadClass, at work on one request.
type call struct {
	loader string
	asks   []string // in order
	line   int      // 0 is the header, 1 the cache, then each of asks, then the answer; -1 is none
}

// callAt returns the loadClass that an event happens in. An event of a nested request for another class belongs to that request.
func callAt(s *state.State, index int) (c call, found bool) {
	log := s.Run.Log
	e, span := log.Event(index), log.Outer(index)
	switch {
	case e.Kind == trace.Request:
		span = index
	case span < 0 || e.Class != log.Event(span).Class || e.Phase() != trace.Loading:
		return c, false
	}
	c.loader = log.Event(span).Loader
	seen, made := calls(log, span, index)
	c.asks = planned(s, c.loader, e.Class, seen)
	switch {
	case e.Kind == trace.Request:
	case e.Kind.Closes():
		c.line = len(c.asks) + 2
	case e.Kind == trace.CacheHit || e.Kind == trace.CacheMiss:
		c.line = 1
	default:
		c.line = made + 1
	}
	return c, true
}

// calls returns whom a loader asks during a request, and how many of those calls have begun by an event.
func calls(log *trace.Log, span, until int) (asks []string, made int) {
	for at := range log.Inside(span) {
		switch e := log.Event(at); {
		case e.Class != log.Event(span).Class:
		case e.Kind == trace.Delegate:
			asks = append(asks, e.Loader)
		case e.Kind != trace.Find && e.Kind != trace.Search && e.Kind != trace.Define:
		case len(asks) == 0 || asks[len(asks)-1] != ownPath:
			asks = append(asks, ownPath)
		}
		if at <= until {
			made = len(asks)
		}
	}
	return asks, made
}

// planned returns the loader's search order for a class if the calls that it made follow that, and otherwise those calls:
// the JDK's loaders go straight to the owner of a package, and a program's loader does as it likes.
func planned(s *state.State, loader, class string, seen []string) (asks []string) {
	for _, place := range lookup.Places(s, loader) {
		switch {
		case !place.Covers(class):
		case place.Ask == scenario.FromPath:
			asks = append(asks, ownPath)
		default:
			asks = append(asks, lookup.Asked(s, loader, place))
		}
	}
	if len(seen) > len(asks) || !slices.Equal(asks[:len(seen)], seen) {
		return seen
	}
	return asks
}

// algorithm renders loadClass with the line of the current event marked. Between requests it shows the usual order.
func algorithm(s *state.State) g.Node {
	c, active := call{}, false
	if e, index := s.Current(); e != nil {
		c, active = callAt(s, index)
	}
	name := func(loader string) g.Node { return widget.Loader(s, loader) }
	if !active {
		c = call{loader: "loader", asks: []string{"parent", ownPath}, line: -1}
		name = g.Text
	}
	lines := []g.Node{g.Group{name(c.loader), g.Text(".loadClass(name):")}, g.Text("c = findLoadedClass(name)")}
	for _, asked := range c.asks {
		if asked == ownPath {
			lines = append(lines, g.Text("if (c == null) c = findClass(name)"))
		} else {
			lines = append(lines, widget.Fill("if (c == null) c = {}.loadClass(name)", name(asked)))
		}
	}
	lines = append(lines, g.Text("return c, or throw ClassNotFoundException"))
	item := func(i int) g.Node { return h.Li(g.If(i == c.line, h.Aria("current", "step")), lines[i]) }
	items := g.Group{item(0)}
	first := max(1, min(c.line-1, len(lines)-shownLines))
	for i := first; i < min(len(lines), first+shownLines); i++ {
		items = append(items, item(i))
	}
	return h.Ol(h.Class("algorithm"), h.Aria("label", "The loadClass algorithm"), widget.Flag("idle", !active), items)
}
