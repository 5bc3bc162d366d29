package state

import (
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/scenario"
)

// addStep appends a step, filled in with what most likely comes next.
func (s *State) addStep(do string) {
	step := scenario.Step{Do: do, Loader: s.app().Name}
	for _, loader := range s.Scenario.Loaders {
		if len(loader.Path) > 0 && !scenario.IsBuiltIn(loader.Name) {
			step.Loader = loader.Name
		}
	}
	values := s.Values(len(s.Scenario.Steps))
	var previous scenario.Step
	if n := len(s.Scenario.Steps); n > 0 {
		previous = s.Scenario.Steps[n-1]
	}
	if do == scenario.Cast || do == scenario.Compare || do == scenario.Resolve {
		step.Class = previous.Class
	}
	switch do {
	case scenario.New:
		step.As = freshValue(values)
	case scenario.Compare:
		step.Other = s.app().Name
	case scenario.Drop, scenario.Recreate:
		if s.editable(previous.Loader) != nil {
			step.Loader = previous.Loader
		}
	case scenario.Cast, scenario.Call, scenario.Serialize:
		if len(values) > 0 {
			step.Value = values[len(values)-1]
		}
	case scenario.Main:
		if file, class, found := entryPoint(s.Files); found && len(s.Holders(file)) > 0 {
			step.Loader, step.Class = s.Holders(file)[0], class
		}
	}
	s.Scenario.Steps = append(s.Scenario.Steps, s.trimmed(step))
	s.edited()
}

func freshValue(taken []string) string {
	for _, name := range []string{"x", "y", "z"} {
		if !slices.Contains(taken, name) {
			return name
		}
	}
	for n := 2; ; n++ {
		if name := "x" + strconv.Itoa(n); !slices.Contains(taken, name) {
			return name
		}
	}
}

func (s *State) changeStep(a Action) {
	steps := s.Scenario.Steps
	switch {
	case a.Index >= len(steps):
		return
	case a.Do == RemoveStep:
		s.Scenario.Steps = slices.Delete(steps, a.Index, a.Index+1)
	case a.Do == RaiseStep && a.Index > 0:
		steps[a.Index-1], steps[a.Index] = steps[a.Index], steps[a.Index-1]
	case a.Do == EditStep:
		setField(&steps[a.Index], a.Name, a.Value)
		steps[a.Index] = s.trimmed(steps[a.Index])
	}
	s.edited()
}

func setField(step *scenario.Step, key, text string) {
	switch trimmed := strings.TrimSpace(text); key {
	case "loader":
		step.Loader = text
	case "class":
		step.Class = trimmed
	case "method":
		step.Method = trimmed
	case "value":
		step.Value = trimmed
	case "as":
		step.As = trimmed
	case "other":
		step.Other = text
	case "field":
		step.Field = trimmed
	case "reference":
		step.Reference = trimmed
	case "resource":
		step.Resource = trimmed
	case "file":
		step.File = trimmed
	case "with":
		step.With = trimmed
	case "initialize": // a switch
		if step.Initialize == nil || *step.Initialize {
			step.Initialize = new(bool)
		} else {
			step.Initialize = nil
		}
	case "args":
		step.Args = splitArgs(trimmed)
	}
}

// trimmed keeps a call to one of its two forms: on a value, or on a class of a loader.
func (s *State) trimmed(step scenario.Step) scenario.Step {
	if required, _ := step.Keys(); !slices.Contains(required, "loader") {
		step.Loader, step.Class = "", ""
	} else if step.Loader == "" {
		step.Loader = s.app().Name
	}
	return step
}

// Values returns the names that the first n steps give to their results.
func (s *State) Values(n int) (names []string) {
	for _, step := range s.Scenario.Steps[:n] {
		if step.As != "" && !slices.Contains(names, step.As) {
			names = append(names, step.As)
		}
	}
	return names
}

// splitArgs splits at spaces, except between double quotes.
func splitArgs(text string) []string {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = ' ', true, true
	args, _ := reader.Read() // with lazy quotes, only empty text fails
	return args
}

// JoinArgs returns arguments as they are typed.
func JoinArgs(args []string) string {
	typed := slices.Clone(args)
	for i, arg := range typed {
		if arg == "" || strings.ContainsAny(arg, ` "`) {
			typed[i] = `"` + strings.ReplaceAll(arg, `"`, `""`) + `"`
		}
	}
	return strings.Join(typed, " ")
}
