package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"loaderlab/core/trace"
)

// MaxLoaders is how many loaders a scenario can declare.
const MaxLoaders = 1000

// Validate returns the scenario's first fault, with the loader or step in which it lies.
func (s *Scenario) Validate() error {
	if err := checkVersion(s.Version); err != nil {
		return err
	}
	if s.Java != 0 && s.Java != Release {
		return fmt.Errorf("the scenario asks for Java %d, and only Java %d is available", s.Java, Release)
	}
	if len(s.Loaders) > MaxLoaders {
		return fmt.Errorf("the scenario has %d loaders, and the limit is %d", len(s.Loaders), MaxLoaders)
	}
	parents := s.parents()
	for i := range s.Loaders {
		if err := s.checkLoader(&s.Loaders[i], parents); err != nil {
			return fmt.Errorf("loader %d: %w", i+1, err)
		}
	}
	kept := map[string]bool{}
	for i, step := range s.Steps {
		if err := s.checkStep(step, kept); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		kept[step.As] = true
	}
	return nil
}

func checkVersion(version int) error {
	if version < 0 || version > Version {
		return fmt.Errorf("the scenario has version %d, and this Loaderlab reads up to version %d", version, Version)
	}
	return nil
}

func (s *Scenario) checkLoader(l *Loader, parents map[string]string) error {
	if err := checkNameText(l.Name); err != nil {
		return err
	}
	switch {
	case s.Loader(l.Name) != l:
		return fmt.Errorf("there is already a loader named %q", l.Name)
	case l.Policy.Places() == nil:
		return fmt.Errorf("unknown policy %q (the policies are %s)", l.Policy, list(Policies()))
	case slices.Contains(l.Path, ""):
		return fmt.Errorf("the path of %s has an empty entry", l.Name)
	case IsBuiltIn(l.Name):
		return s.checkBuiltIn(l)
	}
	return checkParent(parents, l.Name, parents[l.Name])
}

func (s *Scenario) checkBuiltIn(l *Loader) error {
	switch {
	case l.Parent != "" && l.Parent != s.ParentOf(l.Name):
		return s.CheckParent(l.Name, l.Parent)
	case l.Policy != "" && l.Policy != ParentFirst:
		return fmt.Errorf("%s is the JDK's own loader, so its policy cannot change", l.Name)
	case len(l.Path) > 0 && l.Name != trace.App:
		return fmt.Errorf("%s takes no path: of the JDK's own loaders, only app does", l.Name)
	}
	for _, entry := range l.Path {
		if strings.Contains(entry, ":") {
			return fmt.Errorf("%q cannot be on app's path, because a colon separates the entries of a class path", entry)
		}
	}
	return nil
}

// CheckName says why a new or renamed loader cannot have this name, if it cannot.
func (s *Scenario) CheckName(name string) error {
	if s.HasLoader(name) {
		return fmt.Errorf("there is already a loader named %q", name)
	}
	return checkNameText(name)
}

func checkNameText(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("a loader needs a name")
	case strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("the name %q has a control character", name)
	}
	return nil
}

// CheckParent says why a loader cannot be given this parent, if it cannot.
func (s *Scenario) CheckParent(name, parent string) error {
	if IsBuiltIn(name) {
		return fmt.Errorf("%s is the JDK's own loader, so its parent cannot change", name)
	}
	return checkParent(s.parents(), name, parent)
}

// parents maps every loader to its parent.
func (s *Scenario) parents() map[string]string {
	parents := map[string]string{}
	for _, name := range []string{trace.Bootstrap, trace.Platform, trace.App} {
		parents[name] = s.ParentOf(name)
	}
	for _, l := range s.Loaders {
		parents[l.Name] = s.ParentOf(l.Name)
	}
	return parents
}

func checkParent(parents map[string]string, name, parent string) error {
	if _, ok := parents[parent]; !ok {
		return fmt.Errorf("the parent of %s, %q, is not a loader", name, parent)
	}
	if parent == name {
		return fmt.Errorf("%s cannot be its own parent: that is a cycle, and a request would never end", name)
	}
	chain := []string{name}
	// The length bounds the walk where the cycle lies among other loaders.
	for next := parent; next != "" && len(chain) <= len(parents); next = parents[next] {
		if chain = append(chain, next); next == name {
			return fmt.Errorf("%s cannot be the parent of %s: a request would go round the cycle %s for ever",
				parent, name, strings.Join(chain, " → "))
		}
	}
	return nil
}

func (s *Scenario) checkStep(step Step, kept map[string]bool) error {
	required, optional := step.Keys()
	if required == nil {
		return fmt.Errorf(`"do" is %q, and must be one of %s`, step.Do, list(Actions()))
	}
	for _, field := range []struct {
		key string
		set bool
	}{
		{"loader", step.Loader != ""}, {"class", step.Class != ""}, {"method", step.Method != ""},
		{"value", step.Value != ""}, {"as", step.As != ""}, {"args", len(step.Args) > 0},
	} {
		switch needed := slices.Contains(required, field.key); {
		case needed && !field.set:
			return fmt.Errorf("%s needs %q", step.Do, field.key)
		case field.set && !needed && !slices.Contains(optional, field.key):
			return fmt.Errorf("this %s takes no %q (it takes %s)", step.Do, field.key, list(append(required, optional...)))
		}
	}
	if step.Loader != "" && !s.HasLoader(step.Loader) {
		return fmt.Errorf("there is no loader named %q", step.Loader)
	}
	for _, name := range step.Uses() {
		if !kept[name] {
			return fmt.Errorf(`no earlier step keeps a value named %q with "as"`, name)
		}
	}
	return nil
}

func list[T ~string](words []T) string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = string(word)
	}
	return strings.Join(texts, ", ")
}
