package state

import (
	"cmp"
	"errors"
	"maps"
	"strings"

	"loaderlab/core/explain"
	"loaderlab/core/trace"
)

// The limits on the trace that the page keeps of one run.
const (
	MaxEvents     = 1_000_000
	MaxTraceBytes = 32 << 20
	// MaxOutputEvents keeps a program that prints a lot from crowding its loading out of the trace.
	MaxOutputEvents = 10_000
)

// Phase is how far a run has come.
type Phase int

// The phases.
const (
	NotRun Phase = iota
	Running
	Finished
	Stopped
	Broken // the engine could not carry the run through
)

// Run is the latest run of the arrangement.
type Run struct {
	ID       int // differs from that of every earlier run
	Phase    Phase
	Log      *trace.Log
	Cut      bool // the trace reached a limit, and lacks what came after
	ExitCode int
	Fault    string // why it is Broken
	// Args are those of the java launcher, if that runs in place of the scenario's driver.
	Args []string
	// Cards explain its failures once it has ended, and OpenCard is the index of the one that is unfolded.
	Cards    []*explain.Card
	OpenCard int
	// Changes is how it differs from the run before it, once it has finished.
	Changes Changes
	// Notes and Checks are what the lesson makes of it, once it has finished.
	Notes  []Note
	Checks []bool

	unfolded   []int          // the events that the timeline always shows
	errors     []int          // the events that tell of a failure, thrown or swallowed
	uncaught   *trace.Event   // the error that ended the main thread
	colours    map[string]int // of the loaders that the program made
	nextColour int
	explainer  *explain.Follower
}

func (s *State) forgetRun() {
	s.Run = Run{ID: s.Run.ID + 1, Log: new(trace.Log), colours: map[string]int{}}
	s.Playback = Playback{ShowJDK: s.Playback.ShowJDK}
}

func (s *State) checkRunnable() error {
	if len(s.Scenario.Steps) == 0 {
		return errors.New("there is nothing to run yet: add a step, or a jar that has a main method")
	}
	return cmp.Or(s.CheckRelease(s.Scenario.Release()), s.Scenario.Validate())
}

// CanRun reports whether nothing is missing for a run.
func (s *State) CanRun() bool { return s.checkRunnable() == nil }

// RunOnce starts a run, unless the one on the page is of the work as it is.
func (s *State) RunOnce() error {
	if s.Run.Phase == NotRun || s.Run.Phase == Broken || s.Build.Behind() {
		return s.startRun()
	}
	return nil
}

// Incoming reports whether files or a lesson are on their way, so that a run would be of the wrong work.
func (s *State) Incoming() bool { return s.Reading > 0 || s.Course.Wanted != "" }

func (s *State) startRun() error {
	s.Rerun = Rerun{On: s.Rerun.On}
	if s.Run.Phase == Running || s.Incoming() {
		return nil
	}
	if err := s.checkRunnable(); err != nil || s.waitForBuild() {
		return err
	}
	s.forgetRun()
	s.Run.Phase, s.Run.Args, s.Console = Running, s.LauncherArgs(), Console{}
	return nil
}

func (s *State) stopRun() {
	if s.Build.ThenRun {
		s.Build = Build{Edition: s.Build.Edition + 1, Stopped: true}
	}
	if s.arrival = ""; s.Run.Phase == Running {
		s.Run.Phase, s.Rerun = Stopped, Rerun{}
		s.explainRun()
	}
}

// JobFiles returns every file that a run sees, by its path in the working folder.
func (s *State) JobFiles() map[string][]byte {
	files := map[string][]byte{}
	for _, entry := range s.Files {
		maps.Copy(files, entry.Files)
	}
	return files
}

// Record adds events to the run's trace. Playback follows them unless the user has stepped back.
func (s *State) Record(events []trace.Event, cut bool) {
	run := &s.Run
	following := s.Playback.seen == run.Log.Len()
	for _, e := range events {
		born := e.Kind == trace.LoaderBorn
		arranged := born && s.Scenario.HasLoader(e.Loader) // it is on the canvas already
		if !arranged && !routine(&e) {
			run.unfolded = append(run.unfolded, run.Log.Len())
		}
		if born && !e.JDK && !arranged {
			run.colours[e.Loader] = s.freeColour(run.nextColour)
			run.nextColour = run.colours[e.Loader] + 1
		}
		if e.Fails() || e.Kind == trace.Swallowed {
			run.errors = append(run.errors, run.Log.Len())
		}
		run.Log.Append(e)
		if e.Uncaught && e.Thread == "main" {
			run.uncaught = run.Log.Event(run.Log.Len() - 1)
		}
	}
	s.explainer().CatchUp()
	run.Cut = run.Cut || cut
	if following {
		s.Playback.seen = run.Log.Len()
	}
}

// routine reports whether an event is folded away with the JDK's own loading.
func routine(e *trace.Event) bool {
	switch e.Kind {
	case trace.Output: // the frames of a stack trace read better in the console
		return strings.TrimSpace(e.Text) == "" || strings.HasPrefix(e.Text, "\tat ") || strings.HasPrefix(e.Text, "\t... ")
	case trace.Constraint: // most are with the boot loader, on String and the like, and can never fail
		return e.JDK || e.OK && strings.HasPrefix(e.Class, "java.")
	default:
		return e.JDK
	}
}

// Outcome returns the event that tells how a step ended (OK with Text, or Error and Message), or nil.
func (r *Run) Outcome(step int) *trace.Event {
	switch at, ended := r.End().Outcome(step); {
	case ended:
		return r.Log.Event(at)
	case r.Args == nil:
		return nil
	case r.uncaught == nil && r.Phase == Finished && r.ExitCode == 0:
		return &trace.Event{Kind: trace.StepEnd, OK: true}
	}
	return r.uncaught
}

// Stuck returns why the VM ended a program that could never have gone on, or "".
func (r *Run) Stuck() string {
	if r.Phase != Finished || r.Log.Len() == 0 || r.Log.Event(r.Log.Len()-1).Kind != trace.Exit {
		return ""
	}
	return r.Log.Event(r.Log.Len() - 1).Message
}

// Finish ends the run, with the reason if the engine could not carry it through.
func (s *State) Finish(exitCode int, fault string) {
	s.Run.Phase, s.Run.ExitCode, s.Run.Fault = Finished, exitCode, fault
	if fault != "" {
		s.Run.Phase = Broken
	}
	s.explainRun()
	s.compareRun()
	s.judgeRun()
	s.finishArrival()
}

// End returns the state of the trace after its last event.
func (r *Run) End() trace.State { return r.Log.At(r.Log.Len()) }
