package state

import "strings"

// The verbs that give the program its input. Value is a field's text.
const (
	SetProperties Verb = "set-properties"
	SetStdin      Verb = "set-stdin"
)

// setProperties reads name=value pairs, which may be pasted from a command line with their -D.
func (s *State) setProperties(text string) {
	s.Scenario.Properties = map[string]string{}
	for _, pair := range splitArgs(strings.TrimSpace(text)) {
		name, value, _ := strings.Cut(strings.TrimPrefix(pair, "-D"), "=")
		s.Scenario.Properties[name] = value
	}
	s.edited()
}

// PropertiesText returns the system properties as they are typed.
func (s *State) PropertiesText() string {
	pairs := s.Scenario.PropertyOptions()
	for i, option := range pairs {
		pairs[i] = strings.TrimPrefix(option, "-D")
	}
	return JoinArgs(pairs)
}

func (s *State) setStdin(text string) {
	s.Stdin = text
	s.edited()
}
