package state

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/lab"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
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

// File returns the jar or folder of that name, or nil.
func (s *State) File(name string) *archive.Entry {
	if i := s.fileIndex(name); i >= 0 {
		return s.Files[i]
	}
	return nil
}

func (s *State) fileIndex(name string) int {
	return slices.IndexFunc(s.Files, func(e *archive.Entry) bool { return e.Name == name })
}

// Holders returns the loaders that have a file on their path.
func (s *State) Holders(file string) (loaders []string) {
	for _, loader := range s.Scenario.Loaders {
		if slices.Contains(loader.Path, file) {
			loaders = append(loaders, loader.Name)
		}
	}
	return loaders
}

// AddFiles takes in what the user dropped or picked, with the errors of files that could not be read.
// onto names the loader that they were dropped on, if any.
func (s *State) AddFiles(files []archive.File, unread []error, onto string) {
	sources, rest := SplitSources(files)
	entries, refused := s.ArrangeDrop(rest, onto, func() {})
	s.AddEntries(entries, sources, slices.Concat(unread, refused), onto)
}

// AddEntries is AddFiles for files that have been split and arranged already.
func (s *State) AddEntries(entries []*archive.Entry, sources []archive.File, refused []error, onto string) {
	if len(sources) == 0 && s.editable(onto) == nil && rootsOf(entries) != nil {
		s.openLesson("") // an application takes the whole canvas
	}
	s.track(Action{}, func() { s.addEntries(entries, sources, refused, onto) })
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

func (s *State) freeName(entry *archive.Entry) string {
	extension := ""
	if !entry.Folder {
		extension = path.Ext(entry.Name)
	}
	for n := 2; ; n++ {
		if name := numbered(entry.Name, extension, n); s.File(name) == nil {
			return name
		}
	}
}

func numbered(name, extension string, n int) string {
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(name, extension), n, extension)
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

// place puts new files where they most likely belong.
func (s *State) place(names []string, entries []*archive.Entry, onto string) {
	file, class, found := entryPoint(entries)
	switch {
	case onto != trace.App && scenario.IsBuiltIn(onto) && s.TakesFiles(onto):
		for _, name := range names {
			if err := s.putFile(name, onto, 0); err != nil {
				s.refuse(err)
			}
		}
	case found && s.editable(onto) == nil:
		s.setUp(file, class, names)
	case s.TakesFiles(onto):
		s.extendPath(s.Scenario.Loader(onto), names)
		s.edited()
	case s.Origin == Automatic:
		s.extendPath(s.app(), names)
		s.forgetRun()
		s.inform("Added " + listed(names) + " to the path of app.")
	case class != "":
		s.inform("Added " + listed(names) + ". There are several main methods: choose one with ▷ beside its file.")
	default:
		s.inform("Added " + listed(names) + ". Drag a file onto a loader to put it on that loader's path.")
	}
}

// entryPoint finds the program in some files: the first jar with a Main-Class, or else the only main method
// outside its libraries. Where there are several main methods, it returns one of them, and false.
func entryPoint(entries []*archive.Entry) (file, class string, found bool) {
	for _, entry := range entries {
		if entry.MainClass != "" {
			return entry.Name, entry.MainClass, true
		}
		if len(entry.Mains) > 0 {
			file, class = entry.Name, entry.Mains[0]
		}
	}
	if program := archive.Program(entries); program != nil {
		return program.Name, program.Mains[0], true
	}
	return file, class, false
}

// setUp makes Run start a class of a file, with other files as its libraries. It replaces an arrangement
// that the user has not touched, and adds to one that they have.
func (s *State) setUp(file, class string, libraries []string) {
	step := scenario.Step{Do: scenario.Main, Loader: trace.App, Class: class}
	s.Rerun = Rerun{} // a program never starts unasked
	if s.Origin == Edited || s.Lesson != nil {
		s.edited()
	} else {
		s.clear()
		s.Origin = Automatic
		for _, entry := range s.Files {
			libraries = append(libraries, entry.Name)
		}
		// Another version of the program is no library of it.
		libraries = slices.DeleteFunc(libraries, func(name string) bool {
			return s.File(name).MainClass == class || slices.Contains(s.File(name).Mains, class)
		})
	}
	libraries, byHand := s.withoutLoadedByHand(file, libraries)
	s.extendPath(s.app(), slices.Concat([]string{file}, s.libraries(s.File(file)), libraries))
	if !slices.ContainsFunc(s.Scenario.Steps, func(other scenario.Step) bool {
		return other.Do == step.Do && other.Loader == step.Loader && other.Class == step.Class
	}) {
		s.Scenario.Steps = append(s.Scenario.Steps, step)
	}
	s.inform(fmt.Sprintf("Put %s on app. Press Run to start %s.", listed(s.app().Path), class))
	if byHand != nil {
		s.inform("Left " + listed(byHand) + " for the program to load itself.")
	}
}

// withoutLoadedByHand separates a program's libraries from the files that it loads through loaders of its own.
func (s *State) withoutLoadedByHand(program string, files []string) (libraries, byHand []string) {
	others := slices.DeleteFunc(slices.Clone(s.Files), func(e *archive.Entry) bool { return e.Name == program || !slices.Contains(files, e.Name) })
	loaded := archive.LoadedByHand(s.File(program), others)
	if s.Scenario.Unit(program) != nil {
		loaded = s.loadedByHand(program, others)
	}
	for _, e := range loaded {
		byHand = append(byHand, e.Name)
	}
	return slices.DeleteFunc(files, func(name string) bool { return slices.Contains(byHand, name) }), byHand
}

func (s *State) extendPath(loader *scenario.Loader, files []string) {
	for _, file := range files {
		if !slices.Contains(loader.Path, file) {
			loader.Path = append(loader.Path, file)
		}
	}
}

func (s *State) removeFile(name string) {
	if slices.ContainsFunc(s.Scenario.Files(), func(file scenario.File) bool { return strings.HasPrefix(file.Path+"/", name+"/") }) {
		s.edited()
	}
	s.forgetFile(name)
	s.takeFromPaths(func(entry string) bool { return entry == name })
}

func (s *State) forgetFile(name string) {
	s.Files = slices.DeleteFunc(s.Files, func(e *archive.Entry) bool { return e.Name == name })
	s.forgetSources(name)
	for _, unit := range s.Scenario.Sources {
		if slices.Contains(unit.Uses, name) {
			s.changeUnit(unit.Into, func(unit *scenario.Unit) { unit.Uses = without(unit.Uses, []string{name}) })
		}
	}
}

func (s *State) forgetSources(name string) {
	s.borrowed = without(s.borrowed, []string{name})
	s.Scenario.Sources = slices.DeleteFunc(slices.Clone(s.Scenario.Sources), func(u scenario.Unit) bool { return u.Into == name })
}

func (s *State) takeFromPaths(matches func(entry string) bool) {
	for i := range s.Scenario.Loaders {
		loader := &s.Scenario.Loaders[i]
		loader.Path = slices.DeleteFunc(loader.Path, matches)
	}
}

// listed names a few things, fewer if their names are long, and counts the rest.
func listed(names []string) string {
	const most, room = 3, 48
	named := min(most, len(names))
	for named > 1 && len(strings.Join(names[:named], "")) > room {
		named--
	}
	if len(names) > named {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:named], ", "), len(names)-named)
	}
	return strings.Join(names, ", ")
}
