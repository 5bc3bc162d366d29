//go:build js && wasm

package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"
	"time"

	"loaderlab/core/archive"
	"loaderlab/core/export"
	"loaderlab/core/lab"
	"loaderlab/core/library"
	"loaderlab/ui/dialog"
	"loaderlab/ui/state"
	"loaderlab/ui/widget"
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

func (p *page) offer(name string, write func() ([]byte, error)) (string, error) {
	data, err := write()
	if err != nil {
		return "", fmt.Errorf("nothing was saved: %w", err)
	}
	p.host.saveFile(name, data)
	return fmt.Sprintf("Saved %s, %s.", name, widget.Bytes(len(data))), nil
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
	if s.Build.Fails() {
		return errors.New("the code does not compile")
	}
	if s.Run.Phase == state.Broken {
		return errors.New(s.Run.Fault)
	}
	return nil
}

func (p *page) project() ([]byte, error) {
	s := p.state
	if err := s.Scenario.Validate(); err != nil {
		return nil, err
	}
	if s.Build.Due || s.Build.Fails() {
		if err := p.awaitRun(); err != nil {
			return nil, err
		}
	}
	lib, err := library.Open(func(name string) ([]byte, error) {
		return p.host.siteFile("library/" + library.Folder(s.Scenario.Release()) + name)
	})
	if err != nil {
		return nil, err
	}
	files := s.JobFiles()
	for _, file := range s.Sources() {
		files[path.Join("sources", file.ID())] = []byte(file.Text)
	}
	guest, err := lab.GuestOf(files)
	if err != nil {
		return nil, err
	}
	folder, err := export.Build(&s.Scenario, guest, lib)
	if err != nil {
		return nil, err
	}
	return archive.Zip(folder)
}

// ranLab returns the lab as a file, once it has run. Work that cannot run yet is taken as it is.
func (p *page) ranLab() ([]byte, error) {
	if p.state.CanRun() {
		if err := p.awaitRun(); err != nil {
			return nil, err
		}
	}
	return p.state.Lab().File()
}

func (p *page) singlePage() ([]byte, error) {
	opens := p.state.Fragment("")
	file, err := p.ranLab()
	if err != nil {
		return nil, err
	}
	if opens == "" {
		opens = "#given=" + visitDesk(string(file)) + p.state.ReleaseHint()
	}
	return p.host.singlePage(p.state.Scenario.Release(), p.state.Embedding.WithCompiler, opens, file)
}

func (p *page) embedFolder() ([]byte, error) {
	file, err := p.ranLab()
	if err != nil {
		return nil, err
	}
	site, err := p.host.siteFolder(p.state.Scenario.Release(), p.state.Embedding.WithCompiler)
	if err != nil {
		return nil, err
	}
	site = append(site, archive.File{Path: dialog.LabName, Data: file}, archive.File{Path: dialog.PictureName, Data: []byte(p.dom.Picture(p.host.canvasSVG))})
	files := map[string][]byte{"example.html": []byte(dialog.ExamplePage(p.state))}
	for _, file := range site {
		files[dialog.FolderName+"/"+file.Path] = file.Data
	}
	return archive.Zip(files)
}

func (p *page) addFromAddress(typed string) error {
	address, err := url.Parse(typed)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return errors.New("the address must start with https:// or http://")
	}
	data, err := p.host.fetchNamed(typed)
	if err != nil {
		return fmt.Errorf("%s: %w", typed, err)
	}
	if p.state.Dialog.Name == state.AddressDialog {
		p.state.Dialog = state.Dialog{}
		p.state.Reading++
		name := strings.Trim(path.Base("/"+address.Path), "/")
		p.addFiles([]chosenFile{{cmp.Or(name, address.Hostname()), int64(len(data)), func() ([]byte, error) { return data, nil }}}, "")
	}
	return nil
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

// openFile opens the saved lab, scenario or lesson in a drop.
func (p *page) openFile(files []archive.File, index int) {
	s, file := p.state, files[index]
	pack, err := s.ReadLab(files, index)
	switch s.Notices = nil; {
	case err != nil:
		s.Refuse(&archive.Error{Path: file.Path, Err: err})
	case pack.Lesson.Title != "":
		s.Visit(visitDesk(string(file.Data)), pack)
	default:
		entries := pack.Start.Arrange(takeTurns())
		p.awaitSaved()
		p.host.detachWork("")
		if s.OpenFile(file.Path, &pack.Start, entries); len(files) > 1 && lab.IsFile(file.Path, file.Data) {
			s.Refuse(errors.New("the files that came with " + file.Path + " were not added: drop them on their own"))
		}
	}
}
