package dialog

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

func save(s *state.State) g.Node {
	way := func(control g.Node, text string, more ...g.Node) g.Node {
		return h.Div(h.Class("way"), control, h.Div(about(text), g.Group(more)))
	}
	saving := func(class, label string, verb state.Verb, text string, more ...g.Node) g.Node {
		return way(errand(s, class, label, state.Action{Do: verb}), text, g.Group(more), outcome(s, verb))
	}
	return g.Group{
		saving("primary", "Save as a file", state.SaveFile, "One file with everything in it. The loaderlab command runs it too."),
		way(h.Label(h.Class("button picker"), g.Text("Open a file"), h.Input(h.Type("file"))), "A saved lab, a scenario or a packed lesson. You can also drop it on the page."),
		saving("", "Download the project", state.SaveProject, "A folder that does the same on your own JVM, with java -jar scenario.jar."),
		saving("", "Save as HTML", state.SavePage, "One page that opens from disk, with no network, and is still live.", withCompiler(s)),
		h.H3(g.Text("In this browser")), autosave(s), earlier(s),
		g.If(!s.Place.Partial, g.Group{h.H3(g.Text("Offline")), offline(s)}),
	}
}

func autosave(s *state.State) g.Node {
	if s.Unsaved != "" {
		return warning("Your work is not being saved in this browser: " + s.Unsaved + ". Save it as a file.")
	}
	return about("Your work is saved here as it changes.")
}

func earlier(s *state.State) g.Node {
	return g.If(len(s.Dialog.Earlier) > 0, g.Group{h.Ul(h.Class("contents"), h.Aria("label", "Earlier work"), g.Map(s.Dialog.Earlier, func(work state.EarlierWork) g.Node {
		return h.Li(h.Button(h.Class("link"), widget.On("click", state.Action{Do: state.ResumeWork, Name: work.ID}), g.Text(work.Title)), h.Span(g.Text(work.When)),
			widget.IconButton(widget.Bin, "Delete the work of "+work.When, state.Action{Do: state.ForgetWork, Name: work.ID}))
	})), outcome(s, state.ResumeWork, state.ForgetWork)})
}

func offline(s *state.State) g.Node {
	switch o := s.Dialog.Offline; {
	case o.Fault != "":
		return about("This site cannot be kept offline: " + o.Fault + ".")
	case !o.Known:
		return about("Looking…")
	case o.Missing == 0 && o.Ready:
		return h.P(h.Class("done"), h.Role("status"), widget.Check, h.Span(g.Text("Everything works with no network, the compiler too.")))
	case s.Dialog.Errand.Do == state.KeepEverything:
		return h.P(h.Class("about"), g.Textf("%s of %s ", widget.Bytes(o.Kept), widget.Bytes(o.Missing)),
			h.Progress(h.Aria("label", "Kept offline"), h.Value(strconv.Itoa(o.Kept)), h.Max(strconv.Itoa(o.Missing))))
	default:
		text := "After your first run, the lessons that need no compiler are kept for use with no network."
		if o.Ready {
			text = "The lessons that need no compiler work with no network."
		}
		return h.Div(h.Class("way"), errand(s, "", "Keep everything offline", state.Action{Do: state.KeepEverything}),
			h.Div(about(text+" The compiler and the remaining modules take "+widget.Bytes(o.Missing)+"."), outcome(s, state.KeepEverything)))
	}
}
