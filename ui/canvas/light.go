package canvas

import (
	"cmp"
	"path"
	"strings"

	"loaderlab/core/trace"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// lights is what the current event shows on the canvas.
type lights struct {
	event  int    // its place in the log
	active string // the loader at which it happens
	token  token
	// edges says, by the child's name, which way a request or its answer is going along an edge.
	edges map[string]string
	// notes says what has become of the request at the other loaders that it has reached.
	notes map[string]string
	// searched is the active loader's path entry that is being looked at, and found whether the class is in it.
	searched string
	found    bool
	cast     *trace.Event // a cast that has just failed
}

// token is the label that travels with a request.
type token struct {
	icon       widget.Icon
	tone, text string
}

// The directions of an edge, and the tones of a token, as the style sheet knows them.
const (
	waiting, up, down  = "waiting", "up", "down"
	asking, good, none = "asking", "good", "none"
	bad                = "bad"
)

func light(s *state.State, t *tree) lights {
	l := lights{edges: map[string]string{}, notes: map[string]string{}, cast: s.FailedCast()}
	e, index := s.Current()
	if l.event = index; e == nil {
		return l
	}
	if l.token = tokenOf(e); l.token.text != "" {
		l.active = e.Loader
	}
	if e.Kind == trace.Search || e.Kind == trace.Define {
		l.searched, l.found = strings.TrimSuffix(e.Place(), "/"), e.OK || e.Kind == trace.Define
	}
	log := s.Run.Log
	request := -1
	for _, at := range log.At(index + 1).Open(e.Thread) {
		if span := log.Event(at); span.Kind == trace.Request {
			request = at
			clear(l.edges) // a nested request takes the stage
		} else {
			l.lightEdges(t, span, waiting)
		}
	}
	if span := log.Span(index); e.Kind.Closes() && span != nil && span.Kind == trace.Delegate {
		l.lightEdges(t, span, down)
	} else if e.Kind == trace.Delegate {
		l.lightEdges(t, e, up)
	}
	if request >= 0 {
		l.note(log, request, index)
	}
	return l
}

// clashes reports whether a class is one of the two in the cast that has just failed.
func (l *lights) clashes(log *trace.Log, define int) bool {
	if l.cast == nil {
		return false
	}
	e := log.Event(define)
	return e.Class == l.cast.Class && e.Loader == l.cast.Loader || e.Class == l.cast.Target && e.Loader == l.cast.TargetLoader
}

// lightEdges marks the way from a delegating loader up to the one that it asks.
func (l *lights) lightEdges(t *tree, delegation *trace.Event, direction string) {
	from, to := t.byName[delegation.From], t.byName[delegation.Loader]
	if to == nil || !from.descendsFrom(to) {
		return
	}
	for n := from; n != to; n = n.parent {
		l.edges[n.Name] = direction
	}
}

// note goes over a request's events so far.
func (l *lights) note(log *trace.Log, request, now int) {
	const lookBack = 2000
	asked := log.Event(request)
	for at := max(request, now-lookBack); at <= now; at++ {
		switch e := log.Event(at); {
		case e.Thread != asked.Thread || e.Class != asked.Class:
		case e.Kind == trace.Delegate:
			l.notes[e.From] = "waiting"
		case e.Kind == trace.Miss:
			l.notes[e.Loader] = "not here"
		case e.Kind == trace.Found:
			l.notes[e.Loader] = "answered"
		}
	}
	delete(l.notes, l.active)
}

func tokenOf(e *trace.Event) token {
	class := widget.Clip(widget.SimpleName(e.Class), 28)
	if e.Resource != "" {
		class = widget.Clip(path.Base(e.Resource), 28)
	}
	switch e.Kind {
	case trace.Request, trace.Delegate:
		return token{widget.Question, asking, class}
	case trace.CacheMiss:
		return token{widget.Question, asking, class + " not loaded yet"}
	case trace.Find:
		return token{widget.Search, asking, class}
	case trace.Search:
		if e.OK {
			return token{widget.Search, good, class + " is here"}
		}
		return token{widget.Search, asking, class}
	case trace.CacheHit:
		return token{widget.Check, good, class + " already loaded"}
	case trace.Found:
		return token{widget.Check, good, class}
	case trace.Miss:
		return token{widget.Cross, none, "no " + class}
	case trace.Failed:
		return token{widget.Warning, bad, widget.SimpleName(e.Error)}
	case trace.Define:
		return token{widget.Cube, good, class + " defined"}
	case trace.Link:
		return token{widget.Chain, none, class + " linked"}
	case trace.Initialize:
		return token{widget.Bolt, none, class + " initialised"}
	case trace.Verify:
		return token{widget.Shield, none, "verifying " + class}
	case trace.Constraint:
		if e.OK {
			return token{widget.Equal, none, "must agree on " + class}
		}
		return token{widget.Unequal, bad, "disagrees on " + class}
	case trace.Resource:
		return token{widget.Sheet, asking, class}
	case trace.ResourceAnswer:
		if e.OK {
			return token{widget.Check, good, class}
		}
		return token{widget.Cross, none, "no " + class}
	case trace.ContextLoader:
		return token{widget.Swap, none, "context loader"}
	case trace.Swallowed:
		return token{widget.Warning, bad, widget.SimpleName(e.Error) + " swallowed"}
	case trace.Unload:
		return token{widget.Bin, none, cmp.Or(class, "loader") + " unloaded"}
	case trace.Retained:
		return token{widget.Anchor, none, "still alive"}
	case trace.LoaderBorn:
		return token{widget.Plus, none, "created"}
	default:
		return token{}
	}
}
