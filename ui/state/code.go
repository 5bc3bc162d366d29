package state

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
)

// The verbs of the editor. Name is the path of a source: its jar or folder, then its name there.
const (
	ShowCode     Verb = "show-code"     // in place of the files and steps
	ShowSetUp    Verb = "show-set-up"   // the other way round
	OpenSource   Verb = "open-source"   // Name, or else Value, at the line Index if that is not 0
	OpenProblem  Verb = "open-problem"  // Index
	EditSource   Verb = "edit-source"   // Name gets the text Value
	NewSource    Verb = "new-source"    // of the kind in Value
	MoveSource   Verb = "move-source"   // Name goes into the jar or folder Value
	RenameSource Verb = "rename-source" // Name is to be called Value
	RemoveSource Verb = "remove-source" // Name
	PutFirst     Verb = "put-first"     // the unit of Name is compiled against the jar or folder Value first
	Paste        Verb = "paste"         // the text Value, outside any field
)

// The kinds of NewSource, and the places for MoveSource that do not exist yet. No file's name holds a colon.
const (
	NewClass     = "A class"
	NewResource  = "A resource"
	NewVersion   = "A second version of this jar"
	NewJar       = "new: a jar"
	NewFolder    = "new: a folder"
	NoPreference = "any: no preference" // for PutFirst
)

// Code is the editor.
type Code struct {
	Shown bool
	// Jump is the line that was last asked for, and Jumps how often one has been.
	Jump, Jumps int

	open     string
	outlines map[string]*Source
	// lostMains holds the main classes that each jar or folder had, while it has none.
	lostMains map[string][]string
}

// Source is a file of a unit.
type Source struct {
	source.Outline
	Into, File, Text string
}

// ID returns the path that names the source in an action.
func (f *Source) ID() string { return f.Into + "/" + f.File }

// IsJava tells it from a resource.
func (f *Source) IsJava() bool { return source.IsJava(f.File) }

// Label returns its name on the page. That of a Java file follows the class in it.
func (f *Source) Label() string {
	if f.IsJava() {
		return f.FileName(f.File)
	}
	return path.Base(f.File)
}

// Sources returns the files of all units.
func (s *State) Sources() (all []*Source) {
	known := s.Code.outlines
	s.Code.outlines = make(map[string]*Source, len(known))
	for _, unit := range s.Scenario.Sources {
		for _, name := range slices.Sorted(maps.Keys(unit.Files)) {
			file := known[unit.Into+"/"+name]
			if text := unit.Files[name]; file == nil || file.Text != text || file.Into != unit.Into {
				if file = (&Source{Into: unit.Into, File: name, Text: text}); file.IsJava() {
					file.Outline = source.Scan(name, text)
				}
			}
			all, s.Code.outlines[file.ID()] = append(all, file), file
		}
	}
	return all
}

// OpenSource returns the file in the editor, or nil if there is none at all.
func (s *State) OpenSource() *Source {
	all := s.Sources()
	if len(all) == 0 {
		return nil
	}
	return cmp.Or(s.Code.outlines[s.Code.open], all[0])
}

// CanStart reports whether a file has a main method that no step starts yet.
func (s *State) CanStart(file *Source) bool {
	return file.Main != "" && !slices.ContainsFunc(s.Scenario.Steps, func(step scenario.Step) bool { return step.Class == file.Qualified(file.Main) })
}

func (s *State) openSource(id string, line int) {
	if s.Code.Shown, s.Code.open, s.Code.Jump = true, id, line; line > 0 {
		s.Code.Jumps++
	}
}

func (s *State) showProblem(index int) {
	if index >= 0 && index < len(s.Build.Problems) {
		p := s.Build.Problems[index]
		s.openSource(p.Unit+"/"+p.File, p.Line)
	}
}

func (s *State) applyCode(a Action) error {
	into, file := s.Scenario.SourceAt(a.Name)
	switch {
	case a.Do == NewSource:
		return s.newSource(a.Value)
	case a.Do == Paste:
		s.paste(a.Value)
	case into == "":
	case a.Do == EditSource:
		return s.putSource(into, file, a.Value)
	case a.Do == MoveSource:
		return s.moveSource(into, file, s.unitNamed(a.Value), file)
	case a.Do == RenameSource:
		return s.moveSource(into, file, into, strings.TrimSpace(a.Value))
	case a.Do == RemoveSource:
		s.takeSource(into, file)
	case a.Do == PutFirst:
		s.changeUnit(into, func(unit *scenario.Unit) {
			unit.Uses = without([]string{a.Value}, []string{NoPreference})
		})
	}
	return nil
}

