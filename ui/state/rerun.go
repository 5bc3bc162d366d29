package state

// Rerun is how edits come to run by themselves.
type Rerun struct {
	// On is set while the latest run of this arrangement was a quick one.
	On bool
	// Due is set from an edit until its run starts.
	Due bool

	// held stays on the screen from an edit until its run ends, so that the page changes once.
	held *results
}

// results is what the page shows of a run.
type results struct {
	run      Run
	playback Playback
	arranged []string // the loaders that the run's arrangement had
}

func (s *State) results() *results {
	if held := s.Rerun.held; held != nil {
		current := *held
		current.run.ID = s.Run.ID
		return &current
	}
	return &results{s.Run, s.Playback, s.LoaderNames()}
}

// planRerun follows an edit that has discarded a run.
func (s *State) planRerun(shown *results) {
	s.Rerun.Due, s.Rerun.held = s.Rerun.On && s.checkRunnable() == nil, nil
	if s.Rerun.Due && shown.run.Phase == Finished {
		s.Rerun.held = shown
	}
}

// StartRerun starts the run that is Due.
func (s *State) StartRerun() {
	held := s.Rerun.held
	if s.Rerun.Due && s.startRun() == nil && s.Run.Phase == Running {
		s.Rerun.held = held
	}
}

// Holding reports whether the results of the run before the last edit are still to be shown.
func (s *State) Holding() bool { return s.Rerun.held != nil }

// Release shows the present run, however far it has come.
func (s *State) Release() { s.Rerun.held = nil }

// Timed takes note of whether a run that has just ended by itself was quick.
func (s *State) Timed(quick bool) { s.Rerun = Rerun{On: quick && s.Run.Phase == Finished} }

// WithHeldRun returns the state to draw the arrangement from: while Holding, one with the held results.
func (s *State) WithHeldRun() *State {
	if !s.Holding() {
		return s
	}
	shown := *s
	shown.Run, shown.Playback = s.Rerun.held.run, s.Rerun.held.playback
	return &shown
}
