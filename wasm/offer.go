//go:build js && wasm

package main

import (
	"fmt"
	"path"

	"loaderlab/core/archive"
	"loaderlab/core/export"
	"loaderlab/core/lab"
	"loaderlab/ui/dialog"
	"loaderlab/ui/widget"
)

// offer has the browser save one of the files that the rest of this file writes.
func (p *page) offer(name string, write func() ([]byte, error)) (string, error) {
	data, err := write()
	if err != nil {
		return "", fmt.Errorf("nothing was saved: %w", err)
	}
	p.host.saveFile(name, data)
	return fmt.Sprintf("Saved %s, %s.", name, widget.Bytes(len(data))), nil
}

func (p *page) project() ([]byte, error) {
	s := p.state
	if err := s.Scenario.Validate(); err != nil {
		return nil, err
	}
	if s.Build.Behind() {
		if err := p.awaitRun(); err != nil {
			return nil, err
		}
	}
	lib, err := openLibrary(s.Scenario.Release(), p.host.libraryPart)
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
