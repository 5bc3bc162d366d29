package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"loaderlab/core/trace"
)

const (
	// MaxLoaders is how many loaders a scenario can declare.
	MaxLoaders = 1000
	// MaxSteps is how many steps a saved lab can have.
	MaxSteps = 1000
	// MaxPlaces is how many imports or places a loader can have.
	MaxPlaces = 200
)

// Validate returns the scenario's first fault, with the loader or step in which it lies.
func (s *Scenario) Validate() error {
	if err := checkVersion(s.Version); err != nil {
		return err
	}
	if !slices.Contains(Releases(), s.Release()) {
		return fmt.Errorf("the scenario asks for Java %d, and only Java 25 and 8 are available", s.Java)
	}
	if target := s.TargetRelease(); target < OldestTarget || target > Release {
		return fmt.Errorf("the target is Java %d, and must be from %d to %d", target, OldestTarget, Release)
	}
	if len(s.Loaders) > MaxLoaders {
		return fmt.Errorf("the scenario has %d loaders, and the limit is %d", len(s.Loaders), MaxLoaders)
	}
	if err := s.checkServe(); err != nil {
		return fmt.Errorf("serve: %w", err)
	}
	if err := s.CheckProperties(); err != nil {
		return fmt.Errorf("properties: %w", err)
	}
	if err := s.CheckSources(); err != nil {
		return err
	}
	parents := s.parents()
	for i := range s.Loaders {
		if err := s.checkLoader(&s.Loaders[i], parents); err != nil {
			return fmt.Errorf("loader %d: %w", i+1, err)
		}
	}
	if err := s.checkCycles(); err != nil {
		return err
	}
	kept, dropped := map[string]bool{}, map[string]bool{}
	for i, step := range s.Steps {
		if err := s.checkStep(step, kept, dropped); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		kept[step.As], dropped[step.Loader] = true, step.Do == Drop
	}
	return nil
}

// CheckShape is the part of Validate that work in progress passes too, and that the page relies on.
func (s *Scenario) CheckShape() error {
	if err := errors.Join(checkVersion(s.Version), s.checkUnits()); err != nil {
		return err
	}
	tree := Scenario{Java: s.Java, Target: s.Target}
	for _, l := range s.Loaders {
		tree.Loaders = append(tree.Loaders, Loader{Name: l.Name, Parent: l.Parent})
	}
	for i, step := range s.Steps {
		if i == MaxSteps {
			return fmt.Errorf("the scenario has %d steps, and the page's limit is %d", len(s.Steps), MaxSteps)
		}
		if !slices.Contains(AllActions(), step.Do) {
			return fmt.Errorf("step %d: %w", i+1, s.checkStep(step, nil, nil))
		}
	}
	return tree.Validate()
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
	if err := checkScopes(slices.Concat(l.Provides, l.Entries)); err != nil {
		return err
	}
	switch {
	case s.Loader(l.Name) != l:
		return fmt.Errorf("there is already a loader named %q", l.Name)
	case l.Policy != "" && !slices.Contains(Policies(), l.Policy):
		return fmt.Errorf("unknown policy %q (the policies are %s)", l.Policy, list(Policies()))
	case slices.Contains(l.Path, ""):
		return fmt.Errorf("the path of %s has an empty entry", l.Name)
	case IsBuiltIn(l.Name):
		return s.checkBuiltIn(l)
	}
	return cmp.Or(checkParent(parents, l.Name, parents[l.Name]), s.checkKind(l), s.checkPath(l), s.checkPlaces(l))
}

func (s *Scenario) checkBuiltIn(l *Loader) error {
	switch {
	case l.Parent != "" && l.Parent != s.ParentOf(l.Name):
		return s.CheckParent(l.Name, l.Parent)
	case l.Policy != "" && l.Policy != ParentFirst:
		return fmt.Errorf("%s is the JDK's own loader, so its policy cannot change", l.Name)

	}
	for _, entry := range l.Path {
		if strings.Contains(entry, ":") {
			return fmt.Errorf("%q cannot be on %s's path, because a colon separates the entries of a class path", entry, l.Name)
		}
	}
	return checkGiven("built-in loader", *l, nil, []string{"parent", "policy", "path", "provides", "entries"})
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
	case name[0] == '$':
		return fmt.Errorf("the name %q starts with $, which marks a loader among arguments", name)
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

// checkGiven checks an object's keys, apart from the first, which says what the object is.
func checkGiven(what string, object any, required, optional []string) error {
	given, allowed := givenKeys(object)[1:], slices.Concat(required, optional)
	for _, key := range required {
		if !slices.Contains(given, key) {
			return fmt.Errorf("%s needs %q", what, key)
		}
	}
	for _, key := range given {
		if !slices.Contains(allowed, key) {
			return fmt.Errorf("this %s takes no %q (it takes %s)", what, key, list(allowed))
		}
	}
	return nil
}

// checkKnown checks the names that are not empty.
func (s *Scenario) checkKnown(loaders ...string) error {
	for _, name := range loaders {
		if name != "" && !s.HasLoader(name) {
			return fmt.Errorf("there is no loader named %q", name)
		}
	}
	return nil
}

func (s *Scenario) checkStep(step Step, kept, dropped map[string]bool) error {
	required, optional := step.Keys()
	if required == nil {
		return fmt.Errorf(`"do" is %q, and must be one of %s`, step.Do, list(AllActions()))
	}
	if err := cmp.Or(checkGiven(step.Do, step, required, optional), s.checkKnown(step.Loader, step.Other)); err != nil {
		return err
	}
	switch step.Do {
	case Replace:
		return checkReplacement(step.File, step.With)
	case Resolve:
		if _, err := ParseReference(step.Reference); err != nil {
			return err
		}
	case Drop, Recreate:
		if IsBuiltIn(step.Loader) || s.Loader(step.Loader).System {
			return fmt.Errorf("cannot %s %s, which lives as long as the JVM", step.Do, step.Loader)
		}
		return nil
	}
	for _, name := range []string{step.Loader, step.Other} {
		if dropped[name] {
			return fmt.Errorf("an earlier step drops %s, and none recreates it", name)
		}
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
