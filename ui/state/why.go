package state

import (
	"slices"
	"strings"

	"loaderlab/core/explain"
	"loaderlab/core/guestos"
	"loaderlab/core/trace"
)

// The verbs of the cards that explain failures. Index is the card's.
const (
	OpenCard Verb = "open-card"
	ApplyFix Verb = "apply-fix"
)

// explainRun makes the cards for a run that has ended.
func (s *State) explainRun() {
	s.Run.Cards = s.explainer().Cards()
	s.Run.explainer = nil
}

// explainer returns what reads the run for its failures. Files that the program wrote stay in the worker.
func (s *State) explainer() *explain.Follower {
	if s.Run.explainer == nil {
		files := guestos.NewFS()
		for name, data := range s.JobFiles() {
			_ = files.AddFile(guestos.WorkDir+"/"+name, data) // the run reports any name that cannot be used
		}
		s.Run.explainer = explain.Follow(s.Run.Log, files, &s.Scenario)
	}
	return s.Run.explainer
}

// openCard unfolds a card and goes to the moment of its failure.
func (s *State) openCard(index int) {
	if index >= 0 && index < len(s.Run.Cards) {
		s.Run.OpenCard = index
		s.Playback.apply(Action{Do: SeekEvent, Index: s.Run.Cards[index].At}, &s.Run)
	}
}

// Blames reports whether the open card names a loader, or one of its path entries, while its failure is in view.
// An open finding comes first.
func (s *State) Blames(loader, entry string) bool {
	if finding := s.LitFinding(); finding != nil {
		return slices.Contains(finding.Loaders, loader) && entry == "" || slices.Contains(finding.Jars, entry)
	}
	if len(s.Run.Cards) == 0 {
		return false
	}
	card := s.Run.Cards[s.Run.OpenCard]
	_, current := s.Current()
	inView := current == card.At || card.Fatal && s.Position() == s.Timeline().Len()
	return inView && slices.Contains(card.Loaders(), loader) && (entry == "" || slices.ContainsFunc(card.Cause, func(p trace.Phrase) bool {
		return strings.TrimSuffix(p.Text, "/") == entry
	}))
}

// applyFix makes the change that a card offers, and runs again.
func (s *State) applyFix(index int) error {
	if index < 0 || index >= len(s.Run.Cards) || s.Run.Cards[index].Change == nil {
		return nil
	}
	s.Run.Cards[index].Change.Apply(&s.Scenario)
	s.edited()
	return s.startRun()
}
