package widget

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/trace"
)

// PhaseLook returns a phase's icon, and a sentence on what happens in it.
func PhaseLook(phase trace.Phase) (Icon, string) {
	switch phase {
	case trace.Verifying:
		return Shield, "Verification, the first part of linking: the JVM checks the bytecode."
	case trace.Preparing:
		return Chain, "Preparation, the second part of linking: static fields get their default values."
	case trace.Resolving:
		return Target, "Resolution: a name in the code becomes a class, when it is first used."
	case trace.Initializing:
		return Bolt, "Initialisation: static initialisers run."
	default:
		return Cube, "Loading: a loader finds the bytes and defines the class."
	}
}

// Phase names a phase in its colour.
func Phase(phase trace.Phase, more ...g.Node) g.Node {
	icon, meaning := PhaseLook(phase)
	return h.Span(h.Class("phase"), h.Data("phase", string(phase)), h.Title(meaning), g.Group(more), icon, h.Span(g.Text(string(phase))))
}
