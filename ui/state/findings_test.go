package state

import (
	"slices"
	"strconv"
	"testing"

	"loaderlab/core/archive"
	"loaderlab/core/diagnose"
	"loaderlab/core/scenario"
)

const pastedTrace = "java.lang.NoClassDefFoundError: p/Gone\n\tat p.Impl.run(Impl.java:3)"

// answer gives the question that is due some findings.
func answer(t *testing.T, s *State, findings ...*diagnose.Finding) {
	t.Helper()
	question, due := s.FollowFindings()
	if !due {
		t.Fatal("no check is due")
	}
	s.FinishCheck(question, Answer{Report: &diagnose.Report{Findings: findings}})
}

func drop(s *State, files ...archive.File) {
	before := slices.Clone(s.Files)
	s.AddFiles(files, nil, "")
	s.OfferFindings(before)
}

func openFindings(s *State) { s.Apply(Action{Do: OpenTab, Name: string(FindingsTab)}) }

func TestWhatIsWorthAChecker(t *testing.T) {
	program := func(s *State) { drop(s, jar(t, "main.jar", "p.Impl")) }
	leave := func(s *State) { s.Apply(Action{Do: OpenTab, Name: string(TimelineTab)}) }
	checked := func(s *State) { answer(t, s) }
	edit := func(s *State) { s.Apply(Action{Do: AddLoader}) }
	libraries := func(s *State) {
		for i := range manyFiles {
			s.AddFiles([]archive.File{jar(t, strconv.Itoa(i)+".jar", "")}, nil, "app")
		}
	}
	for name, c := range map[string]struct {
		history []func(*State)
		due     bool
	}{
		"the example":                       {nil, false},
		"the example, with the tab open":    {[]func(*State){openFindings}, true},
		"the example, once the tab is left": {[]func(*State){openFindings, checked, leave, edit}, false},
		"the example beside loose jars":     {[]func(*State){func(s *State) { drop(s, jar(t, "lib.jar", "")) }}, false},
		"the example under a pasted trace":  {[]func(*State){func(s *State) { s.Apply(Action{Do: Paste, Value: pastedTrace}) }}, false},
		"a small program":                   {[]func(*State){program}, false},
		"a small program that was checked":  {[]func(*State){program, openFindings, checked, leave, edit}, true},
		"an application":                    {[]func(*State){program, libraries}, true},
	} {
		s := opened(t)
		for _, happen := range c.history {
			happen(s)
		}
		if _, due := s.FollowFindings(); due != c.due {
			t.Errorf("%s: a check is due: %v", name, due)
		}
	}
}

func TestAnAnswerToAnEarlierArrangementChangesNothing(t *testing.T) {
	s := opened(t)
	openFindings(s)
	answer(t, s, &diagnose.Finding{Proof: []scenario.Step{{Do: scenario.Load, Loader: "b", Class: "p.Gone"}}})
	s.Apply(Action{Do: RemoveLoader, Name: "b"})
	before := outline(s)
	if _, due := s.FollowFindings(); !due || !s.Findings.Stale {
		t.Fatal("the edit is not to be checked")
	}
	s.Apply(Action{Do: ProveFinding})
	expect(t, s, before)
}

func TestFindingsOfOtherFilesAreNotShown(t *testing.T) {
	s := opened(t)
	openFindings(s)
	answer(t, s, &diagnose.Finding{Severity: diagnose.Error})
	drop(s, jar(t, "main.jar", "p.Impl"))
	if _, due := s.FollowFindings(); !due || s.Findings.Report() != nil || s.LitFinding() != nil {
		t.Errorf("due: %v, with the report %v", due, s.Findings.Report())
	}
}

func TestAProofGoesAheadOfTheProgramAndOnlyOnce(t *testing.T) {
	s := opened(t)
	drop(s, jar(t, "main.jar", "p.Impl"))
	openFindings(s)
	for range 2 {
		answer(t, s, &diagnose.Finding{Proof: []scenario.Step{{Do: scenario.Load, Loader: "app", Class: "p.Gone"}}})
		s.Apply(Action{Do: ProveFinding})
		if steps := s.Scenario.Steps; len(steps) != 2 || steps[1].Do != scenario.Main || s.Run.Phase != Running {
			t.Fatal(outline(s), s.Run.Phase)
		}
	}
}

func TestRunLeavesOnlyATabThatOpenedByItself(t *testing.T) {
	for want, used := range map[Tab]bool{TimelineTab: false, FindingsTab: true} {
		s := opened(t)
		if drop(s, jar(t, "lib.jar", "")); used {
			s.Apply(Action{Do: TypeWhere, Value: "p.Impl"})
		}
		if s.Apply(Action{Do: StartRun}); s.Selection.Tab != want {
			t.Errorf("the tab is %s, want %s", s.Selection.Tab, want)
		}
	}
}
