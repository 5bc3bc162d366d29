package state

import (
	"cmp"
	"slices"

	"loaderlab/core/deploy"
)

// Verb names a kind of Action.
type Verb string

// The verbs, with the fields of an Action that each reads.
const (
	AddLoader    Verb = "add-loader"
	RemoveLoader Verb = "remove-loader" // Name
	StartRename  Verb = "start-rename"  // Name
	Rename       Verb = "rename"        // Name, and the new one in Value
	SetParent    Verb = "set-parent"    // Name, and the parent in Value
	SetPolicy    Verb = "set-policy"    // Name, Value
	PutFile      Verb = "put-file"      // the file Name goes on the loader Value
	TakeFile     Verb = "take-file"     // entry Index leaves the path of the loader Name
	RemoveFile   Verb = "remove-file"   // Name
	UseMain      Verb = "use-main"      // the class Value of the file Name
	AddStep      Verb = "add-step"      // Name, or else Value, is what it does
	RemoveStep   Verb = "remove-step"   // Index
	RaiseStep    Verb = "raise-step"    // Index
	EditStep     Verb = "edit-step"     // Index, the scenario format's key in Name, Value
	OpenExample  Verb = "open-example"
	Clear        Verb = "clear"
	Undo         Verb = "undo"
	Redo         Verb = "redo"

	StartRun Verb = "run"
	StopRun  Verb = "stop"

	Seek       Verb = "seek"       // to the position in Value
	SeekEvent  Verb = "seek-event" // to just after event Index of the log
	Move       Verb = "move"       // by Index positions
	TogglePlay Verb = "toggle-play"
	Tick       Verb = "tick" // playback's clock
	ToggleJDK  Verb = "toggle-jdk"

	Cancel Verb = "cancel" // ends a rename or a drag, and closes the notices and settings
)

// Action is something that the user does. It is plain data, so that a view can attach it to an element.
type Action struct {
	Do    Verb   `json:"do"`
	Name  string `json:"name,omitempty"`
	Index int    `json:"index,omitempty"`
	// Value comes from the control that was changed, or is the loader that something was dropped on.
	Value string `json:"value,omitempty"`
	// Key is a key of a loader in the scenario format.
	Key string `json:"key,omitempty"`
	// Slot is the entry of a path, counted from 1, before which a file goes. 0 is the end.
	Slot int `json:"slot,omitempty"`
	// Typed marks one keystroke of an edit in a text field.
	Typed bool `json:"typed,omitempty"`
}

// Apply carries out an action. One that cannot be carried out changes nothing and leaves a Notice.
func (s *State) Apply(a Action) {
	if s.Playback.apply(a, &s.Run) {
		s.followMarks()
		return
	}
	if a.Do == Paste && deploy.ReadCommand(a.Value) != nil {
		a.Do = PasteCommand
	}
	if s.Camera.apply(a) || s.Selection.apply(a) || s.applyCourse(a) || s.applyDialog(a) || s.lookAtFindings(a) {
		return
	}
	if s.Place.ReadOnly && !slices.Contains([]Verb{StartRun, StopRun, OpenCard, OpenSource, ApplySolution, RestartLesson, TryRelease, Cancel}, a.Do) {
		return
	}
	if a.Do == Rename && s.Renaming != a.Name {
		return // the field lost the focus after its edit had ended
	}
	if a.Do == AddRow && (a.Value == "" || s.Settings.Loader != a.Name) {
		return // the focus only passed through the field, or left it when the settings were cancelled
	}
	s.Notices, s.Drag, s.typing, s.Course.Gallery = nil, Drag{}, a, false
	s.track(a, func() {
		if err := s.apply(a); err != nil {
			s.refuse(err)
		}
	})
}

func (s *State) apply(a Action) error {
	switch a.Do {
	case AddLoader:
		return s.addLoader()
	case RemoveLoader:
		s.removeLoader(a.Name)
	case StartRename:
		s.Renaming = a.Name
	case Rename:
		return s.rename(a.Name, a.Value)
	case SetParent:
		return s.setParent(a.Name, a.Value)
	case SetPolicy:
		s.setPolicy(a.Name, a.Value)
	case PutFile:
		return s.putFile(a.Name, a.Value, a.Slot)
	case MoveEntry, CopyEntry:
		return s.moveEntry(a)
	case OpenSettings:
		s.openSettings(a.Name)
	case SetKind, SetKey, AddRow, RemoveRow, RaisePlace:
		return s.configure(a)
	case TakeFile:
		s.takeFile(a.Name, a.Index)
	case RemoveFile:
		s.removeFile(a.Name)
	case LayOutAs:
		return s.layOutAs(a.Value)
	case PasteCommand:
		return s.pasteCommand(a.Value)
	case UseMain:
		s.setUp(a.Name, a.Value, nil)
	case AddStep:
		s.addStep(cmp.Or(a.Name, a.Value))
	case RemoveStep, RaiseStep, EditStep:
		s.changeStep(a)
	case SetProperties:
		s.setProperties(a.Value)
	case SetStdin:
		s.setStdin(a.Value)
	case ShowCode, ShowSetUp:
		s.Code.Shown = a.Do == ShowCode
	case OpenSource:
		s.openSource(cmp.Or(a.Name, a.Value), a.Index)
	case OpenProblem:
		s.showProblem(a.Index)
	case EditSource, NewSource, MoveSource, RenameSource, RemoveSource, PutFirst, Paste:
		return s.applyCode(a)
	case SetRelease, TryRelease:
		s.Dialog = Dialog{}
		return s.setRelease(a)
	case ShowAsJava:
		return s.showAsJava(a.Name)
	case ApplySolution, RestartLesson:
		return s.applyLab(a.Do)
	case OpenExample:
		return s.openExample()
	case Clear:
		s.offerUndo("Removed your loaders and steps" + s.andExample() + ".")
		s.clear()
	case Undo:
		s.travel(&s.history.past, &s.history.future)
	case Redo:
		s.travel(&s.history.future, &s.history.past)
	case OpenCard:
		s.openCard(a.Index)
	case ApplyFix:
		return s.applyFix(a.Index)
	case SetTarget, AddEntryPoint, RemoveEntryPoint, FixFinding, ProveFinding, CheckLoose:
		return s.applyFindings(a)
	case StartRun:
		s.withdrawFindings()
		return s.startRun()
	case StopRun:
		s.stopRun()
	case Cancel:
		s.Renaming, s.Settings, s.Dialog = "", Settings{}, Dialog{}
	default:
	}
	return nil
}

// Check says why dropping what is dragged on the loader in the action's Value would be refused.
func (s *State) Check(a Action) error {
	switch a.Do {
	case SetParent:
		return s.checkParent(a.Name, a.Value)
	case MoveEntry, CopyEntry:
		return s.checkMove(a)
	default:
		return s.checkPut(a.Name, a.Value)
	}
}

// Shortcut returns the action of a key, by its DOM name, that is pressed outside any field.
func Shortcut(key string) (Action, bool) {
	const allTheWay = 1 << 30
	action, ok := map[string]Action{
		"ArrowLeft":  {Do: Move, Index: -1},
		"ArrowRight": {Do: Move, Index: 1},
		"Home":       {Do: Move, Index: -allTheWay},
		"End":        {Do: Move, Index: allTheWay},
		"o":          {Do: StepOver},
		"b":          {Do: StepBackOver},
		"e":          {Do: NextError},
		" ":          {Do: TogglePlay},
	}[key]
	return action, ok
}
