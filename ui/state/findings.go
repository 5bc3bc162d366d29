package state

import (
	"cmp"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/diagnose"
	"loaderlab/core/stacktrace"
)

// The verbs that change what the Findings tab shows.
const (
	OpenFinding    Verb = "open-finding" // or close it: Index
	ToggleNotes    Verb = "toggle-notes"
	MoreFindings   Verb = "more-findings"
	TypeWhere      Verb = "type-where"       // Value
	TypeEntryPoint Verb = "type-entry-point" // Value
	ToggleTrace    Verb = "toggle-trace"
	TypeTrace      Verb = "type-trace" // Value
	CheckAgain     Verb = "check-again"
)

// The verbs that the page carries out for the Findings tab.
const (
	StopCheck  Verb = "stop-check"
	CopyReport Verb = "copy-report"
)

// FindingsAtOnce is how many findings are listed at first, and added on request.
const FindingsAtOnce = 50

// Findings is what the checker has said of the arrangement, and how much of that is unfolded.
type Findings struct {
	// Stale is set from an edit until it has been checked.
	Stale    bool
	Progress *Progress // nil unless the checker is at work
	Copied   string    // what came of Copy report, for a moment

	ShowNotes  bool
	More       int
	Where      string // as typed
	EntryPoint string // the same
	// Suggestions complete whichever of those two was typed in last.
	Suggestions []string
	Trace       Trace

	checked, sought Answer
	opened          *diagnose.Finding
	offered         bool // the tab opened by itself, and has not been used
}

// Trace is a pasted stack trace.
type Trace struct {
	Shown   bool
	Text    string
	Reading *stacktrace.Reading
	// Match is the finding that is its cause, if there is one.
	Match *diagnose.Finding
}

// Checked returns the last answer on what is wrong.
func (f *Findings) Checked() Answer { return f.checked }

// Report returns the last report, or nil.
func (f *Findings) Report() *diagnose.Report { return f.checked.Report }

// All returns the findings of the last report.
func (f *Findings) All() []*diagnose.Finding {
	if f.Report() == nil {
		return nil
	}
	return f.Report().Findings
}

// Count returns how many findings have a severity.
func (f *Findings) Count(severity diagnose.Severity) int {
	if f.Report() == nil {
		return 0
	}
	return f.Report().Count(severity)
}

// Query returns the name that is looked for.
func (f *Findings) Query() string { return strings.TrimSpace(f.Where) }

// Sought returns the last answer on where a name is, and whether that is the Query's.
func (f *Findings) Sought() (answer Answer, current bool) {
	return f.sought, !f.Stale && f.sought.asked.same(Question{f.checked.asked.Subject, f.Query()})
}

// findingKey knows a finding again after an edit.
func findingKey(f *diagnose.Finding) string {
	return strings.Join([]string{string(f.Code), f.Class, f.Message.String()}, "\n")
}

// Open returns the finding that is unfolded, or nil.
func (f *Findings) Open() *diagnose.Finding { return f.opened }

// LitFinding returns the finding whose loaders and jars stand out on the canvas, or nil.
func (s *State) LitFinding() *diagnose.Finding {
	if s.Selection.Tab != FindingsTab {
		return nil
	}
	return s.Findings.Open()
}

// lookAtFindings reports whether the action is one that only changes what the tab shows.
func (s *State) lookAtFindings(a Action) bool {
	switch f := &s.Findings; a.Do {
	case OpenFinding:
		if finding := f.at(a.Index); finding == f.opened {
			f.opened = nil
		} else {
			f.opened = finding
		}
	case ToggleNotes:
		f.ShowNotes = !f.ShowNotes
	case MoreFindings:
		f.More += FindingsAtOnce
	case TypeWhere:
		f.Where, f.Suggestions = a.Value, matching(s.classesAndResources, strings.TrimSpace(a.Value))
	case TypeEntryPoint:
		f.EntryPoint, f.Suggestions = a.Value, s.ClassNames(a.Value)
	case ToggleTrace:
		f.Trace = Trace{Shown: !f.Trace.Shown}
	case TypeTrace:
		f.takeTrace(a.Value, stacktrace.Read(a.Value))
	case Paste:
		reading := stacktrace.Read(a.Value)
		if reading == nil || declaresType(a.Value) && !strings.Contains(a.Value, ".java:") {
			return false
		}
		s.Selection.Tab, s.Course.Gallery, f.Where = FindingsTab, false, ""
		f.takeTrace(a.Value, reading)
	case CheckAgain:
		f.forget()
	default:
		return false
	}
	s.Findings.offered = false
	return true
}

