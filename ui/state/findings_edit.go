package state

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/classfile"
	"loaderlab/core/scenario"
)

// The verbs by which the Findings tab edits the arrangement.
const (
	SetTarget        Verb = "set-target"         // Value ends in its number
	AddEntryPoint    Verb = "add-entry-point"    // the class that has been typed
	RemoveEntryPoint Verb = "remove-entry-point" // Name
	FixFinding       Verb = "fix-finding"        // Index
	ProveFinding     Verb = "prove-finding"      // Index
	CheckLoose       Verb = "check-loose"        // puts the LooseJars on app
)

func (s *State) applyFindings(a Action) error {
	s.Findings.offered = false
	switch finding := s.Findings.at(a.Index); {
	case a.Do == SetTarget:
		s.setTarget(a.Value)
	case a.Do == AddEntryPoint:
		return s.addEntryPoint(classfile.Dotted(strings.TrimSpace(s.Findings.EntryPoint)))
	case a.Do == RemoveEntryPoint:
		for i := range s.Scenario.Loaders {
			s.Scenario.Loaders[i].Entries = without(s.Scenario.Loaders[i].Entries, []string{a.Name})
		}
	case a.Do == CheckLoose:
		s.checkLoose()
	case finding == nil || s.Findings.Stale: // it speaks of paths as they were
	case a.Do == FixFinding && finding.Change != nil:
		finding.Change.Apply(&s.Scenario)
		s.edited()
	case a.Do == ProveFinding && finding.Proof != nil:
		return s.prove(finding.Proof)
	}
	return nil
}

// setTarget leaves the run alone, as addEntryPoint does: neither changes what it does.
func (s *State) setTarget(label string) {
	target, _ := strconv.Atoi(label[strings.LastIndex(label, " ")+1:])
	if target == s.Scenario.Release() {
		s.Scenario.Target = 0
	} else if target >= scenario.OldestTarget && target <= scenario.Release {
		s.Scenario.Target = target
	}
}

// addEntryPoint gives a class to each loader that has it on its path.
func (s *State) addEntryPoint(class string) error {
	if class == "" {
		return nil
	}
	found := false
	for i := range s.Scenario.Loaders {
		l := &s.Scenario.Loaders[i]
		if slices.ContainsFunc(l.Path, func(name string) bool { return s.File(name) != nil && s.File(name).Has(class) }) {
			l.Entries, found = append(without(l.Entries, []string{class}), class), true
		}
	}
	if !found {
		return fmt.Errorf("no loader has a class %s on its path", class)
	}
	s.Findings.EntryPoint, s.Origin = "", Edited
	return nil
}

// IsPicked reports whether a loader names a class as an entry point.
func (s *State) IsPicked(class string) bool {
	return slices.ContainsFunc(s.Scenario.Loaders, func(l scenario.Loader) bool { return slices.Contains(l.Entries, class) })
}

// checkLoose replaces an example that the user has not touched, and adds to any other arrangement.
func (s *State) checkLoose() {
	loose, origin := s.LooseJars(), Edited
	if s.Lesson == nil && s.Origin != Edited {
		if origin = Automatic; s.Origin == FromExample {
			s.clear()
		}
	}
	s.extendPath(s.app(), loose)
	s.edited()
	s.inform("Put " + listed(loose) + " on app. Their order matters: drag them to change it.")
	s.Origin = origin // so that later jars join them
}

// prove puts its steps ahead of any program, which may exit or never end.
func (s *State) prove(proof []scenario.Step) error {
	steps := s.Scenario.Steps
	for start := 0; start+len(proof) <= len(steps); start++ {
		if reflect.DeepEqual(steps[start:start+len(proof)], proof) {
			return s.startRun()
		}
	}
	if len(steps)+len(proof) > scenario.MaxSteps {
		return errors.New("there is no room for the proof's steps: remove some")
	}
	at := slices.IndexFunc(steps, func(step scenario.Step) bool { return step.Do == scenario.Main })
	if at < 0 {
		at = len(steps)
	}
	s.Scenario.Steps = slices.Concat(steps[:at], proof, steps[at:])
	s.edited()
	return s.startRun()
}
