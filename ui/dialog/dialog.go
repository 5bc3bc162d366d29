// Package dialog has the dialogs that take work out of the page and bring it in: Share, Embed, Save and Add from URL.
package dialog

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// View renders the pane.
func View(s *state.State) g.Node {
	var title string
	var body g.Node
	switch s.Dialog.Name {
	case state.ShareDialog:
		title, body = "Share a link", share(s)
	case state.EmbedDialog:
		title, body = "Embed in a page", embed(s)
	case state.SaveDialog:
		title, body = "Save and open", save(s)
	case state.ContrastDialog:
		title, body = "Compare 8 and 25", contrast(s)
	case state.AddressDialog:
		title, body = "Add from URL", address(s)
	default:
		return g.Group{}
	}
	return h.Dialog(h.ID("dialog-"+s.Dialog.Name), h.Aria("label", title), h.TabIndex("-1"), h.Data("panel", s.Dialog.Name),
		h.Div(h.Class("dialog-head"), h.H2(g.Text(title)), widget.IconButton(widget.Cross, "Close", state.Action{Do: state.Cancel})),
		h.Div(h.Class("dialog-body"), body))
}

func about(text string) g.Node { return h.P(h.Class("about"), g.Text(text)) }

func warning(text string) g.Node {
	return h.P(h.Class("warning"), widget.Warning, h.Span(g.Text(text)))
}

func private(s *state.State, what string) g.Node {
	return g.If(s.Place.Private(), warning("This "+what+" names an address on your own computer, so others cannot open it. Make it on a hosted Loaderlab, or send a file."))
}

// errand is a button that has the page do something.
func errand(s *state.State, class, label string, action state.Action) g.Node {
	return h.Button(h.Class("button "+class), widget.On("click", action), h.Aria("disabled", strconv.FormatBool(s.Dialog.Errand.Do != "")), g.Text(label))
}

// outcome says how an errand is going, or went.
func outcome(s *state.State, verbs ...state.Verb) g.Node {
	for _, verb := range verbs {
		switch d := &s.Dialog; {
		case d.Errand.Do == verb:
			return h.P(h.Class("about"), h.Role("status"), g.Text("Working…"))
		case d.Done.Do == verb && d.Failed:
			return h.P(h.Class("warning"), h.Role("alert"), widget.Warning, h.Span(g.Text(widget.Clip(d.Outcome, 600))))
		case d.Done.Do == verb && d.Outcome != "":
			return h.P(h.Class("done"), h.Role("status"), widget.Check, h.Span(g.Text(d.Outcome)))
		}
	}
	return nil
}

func copyable(label, text string, rows int, button string) g.Node {
	return h.Div(h.Class("copyable"),
		h.Textarea(h.ID("to-copy"), h.Aria("label", label), h.ReadOnly(), h.Rows(strconv.Itoa(rows)), g.Attr("spellcheck", "false"), g.Text(text)),
		h.Button(h.Class("button primary"), h.Data("copy", "to-copy"), h.Span(g.Text(button))))
}

func checkbox(label string, on bool, action state.Action) g.Node {
	return h.Label(h.Class("toggle"), h.Input(h.Type("checkbox"), g.If(on, h.Checked()), widget.On("change", action)), g.Text(label))
}

func withCompiler(s *state.State) g.Node {
	return checkbox("Include the compiler, so that its Java can be edited", s.Embedding.WithCompiler, state.Action{Do: state.SetEmbed, Name: "compiler"})
}

func address(s *state.State) g.Node {
	fetch := state.Action{Do: state.FetchAddress}
	return g.Group{
		about("A jar, a class, a source or a saved lab. Your browser fetches it, without cookies. The server must let other sites read it."),
		h.Div(h.Class("copyable"),
			h.Input(h.Type("text"), h.Aria("label", "URL"), h.Placeholder("https://…/library.jar"), h.Value(s.Dialog.Address), h.AutoFocus(), g.Attr("inputmode", "url"),
				g.Attr("spellcheck", "false"), widget.On("input", state.Action{Do: state.TypeAddress}), widget.On("enter", fetch)),
			errand(s, "primary", "Add", fetch)),
		outcome(s, state.FetchAddress),
	}
}
