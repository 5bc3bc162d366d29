package property

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loaderlab/core/diagnose"
	"loaderlab/core/engine"
	"loaderlab/core/guestos"
	"loaderlab/core/library"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
	"loaderlab/internal/checkout"
	"loaderlab/internal/conformance"
)

var predictions = flag.Uint64("predictions", 6, "how many scenarios to predict, a step at a time")

// predictable lists the steps whose outcome follows from the files alone.
func predictable(step scenario.Step) bool {
	return !slices.Contains([]string{scenario.Serialize, scenario.Replace, scenario.Recreate, scenario.Drop, scenario.Context}, step.Do)
}

// withItsValues returns a step after those that make the values which it uses.
func withItsValues(steps []scenario.Step, step scenario.Step) (all []scenario.Step) {
	for _, earlier := range steps {
		if slices.Contains(step.Uses(), earlier.As) {
			all = append(all, earlier)
		}
	}
	return append(all, step)
}

// isLinkage tells what findings predict from what the program does by itself, as an initialiser that throws.
func isLinkage(end trace.Event) bool {
	switch end.Error {
	case "java.lang.ClassNotFoundException", "java.lang.ClassCastException":
		return true
	case "java.util.ServiceConfigurationError":
		return strings.HasSuffix(end.Message, "not found") || strings.HasSuffix(end.Message, "not a subtype")
	}
	return strings.HasSuffix(end.Error, "Error") && end.Error != "java.lang.ExceptionInInitializerError" && end.Error != "java.lang.StackOverflowError"
}

// Each step is checked and run by itself. One that succeeds must have no error predicted, and one that fails to load,
// link or cast must have that very error among the predictions. Others may follow it, which the run never got to.
func TestPredictionsAgreeWithRuns(t *testing.T) {
	dir, err := checkout.Path("dist/library")
	check(t, err)
	lib, err := library.OpenDir(dir)
	check(t, err)
	e, tally := engine.New(lib), map[string]int{}
	defer e.Close()
	// These two have a class that fails to call itself, and a default method that a class overrides.
	seeds := []uint64{5022, 5069}
	for n := range *predictions {
		seeds = append(seeds, *firstSeed+n)
	}
	for _, seed := range seeds {
		s, files, err := Generate(seed, scenario.Release)
		check(t, err)
		guest := guestos.NewFS()
		for name, data := range files {
			check(t, guest.AddFile(name, data))
		}
		for number, step := range s.Steps {
			alone := *s
			if alone.Steps = withItsValues(s.Steps, step); predictable(step) {
				tally[agree(t, e, &alone, guest, fmt.Sprintf("-seed %d, step %d (%s)", seed, number+1, step.Describe()))]++
			}
		}
	}
	t.Log(tally)
	if tally["succeeds"] == 0 || tally["fails"] == 0 {
		t.Error("the steps did not try both directions")
	}
}

func sameStep(a, b scenario.Step) bool { return a.Describe() == b.Describe() }

func firstFailure(t *testing.T, e *engine.Engine, s *scenario.Scenario, guest *guestos.FS) (failure *trace.Event) {
	check(t, e.Prepare())
	_, err := e.Run(t.Context(), engine.Job{Scenario: s, Files: guest, Trace: func(event trace.Event) {
		if event.Kind == trace.StepEnd && !event.OK && failure == nil {
			failure = &event
		}
	}})
	check(t, err)
	return failure
}

func agree(t *testing.T, e *engine.Engine, s *scenario.Scenario, guest *guestos.FS, which string) (outcome string) {
	failure := firstFailure(t, e, s, guest)
	report, err := e.Check(t.Context(), diagnose.Request{Files: guest, Scenario: s})
	check(t, err)
	var predicted []string
	for _, f := range report.Findings {
		if f.Severity != diagnose.Error {
			continue
		}
		predicted = append(predicted, conformance.Normalize(f.Throws, "/lab"))
		proof := *s
		if proof.Steps = f.Proof; len(f.Proof) > 0 && !slices.EqualFunc(f.Proof, s.Steps, sameStep) && firstFailure(t, e, &proof, guest) == nil {
			t.Errorf("%s: the proof of %q succeeds: %+v", which, f.Throws, f.Proof)
		}
	}
	isOpen := slices.ContainsFunc(report.Findings, func(f *diagnose.Finding) bool { return f.Code == diagnose.UnknownLoader })
	for _, provider := range report.Entries {
		// Under a main method, the application's service providers are entry points too.
		if last := s.Steps[len(s.Steps)-1]; last.Do == scenario.Main && provider != last.Class {
			return "has other entry points"
		}
	}
	switch {
	case failure == nil && len(predicted) > 0:
		t.Errorf("%s succeeds, against the prediction of %s", which, strconv.Quote(predicted[0]))
	case failure == nil:
		return "succeeds"
	case !isLinkage(*failure):
		return "fails by itself"
	case slices.Contains(predicted, strings.ReplaceAll(conformance.Normalize(failure.Thrown(), "/lab"), " @HASH", "")):
		return "fails"
	case slices.ContainsFunc(predicted, func(throws string) bool { return strings.HasPrefix(throws, failure.Error) }):
		return "fails, where the finding speaks of another like it"
	case isOpen:
		return "left open"
	default:
		t.Errorf("%s fails with %s: %s\nPredicted: %q", which, failure.Error, failure.Message, predicted)
	}
	return "differs"
}
