package state

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/trace"
)

// Contrast is what differs between two runs of one scenario, on Java 8 and on 25.
type Contrast struct {
	// Refusals says why a release could not run it, if it could not.
	Refusals                     [2]string
	Loaders, Definitions, Errors []Difference
	// Output is nil if both printed the same.
	Output *[2][]Line
}

// Difference is a thing, and what it is on 8 and on 25. A side is "" if the thing is not there.
type Difference struct {
	Subject string
	Sides   [2]string
}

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
		c.Refusals[twinSide] = refusal.Error()
		return &c
	}
	differing := func(facts func(*State) map[string]string) (differences []Difference) {
		a, b := facts(pair[0]), facts(pair[1])
		subjects := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
		slices.Sort(subjects)
		for _, subject := range slices.Compact(subjects) {
			if a[subject] != b[subject] {
				differences = append(differences, Difference{subject, [2]string{a[subject], b[subject]}})
			}
		}
		return differences
	}
	c.Loaders, c.Definitions, c.Errors = differing((*State).loaderFacts), differing((*State).definitionFacts), differing((*State).errorFacts)
	if a, b := pair[0].printed(), pair[1].printed(); !slices.Equal(a, b) {
		c.Output = &[2][]Line{alone(a, b), alone(b, a)}
	}
	return &c
}

var builtInTypes = map[int][2]string{
	8:  {"sun.misc.Launcher$ExtClassLoader, for the extension directory", "sun.misc.Launcher$AppClassLoader, a URLClassLoader"},
	25: {"ClassLoaders$PlatformClassLoader, for some of the JDK's modules", "ClassLoaders$AppClassLoader, which is no URLClassLoader"},
}

func (s *State) loaderFacts() map[string]string {
	types := builtInTypes[s.Scenario.Release()]
	facts := map[string]string{"the parent of app": s.LoaderTitle(trace.Platform) + ": " + types[0], trace.App: types[1]}
	born, _ := s.Run.End().Loaders(MaxLoaders)
	for _, loader := range born[len(trace.BuiltIn()):] {
		if !loader.JDK {
			facts[loader.Name] = "a child of " + loader.Parent
		}
	}
	return facts
}

// definitionFacts has the program's classes, and the JDK's that it asks for by name.
func (s *State) definitionFacts() map[string]string {
	facts, end := map[string]string{}, s.Run.End()
	for _, class := range end.Names(false) {
		var homes []string
		for _, define := range end.Namesakes(class) {
			switch e := s.Run.Log.Event(define); {
			case strings.Contains(class, "$$Lambda"): // numbered differently by each release
			case e.JDK || strings.HasPrefix(e.Source, "jrt:") || strings.HasPrefix(e.Source, "file:/jdk/"):
				homes = append(homes, s.LoaderTitle(e.Loader))
			default:
				homes = append(homes, s.LoaderTitle(e.Loader)+", from "+e.Place())
			}
		}
		facts[class] = strings.Join(homes, "; ")
	}
	return facts
}

func (s *State) errorFacts() map[string]string {
	facts := map[string]string{"exit status": strconv.Itoa(s.Run.ExitCode)}
	for i := range s.Scenario.Steps {
		if end := s.Run.Outcome(i + 1); end != nil {
			facts["step "+strconv.Itoa(i+1)] = withoutHashes(cmp.Or(end.Thrown(), "succeeds: "+end.Text))
		}
	}
	for _, card := range s.Run.Cards {
		if !card.Fatal {
			facts[strings.TrimSpace(card.Title+" "+s.Run.Log.Event(card.At).Class)] = "raised, and handled"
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
