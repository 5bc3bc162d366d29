// Package compare shows how a run differs from the one before it.
package compare

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

const (
	title = "Since the last run"
	// The card stays small: past these, it counts the rest.
	maxRows  = 4
	maxHomes = 3
	maxName  = 120
)

// View renders the pane, which is empty if nothing differs.
func View(s *state.State) g.Node {
	changes := s.Run.Changes
	if len(changes.Came)+len(changes.Went)+len(changes.Moves) == 0 {
		return g.Group{}
	}
	return h.Section(h.Class("changes"), h.Aria("label", title), widget.Header(title, tally(changes)), h.Ul(
		some(changes.Came, maxRows, "new error", func(f state.Failure) g.Node { return failure("New", f) }),
		some(changes.Went, maxRows, "former error", func(f state.Failure) g.Node { return failure("Gone", f) }),
		some(changes.Moves, maxRows, "move", func(m state.Relocation) g.Node { return move(s, m) })))
}

// tally sums the changes up in the heading, which may be all that is in sight.
func tally(changes state.Changes) g.Node {
	moved := 0
	for _, m := range changes.Moves {
		moved += len(m.Classes)
	}
	count := func(n int, label string) g.Node {
		return g.If(n > 0, h.Span(h.Class("tally"), h.Data("change", label), g.Text(widget.Number(n)+" "+strings.ToLower(label))))
	}
	return g.Group{count(len(changes.Came), "New"), count(len(changes.Went), "Gone"), count(moved, "Moved")}
}

// some renders the first items of a list, and counts the rest.
func some[T any](items []T, limit int, noun string, view func(T) g.Node) g.Node {
	shown := min(len(items), limit)
	return g.Group{
		g.Map(items[:shown], view),
		g.If(shown < len(items), h.Li(h.Class("aside"), g.Text("and "+widget.Count(len(items)-shown, "more "+noun)))),
	}
}

func row(label string, body ...g.Node) g.Node {
	return h.Li(h.Class("change"), h.B(h.Data("change", label), g.Text(label+" ")), h.Div(body...))
}

func aside(text string) g.Node { return h.Span(h.Class("aside"), g.Text(text)) }

func name(text string) g.Node { return widget.Code(widget.Clip(text, maxName)) }

func failure(label string, f state.Failure) g.Node {
	return row(label, g.Text(widget.SimpleName(f.Error)),
		g.If(f.Subject != "", g.Group{aside(" for "), name(f.Subject)}), g.If(f.Handled, aside(" (handled)")))
}

func move(s *state.State, m state.Relocation) g.Node {
	homes := func(word string, homes []state.Home) g.Node {
		return h.Div(h.Class("homes"), aside(word+" "), h.Ul(some(homes, maxHomes, "loader", func(home state.Home) g.Node {
			return h.Li(widget.Loader(s, home.Loader), g.Text(" "), name(home.Place))
		})))
	}
	from, to := without(m.From, m.To), without(m.To, m.From)
	if len(from) == 0 || len(to) == 0 { // it only gained or lost a home, which shows best beside those that stay
		from, to = m.From, m.To
	}
	others := len(m.Classes) - 1
	return row("Moved", name(m.Classes[0]), g.If(others > 0, aside(" and "+widget.Count(others, "more class"))),
		homes("was", from), homes("now", to))
}

func without(homes, others []state.Home) []state.Home {
	return slices.DeleteFunc(slices.Clone(homes), func(home state.Home) bool { return slices.Contains(others, home) })
}