// changeUnit edits a copy, since the history and the compiler share the original.
func (s *State) changeUnit(into string, change func(*scenario.Unit)) {
	s.Scenario.Sources, s.Origin = slices.Clone(s.Scenario.Sources), Edited
	if s.Scenario.Unit(into) == nil {
		s.Scenario.Sources = append(s.Scenario.Sources, scenario.Unit{Into: into, Files: map[string]string{}})
		s.assembleUnit(s.Scenario.Unit(into))
	}
	unit := s.Scenario.Unit(into)
	files := make(map[string]string, len(unit.Files))
	maps.Copy(files, unit.Files)
	unit.Files = files
	change(unit)
}

// putSource takes a keystroke even past the limits, so that no text is lost. Run then says what is wrong.
func (s *State) putSource(into, file, text string) error {
	if err := errors.Join(scenario.CheckPath(into), scenario.CheckPath(file)); err != nil {
		return err
	}
	s.changeUnit(into, func(unit *scenario.Unit) { unit.Files[file] = text })
	return nil
}

func (s *State) takeSource(into, file string) {
	s.changeUnit(into, func(unit *scenario.Unit) { delete(unit.Files, file) })
}

func (s *State) moveSource(from, file, to, name string) error {
	text := s.Scenario.Unit(from).Files[file]
	if _, taken := s.Scenario.SourceAt(to + "/" + name); from == to && file == name {
		return nil
	} else if taken != "" {
		return fmt.Errorf("%s has a %s already", to, name)
	}
	if err := s.putSource(to, name, text); err != nil {
		return err
	}
	s.takeSource(from, file)
	s.openSource(to+"/"+name, 0)
	return nil
}

func (s *State) unitNamed(choice string) string {
	switch choice {
	case NewJar:
		return s.unusedName("lib.jar", false)
	case NewFolder:
		return s.unusedName(archive.LooseFolder, true)
	}
	return choice
}

func (s *State) unusedName(name string, folder bool) string {
	if s.File(name) == nil {
		return name
	}
	return s.freeName(&archive.Entry{Name: name, Folder: folder})
}

func (s *State) newSource(kind string) error {
	open, into := s.OpenSource(), archive.LooseFolder
	if open != nil && !s.isBorrowed(open.Into) {
		into = open.Into
	}
	if kind == NewVersion && open != nil {
		return s.copyUnit(open)
	}
	if open == nil && kind != NewResource {
		s.addSources([]archive.File{{Path: "Main.java", Data: []byte(firstProgram)}}, "")
		return nil
	}
	name, text := s.freeFile(into, "resource", ".txt"), ""
	if kind != NewResource {
		name = s.freeFile(into, "Untitled", ".java")
		if text = "public class " + strings.TrimSuffix(name, ".java") + " {\n}\n"; open.Into == into && open.Package != "" {
			text = "package " + open.Package + ";\n\n" + text
		}
	}
	s.openSource(into+"/"+name, 1)
	return s.putSource(into, name, text)
}

const firstProgram = `public class Main {
    public static void main(String[] args) {
        ClassLoader loader = Main.class.getClassLoader();
        System.out.println("Loaded by " + loader.getName());
    }
}
`

func (s *State) freeFile(into, stem, extension string) string {
	for name, n := stem+extension, 2; ; name, n = fmt.Sprint(stem, n, extension), n+1 {
		if _, taken := s.Scenario.SourceAt(into + "/" + name); taken == "" {
			return name
		}
	}
}

func (s *State) copyUnit(open *Source) error {
	original, entry := *s.Scenario.Unit(open.Into), s.File(open.Into)
	name := s.freeName(entry)
	if entry.Base != nil {
		s.Files = append(s.Files, entry.Base.Renamed(name))
	}
	s.changeUnit(name, func(unit *scenario.Unit) {
		*unit = original
		unit.Into = name
	})
	s.openSource(name+"/"+open.File, 0)
	s.inform(fmt.Sprintf("Copied %s to %s, which is on no loader yet.", open.Into, name))
	return s.Scenario.CheckSources()
}
