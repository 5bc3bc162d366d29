package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"loaderlab/core/engine"
	"loaderlab/core/lab"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
)

// These keep a wrong file, or an endless one, from being read whole.
const (
	maxScenarioSize = 16 << 20
	maxLabSize      = 2 * lab.MaxBytes
)

// buildScenario opens a scenario, and compiles its sources. A release that is not 0 takes the place of the scenario's.
func (t terminal) buildScenario(ctx context.Context, name string, release int) (*scenario.Scenario, *hostFiles, error) {
	s, host, err := openScenario(name)
	if err == nil && release != 0 {
		s.Java = release
		if err := s.Validate(); err != nil {
			host.close()
			return nil, nil, badInput("%s: %w", name, err)
		}
	}
	if err != nil || len(s.Sources) == 0 {
		return s, host, err
	}
	err = withCompiler(ctx, func(compile source.Compiler) error {
		warnings, err := source.Prepare(s, host.guest, compile)
		if warnings != nil {
			say(t.stderr, "%s\n", warnings)
		}
		return err
	})
	if err != nil {
		host.close()
		return nil, nil, blameSources(name, err)
	}
	return s, host, nil
}

func withCompiler(ctx context.Context, work func(source.Compiler) error) error {
	lib, err := openLibrary(scenario.Release)
	if err != nil {
		return err
	}
	compiler := engine.NewCompiler(ctx, lib)
	defer compiler.Close()
	return work(compiler.Compile)
}

func blameSources(name string, err error) error {
	if _, is := errors.AsType[source.Problems](err); is {
		return badInput("%s: the sources do not compile:\n%w", name, err)
	} else if _, is := errors.AsType[source.InputError](err); is {
		return badInput("%s: %w", name, err)
	}
	return err
}

// openScenario reads a scenario, and gives a guest its folder and the files that it names.
func openScenario(name string) (*scenario.Scenario, *hostFiles, error) {
	s, saved, err := readScenario(name)
	if err != nil {
		return nil, nil, err
	} else if saved != nil {
		guest, err := lab.GuestOf(saved.Files)
		if err = cmp.Or(err, s.Validate()); err != nil {
			return nil, nil, badInput("%s: %w", name, err)
		}
		return s, &hostFiles{guest: guest, saved: saved, given: []givenPath{{name, name}}}, nil
	}
	host, err := newHostFiles(filepath.Dir(name))
	if err != nil {
		return nil, nil, err
	}
	paths := []string{filepath.Base(name)}
	for _, file := range s.GivenFiles() {
		// A JVM passes over a missing entry, and the mistake would surface as a missing class.
		if _, err := os.Stat(host.hostPath(file.Path)); err != nil {
			host.close()
			return nil, nil, badInput("%s: %s: %w", name, file.Where, err)
		}
		paths = append(paths, file.Path)
	}
	if err := host.give(paths); err != nil {
		host.close()
		return nil, nil, err
	}
	return s, host, nil
}

// readScenario also returns the lab, if the file is a saved one.
func readScenario(name string) (s *scenario.Scenario, saved *lab.Lab, err error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, nil, inputError{err}
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxScenarioSize+1))
	if err == nil && bytes.HasPrefix(data, []byte("PK")) { // a zip file lists its members at its end
		data, err = io.ReadAll(io.MultiReader(bytes.NewReader(data), io.LimitReader(file, maxLabSize)))
	}
	switch {
	case err != nil:
	case lab.IsFile(name, data) || bytes.HasPrefix(data, []byte("PK")):
		if saved, err = lab.ReadFile(data); err == nil {
			s = &saved.Scenario
		}
	case len(data) > maxScenarioSize:
		err = fmt.Errorf("a scenario file can have up to %d MB", maxScenarioSize>>20)
	default:
		s, err = scenario.Parse(data)
	}
	if err != nil {
		return nil, nil, badInput("%s: %w", name, err)
	}
	return s, saved, nil
}
