package state

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/deploy"
	"loaderlab/core/lab"
	"loaderlab/core/scenario"
	"loaderlab/core/trace"
)

// The verbs that arrange the user's files.
const (
	LayOutAs     Verb = "lay-out-as"    // the preset Value
	PasteCommand Verb = "paste-command" // the java command in Value
)

// CanLayOut reports whether there are files of the user's for a preset to arrange.
func (s *State) CanLayOut() bool { return s.Lesson == nil && slices.ContainsFunc(s.Files, s.isOwnCode) }

func (s *State) isOwnCode(e *archive.Entry) bool {
	return !s.isBorrowed(e.Name) && (!e.Folder || len(e.Classes) > 0)
}

// ownNames returns the user's jars and folders. Each bundle stands for all that is in it.
func (s *State) ownNames() []string {
	names := rootsOf(s.Files)
	roots := slices.Clone(names)
	for _, e := range s.Files {
		isUsed := !s.isBorrowed(e.Name) && len(e.Files) > 0 && len(s.Holders(e.Name)) > 0
		if !liesIn(roots, e.Name) && (s.isOwnCode(e) || isUsed) {
			names = append(names, e.Name)
		}
	}
	return names
}

func rootsOf(entries []*archive.Entry) []string {
	return deploy.Roots(func(yield func(string) bool) {
		for _, e := range entries {
			for file := range e.Files {
				if !yield(file) {
					return
				}
			}
		}
	})
}

func liesIn(roots []string, name string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return within(name, root) })
}

// layOutAs keeps the main class, if the host starts one.
func (s *State) layOutAs(host string) error {
	preset, err := deploy.PresetNamed(host)
	if err != nil {
		return err
	}
	in := deploy.Inputs{Paths: s.ownNames(), Host: host}
	main := slices.IndexFunc(s.Scenario.Steps, func(step scenario.Step) bool { return step.Do == scenario.Main && step.Class != "" })
	if main >= 0 && preset.Entries.Program && s.Origin != FromExample {
		in.Main = s.Scenario.Steps[main].Class
		// The program goes first, as the host's own jars come after it.
		if at := slices.IndexFunc(in.Paths, func(name string) bool { return s.File(name) != nil && s.File(name).Has(in.Main) }); at > 0 {
			in.Paths = slices.Concat(in.Paths[at:at+1], in.Paths[:at], in.Paths[at+1:])
		}
	}
	layout, err := s.layOut(in)
	if err != nil {
		return err
	}
	if layout.Scenario.Properties = s.Scenario.Properties; in.Main != "" {
		layout.Scenario.Steps[0].Args = s.Scenario.Steps[main].Args
	}
	s.adopt(layout, in.Paths)
	return nil
}

func (s *State) layOut(in deploy.Inputs) (*deploy.Layout, error) {
	guest, err := lab.GuestOf(s.JobFiles())
	if err != nil {
		return nil, err
	}
	in.Target = s.Scenario.Target
	layout, err := deploy.LayOut(guest, in)
	if err == nil && len(layout.Scenario.Loaders)+len(trace.BuiltIn()) > MaxLoaders {
		return nil, fmt.Errorf("that would take %d loaders, and the canvas holds at most %d", len(layout.Scenario.Loaders), MaxLoaders)
	}
	return layout, err
}

// adopt puts a layout in place of the arrangement, and says what it is.
func (s *State) adopt(layout *deploy.Layout, inputs []string) {
	s.replaceArrangement(layout)
	how := "for " + layout.Preset.Title
	if layout.Preset.Name == deploy.ClassPath {
		how = "as a class path"
	}
	var names []string
	for _, input := range inputs {
		names = append(names, deploy.PackedName(input))
	}
	entries := 0
	for _, l := range s.Scenario.Loaders {
		entries += len(l.Entries)
	}
	text := fmt.Sprintf("Laid out %s %s", listed(names), how)
	switch {
	case len(s.Scenario.Steps) > 0:
		text += ". Press Run to start " + s.Scenario.Steps[0].Class + "."
	case entries == 0:
		text += ", with no entry points."
	case entries == 1:
		text += ", with 1 entry point."
	default:
		text += fmt.Sprintf(", with %d entry points.", entries)
	}
	s.Notices = append(s.Notices, Notice{Text: text, Undoable: true})
	if host := s.hostLoader(); host != nil && len(host.Path) == 0 && len(layout.Preset.Marks) > 0 {
		s.inform("The host's packages count as provided until you drop its jars on " + host.Name + ".")
	}
}

func (s *State) replaceArrangement(layout *deploy.Layout) {
	target := s.Scenario.Target
	s.clear()
	s.Files = append(s.Files, deploy.Entries(layout.Unpacked, func() {})...)
	arrangement := *layout.Scenario
	arrangement.Java, arrangement.Target, arrangement.Sources = s.Scenario.Java, target, s.Scenario.Sources
	s.arrange(arrangement, Automatic)
}

// hostLoader returns the loader that stands for a host, or nil.
func (s *State) hostLoader() *scenario.Loader {
	if i := slices.IndexFunc(s.Scenario.Loaders, func(l scenario.Loader) bool { return len(l.Provides) > 0 }); i >= 0 {
		return &s.Scenario.Loaders[i]
	}
	return nil
}

func (s *State) pasteCommand(text string) error {
	command := deploy.ReadCommand(text)
	if command == nil {
		return nil
	}
	layout, err := s.layOutCommand(command)
	if err == nil {
		s.adoptCommand(command, layout)
	}
	return err
}

func (s *State) layOutCommand(command *deploy.Command) (*deploy.Layout, error) {
	guest, err := lab.GuestOf(s.JobFiles())
	if err != nil {
		return nil, err
	}
	return command.LayOut(guest, slices.DeleteFunc(s.FileNames(), s.isBorrowed))
}

func (s *State) adoptCommand(command *deploy.Command, layout *deploy.Layout) {
	s.replaceArrangement(layout)
	s.command = command
	text := "Laid out the java command."
	switch class := s.Scenario.Steps[0].Class; {
	case layout.Missing != nil:
		text += " Drop what it still needs: " + listed(layout.Missing) + "."
	case class != "":
		text += " Press Run to start " + class + "."
	default:
		text += " Name its main class in the step."
	}
	if s.Notices = append(s.Notices, Notice{Text: text, Undoable: true}); layout.Skipped != nil {
		s.inform("Left out " + listed(layout.Skipped) + ", which a scenario cannot have.")
	}
}

// MissingOn returns the entries of a loader's path for which no file has come.
func (s *State) MissingOn(l *scenario.Loader) []string {
	return slices.DeleteFunc(slices.Clone(l.Path), func(name string) bool {
		return s.File(name) != nil || strings.Contains(name, "://") || path.Clean(name) == "." ||
			slices.ContainsFunc(s.Files, func(e *archive.Entry) bool {
				return within(e.Name, name) || within(name, e.Name) && holds(e.Files, path.Clean(name))
			})
	})
}
