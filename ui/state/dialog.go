package state

import (
	"cmp"
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"loaderlab/core/lab"
)

// The verbs of the dialogs.
const (
	OpenDialog  Verb = "open-dialog"  // Name
	SetEmbed    Verb = "set-embed"    // the option Name becomes Value, or is switched
	TogglePane  Verb = "toggle-pane"  // Name, in an embed
	TypeAddress Verb = "type-address" // Value
)

// The verbs that the page carries out while a dialog waits.
const (
	SaveFile        Verb = "save-file"
	SaveProject     Verb = "save-project"
	SavePage        Verb = "save-page"
	SaveEmbed       Verb = "save-embed"
	KeepEverything  Verb = "keep-everything"
	CompareReleases Verb = "compare-releases"
	FetchAddress    Verb = "fetch-address"
	ResumeWork      Verb = "resume-work" // the one whose id is Name
	ForgetWork      Verb = "forget-work" // the same
)

// OpenWhole leaves an embed for the whole page. The page carries it out.
const OpenWhole Verb = "open-whole"

// MaxInAddress is the longest payload of an address that stays in this browser, which refuses one of twice that.
const MaxInAddress = 1 << 20

// The dialogs.
const (
	ShareDialog    = "share"
	EmbedDialog    = "embed"
	SaveDialog     = "save"
	ContrastDialog = "contrast"
	AddressDialog  = "address"
)

// Place is where the page is.
type Place struct {
	Address  string // of the site's folder
	Releases []int  // those that it has, or nil for all
	Embedded bool
	ReadOnly bool
	Partial  bool // it is a copy with only some of the library
	Single   bool // it is one file
	Failed   bool // it is an embed whose lab could not be opened
}

// Private reports whether others cannot open the page's address.
func (p Place) Private() bool {
	address, err := url.Parse(p.Address)
	if err != nil || address.Scheme == "file" {
		return true
	}
	host := strings.TrimSuffix(address.Hostname(), ".")
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || ip.IsUnspecified() || host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// Dialog is the one that is open, if Name is set.
type Dialog struct {
	Name string
	// Lab is the work as it was when the dialog opened, and Link and Preview its payloads, where it is not too large for them.
	Lab           *lab.Lab
	Link, Preview string
	Address       string // as typed so far

	// Errand is what the page is doing for the dialog, and Outcome what came of the last one, Done.
	Errand, Done Action
	Outcome      string
	Failed       bool

	Contrast *Contrast
	Earlier  []EarlierWork
	Offline  Offline
}

// EarlierWork is an autosave that this tab does not have in hand.
type EarlierWork struct{ ID, Title, When string }

// Offline is how much of the site is kept in the browser.
type Offline struct {
	Known, Ready  bool
	Missing, Kept int    // bytes
	Fault         string // why nothing can be
}

// Embedding is how an embed is to look.
type Embedding struct {
	Panes                      []string
	Theme                      string
	Fixed, Compact, PlainFrame bool
	// WithCompiler is for the copies that are saved.
	WithCompiler bool
}

// EmbedPanes lists the panes that an embed can have, and UsualPanes those that it has unless it says.
func EmbedPanes() []string {
	return []string{"lesson", "canvas", "playback", "why", "console", "code", "steps", "files", "timeline", "findings", "classes"}
}

// UsualPanes is as in frame.js.
func UsualPanes() []string { return EmbedPanes()[:5] }

// applyDialog reports whether the action is one of the dialogs'.
func (s *State) applyDialog(a Action) bool {
	d, e := &s.Dialog, &s.Embedding
	switch a.Do {
	case OpenDialog:
		s.openDialog(a.Name)
	case TypeAddress:
		d.Address = a.Value
	case TogglePane:
		e.Panes = slices.DeleteFunc(EmbedPanes(), func(pane string) bool { return slices.Contains(e.Panes, pane) == (pane == a.Name) })
	case SetEmbed:
		if flag := map[string]*bool{"fixed": &e.Fixed, "compact": &e.Compact, "frame": &e.PlainFrame, "compiler": &e.WithCompiler}[a.Name]; flag != nil {
			*flag = !*flag
		} else {
			e.Theme = a.Value
		}
	case SaveFile, SaveProject, SavePage, SaveEmbed, KeepEverything, FetchAddress, ResumeWork, ForgetWork:
		if d.Errand.Do == "" {
			d.Errand, d.Done = a, Action{}
		}
	default:
		return false
	}
	return true
}

func (s *State) openDialog(name string) {
	s.Dialog, s.Playback.Playing, s.Course.Gallery, s.Notices = Dialog{Name: name}, false, false, nil
	if name == ContrastDialog {
		s.Dialog.Errand = Action{Do: CompareReleases}
	}
	if d := &s.Dialog; name == ShareDialog || name == EmbedDialog {
		var err error
		d.Lab = s.Lab()
		if d.Link, err = d.Lab.Link(); err != nil && !errors.Is(err, lab.ErrTooLarge) {
			s.Refuse(err)
		} else if name == EmbedDialog {
			d.Preview, _ = d.Lab.Payload(MaxInAddress)
		}
	}
}

// FinishErrand says what came of the dialog's errand.
func (s *State) FinishErrand(errand Action, outcome string, err error) {
	if err != nil {
		outcome = err.Error()
	}
	if d := &s.Dialog; d.Errand == errand {
		d.Errand, d.Done, d.Outcome, d.Failed = Action{}, errand, outcome, err != nil
	} else if err != nil {
		s.refuse(err)
	}
}

// GivenLesson returns the name of the lesson in hand if it is one of the site's and is as given, or else "".
func (s *State) GivenLesson() string {
	if s.Lesson == nil || s.Origin != FromExample || strings.HasPrefix(s.Lesson.Name, VisitPrefix) {
		return ""
	}
	return s.Lesson.Name
}

// Fragment returns what follows the site's address in a link to the work in hand, or "" if that is too large.
func (s *State) Fragment(payload string) string {
	if name := s.GivenLesson(); name != "" {
		if view := s.View(); view != nil && !view.ShowJDK {
			return "#lesson=" + name + s.ReleaseHint() + "&step=" + cmp.Or(view.Step, "end")
		}
		return "#lesson=" + name + s.ReleaseHint()
	}
	if payload == "" {
		return ""
	}
	return "#" + strings.TrimPrefix(s.ReleaseHint()+"&lab=", "&") + payload
}
