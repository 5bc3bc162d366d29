package dialog

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/lab"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// The names of what "Download embed" writes beside the site.
const (
	FolderName  = "loaderlab"
	LabName     = "lab" + lab.Extension
	PictureName = "lab.svg"
)

func embed(s *state.State) g.Node {
	e := &s.Embedding
	option := func(label, name string, on bool) g.Node {
		return checkbox(label, on, state.Action{Do: state.SetEmbed, Name: name})
	}
	panes := slices.DeleteFunc(state.EmbedPanes(), func(pane string) bool { return pane == "lesson" && s.GivenLesson() == "" })
	return h.Div(h.Class("embedding"),
		h.Div(h.Class("embed-form"),
			h.FieldSet(h.Legend(g.Text("Panes")), g.Map(panes, func(pane string) g.Node {
				return checkbox(pane, slices.Contains(e.Panes, pane), state.Action{Do: state.TogglePane, Name: pane})
			})),
			h.FieldSet(h.Legend(g.Text("Form")),
				widget.Select("Theme", cmp.Or(e.Theme, automatic), []string{automatic, "light", "dark"}, state.Action{Do: state.SetEmbed, Name: "theme"}),
				option("editable", "fixed", !e.Fixed), option("compact", "compact", e.Compact), option("plain iframe, with no script", "frame", e.PlainFrame)),
			h.H3(g.Text("Paste this into your page")), copyable("Snippet", snippet(s), 5, "Copy the snippet"), private(s, "snippet"),
			g.If(s.Fragment(s.Dialog.Link) == "", g.Group{
				about("This is too large to go inline. Put it beside your page as " + LabName + "."),
				errand(s, "", "Save as a file", state.Action{Do: state.SaveFile}), outcome(s, state.SaveFile)}),
			h.H3(g.Text("Or host it yourself")),
			about("A folder with this version of Loaderlab, the parts of Java that this lab needs, and a picture for feeds."),
			withCompiler(s), errand(s, "", "Download embed", state.Action{Do: state.SaveEmbed}), outcome(s, state.SaveEmbed)),
		h.Div(h.Class("preview"), h.Role("group"), h.Aria("label", "Preview"), h.TabIndex("0"), widget.Flag("narrow", e.Compact), preview(s)))
}

const automatic = "reader's theme"

func preview(s *state.State) g.Node {
	if s.Fragment(s.Dialog.Preview) == "" {
		return about("This is too large for a preview.")
	}
	return element(options(s, "lab", s.Dialog.Preview))
}

// options returns the attributes of the embed. Unless it is a lesson, key says how it gets its lab.
func options(s *state.State, key, value string) (pairs [][2]string) {
	e := &s.Embedding
	add := func(wanted bool, name, value string) {
		if wanted {
			pairs = append(pairs, [2]string{name, value})
		}
	}
	add(!slices.Equal(e.Panes, state.UsualPanes()), "panes", strings.Join(e.Panes, ","))
	add(e.Theme != "" && e.Theme != automatic, "theme", e.Theme)
	add(s.ReleaseHint() != "", "java", strconv.Itoa(s.Scenario.Release()))
	add(e.Fixed, "editable", "false")
	add(e.Compact, "compact", "true")
	if view := s.View(); view != nil {
		add(view.Step != "end", "step", view.Step)
	}
	add(s.GivenLesson() != "", "lesson", s.GivenLesson())
	add(s.GivenLesson() == "", key, value)
	return pairs
}

func element(options [][2]string, content ...g.Node) g.Node {
	return g.El("loader-lab", g.Map(options, func(pair [2]string) g.Node { return g.Attr(pair[0], pair[1]) }), g.Group(content))
}

func markup(nodes ...g.Node) string {
	var lines []string
	for _, node := range nodes {
		var line strings.Builder
		_ = node.Render(&line) // a Builder takes any write
		lines = append(lines, line.String())
	}
	return strings.Join(lines, "\n")
}

func script(folder string) g.Node { return h.Script(h.Src(folder+"embed.js"), h.Defer()) }

func snippet(s *state.State) string {
	pairs := options(s, "lab", s.Dialog.Link)
	if !s.Embedding.PlainFrame {
		if s.Dialog.Link == "" {
			pairs = options(s, "src", LabName)
		}
		return markup(script(s.Place.Address), element(pairs))
	}
	if s.Dialog.Link == "" {
		pairs = options(s, "src", "https://example.org/"+LabName)
	}
	var address strings.Builder
	address.WriteString(s.Place.Address + "#embed")
	for _, pair := range pairs {
		address.WriteString("&" + pair[0] + "=" + strings.ReplaceAll(url.QueryEscape(pair[1]), "%2C", ","))
	}
	return markup(h.IFrame(h.Title("Loaderlab"), h.Loading("lazy"), h.Width("100%"), h.Height("760"), h.Style("border:0"), h.Src(address.String())))
}

// ExamplePage returns the page that "Download embed" puts beside its folder.
func ExamplePage(s *state.State) string {
	const folder = FolderName + "/"
	picture := h.Img(h.Src(folder+PictureName), h.Alt("The class loaders and their parents"), h.Style("max-width:100%"))
	return markup(g.Raw("<!doctype html>"), h.Meta(h.Charset("utf-8")), h.Meta(h.Name("viewport"), h.Content("width=device-width")), h.TitleEl(g.Text("An embedded lab")),
		h.Body(h.Style("max-width:720px;margin:2em auto;padding:0 1em"),
			g.Raw("\n<!-- Put the folder "+FolderName+" on your site, and these two lines in your page. It needs a web server. -->\n"),
			g.Raw(markup(script(folder), element(options(s, "src", folder+LabName), picture))+"\n")))
}
