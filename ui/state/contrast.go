package state

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/explain"
	"loaderlab/core/trace"
)

// Contrast is what differs between two runs of one scenario, on Java 8 and on 25.
type Contrast struct {
	// Refusals says why a release could not run it. It is nil if both could.
	Refusals                     *Difference
	Loaders, Definitions, Errors []Difference
	// Output is nil if both printed the same.
	Output *[2][]Line
}

// Difference is a thing, and what it is on 8 and on 25.
type Difference struct {
	Subject string
	Sides   [2]Fact
}

// Fact is what a thing is on one release. It has no Text if the thing is not there.
type Fact struct {
	Text              explain.Text
	Succeeded, Failed bool
}

func words(text string) trace.Phrase   { return trace.Phrase{Text: text} }
func code(text string) trace.Phrase    { return trace.Phrase{Role: trace.Code, Text: text} }
func named(loader string) trace.Phrase { return trace.Phrase{Role: trace.LoaderName, Text: loader} }

// Line is a line of output.
type Line struct {
	Text  string
	Alone bool // the other release did not print it
}

// Contrasted compares the runs of a state and its Twin. refusal is why the twin has none, if it has not.
func Contrasted(s, twin *State, refusal error) *Contrast {
	var c Contrast
	pair, twinSide := [2]*State{twin, s}, 0
	if s.Scenario.Release() == 8 {
		pair, twinSide = [2]*State{s, twin}, 1
	}
	if refusal != nil {
		c.Refusals = new(Difference)
		c.Refusals.Sides[twinSide] = Fact{Text: explain.Text{words(refusal.Error())}, Failed: true}
		return &c
	}
	differing := func(facts func(*State) map[string]Fact) (differences []Difference) {
		a, b := facts(pair[0]), facts(pair[1])
		subjects := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
		slices.SortFunc(subjects, compareSubjects)
		for _, subject := range slices.Compact(subjects) {
			if !slices.Equal(a[subject].Text, b[subject].Text) {
				differences = append(differences, Difference{subject, [2]Fact{a[subject], b[subject]}})
			}
		}
		return differences
	}
	// A class of the JDK's can be folded away in one run and be the other's failure.
	classes := append(s.Run.End().Names(false), twin.Run.End().Names(false)...)
	c.Loaders, c.Errors = differing((*State).loaderFacts), differing((*State).errorFacts)
	c.Definitions = differing(func(s *State) map[string]Fact { return s.definitionFacts(classes) })
	if a, b := pair[0].printed(), pair[1].printed(); !slices.Equal(a, b) {
		c.Output = &[2][]Line{alone(a, b), alone(b, a)}
	}
	return &c
}

// compareSubjects puts the steps first, and step 2 before step 10.
func compareSubjects(a, b string) int {
	rank := func(subject string) int {
		if number, isStep := strings.CutPrefix(subject, "step "); isStep {
			return len(number)
		}
		return math.MaxInt
	}
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a, b))
}

var builtInTypes = map[int][2]explain.Text{
	8: {
		{named(trace.Platform), words(" "), code("Launcher$ExtClassLoader"), words(", for the extension directory")},
		{code("Launcher$AppClassLoader"), words(", a "), code("URLClassLoader")},
	},
	25: {
		{named(trace.Platform), words(" "), code("ClassLoaders$PlatformClassLoader"), words(", for some of the JDK's modules")},
		{code("ClassLoaders$AppClassLoader"), words(", no "), code("URLClassLoader")},
	},
}

func (s *State) loaderFacts() map[string]Fact {
	types := builtInTypes[s.Scenario.Release()]
	facts := map[string]Fact{"the parent of app": {Text: types[0]}, trace.App: {Text: types[1]}}
	born, _ := s.Run.End().Loaders(MaxLoaders)
	for _, loader := range born[len(trace.BuiltIn()):] {
		if !loader.JDK {
			facts[loader.Name] = Fact{Text: explain.Text{words("a child of "), named(loader.Parent)}}
		}
	}
	return facts
}

func (s *State) definitionFacts(classes []string) map[string]Fact {
	facts, end := map[string]Fact{}, s.Run.End()
	for _, class := range classes {
		if strings.Contains(class, "$$Lambda") { // numbered differently by each release
			continue
		}
		var homes explain.Text
		for i, define := range end.Namesakes(class) {
			if i > 0 {
				homes = append(homes, words("\n"))
			}
			e := s.Run.Log.Event(define)
			if homes = append(homes, named(e.Loader)); !e.JDK && !strings.HasPrefix(e.Source, "jrt:") && !strings.HasPrefix(e.Source, "file:/jdk/") {
				homes = append(homes, words(" from "), code(e.Place()))
			}
		}
		facts[class] = Fact{Text: homes}
	}
	return facts
}

func (s *State) errorFacts() map[string]Fact {
	status := s.Run.ExitCode
	facts := map[string]Fact{"exit status": {explain.Text{words(strconv.Itoa(status))}, status == 0, status != 0}}
	for i := range s.Scenario.Steps {
		switch step, end := "step "+strconv.Itoa(i+1), s.Run.Outcome(i+1); {
		case end == nil:
		case end.OK:
			facts[step] = Fact{Text: explain.Text{words(withoutHashes(end.Text))}, Succeeded: true}
		default:
			facts[step] = Fact{Text: explain.Text{code(strings.TrimPrefix(end.Error, "java.lang.")), words("\n" + withoutHashes(end.Message))}, Failed: true}
		}
	}
	for _, card := range s.Run.Cards {
		if !card.Fatal {
			facts[strings.TrimSpace(card.Title+" "+s.Run.Log.Event(card.At).Class)] = Fact{Text: explain.Text{words("raised, and handled")}}
		}
	}
	return facts
}

// printed returns the lines of standard output. Standard error is mostly stack traces, which always differ.
func (s *State) printed() []string {
	var text strings.Builder
	for _, block := range s.Console.Blocks {
		for _, span := range block.Spans {
			if !span.Stderr {
				text.WriteString(span.Text)
			}
		}
	}
	return slices.Collect(strings.Lines(withoutHashes(text.String())))
}

// withoutHashes drops identity hashes, which tell nothing.
func withoutHashes(text string) string {
	const shortest = 5
	pieces := strings.Split(text, "@")
	for i, piece := range pieces {
		if rest := strings.TrimLeft(piece, "0123456789abcdef"); i > 0 && len(piece)-len(rest) >= shortest {
			pieces[i] = "…" + rest
		}
	}
	return strings.Join(pieces, "@")
}

func alone(lines, others []string) (marked []Line) {
	left := map[string]int{}
	for _, line := range others {
		left[line]++
	}
	for _, line := range lines {
		left[line]--
		marked = append(marked, Line{line, left[line] < 0})
	}
	return marked
}
