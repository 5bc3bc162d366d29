package state

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"loaderlab/core/archive"
	"loaderlab/core/lab"
)

// CheckAmount refuses too many files or bytes, so that they need not be read first.
// The limits are a lab's, or the work could be saved but not opened again.
func CheckAmount(files int, size int64) error {
	if files > lab.MaxFiles {
		return fmt.Errorf("nothing was added: the files would pass the limit of %d in all", lab.MaxFiles)
	}
	if size > lab.MaxBytes {
		return fmt.Errorf("nothing was added: the files would pass the limit of %d MB in all", lab.MaxBytes>>20)
	}
	return nil
}

// AddFiles takes in what the user dropped or picked, with the errors of files that could not be read.
// onto names the loader that they were dropped on, if any.
func (s *State) AddFiles(files []archive.File, unread []error, onto string) {
	s.AddFilesInTurns(files, unread, onto, func() {})
}

// AddFilesInTurns is AddFiles for a caller that shares its thread. It calls yield only before it changes anything.
func (s *State) AddFilesInTurns(files []archive.File, unread []error, onto string, yield func()) {
	sources, rest := splitSources(files)
	entries, refused := s.arrangeDrop(rest, onto, yield)
	s.Dialog = Dialog{}
	if len(sources) == 0 && s.editable(onto) == nil && rootsOf(entries) != nil {
		s.openLesson("") // an application takes the whole canvas
	}
	s.track(Action{}, func() { s.addEntries(entries, sources, slices.Concat(unread, refused), onto) })
}

func (s *State) addEntries(entries []*archive.Entry, sources []archive.File, refused []error, onto string) {
	s.Notices, s.Drag, s.Course.Gallery = nil, Drag{}, false
	for _, err := range refused {
		s.refuse(err)
	}
	if len(entries)+len(sources) == 0 {
		if len(s.Notices) == 0 {
			s.inform("There were no files to add.")
		}
		return
	}
	if err := CheckAmount(s.amountWith(entries)); err != nil {
		s.refuse(err)
		return
	}
	s.forgetBundles(rootsOf(entries))
	var names []string
	for i, entry := range entries {
		if s.isAnotherVersion(entry, names, onto) {
			entries[i] = entry.Renamed(s.freeName(entry))
			s.inform(fmt.Sprintf("Kept the earlier %s, and added this one as %s.", entry.Name, entries[i].Name))
		}
		s.keep(entries[i])
		names = append(names, entries[i].Name)
	}
	if len(sources) == 0 {
		if done, err := s.deployDrop(entries, onto); err != nil {
			s.refuse(err)
			return
		} else if done {
			return
		}
	}
	for _, outlined := range s.takeSources(sources, entries, onto) {
		if i := slices.Index(names, outlined.Name); i >= 0 {
			outlined.Mains = append(outlined.Mains, entries[i].Mains...)
			entries[i] = outlined
		} else {
			names, entries = append(names, outlined.Name), append(entries, outlined)
		}
	}
	if names != nil {
		s.place(names, entries, onto)
	}
}

func (s *State) amountWith(entries []*archive.Entry) (files int, size int64) {
	replaced := rootsOf(entries)
	kept := slices.DeleteFunc(slices.Clone(s.Files), func(e *archive.Entry) bool { return liesIn(replaced, e.Name) })
	for _, entry := range slices.Concat(kept, entries) {
		files, size = files+len(entry.Files), size+int64(entry.Size())
	}
	return files, size
}

// isAnotherVersion reports whether a file is meant to stand beside its namesake, and not to replace it:
// they came together, or it was dropped on a loader that lacks the first.
func (s *State) isAnotherVersion(entry *archive.Entry, cameWith []string, onto string) bool {
	earlier := s.File(entry.Name)
	if earlier == nil || maps.EqualFunc(earlier.Files, entry.Files, bytes.Equal) {
		return false
	}
	if earlier.Assembled && earlier.Base == nil && !entry.Folder && !s.isBorrowed(entry.Name) {
		return true // the user's sources would hide its classes
	}
	holders := s.Holders(entry.Name)
	return slices.Contains(cameWith, entry.Name) ||
		s.Scenario.Loader(onto) != nil && len(holders) > 0 && !slices.Contains(holders, onto)
}

func (s *State) keep(entry *archive.Entry) {
	i := s.fileIndex(entry.Name)
	if i < 0 {
		s.Files = append(s.Files, entry)
		return
	}
	switch earlier := archive.Named(s.given(), entry.Name); {
	case s.isBorrowed(entry.Name):
		s.forgetSources(entry.Name)
	case earlier == nil:
	case earlier.Folder && entry.Folder && entry.Name == archive.LooseFolder:
		entry = earlier.Merged(entry)
	case !maps.EqualFunc(earlier.Files, entry.Files, bytes.Equal):
		s.inform("Replaced the earlier " + entry.Name + ". To keep two versions, drop each on its own loader.")
	}
	s.Files[i] = entry
	if unit := s.Scenario.Unit(entry.Name); unit != nil {
		s.assembleUnit(unit)
	}
	s.forgetRun()
}
