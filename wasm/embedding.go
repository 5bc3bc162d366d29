//go:build js && wasm

package main

import (
	"encoding/json"
	"fmt"

	"loaderlab/ui/state"
	"loaderlab/ui/widget"
)

// reported is the moment of which the embedding page has heard.
type reported struct{ run, position int }

func (p *page) raise(event string, detail any) {
	if p.state.Place.Embedded {
		text, _ := json.Marshal(detail) // strings and numbers cannot fail
		p.host.raise(event, string(text))
	}
}

// obey carries out a command of the embedding page. It moves neither the focus nor the article.
func (p *page) obey(command, value string) {
	s := p.state
	switch playing := s.Playback.Playing; {
	case command == "seek":
		s.Notices = nil
		if s.GoTo(value); s.Notices != nil {
			p.raise("error", map[string]string{"message": s.Notices[0].Text})
		}
	case command == "run":
		s.Apply(state.Action{Do: state.StartRun})
	case command == "next":
		s.Apply(state.Action{Do: state.Move, Index: 1})
	case command == "previous":
		s.Apply(state.Action{Do: state.Move, Index: -1})
	case command == "play" && !playing, command == "pause" && playing:
		s.Apply(state.Action{Do: state.TogglePlay})
	}
	p.follow()
	p.dom.Paint()
}

// openWhole opens the embed's lab, as it is now, in a tab of its own.
func (p *page) openWhole() {
	payload, err := p.state.Lab().Payload(state.MaxInAddress)
	if fragment := p.state.Fragment(payload); fragment != "" {
		p.host.openTab(p.state.Place.Address + fragment)
	} else {
		p.state.Refuse(fmt.Errorf("the lab cannot be opened in a tab: it is %w", err))
	}
}

// report tells the embedding page of the end of a run, and of each step after it.
func (p *page) report() {
	s := p.state
	if !s.Place.Embedded || s.Run.Phase == state.NotRun || s.Busy() {
		return
	}
	last, now := p.reported, reported{s.Run.ID, s.Position()}
	if p.reported = now; now.run != last.run {
		p.raise("run", map[string]any{"exitCode": s.Run.ExitCode, "finished": s.Run.Phase == state.Finished, "steps": s.Timeline().Len(), "solved": s.Run.Solves()})
	}
	if now != last {
		detail := map[string]any{"step": now.position, "steps": s.Timeline().Len()}
		if e, _ := s.Current(); e != nil {
			detail["event"], detail["sentence"] = json.RawMessage(e.AppendJSON(nil)), widget.PlainSentence(s, e)
		}
		p.raise("step", detail)
	}
}
