package inspector

import (
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/core/classfile"
	"loaderlab/core/trace"
	"loaderlab/ui/namespaces/lookup"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

func classView(s *state.State, subject state.Cell) g.Node {
	name := lookup.Of(s, subject.Class)
	m := name.To(subject.Loader)
	title := h.H3(h.Span(widget.Code(m.Class), g.Text(" of "), widget.InspectLoader(s, m.Loader)))
	if m.Definer != m.Loader || m.Define < 0 {
		return h.Div(h.Class("account choice"), title, h.P(aside("The loader has not defined this class by the current step.")))
	}
	file := s.ClassFile(m.File, m.Class)
	account := g.Group{title, h.P(h.Class("reached"), phases(s, m)), section("Origin", origin(s, m.Define)),
		section("Other copies", copies(s, name, m)), section("Supertypes", supertypes(s, m.Loader, file.File))}
	if file.Err != nil {
		return split(s, account, "Members", widget.Window{}, "They cannot be shown: "+file.Err.Error()+".")
	}
	return split(s, account, "Members and bytecode", members(s, file.File), "The class declares no members.")
}

// phases lights those that a class has reached. Resolution is left out, since each reference has its own.
func phases(s *state.State, m lookup.Meaning) g.Node {
	if s.Run.Log.Event(m.Define).JDK { // the trace does not follow the library's classes through linking
		return widget.Phase(trace.Loading)
	}
	reached := map[trace.Phase]bool{trace.Loading: true}
	for _, at := range s.Now().Story(m.Class, m.Loader) {
		if e := s.Run.Log.Event(at); e.Why == "" {
			reached[e.Phase()] = true
		}
	}
	var chips g.Group
	for _, phase := range trace.Phases() {
		if phase != trace.Resolving {
			chips = append(chips, widget.Phase(phase, widget.Flag("off", !reached[phase]),
				g.If(!reached[phase], g.Group{h.Role("img"), h.Aria("label", "no "+string(phase)+" yet")})))
		}
	}
	return append(chips, g.If(m.Standing == lookup.Unloaded, aside("It has since been unloaded.")))
}

func origin(s *state.State, define int) g.Group {
	event := func(at int, label string) g.Node {
		return g.Group{widget.Sentence(s, s.Run.Log.Event(at)), g.Text(" "),
			h.Button(h.Class("link"), widget.On("click", state.Action{Do: state.SeekEvent, Index: at}), g.Text(label))}
	}
	if cause := s.Run.Log.Cause(define); cause >= 0 {
		return g.Group{event(cause, "Go to the request"), event(define, "Go to the definition")}
	}
	return g.Group{event(define, "Go to the definition"), aside("The trace has no request for it.")}
}

// copies tells of every other file that holds the class, and of its namesakes from anywhere else.
func copies(s *state.State, name *lookup.Name, m lookup.Meaning) (items g.Group) {
	placed := map[string]bool{}
	namesakes := s.Now().Namesakes(m.Class)
	unlisted := max(0, len(namesakes)-listed-1)
	for _, at := range namesakes[:len(namesakes)-unlisted] {
		if e := s.Run.Log.Event(at); at != m.Define {
			items = append(items, widget.Fill("{} defined {} from {}: a different type.", widget.Loader(s, e.Loader),
				widget.InspectClass(s, e.Loader, e.Class, g.Text("its own")), widget.Code(e.Place())))
		}
		placed[strings.TrimSuffix(s.Run.Log.Event(at).Place(), "/")] = true
	}
	items = append(items, make(g.Group, unlisted)...) // the section only counts them
	for _, loader := range s.LoaderNames() {
		for _, file := range lookup.Path(s, loader) {
			if entry := s.File(file); entry != nil && entry.Has(m.Class) {
				placed[file] = true
				if why := whyUnused(s, name.To(loader), file); why != nil {
					items = append(items, g.Group{widget.Fill("{} on {} ", widget.Code(file), widget.Loader(s, loader)), why})
				}
			}
		}
	}
	for _, entry := range s.Files {
		if !placed[entry.Name] && entry.Has(m.Class) {
			items = append(items, widget.Fill("{} is on no path of the arrangement.", widget.Code(entry.Name)))
		}
	}
	return items
}

// whyUnused returns nil for the copy that a loader has defined.
func whyUnused(s *state.State, m lookup.Meaning, file string) g.Node {
	switch {
	case m.Definer == "":
		return g.Text("has not been used.")
	case m.Definer != m.Loader:
		return widget.Fill("loses: that loader gets the class of {} before it looks at its own path.", widget.Loader(s, m.Definer))
	case strings.TrimSuffix(m.File, "/") != file:
		return widget.Fill("loses to {}, which is searched first.", widget.Code(m.File))
	case m.Define < 0:
		return g.Text("has not been asked for. It would be a different type.")
	}
	return nil
}

func supertypes(s *state.State, loader string, file *classfile.File) (items g.Group) {
	if file == nil || file.SuperName == "" {
		return nil
	}
	for i, internal := range slices.Concat([]string{file.SuperName}, file.Interfaces) {
		class, relation := classfile.Text(classfile.Dotted(internal)), "extends "
		if i > 0 && !file.Flags.Has(classfile.Interface) {
			relation = "implements "
		}
		item := g.Group{g.Text(relation), widget.Code(class)}
		if definer := lookup.Of(s, class).To(loader).Definer; definer != "" {
			item = g.Group{g.Text(relation), widget.InspectClass(s, definer, class, widget.Code(class)), g.Text(" of "), widget.Loader(s, definer)}
		}
		items = append(items, item)
	}
	return items
}
