package state

import (
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/deploy"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// arrangeDrop is archive.ArrangeInTurns for a drop onto a loader or none, in which bundles are unpacked.
func (s *State) arrangeDrop(files []archive.File, onto string, yield func()) (entries []*archive.Entry, refused []error) {
	// A Spring Boot jar among other files, or on a path, is a library. It stays packed, and so is of no use as one.
	launched := len(files) == 1 && s.editable(onto) == nil && (s.command == nil || s.command.RunsJar())
	unpacker, all := deploy.Unpacker{Yield: yield}, map[string][]byte{}
	var rest []archive.File
	for _, file := range files {
		name := strings.ReplaceAll(file.Path, ":", "_")
		if strings.HasPrefix(name, "WEB-INF/") {
			name = "webapp/" + name
		}
		unpacked, err := unpacker.Unpack(name, file.Data, launched)
		if err != nil {
			refused = append(refused, err)
		} else if unpacked == nil {
			all[name], rest = file.Data, append(rest, archive.File{Path: name, Data: file.Data})
		}
		for member, data := range unpacked {
			all[deploy.UnpackedName(name)+"/"+member] = data
		}
	}
	roots := deploy.Roots(maps.Keys(all))
	maps.DeleteFunc(all, func(name string, _ []byte) bool { return !liesIn(roots, name) })
	rest = slices.DeleteFunc(rest, func(file archive.File) bool { return liesIn(roots, file.Path) })
	entries, faults := archive.ArrangeInTurns(rest, yield)
	return slices.Concat(deploy.Entries(all, yield), entries, s.damagedJars(rest, entries)), append(refused, faults...)
}

// damagedJars returns the jars that have been refused, where they are part of an application, whose findings must tell of them.
func (s *State) damagedJars(files []archive.File, read []*archive.Entry) (jars []*archive.Entry) {
	for _, file := range files {
		isWanted := s.command != nil || strings.Contains(file.Path, "/") && isFolderOfJars(read)
		if isWanted && strings.EqualFold(path.Ext(file.Path), ".jar") && archive.Named(read, file.Path) == nil {
			jars = append(jars, &archive.Entry{Name: file.Path, Files: map[string][]byte{file.Path: file.Data}})
		}
	}
	return jars
}

// isFolderOfJars reports whether some entries are several jars of one folder, of which none names another as a program does.
func isFolderOfJars(entries []*archive.Entry) bool {
	jars := slices.DeleteFunc(slices.Clone(entries), func(e *archive.Entry) bool { return e.Folder && len(e.Classes) == 0 })
	return len(jars) > 1 && !slices.ContainsFunc(jars, func(e *archive.Entry) bool {
		return e.Folder || path.Dir(e.Name) == "." || path.Dir(e.Name) != path.Dir(jars[0].Name) ||
			e.MainClass != "" && slices.ContainsFunc(e.ClassPath, func(name string) bool { return archive.Named(jars, name) != nil })
	})
}

// forgetBundles makes room for newer versions, which may lack some of the jars.
func (s *State) forgetBundles(roots []string) {
	s.Files = slices.DeleteFunc(s.Files, func(e *archive.Entry) bool { return liesIn(roots, e.Name) })
}

// deployDrop arranges new files that belong to a pasted command, a bundle or a host, and reports whether they did.
func (s *State) deployDrop(entries []*archive.Entry, onto string) (done bool, err error) {
	roots := rootsOf(entries)
	var names []string
	for _, e := range entries {
		if s.isOwnCode(e) {
			names = append(names, e.Name)
		}
	}
	switch host := s.hostLoader(); {
	case s.command != nil && s.editable(onto) == nil && s.completeCommand(entries):
	case roots != nil && host == nil && s.editable(onto) == nil && s.isProgramData(roots):
		return false, nil
	case roots != nil && (s.editable(onto) == nil || host != nil):
		return true, s.deployBundles(roots, names)
	case s.TakesFiles(onto) && (host != nil || roots != nil):
		s.extendPath(s.Scenario.Loader(onto), names)
		s.edited()
	case host != nil && names != nil:
		return s.joinHost(host, entries, names), nil
	case !s.TakesFiles(onto) && s.Origin == Automatic && len(s.Scenario.Loaders) == 1 && isFolderOfJars(entries):
		s.addTo(s.app(), names)
	case !s.TakesFiles(onto) && (s.Origin == Blank || s.Origin == FromExample) && s.Lesson == nil && isFolderOfJars(entries):
		folder := []string{path.Dir(names[0])}
		layout, err := s.layOut(deploy.Inputs{Paths: folder, Host: deploy.ClassPath})
		if err == nil {
			s.adopt(layout, folder)
		}
		return true, err
	default:
		return false, nil
	}
	return true, nil
}

// isProgramData reports whether bundles came inside a folder for the user's own program, such as an embedded server, to read.
func (s *State) isProgramData(roots []string) bool {
	hasProgram := s.Origin != FromExample && slices.ContainsFunc(s.Scenario.Steps, func(step scenario.Step) bool { return step.Do == scenario.Main })
	return hasProgram && !slices.ContainsFunc(roots, func(root string) bool { return !strings.Contains(root, "/") })
}

// completeCommand lays the pasted command out again, if it has a use for any of the new files.
func (s *State) completeCommand(entries []*archive.Entry) bool {
	layout, err := s.layOutCommand(s.command)
	if err != nil || !slices.ContainsFunc(layout.Scenario.Files(), func(file scenario.File) bool { return archive.Named(entries, file.Path) != nil }) {
		return false
	}
	s.adoptCommand(s.command, layout)
	return true
}

// deployBundles lays new bundles out. A war joins those that a server has already, and the server stays the same.
func (s *State) deployBundles(roots, names []string) error {
	inputs := slices.Concat(roots, slices.DeleteFunc(names, func(name string) bool { return liesIn(roots, name) }))
	layout, err := s.layOut(deploy.Inputs{Paths: inputs})
	if host := s.hostLoader(); err == nil && host != nil && layout.Preset.Host.Name == host.Name && !layout.Preset.Entries.Program {
		earlier := slices.DeleteFunc(rootsOf(s.Files), func(root string) bool {
			return slices.Contains(roots, root) || !slices.ContainsFunc(s.Scenario.Files(), func(file scenario.File) bool { return within(file.Path, root) })
		})
		inputs = slices.Concat(earlier, inputs, slices.DeleteFunc(slices.Clone(host.Path), func(name string) bool { return s.File(name) == nil }))
		if layout, err = s.layOut(deploy.Inputs{Paths: inputs, Host: presetOf(host)}); err == nil {
			layout.Scenario.Loaders[0].Provides = host.Provides
		}
	}
	if err == nil {
		s.keepEntries(layout.Scenario)
		s.adopt(layout, inputs)
	}
	return err
}

// presetOf returns the name of the preset that has made a host's loader, or "" if its packages have been edited.
func presetOf(host *scenario.Loader) string {
	for _, p := range deploy.Presets() {
		if p.Host != nil && slices.Equal(p.Host.Provides, host.Provides) {
			return p.Name
		}
	}
	return ""
}

// keepEntries carries entry points over to the loaders that take the place of theirs, where the classes still exist.
func (s *State) keepEntries(next *scenario.Scenario) {
	for _, earlier := range s.Scenario.Loaders {
		for i := range next.Loaders {
			l := &next.Loaders[i]
			for _, class := range earlier.Entries {
				isShared := func(name string) bool {
					return slices.Contains(earlier.Path, name) && s.File(name) != nil && s.File(name).Has(class)
				}
				if !slices.Contains(l.Entries, class) && slices.ContainsFunc(l.Path, isShared) {
					l.Entries = append(l.Entries, class)
				}
			}
		}
	}
}

// joinHost gives the host the files if one has its packages, and else gives them to its one application. It leaves a program alone.
func (s *State) joinHost(host *scenario.Loader, entries []*archive.Entry, names []string) bool {
	to := &s.Scenario.Loaders[len(s.Scenario.Loaders)-1]
	isProvided := func(class string) bool { return scenario.Covers(host.Provides, class) }
	switch {
	case slices.ContainsFunc(entries, func(e *archive.Entry) bool { return slices.ContainsFunc(e.Classes, isProvided) }):
		to = host
	case slices.ContainsFunc(names, func(name string) bool { return len(s.Holders(name)) > 0 }):
		return true // they are newer versions
	case len(without(s.LoaderNames(), []string{trace.Bootstrap, trace.Platform, trace.App, host.Name})) != 1, len(entries) == 1 && entries[0].MainClass != "":
		return false
	}
	s.addTo(to, names)
	return true
}

func (s *State) addTo(to *scenario.Loader, names []string) {
	s.extendPath(to, names)
	s.forgetRun()
	s.Notices = append(s.Notices, Notice{Text: "Added " + listed(names) + " to the path of " + to.Name + ".", Undoable: true})
}
