package state

import (
	"errors"
	"maps"

	"loaderlab/core/trace"
)

// The limits on the trace that the page keeps of one run.
const (
	MaxEvents     = 100_000
	MaxTraceBytes = 24 << 20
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

	unfolded   []int          // the events that are not the JDK's own loading
	colours    map[string]int // of the loaders that the program made
	nextColour int
}

func (s *State) forgetRun() {
	s.Run = Run{ID: s.Run.ID + 1, Log: new(trace.Log), colours: map[string]int{}}
	s.Playback = Playback{ShowJDK: s.Playback.ShowJDK}
}

func (s *State) startRun() error {
	if s.Run.Phase == Running {
		return nil
	}
	if len(s.Scenario.Steps) == 0 {
		return errors.New("there is nothing to run yet: add a step, or a jar that has a main method")
	}
	if err := s.Scenario.Validate(); err != nil {
		return err
	}
	s.forgetRun()
	s.Run.Phase, s.Console = Running, Console{}
	return nil
}

func (s *State) stopRun() {
	if s.Run.Phase == Running {
		s.Run.Phase = Stopped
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
		if !e.JDK && !arranged {
			run.unfolded = append(run.unfolded, run.Log.Len())
		}
		if born && !e.JDK && !arranged {
			run.colours[e.Loader] = s.freeColour(run.nextColour)
			run.nextColour = run.colours[e.Loader] + 1
		}
		run.Log.Append(e)
	}
	run.Cut = run.Cut || cut
	if following {
		s.Playback.seen = run.Log.Len()
	}
}

// Finish ends the run, with the reason if the engine could not carry it through.
func (s *State) Finish(exitCode int, fault string) {
	s.Run.Phase, s.Run.ExitCode, s.Run.Fault = Finished, exitCode, fault
	if fault != "" {
		s.Run.Phase = Broken
	}
}

// End returns the state of the trace after its last event.
func (r *Run) End() trace.State { return r.Log.At(r.Log.Len()) }
