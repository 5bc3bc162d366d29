// Package state holds all that the page knows, and every change that can be made to it.
// It touches neither the DOM nor the engine: the page renders it, and runs what it asks for.
package state

import (
	"loaderlab/core/archive"
	"loaderlab/core/deploy"
	"loaderlab/core/lesson"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// State is the page's model. Views read it; its methods change it.
type State struct {
	Files []*archive.Entry
	// Scenario is the arrangement. It always declares app, first.
	Scenario scenario.Scenario
	Stdin    string // the program's standard input
	Origin   Origin
	Example  *lesson.Pack
	Lesson   *Lesson
	Course   Course
	Code     Code
	Build    Build

	Run       Run
	Rerun     Rerun
	Console   Console
	Download  Download
	Playback  Playback
	Selection Selection
	Findings  Findings

	Place     Place
	Dialog    Dialog
	Embedding Embedding
	// Revision counts the changes that are worth saving, and Unsaved says why the last one could not be.
	Revision int
	Unsaved  string

	Notices   []Notice
	Camera    Camera
	Settings  Settings
	Renaming  string // the loader whose name is being edited
	Reading   int    // how many drops are still being taken in
	Drag      Drag
	Viewports map[string]Viewport

	previous *digest // of the latest run of this arrangement that finished

	borrowed []string // the example's jars and folders
	history  history
	command  *deploy.Command // that the arrangement was made from, until that is edited
	colours  map[string]int
	arrival  string // the step to go to once the run ends
	typing   Action // the latest, whose field is offered names
}

// Origin says who made the arrangement. Only one that the user did not make is ever replaced.
type Origin int

// The origins. Autosaves hold their numbers.
const (
	Blank       Origin = iota
	FromExample        // the opening example or a lesson, untouched
	Automatic          // made to run a dropped program, untouched
	Edited
)

// Notice is a message about the last thing that the user did.
type Notice struct {
	Text    string
	Problem bool
	// Undoable has the notice offer Undo.
	Undoable bool
}

// Drag is a drag in progress.
type Drag struct {
	// Action is what a drop does. Its Value is the loader under the pointer, if any.
	Action Action
	// FromOutside is set while files from another program are over the page.
	FromOutside bool
}

// Viewport is the visible part of a pane that scrolls or scales, in CSS pixels.
type Viewport struct {
	Top, Left, Width, Height int
	Whole                    bool   // what is out of view is wanted too, for a picture
	Followed                 string // the point that it was last scrolled to show
}

// Download is the progress of the library's parts that are on their way, in bytes.
type Download struct {
	Active        bool
	Compiler      bool // they are for the compiler
	Loaded, Total int
}

// New returns a state with the built-in loaders and nothing else.
func New() *State {
	s := &State{Selection: Selection{Tab: TimelineTab}, Viewports: map[string]Viewport{}, Course: Course{desks: map[string]desk{}}}
	s.Embedding.Panes = UsualPanes()
	s.arrange(scenario.Scenario{}, Blank)
	return s
}

// arrange replaces the whole arrangement.
func (s *State) arrange(from scenario.Scenario, origin Origin) {
	s.Scenario = scenario.Scenario{Version: scenario.Version, Java: from.Release(), Target: from.Target, Serve: from.Serve, Steps: from.Steps}
	s.Scenario.Properties, s.Scenario.Sources, s.Stdin = from.Properties, from.Sources, ""
	s.Scenario.Loaders = []scenario.Loader{{Name: trace.App}}
	s.colours = map[string]int{}
	for _, builtIn := range trace.BuiltIn() {
		s.assignColour(builtIn.Name)
	}
	for _, loader := range from.Loaders {
		if loader.Name == trace.App {
			s.app().Path, s.app().Provides, s.app().Entries = loader.Path, loader.Provides, loader.Entries
		} else if scenario.IsBuiltIn(loader.Name) {
			*s.declare(loader.Name) = scenario.Loader{Name: loader.Name, Path: loader.Path, Provides: loader.Provides, Entries: loader.Entries}
		} else {
			s.Scenario.Loaders = append(s.Scenario.Loaders, loader)
			s.assignColour(loader.Name)
		}
	}
	s.undeclare()
	s.edited()
	s.previous = nil
	s.Origin, s.Console, s.Renaming = origin, Console{}, ""
	s.Rerun, s.Settings, s.Camera = Rerun{}, Settings{}, Camera{Whole: s.Place.Embedded}
}

func (s *State) app() *scenario.Loader { return &s.Scenario.Loaders[0] }

// edited ends and forgets the run, whose trace no longer describes the arrangement.
func (s *State) edited() {
	s.Origin, s.command = Edited, nil
	s.forgetRun()
}

func (s *State) inform(text string) { s.Notices = append(s.Notices, Notice{Text: text}) }

func (s *State) refuse(err error) {
	s.Notices = append(s.Notices, Notice{Text: err.Error(), Problem: true})
}
