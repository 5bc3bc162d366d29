//go:build js && wasm

package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path"
	"runtime/debug"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/lab"
	"loaderlab/ui/state"
)

// addFiles takes in a drop, which the caller has counted in Reading.
func (p *page) addFiles(chosen []chosenFile, loader string) {
	p.adding.Lock()
	defer p.adding.Unlock()
	before := slices.Clone(p.state.Files)
	p.expect(chosen)
	files, unread := readFiles(chosen)
	if index := state.FindLab(files); index >= 0 && unread == nil {
		p.state.Reading-- // so that it can run
		p.openFile(files, index)
		p.state.Reading++
	} else {
		p.state.AddFilesInTurns(files, unread, loader, takeTurns())
	}
	p.state.Reading--
	p.state.OfferFindings(before)
	p.follow()
	p.rerunAfter(state.Action{})
	p.dom.Invalidate()
}

// readFiles reads nothing that is past a limit.
func readFiles(chosen []chosenFile) (files []archive.File, unread []error) {
	var wanted []chosenFile
	var size int64
	for _, file := range chosen {
		if lab.IsFile(file.path, nil) && file.size <= 2*lab.MaxBytes {
			wanted = append(wanted, file) // its content has limits of its own
		} else if err := archive.CheckSize(file.path, file.size); err != nil {
			unread = append(unread, err)
		} else {
			wanted, size = append(wanted, file), size+file.size
		}
	}
	if err := state.CheckAmount(len(chosen), size); err != nil {
		return nil, append(unread, err)
	}
	for _, file := range wanted {
		if data, err := file.read(); err != nil {
			unread = append(unread, &archive.Error{Path: file.path, Err: err})
		} else {
			files = append(files, archive.File{Path: file.path, Data: data})
		}
	}
	return files, unread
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

// expect keeps the room for garbage from growing with the files, which make none.
func (p *page) expect(chosen []chosenFile) {
	const otherBytes, leastPercent = 48 << 20, 10
	var size int64
	for _, file := range chosen {
		size += file.size
	}
	for _, file := range p.state.Files {
		size += int64(file.Size())
	}
	debug.SetGCPercent(max(leastPercent, int(pageGCPercent*otherBytes/(otherBytes+size))))
}
