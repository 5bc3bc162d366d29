//go:build js && wasm

package main

import (
	"encoding/json"
	"errors"
	"slices"
	"time"

	"loaderlab/ui/state"
	"loaderlab/wasm/protocol"
)

func (p *page) startRun() {
	s := p.state
	var began time.Time
	p.runID = s.Run.ID
	p.stopRun = p.perform(s,
		func() {
			if began.IsZero() {
				began = time.Now()
			}
			p.paintSoon()
		},
		func(status int, fault string) {
			p.stopRun = nil
			s.Finish(status, fault)
			s.Timed(time.Since(began) < quickRun)
			p.dom.Paint()
			p.followCourse()
			p.prepareOffline()
		})
}

// perform has the engine do a state's run, and records it there.
func (p *page) perform(s *state.State, recorded func(), done func(status int, fault string)) (stop func()) {
	id := s.Run.ID
	// Batches may still arrive from a run that was stopped or replaced.
	current := func() bool { return s.Run.ID == id && s.Run.Phase == state.Running }
	job := protocol.Job{Release: s.Scenario.Release(), Files: s.JobFiles(), Args: s.Run.Args, Stdin: s.Stdin, Recording: protocol.Recording{
		MaxEvents: state.MaxEvents, MaxTraceBytes: state.MaxTraceBytes, MaxOutputEvents: state.MaxOutputEvents, Packed: true,
	}}
	if job.Args == nil {
		arrangement := s.Scenario
		arrangement.Sources = nil                   // the files hold their classes
		job.Scenario, _ = json.Marshal(arrangement) // strings and numbers cannot fail
	}
	var unpacker protocol.Unpacker
	return p.host.run(workerRole, job,
		func(batch protocol.Batch) {
			if current() && (len(batch.Trace) > 0 || len(batch.Output) > 0 || batch.Cut != s.Run.Cut) {
				s.Record(unpacker.Events(batch.Trace), batch.Cut)
				for _, output := range batch.Output {
					s.Console.Write(string(output.Data), output.Stderr)
				}
				recorded()
			}
		},
		func(status int, fault string) {
			if current() {
				done(status, fault)
			}
		})
}

// prepareOffline waits until the first run is on the screen, so as to take nothing from it.
func (p *page) prepareOffline() {
	if place, release := p.state.Place, p.state.Scenario.Release(); !slices.Contains(p.ranOn, release) && !place.Embedded && !place.Partial {
		p.ranOn = append(p.ranOn, release)
		time.AfterFunc(time.Second, func() { p.host.prepareOffline(release) })
	}
}

// followRelease has a VM of the chosen release boot while the user thinks.
func (p *page) followRelease() {
	s := p.state
	if release := s.Scenario.Release(); release != p.release && !s.Place.Embedded && s.Course.Wanted == "" && s.CheckRelease(release) == nil {
		p.release = release
		p.host.chooseRelease(release)
	}
}

// awaitRun runs the lab unless that is done, so that its sources are compiled and the parts that it needs are known.
func (p *page) awaitRun() error {
	s := p.state
	if err := s.RunOnce(); err != nil {
		return err
	}
	for p.follow(); s.Busy(); time.Sleep(frameTime) {
		if s.Dialog.Errand.Do == "" {
			return errors.New("the dialog was closed")
		}
	}
	if s.Build.Behind() {
		return errors.New("the code does not compile")
	}
	if s.Run.Phase == state.Broken {
		return errors.New(s.Run.Fault)
	}
	return nil
}
