package scenario

import (
	"cmp"
	"strconv"
	"strings"

	"loaderlab/core/trace"
)

// The values of Step.Do.
const (
	Load      = "load"
	New       = "new"
	Cast      = "cast"
	Call      = "call"
	Main      = "main"
	ForName   = "forName"
	Read      = "read"
	Compare   = "compare"
	Resources = "resources"
	Services  = "services"
	Context   = "context"
	Serialize = "serialize"
	Replace   = "replace"
	Recreate  = "recreate"
	Drop      = "drop"
	Resolve   = "resolve"
)

// Actions lists the basic values of Step.Do, which load a class and use it.
func Actions() []string { return []string{Load, New, Cast, Call, Main} }

// AllActions lists the values of Step.Do.
func AllActions() []string {
	return append(Actions(), ForName, Read, Compare, Resources, Services, Context, Serialize, Replace, Recreate, Drop, Resolve)
}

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

	Initialize *bool  `json:"initialize,omitempty"` // nil means true
	Field      string `json:"field,omitempty"`
	Other      string `json:"other,omitempty"` // the second loader of a comparison
	Resource   string `json:"resource,omitempty"`
	File       string `json:"file,omitempty"`
	With       string `json:"with,omitempty"` // the file that takes the place of File
	// Reference is what code in Class would resolve, as ParseReference reads it.
	Reference string `json:"reference,omitempty"`
}

// Keys returns the JSON keys beside "do" that the step must have and may have. Both are nil for an
// unknown action.
func (s Step) Keys() (required, optional []string) {
	switch s.Do {
	case Load, Services:
		return []string{"loader", "class"}, nil
	case New:
		return []string{"loader", "class"}, []string{"args", "as"}
	case Cast:
		return []string{"value", "loader", "class"}, []string{"as"}
	case Call:
		if s.Value != "" {
			return []string{"value", "method"}, []string{"args", "as"}
		}
		return []string{"loader", "class", "method"}, []string{"args", "as"}
	case Main:
		return []string{"loader", "class"}, []string{"args"}
	case ForName:
		return []string{"loader", "class"}, []string{"initialize", "as"}
	case Read:
		return []string{"loader", "class", "field"}, []string{"as"}
	case Resolve:
		return []string{"loader", "class", "reference"}, nil
	case Compare:
		return []string{"loader", "other", "class"}, nil
	case Resources:
		return []string{"loader", "resource"}, nil
	case Serialize:
		return []string{"value", "loader"}, []string{"as"}
	case Replace:
		return []string{"file", "with"}, nil
	case Context, Recreate, Drop:
		return []string{"loader"}, nil
	}
	return nil, nil
}

func (s Step) initializes() bool { return s.Initialize == nil || *s.Initialize }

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
	if s.Do == Main {
		return arg, false
	}
	return readArgument(arg)
}

// Describe returns the step in one line, as in "x = new p.Impl() in a".
func (s Step) Describe() string {
	line := s.action()
	switch s.Do {
	case Context, Recreate, Drop:
		line += " " + s.Loader
	case Compare:
		line += " in " + s.Loader + " and " + s.Other
	case Serialize:
		line += " into " + s.Loader
	default:
		if s.Loader != "" {
			line += " in " + s.Loader
		}
	}
	if s.As != "" {
		line = s.As + " = " + line
	}
	return line
}

// On returns the step with its loaders called as a release's users call them, for Describe.
func (s Step) On(release int) Step {
	s.Loader, s.Other = trace.LoaderTitle(s.Loader, release), trace.LoaderTitle(s.Other, release)
	return s
}

// action is what Describe says before it names the loader.
func (s Step) action() string {
	switch s.Do {
	case New:
		return "new " + s.Class + s.argumentList()
	case Cast:
		return "cast " + s.Value + " to " + s.Class
	case Call:
		return cmp.Or(s.Value, s.Class) + "." + s.Method + s.argumentList()
	case Main:
		return s.Class + ".main" + s.argumentList()
	case ForName:
		if !s.initializes() {
			return "forName " + s.Class + ", not initialising,"
		}
	case Read:
		return s.Class + "." + s.Field
	case Resolve:
		return "resolve " + s.Reference + " for " + s.Class
	case Resources:
		return "resources " + s.Resource
	case Context:
		return "set the context loader to"
	case Serialize:
		return "serialize " + s.Value
	case Replace:
		return "replace " + s.File + " with " + s.With
	case Recreate, Drop:
		return s.Do
	}
	return s.Do + " " + s.Class
}

func (s Step) argumentList() string {
	args := make([]string, len(s.Args))
	for i, arg := range s.Args {
		text, isValue := s.argument(arg)
		if args[i] = text; !isValue {
			args[i] = strconv.Quote(text)
		}
	}
	return "(" + strings.Join(args, ", ") + ")"
}
