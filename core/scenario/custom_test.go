package scenario

import (
	"slices"
	"strings"
	"testing"
)

func TestArgsNameLoaders(t *testing.T) {
	s := Scenario{Loaders: []Loader{{Name: "a", Class: "A", Args: []string{"$b", "$$b", "b", "$"}}, {Name: "b"}}}
	if order := s.CreationOrder(); s.Validate() != nil || order[0].Name != "b" {
		t.Errorf("%v, and %s is created first", s.Validate(), order[0].Name)
	}
	a, copied := &s.Loaders[0], s.Loaders[0]
	if a.RenameLoaderArgs("x", "y") || !a.RenameLoaderArgs("b", "c") || !slices.Equal(a.Args, []string{"$c", "$$b", "b", "$"}) || copied.Args[0] != "$b" {
		t.Errorf("got %v, and %v in a copy", a.Args, copied.Args)
	}
	for want, other := range map[string]Loader{`no loader named "c"`: {Name: "b"}, "a → c → a": {Name: "c", Parent: "a"}} {
		s.Loaders[1] = other
		if err := s.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if s.CheckName("$b") == nil {
		t.Error("a name that no argument could give passes")
	}
}
