package scenario

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// File is a file or folder that a scenario names.
type File struct {
	Path  string // as it is written
	Where string // as in "the path of a"
}

// Files returns the files and folders that the scenario names, in order and with repeats.
func (s *Scenario) Files() (files []File) {
	s.MapFiles(func(file File) string {
		files = append(files, file)
		return file.Path
	})
	return files
}

// GivenFiles returns what must be there beside the scenario: its Files and its sources, less what those are compiled into.
func (s *Scenario) GivenFiles() []File {
	files := s.Files()
	for _, unit := range s.Sources {
		for _, name := range unit.Uses {
			files = append(files, File{name, "what " + unit.Into + " uses"})
		}
	}
	files = slices.DeleteFunc(files, func(file File) bool {
		return slices.ContainsFunc(s.Sources, func(u Unit) bool { return strings.HasPrefix(path.Clean(file.Path)+"/", u.Into+"/") })
	})
	for _, unit := range s.Sources {
		if unit.Folder != "" {
			files = append(files, File{unit.Folder, "the sources of " + unit.Into})
		}
	}
	return files
}

// MapFiles returns a copy of the scenario in which each file has the path that move gives it.
func (s *Scenario) MapFiles(move func(File) string) *Scenario {
	moveValues := func(table map[string]string, where string) map[string]string {
		table = maps.Clone(table)
		for _, key := range slices.Sorted(maps.Keys(table)) {
			table[key] = move(File{table[key], where})
		}
		return table
	}
	moved := *s
	moved.Serve, moved.Loaders, moved.Steps = moveValues(s.Serve, "serve"), slices.Clone(s.Loaders), slices.Clone(s.Steps)
	for i := range moved.Loaders {
		l := &moved.Loaders[i]
		l.Path = slices.Clone(l.Path)
		for j, entry := range l.Path {
			if !isAddress(entry) {
				l.Path[j] = move(File{entry, "the path of " + l.Name})
			}
		}
		l.Table = moveValues(l.Table, "the table of "+l.Name)
	}
	for i := range moved.Steps {
		if step := &moved.Steps[i]; step.Do == Replace {
			where := "step " + strconv.Itoa(i+1)
			step.File, step.With = move(File{step.File, where}), move(File{step.With, where})
		}
	}
	return &moved
}

func checkReplacement(file, with string) error {
	a, b := path.Clean(file)+"/", path.Clean(with)+"/"
	if a == "./" || b == "./" || strings.HasPrefix(a, b) || strings.HasPrefix(b, a) {
		return fmt.Errorf("%s cannot be replaced with %s, because one holds the other", file, with)
	}
	return nil
}

// isAddress tells an address from a file's path.
func isAddress(entry string) bool { return strings.Contains(entry, "://") }

func (s *Scenario) serves(address string) bool {
	for served := range s.Serve {
		if strings.HasPrefix(address, served) {
			return true
		}
	}
	return false
}

func (s *Scenario) checkServe() error {
	for _, address := range slices.Sorted(maps.Keys(s.Serve)) {
		rest, isHTTP := strings.CutPrefix(address, "http://")
		authority, folder, _ := strings.Cut(rest, "/")
		host, port, hasPort := strings.Cut(authority, ":")
		_, portErr := strconv.ParseUint(port, 10, 16)
		switch {
		case !isHTTP || host != "localhost" && host != "127.0.0.1" || hasPort && portErr != nil:
			return fmt.Errorf("%q must start with http://localhost or http://127.0.0.1, with or without a port", address)
		case !strings.HasSuffix(address, "/"):
			return fmt.Errorf("%q must end with a slash", address)
		case strings.ContainsFunc(folder, func(c rune) bool { return !isPlainInAddress(c) }):
			return fmt.Errorf("the path of %q can have only letters, digits and - . _ ~ /", address)
		case s.Serve[address] == "":
			return fmt.Errorf("%s needs a folder", address)
		}
	}
	return nil
}

func isPlainInAddress(c rune) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.ContainsRune("-._~/", c)
}
