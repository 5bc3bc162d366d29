//go:build js && wasm

package main

import (
	"encoding/json"
	"errors"
	"time"

	"loaderlab/core/source"
	"loaderlab/wasm/protocol"
)

// codePause is how long the compiler waits for a further keystroke.
const codePause = 250 * time.Millisecond

// builder is the page's side of compiling. One build is under way at a time.
type builder struct {
	working bool
	abort   func() // nil unless the compiler is at work
}

// build follows the state: it compiles the sources for as long as they are ahead of the files.
func (p *page) build() {
	s := p.state
	if s.Build.Stopped && p.builder.abort != nil {
		p.builder.abort()
	}
	if !s.Build.Due || p.builder.working {
		return
	}
	p.builder.working = true
	go func() {
		for s.Build.Due {
			edition := p.awaitPause()
			arrangement, given := s.BuildInput()
			units, problems, err := source.Build(arrangement, given, func(request source.Request) (source.Result, error) {
				if s.Build.Edition != edition {
					return source.Result{}, errors.New("the sources have changed")
				}
				return p.compile(request)
			})
			s.FinishBuild(edition, units, problems, err)
			s.StartRerun()
			p.follow()
			p.limitHold()
			p.dom.Invalidate()
		}
		p.builder.working = false
	}()
}

// awaitPause returns the edition of the sources once typing has paused, or Run has been pressed.
func (p *page) awaitPause() int {
	const poll = 25 * time.Millisecond
	build := &p.state.Build
	for edition, since := build.Edition, time.Now(); !build.ThenRun && time.Since(since) < codePause; time.Sleep(poll) {
		if build.Edition != edition {
			edition, since = build.Edition, time.Now()
		}
	}
	return build.Edition
}

func (p *page) compile(request source.Request) (result source.Result, err error) {
	var answer []byte
	ended := make(chan string)
	p.builder.abort = p.host.run(compilerRole, protocol.Job{Compile: &request, Files: request.Files},
		func(batch protocol.Batch) {
			for _, output := range batch.Output {
				answer = append(answer, output.Data...)
			}
		},
		func(_ int, fault string) { ended <- fault })
	fault := <-ended
	if p.builder.abort = nil; fault != "" {
		return result, errors.New(fault)
	}
	return result, json.Unmarshal(answer, &result)
}
