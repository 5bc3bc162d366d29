package source

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
)

// Assemble returns the jar or folder of a unit: its classes and resources, over the given file of its name.
func Assemble(u *scenario.Unit, base *archive.Entry) (*archive.Entry, error) {
	files := map[string][]byte{}
	for name, text := range u.Files {
		if !IsJava(name) {
			files[name] = []byte(text)
		}
	}
	if u.Compiled != nil && len(files) < len(u.Files) { // the classes go with the last source, though nothing is compiled then
		maps.Copy(files, u.Compiled.Classes)
	}
	return archive.Assemble(u.Into, u.IsJar(), files, base)
}

// InputError is a fault in the files that a scenario's sources name.
type InputError struct{ error }

// Prepare builds a scenario that lies in a guest's working folder, and puts its jars and folders there.
// It returns the warnings. If the sources do not compile, the error is the Problems.
func Prepare(s *scenario.Scenario, guest *guestos.FS, compile Compiler) (Problems, error) {
	if len(s.Sources) == 0 {
		return nil, nil
	}
	given, err := Read(s, guest)
	if err != nil {
		return nil, err
	}
	units, problems, err := Build(s, given, compile)
	if err != nil {
		return nil, err
	} else if problems.Fails() {
		return nil, problems
	}
	s.Sources = units
	for i := range units {
		if err := lay(&units[i], archive.Named(given, units[i].Into), guest); err != nil {
			return nil, InputError{err}
		}
	}
	return problems, nil
}

func lay(u *scenario.Unit, base *archive.Entry, guest *guestos.FS) error {
	entry, err := Assemble(u, base)
	if err != nil {
		return err
	}
	if entry.Folder {
		err = guest.AddDir(entry.Name)
	}
	for name, data := range entry.Files {
		if err == nil {
			err = guest.AddFile(name, data)
		}
	}
	return err
}

// Read moves the content of each unit's folder into its Files, and returns the jars and folders that the scenario names.
func Read(s *scenario.Scenario, guest *guestos.FS) (given []*archive.Entry, err error) {
	var names []string
	for i := range s.Sources {
		unit := &s.Sources[i]
		if err := inline(unit, guest); err != nil {
			return nil, InputError{fmt.Errorf("the sources of %s: %w", unit.Into, err)}
		}
		names = slices.Concat(names, unit.Uses, []string{unit.Into})
	}
	if err := s.CheckSources(); err != nil {
		return nil, InputError{err}
	}
	for _, loader := range s.Loaders {
		names = append(names, loader.Path...)
	}
	for _, name := range names {
		if name = strings.TrimSuffix(name, "/"); archive.Named(given, name) == nil {
			entry, err := readEntry(name, guest)
			if err != nil {
				return nil, InputError{err}
			} else if entry != nil {
				given = append(given, entry)
			}
		}
	}
	return given, nil
}

func inline(u *scenario.Unit, guest *guestos.FS) error {
	if u.Folder == "" {
		return nil
	}
	files, err := ReadTree(guest, u.Folder, scenario.MaxSourceBytes, func(name string) bool { return path.Ext(name) != ".class" })
	if err != nil {
		return err
	}
	texts := map[string]string{}
	for name, data := range files {
		if texts[name], err = Text(data); err != nil {
			return fmt.Errorf("%s: %w", path.Join(u.Folder, name), err)
		}
	}
	maps.Copy(texts, u.Files)
	u.Files, u.Folder = texts, ""
	return nil
}

// readEntry returns nil for what is missing or no jar. The JVM passes over those too.
func readEntry(name string, guest *guestos.FS) (*archive.Entry, error) {
	stat, err := guest.Stat(name)
	if err != nil {
		return nil, nil
	}
	if stat.Mode.IsDir() {
		classes, err := ReadTree(guest, name, archive.MaxFileSize, func(name string) bool { return path.Ext(name) == ".class" })
		if err != nil {
			return nil, err
		}
		return archive.Assemble(name, false, classes, nil)
	}
	if err := archive.CheckSize(name, stat.Size); err != nil {
		return nil, err
	}
	data, err := guest.View(name)
	if entries, _ := archive.Arrange([]archive.File{{Path: "given.jar", Data: data}}); len(entries) == 1 && !entries[0].Folder {
		return entries[0].Renamed(name), nil
	}
	return nil, err
}

// ReadTree returns the wanted files under a folder, by their paths in it. It leaves out hidden files.
func ReadTree(guest *guestos.FS, root string, limit int64, wanted func(name string) bool) (map[string][]byte, error) {
	const maxEntries = 50_000 // which also ends a circle of links
	files, size := map[string][]byte{}, int64(0)
	for queue, i := []string{"."}, 0; i < len(queue); i++ {
		name := strings.TrimSuffix(root+"/"+queue[i], "/.")
		stat, err := guest.Stat(name)
		switch {
		case err != nil && i > 0: // a link that leads nowhere
			continue
		case err != nil:
		case stat.Mode.IsDir():
			var children []string
			children, err = guest.ReadDir(name)
			for _, child := range slices.DeleteFunc(children, func(child string) bool { return child[0] == '.' }) {
				queue = append(queue, path.Join(queue[i], child))
			}
		case wanted(name):
			if size += stat.Size; size <= limit {
				files[queue[i]], err = guest.View(name)
			}
		}
		if size > limit || len(queue) > maxEntries {
			err = fmt.Errorf("%s holds more than the limit of %d MB or %d files", root, limit>>20, maxEntries)
		}
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
