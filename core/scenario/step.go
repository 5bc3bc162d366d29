package scenario

import (
	"strconv"
	"strings"
)

// The values of Step.Do.
const (
	Load = "load"
	New  = "new"
	Cast = "cast"
	Call = "call"
	Main = "main"
)

// Actions lists the values of Step.Do.
func Actions() []string { return []string{Load, New, Cast, Call, Main} }

// Step is one thing to do. Keys says which fields each action takes.
type Step struct {
	Do     string `json:"do,omitempty"`
	Loader string `json:"loader,omitempty"`
	Class  string `json:"class,omitempty"`
	Method string `json:"method,omitempty"`
	Value  string `json:"value,omitempty"` // what an earlier step kept with As
	As     string `json:"as,omitempty"`
	// Args are text, or "$x" for the value x. "$$" at the start stands for a dollar sign.
	// A main method gets them as they are written.
	Args []string `json:"args,omitempty"`
}

// Keys returns the JSON keys beside "do" that the step must have and may have. Both are nil for an
// unknown action.
func (s Step) Keys() (required, optional []string) {
	switch {
	case s.Do == Load:
		return []string{"loader", "class"}, nil
	case s.Do == New:
		return []string{"loader", "class"}, []string{"args", "as"}
	case s.Do == Cast:
		return []string{"value", "loader", "class"}, []string{"as"}
	case s.Do == Call && s.Value != "":
		return []string{"value", "method"}, []string{"args", "as"}
	case s.Do == Call:
		return []string{"loader", "class", "method"}, []string{"args", "as"}
	case s.Do == Main:
		return []string{"loader", "class"}, []string{"args"}
	}
	return nil, nil
}

// Uses returns the names of the values that the step needs.
func (s Step) Uses() []string {
	var names []string
	if s.Value != "" {
		names = append(names, s.Value)
	}
	for _, arg := range s.Args {
		if text, isValue := s.argument(arg); isValue {
			names = append(names, text)
		}
	}
	return names
}

// argument returns the name of the value that arg refers to, or else its text.
func (s Step) argument(arg string) (text string, isValue bool) {
	if s.Do == Main || len(arg) < 2 || arg[0] != '$' {
		return arg, false
	}
	return arg[1:], arg[1] != '$'
}

// Describe returns the step in one line, as in "x = new p.Impl() in a".
func (s Step) Describe() string {
	args := make([]string, len(s.Args))
	for i, arg := range s.Args {
		text, isValue := s.argument(arg)
		if args[i] = text; !isValue {
			args[i] = strconv.Quote(text)
		}
	}
	list := "(" + strings.Join(args, ", ") + ")"
	var line string
	switch {
	case s.Do == New:
		line = "new " + s.Class + list
	case s.Do == Cast:
		line = "cast " + s.Value + " to " + s.Class
	case s.Do == Call && s.Value != "":
		line = s.Value + "." + s.Method + list
	case s.Do == Call:
		line = s.Class + "." + s.Method + list
	case s.Do == Main:
		line = s.Class + ".main" + list
	default:
		line = s.Do + " " + s.Class
	}
	if s.Loader != "" {
		line += " in " + s.Loader
	}
	if s.As != "" {
		line = s.As + " = " + line
	}
	return line
}
