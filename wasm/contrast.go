//go:build js && wasm

package main

import (
	"errors"
	"time"

	"loaderlab/core/source"
	"loaderlab/ui/state"
)

// contrast runs the work on both releases, for the dialog that compares them.
func (p *page) contrast() error {
	s := p.state
	if err := s.CheckRelease(s.OtherRelease()); err != nil {
		return err
	}
	if err := p.awaitRun(); err != nil {
		return err
	}
	twin := s.Twin()
	refusal := p.runTwin(twin)
	if twin.Run.Phase == state.Broken {
		return errors.New(twin.Run.Fault)
	}
	if s.Dialog.Name == state.ContrastDialog {
		s.Dialog.Contrast = state.Contrasted(s, twin, refusal)
	}
	return nil
}

// runTwin returns why the twin cannot run, if it cannot. Closing the dialog stops it.
func (p *page) runTwin(twin *state.State) error {
	if twin.Build.Due {
		arrangement, given := twin.BuildInput()
		units, problems, err := source.Build(arrangement, given, p.compile)
		if err != nil {
			twin.Finish(0, err.Error())
			return err
		} else if problems.Fails() {
			return problems
		}
		twin.FinishBuild(twin.Build.Edition, units, problems, nil)
	}
	if err := twin.RunOnce(); err != nil {
		return err
	}
	stop := p.perform(twin, func() {}, twin.Finish)
	for twin.Busy() {
		if time.Sleep(frameTime); p.state.Dialog.Name != state.ContrastDialog {
			stop()
		}
	}
	return nil
}
