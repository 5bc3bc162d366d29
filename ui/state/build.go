package state

import (
	"slices"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
)

// built is the change that a finished compilation makes. It is no edit of the user's, so undo passes over it.
const built Verb = "built"

// Build is how far the files are behind the sources. Until those compile, the files and the run stay as they were.
type Build struct {
	// Edition counts the changes to what the compiler is given.
	Edition int
	// Due is set from such a change until its compilation ends.
	Due bool
	// ThenRun is set while Run waits for that.
	ThenRun bool
	// Refused is set if Run was pressed, and the sources did not compile.
	Refused bool
	// Stopped is set if Stop was pressed while Run waited.
	Stopped bool

	Problems source.Problems
	Fault    string // why the compiler could not work
}

// Behind reports whether the files are behind the sources.
func (b *Build) Behind() bool { return b.Due || b.Stopped || b.Fails() }

// Fails reports whether the latest compilation went wrong.
func (b *Build) Fails() bool { return b.Fault != "" || b.Problems.Fails() }

// BuildInput returns what to compile. Later edits do not reach it.
func (s *State) BuildInput() (*scenario.Scenario, []*archive.Entry) {
	v := s.version()
	arrangement := v.arrangement()
	return &arrangement, s.given()
}

// given returns the jars and folders as they were added.
func (s *State) given() (entries []*archive.Entry) {
	for _, entry := range s.Files {
		if !entry.Assembled {
			entries = append(entries, entry)
		} else if entry.Base != nil {
			entries = append(entries, entry.Base)
		}
	}
	return entries
}

// sourcesChanged follows a change to the sources or the given files. A keystroke always waits for a pause.
func (s *State) sourcesChanged(typed bool) {
	s.Build.Edition, s.Build.Stopped = s.Build.Edition+1, false
	if s.Build.Due = typed || !source.IsBuilt(&s.Scenario, s.given()); !s.Build.Due {
		s.Build = Build{Edition: s.Build.Edition}
		s.install()
	}
}

// FinishBuild takes in what source.Build made of an edition.
func (s *State) FinishBuild(edition int, units []scenario.Unit, problems source.Problems, err error) {
	if edition != s.Build.Edition || !s.Build.Due {
		return
	}
	thenRun := s.Build.ThenRun
	s.Build = Build{Edition: edition, Problems: problems}
	if err != nil {
		s.Build.Fault = err.Error()
	} else {
		s.Scenario.Sources = units
	}
	if s.Build.Fails() {
		if s.Build.Refused = thenRun; thenRun && err == nil && s.typing.Do == StartRun { // or the cursor would jump from under the next keys
			s.showProblem(slices.IndexFunc(problems, func(p source.Problem) bool { return p.Error }))
		}
		return
	}
	s.track(Action{Do: built}, func() {
		if s.install(); thenRun {
			if err := s.startRun(); err != nil {
				s.refuse(err)
			}
		}
	})
}

// install brings the files up to date with the compiled sources.
func (s *State) install() {
	before := slices.Clone(s.Files)
	if s.assemble(); !slices.Equal(before, s.Files) {
		s.followMain(before)
		s.forgetRun()
	}
}

func (s *State) assemble() {
	var files []*archive.Entry
	for _, entry := range s.Files {
		if entry.Assembled && s.Scenario.Unit(entry.Name) == nil {
			entry = entry.Base
		}
		if entry != nil {
			files = append(files, entry)
		}
	}
	s.Files = files
	for i := range s.Scenario.Sources {
		s.assembleUnit(&s.Scenario.Sources[i])
	}
}

// assembleUnit leaves a file alone if nothing in it has changed, so that the run stays too.
func (s *State) assembleUnit(unit *scenario.Unit) {
	entry, err := source.Assemble(unit, archive.Named(s.given(), unit.Into))
	switch i := s.fileIndex(unit.Into); {
	case err != nil:
		s.refuse(err)
	case i < 0:
		s.Files = append(s.Files, entry)
	case !s.Files[i].Assembled || s.Files[i].Digest() != entry.Digest():
		s.Files[i] = entry
	}
}

// followMain keeps a main step with its program when the class gets another name, as when one is pasted over it.
// The file may be empty, or lack a main method, in between.
func (s *State) followMain(before []*archive.Entry) {
	earlier := s.Code.lostMains
	s.Code.lostMains = map[string][]string{}
	for _, was := range before {
		now, mains := s.File(was.Name), slices.Concat(was.Mains, earlier[was.Name])
		if now == nil || !now.Assembled {
			continue
		}
		if len(now.Mains) == 0 {
			s.Code.lostMains[was.Name] = mains
		}
		for i, step := range s.Scenario.Steps {
			if len(now.Mains) == 1 && step.Do == scenario.Main && slices.Contains(mains, step.Class) && !now.Has(step.Class) {
				s.Scenario.Steps[i].Class = now.Mains[0]
			}
		}
	}
}

// waitForBuild reports whether Run has to wait for the compiler. After a failure, that gets another try.
func (s *State) waitForBuild() bool {
	if s.Build.Behind() {
		s.Build.Due, s.Build.ThenRun, s.Build.Stopped = true, true, false
	}
	return s.Build.Due
}

// Busy reports whether a run is under way, or waits for the compiler.
func (s *State) Busy() bool { return s.Run.Phase == Running || s.Build.ThenRun }
