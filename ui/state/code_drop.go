package state

import (
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
)

// splitSources picks the Java sources out of a drop. Those in a folder stay there as files too, and where the drop
// has class files, that is all that they are. So it is for a project's tests, which need libraries that it lacks.
func splitSources(files []archive.File) (sources, rest []archive.File) {
	hasClasses := slices.ContainsFunc(files, func(f archive.File) bool { return path.Ext(f.Path) == ".class" })
	isProject := slices.ContainsFunc(files, func(f archive.File) bool { return strings.Contains("/"+f.Path, "/src/main/") })
	for _, file := range files {
		loose, isTest := !strings.Contains(file.Path, "/"), isProject && strings.Contains("/"+file.Path, "/src/test/")
		isSource := source.IsJava(file.Path) && (loose || !hasClasses && !isTest) || loose && path.Ext(file.Path) == ".txt" && declaresType(string(file.Data))
		if isSource {
			sources = append(sources, file)
		}
		if !isSource || !loose {
			rest = append(rest, file)
		}
	}
	return sources, rest
}

func declaresType(text string) bool {
	outline := source.Scan("", text)
	return outline.Main != "" || len(outline.Types) > 0 && !outline.Compact
}

func (s *State) paste(text string) {
	if declaresType(text) {
		s.addSources([]archive.File{{Path: "Main.java", Data: []byte(text)}}, "")
	}
}

func (s *State) addSources(files []archive.File, onto string) { s.addEntries(nil, files, nil, onto) }

// takeSources adds dropped sources to their units, and returns those with the classes and main methods that they will have.
func (s *State) takeSources(files []archive.File, cameWith []*archive.Entry, onto string) (outlined []*archive.Entry) {
	origin, units := s.Origin, map[string]map[string]string{}
	// A browser lists a folder in any order. Loose files stay as they were picked.
	slices.SortStableFunc(files, func(a, b archive.File) int { return strings.Compare(path.Dir(a.Path), path.Dir(b.Path)) })
	for _, file := range files {
		text, err := source.Text(file.Data)
		if err != nil {
			s.refuse(&archive.Error{Path: file.Path, Err: err})
			continue
		}
		outline := source.Scan(file.Path, text)
		name, into := outline.Path(file.Path), s.looseUnit(onto)
		if folder := strings.ReplaceAll(path.Dir(file.Path), ":", "_"); folder != "." {
			into = strings.TrimSuffix(folder, "/"+path.Dir(name))
		}
		for first, n := into, 2; units[into][name] != "" && units[into][name] != text; n++ {
			into = numbered(first, "", n) // two versions of a class came together
		}
		if units[into] == nil {
			units[into] = map[string]string{}
			outlined = append(outlined, &archive.Entry{Name: into, Folder: true})
		}
		units[into][name] = text
		entry := archive.Named(outlined, into)
		if outline.Main != "" {
			entry.Mains = append(entry.Mains, outline.Qualified(outline.Main))
		}
		if len(outlined) == 1 && len(units[into]) == 1 || outline.Main != "" {
			s.openSource(into+"/"+name, 0)
		}
	}
	if err := checkRoom(s.Scenario, units); err != nil {
		s.refuse(err)
		return nil
	}
	for _, entry := range outlined {
		if resources := resourcesOf(entry.Name, cameWith); len(resources.Files) > 0 && archive.Named(cameWith, entry.Name) == nil {
			s.keep(resources)
		}
		s.changeUnit(entry.Name, func(unit *scenario.Unit) { s.merge(unit, units[entry.Name]) })
	}
	s.Origin = origin
	return outlined
}

// resourcesOf gathers what a build would copy beside the classes of a root of sources: the other files under it,
// and those in Maven's folder of resources.
func resourcesOf(root string, dropped []*archive.Entry) *archive.Entry {
	resources := &archive.Entry{Name: root, Folder: true, Files: map[string][]byte{}}
	for _, entry := range dropped {
		for file, data := range entry.Files {
			name, within := strings.CutPrefix(file, root+"/")
			if !within && path.Base(root) == "java" {
				name, within = strings.CutPrefix(file, path.Dir(root)+"/resources/")
			}
			if within && entry.Folder && !source.IsJava(name) {
				resources.Files[root+"/"+name] = data
			}
		}
	}
	return resources
}

// loadedByHand is archive.LoadedByHand for a program whose sources have yet to be compiled.
func (s *State) loadedByHand(program string, others []*archive.Entry) []*archive.Entry {
	all := s.Sources()
	inProgram := func(holds func(*Source) bool) bool {
		return slices.ContainsFunc(all, func(file *Source) bool { return file.Into == program && holds(file) })
	}
	classesOf := func(entry *archive.Entry) []string {
		classes := slices.Clone(entry.Classes)
		for _, file := range all {
			if file.Into == entry.Name {
				for _, name := range file.Types {
					classes = append(classes, file.Qualified(name))
				}
			}
		}
		return classes
	}
	var named []*archive.Entry
	onPath := classesOf(s.File(program))
	for _, entry := range others {
		if inProgram(func(file *Source) bool { return slices.ContainsFunc(file.Strings, entry.IsNamedBy) }) {
			named = append(named, entry)
		} else {
			onPath = append(onPath, classesOf(entry)...)
		}
	}
	return slices.DeleteFunc(named, func(entry *archive.Entry) bool {
		return slices.ContainsFunc(classesOf(entry), func(class string) bool {
			return inProgram(func(file *Source) bool { return file.MayUse(class) }) && !slices.Contains(onPath, class)
		})
	})
}

func checkRoom(s scenario.Scenario, units map[string]map[string]string) error {
	s.Sources = slices.Clone(s.Sources)
	for into, files := range units {
		if unit := s.Unit(into); unit == nil {
			s.Sources = append(s.Sources, scenario.Unit{Into: into, Files: files})
		} else {
			all := maps.Clone(files)
			maps.Copy(all, unit.Files)
			unit.Files = all
		}
	}
	return s.CheckSources()
}

// merge lets each file take the place of one with the same class, whatever that one is called.
func (s *State) merge(unit *scenario.Unit, files map[string]string) {
	for name, text := range unit.Files {
		outline := source.Scan(name, text)
		if newer, replaced := files[outline.Path(name)]; replaced && source.IsJava(name) {
			if delete(unit.Files, name); newer != text {
				s.Notices = append(s.Notices, Notice{Text: "Replaced the earlier " + outline.FileName(name) + " in " + unit.Into + ".", Undoable: true})
			}
		}
	}
	for name, text := range files {
		if _, taken := unit.Files[name]; taken { // by a file whose class has since been renamed
			unit.Files[s.freeFile(unit.Into, strings.TrimSuffix(name, ".java"), ".java")] = unit.Files[name]
		}
		unit.Files[name] = text
	}
}

// looseUnit returns where a source goes that came in no folder. Each loader of the user's gets a folder of its own.
func (s *State) looseUnit(onto string) string {
	loader := s.editable(onto)
	if loader == nil {
		return archive.LooseFolder
	}
	for _, name := range loader.Path {
		if s.Scenario.Unit(name) != nil && len(s.Holders(name)) == 1 && !s.isBorrowed(name) {
			return name
		}
	}
	return s.unusedName(archive.LooseFolder, true)
}