func (s *State) classesAndResources(yield func(string) bool) {
	for class := range s.classes(false) {
		if !yield(class) {
			return
		}
	}
	for name := range s.resources {
		if strings.HasSuffix(name, ".class") || !yield(name) { // those come last
			return
		}
	}
}

func (f *Findings) at(index int) *diagnose.Finding {
	if index < 0 || index >= len(f.All()) {
		return nil
	}
	return f.All()[index]
}

func (f *Findings) takeTrace(text string, reading *stacktrace.Reading) {
	const kept = 64 << 10 // every paint writes it
	f.Trace = Trace{Shown: true, Text: strings.ToValidUTF8(text[:min(len(text), kept)], ""), Reading: reading}
	f.matchTrace()
}

// matchTrace unfolds the cause of the pasted trace, if the report has it.
func (f *Findings) matchTrace() {
	if f.Trace.Match = nil; f.Trace.Reading != nil && f.Report() != nil {
		f.Trace.Match = f.at(f.Trace.Reading.Match(f.Report()))
		f.opened = cmp.Or(f.Trace.Match, f.opened)
	}
}

// reopen keeps a finding unfolded from one report to the next. Where that is gone, the first error takes its place.
func (f *Findings) reopen(first bool) {
	was := f.opened
	f.opened = nil
	if was != nil {
		f.opened = f.at(slices.IndexFunc(f.All(), func(each *diagnose.Finding) bool { return findingKey(each) == findingKey(was) }))
	}
	if f.opened == nil && (first || was != nil) && f.Count(diagnose.Error) > 0 {
		f.opened = f.All()[0]
	}
	f.matchTrace()
}

// LooseJars returns the dropped files with classes that are on no loader, and so are not checked.
func (s *State) LooseJars() (names []string) {
	used := map[string]bool{}
	for _, file := range s.Scenario.Files() {
		used[strings.TrimSuffix(file.Path, "/")] = true
	}
	for _, file := range s.Files {
		if s.IsDropped(file) && len(file.Classes) > 0 && !used[file.Name] {
			names = append(names, file.Name)
		}
	}
	return names
}

// AwaitsOwnArrangement reports whether the user has brought jars or a trace to the untouched example, whose findings would mislead.
func (s *State) AwaitsOwnArrangement() bool {
	return s.Origin == FromExample && s.Lesson == nil && (s.Findings.Trace.Reading != nil || s.LooseJars() != nil)
}

// withdrawFindings goes back to the timeline for a run, if the user never asked to leave it.
func (s *State) withdrawFindings() {
	if f := &s.Findings; f.offered && s.Selection.Tab == FindingsTab {
		s.Selection.Tab, f.offered = TimelineTab, false
	}
}

// OfferFindings opens the tab if jars have come since some files were all, and nothing of the user's can run.
func (s *State) OfferFindings(before []*archive.Entry) {
	newJar := slices.ContainsFunc(s.Files, func(file *archive.Entry) bool {
		return s.IsDropped(file) && !file.Folder && !slices.Contains(before, file)
	})
	if newJar && s.Lesson == nil && (len(s.Scenario.Steps) == 0 || s.Origin == FromExample) {
		if s.Selection.Tab != FindingsTab {
			s.Selection.Tab, s.Findings.offered = FindingsTab, true
		}
		if s.Findings.Trace.Reading != nil && s.Origin != Edited && s.LooseJars() != nil { // the trace has asked for them
			s.Apply(Action{Do: CheckLoose})
		}
	}
}
