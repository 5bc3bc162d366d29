//go:build js && wasm

package main

import (
	"errors"
	"strings"

	"loaderlab/ui/dialog"
	"loaderlab/ui/state"
)

// errands is what the page has done for the dialogs so far.
type errands struct {
	working bool
	dialog  string
}

// followDialog does what the open dialog has asked for.
func (p *page) followDialog() {
	d := &p.state.Dialog
	if d.Name != p.errands.dialog && d.Name == state.SaveDialog {
		go p.surveyStorage()
	}
	p.errands.dialog = d.Name
	if errand := d.Errand; errand.Do != "" && !p.errands.working {
		p.errands.working = true
		go func() {
			outcome, err := p.runErrand(errand)
			p.errands.working = false
			p.state.FinishErrand(errand, outcome, err)
			p.follow()
			p.dom.Invalidate()
		}()
	}
}

func (p *page) surveyStorage() {
	p.awaitSaved()
	earlier, _ := p.host.earlierWork() // the dialog tells of storage that does not work
	offline, err := p.host.offlineStatus()
	offline.Known, offline.Fault = true, errorText(err)
	p.state.Dialog.Earlier, p.state.Dialog.Offline = earlier, offline
	p.dom.Invalidate()
}

func (p *page) runErrand(a state.Action) (outcome string, err error) {
	switch a.Do {
	case state.SaveFile:
		return p.offer(dialog.LabName, p.state.Lab().File)
	case state.SaveProject:
		return p.offer("loaderlab-project.zip", p.project)
	case state.SavePage:
		return p.offer("loaderlab.html", p.singlePage)
	case state.SaveEmbed:
		return p.offer("loaderlab-embed.zip", p.embedFolder)
	case state.CompareReleases:
		return "", p.contrast()
	case state.FetchAddress:
		return "", p.addFromAddress(strings.TrimSpace(p.state.Dialog.Address))
	case state.ResumeWork:
		return "", p.resume(a.Name)
	case state.ForgetWork:
		err = p.host.forgetWork(a.Name)
	default:
		err = p.host.keepEverything(func(bytes int) {
			p.state.Dialog.Offline.Kept += bytes
			p.paintSoon()
		})
	}
	p.surveyStorage()
	return "", err
}

// resume takes up earlier work in place of the user's own, which stays in storage.
func (p *page) resume(id string) error {
	p.awaitSaved()
	work := p.loadWork("", id)
	if work == nil {
		return errors.New("that work could not be opened")
	}
	p.state.Apply(state.Action{Do: state.OpenLesson})
	p.state.Resume(work)
	p.state.Dialog = state.Dialog{}
	p.state.Revision++
	return nil
}
