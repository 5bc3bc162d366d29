package widget

import (
	"strconv"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"loaderlab/ui/state"
)

func inspect(loader, class string) g.Node {
	return On("click", state.Action{Do: state.Inspect, Name: loader, Value: class})
}

// InspectLoader names a loader, as a button that opens it in the inspector.
func InspectLoader(s *state.State, name string) g.Node {
	title := s.LoaderTitle(name)
	return h.Button(h.Class("loader-name"), Colour(s, name), h.Aria("label", "Inspect "+title), h.Title("Inspect "+title), inspect(name, ""), g.Text(title))
}

// InspectClass is a link that opens a loader's class in the inspector.
func InspectClass(s *state.State, loader, class string, text g.Node) g.Node {
	return h.Button(h.Class("link"), h.Title("Inspect "+class+" of "+s.LoaderTitle(loader)), inspect(loader, class), text)
}

// ClassButton is a row for the class of a Define event, which opens it in the inspector.
func ClassButton(s *state.State, define int) g.Node {
	e := s.Run.Log.Event(define)
	namesakes := len(s.Now().Namesakes(e.Class))
	_, current := s.Current()
	key := [2]any{namesakes, define == current}
	return Part{Name: strconv.Itoa(define), Key: key, View: func(id g.Node) g.Node {
		shown := e.Class // the label holds all the visible text, so that a voice can name the button
		if namesakes > 1 {
			shown += " ×" + Number(namesakes)
		}
		return h.Button(id, h.Class("class"), Colour(s, e.Loader), h.Aria("label", "Inspect "+shown+" of "+s.LoaderTitle(e.Loader)), h.Title(PlainSentence(s, e)),
			Flag("namesake", namesakes > 1), Flag("new", define == current), inspect(e.Loader, e.Class), Cube, ClassName(e.Class, namesakes))
	}}
}
