//go:build js && wasm

package main

import (
	"bytes"
	"encoding/json"
	"strconv"
	"time"

	"loaderlab/core/archive"
	"loaderlab/ui/state"
	"loaderlab/wasm/protocol"
)

const (
	// checkPause is how long a check waits for a further edit.
	checkPause = 200 * time.Millisecond
	// unseenPause is that wait behind a closed tab, where Run is the likelier next thing.
	unseenPause = 2 * time.Second
	// runsFirst is how long an open Findings tab lets a run have the machine to itself.
	runsFirst = 2 * time.Second
)

// checker is the page's side of findings. One question is under way at a time.
type checker struct {
	working  bool
	question state.Question
	stop     func() // nil unless the worker has the question
	// The user has stopped it, or an edit or a run has overtaken it.
	stopped, gaveUp bool
	// groups gives each file a name of its own, by which the worker knows whether it has it.
	groups    map[*archive.Entry]string
	lastGroup int
	shownAt   time.Time // of its progress
}

// followFindings follows the state: it asks for as long as the answers are behind.
func (p *page) followFindings() {
	s, c := p.state, &p.checker
	switch {
	case c.stop == nil:
	case s.Busy() && s.Selection.Tab != state.FindingsTab: // it is asked again after the run
		c.gaveUp = true
		c.stop()
	case !c.gaveUp && !s.IsNext(c.question):
		c.gaveUp = true
		p.host.giveUpCheck()
	}
	if _, due := s.FollowFindings(); !due || c.working {
		return
	}
	c.working = true
	go func() {
		for question, due := s.FollowFindings(); due; question, due = s.FollowFindings() {
			if !p.awaitTurn(question) {
				continue
			}
			s.Findings.Progress = &state.Progress{}
			p.dom.Invalidate()
			answer := p.ask(question)
			if s.Findings.Progress = nil; answer.Stopped || s.IsNext(question) && !c.gaveUp {
				s.FinishCheck(question, answer)
			}
			p.dom.Invalidate()
		}
		c.working = false
	}()
}

// awaitTurn lets edits pause and a run go first, and reports whether the question still stands.
func (p *page) awaitTurn(question state.Question) bool {
	s := p.state
	for began, busyAt := time.Now(), time.Now(); ; {
		if time.Sleep(checkPause); !s.IsNext(question) {
			return false
		}
		isBusy, isSeen := s.Busy() || s.Rerun.Due, s.Selection.Tab == state.FindingsTab
		if isBusy {
			busyAt = time.Now()
		}
		if isSeen && (!isBusy || time.Since(began) > runsFirst) || time.Since(busyAt) > unseenPause {
			return true
		}
	}
}

func (p *page) ask(question state.Question) (answer state.Answer) {
	c, check := &p.checker, protocol.Check{Where: question.Where}
	groups, files := map[*archive.Entry]string{}, map[string]map[string][]byte{}
	for _, entry := range question.Files {
		if groups[entry] = c.groups[entry]; groups[entry] == "" {
			c.lastGroup++
			groups[entry] = strconv.Itoa(c.lastGroup)
		}
		if files[groups[entry]] = entry.Files; !entry.Folder && entry.Size() > protocol.BlockSize {
			check.Lent = append(check.Lent, protocol.Loan{Group: groups[entry], Path: entry.Name, Size: int64(entry.Size())})
		} else {
			check.Groups = append(check.Groups, groups[entry])
		}
	}
	job := protocol.Job{Release: libraryFor(&p.state.Scenario, p.state.Place.Releases), Scenario: []byte(question.Scenario), Check: &check}
	job.Supply = protocol.Supply(files)

	var line []byte
	ended := make(chan string)
	c.groups, c.question, c.stopped, c.gaveUp = groups, question, false, false
	c.stop = p.host.run(checkerRole, job, func(batch protocol.Batch) {
		for _, output := range batch.Output {
			for piece := range bytes.Lines(output.Data) {
				if line = append(line, piece...); bytes.HasSuffix(piece, []byte("\n")) {
					var reply protocol.Reply
					answer.Fault = errorText(json.Unmarshal(line, &reply))
					answer.Report, answer.Sighting, line = reply.Report, reply.Sighting, nil
					if reply.Total > 0 {
						p.showProgress(state.Progress{Done: reply.Done, Total: reply.Total})
					}
				}
			}
		}
	}, func(_ int, fault string) { ended <- fault })
	fault := <-ended
	if c.stop = nil; fault != "" {
		return state.Answer{Fault: fault, Stopped: c.stopped}
	}
	return answer
}

// showProgress paints seldom: the worker waits for its jars meanwhile, and a page with hundreds of them is slow to lay out.
func (p *page) showProgress(progress state.Progress) {
	p.state.Findings.Progress = &progress
	if c := &p.checker; time.Since(c.shownAt) > time.Second {
		p.dom.PaintPane(string(state.FindingsTab))
		c.shownAt = time.Now()
	}
}

// stopCheck ends the worker, which gives its memory back too.
func (p *page) stopCheck() {
	if c := &p.checker; c.stop != nil {
		c.stopped = true
		c.stop()
	}
}

// copyReport saves a file where the browser refuses its clipboard.
func (p *page) copyReport() {
	f := &p.state.Findings
	if f.Report() == nil {
		return
	}
	text := f.Report().Markdown()
	if f.Copied = "Copied"; p.host.copyText(text) != nil {
		p.host.saveFile("findings.md", []byte(text))
		f.Copied = "Saved as a file"
	}
	p.dom.Invalidate()
	time.Sleep(2 * time.Second)
	f.Copied = ""
	p.dom.Invalidate()
}
