package state

import (
	"errors"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/scenario"
)

// Example is a ready-made arrangement with its files.
type Example struct {
	Title, Text string

	scenario []byte // parsed at each opening, so that edits never reach it
	files    []*archive.Entry
}

// NewExample reads an example: its scenario, its files, and a text whose first line is its title.
func NewExample(scenarioJSON []byte, about string, files []archive.File) (*Example, error) {
	entries, refused := archive.Arrange(files)
	if _, err := scenario.Parse(scenarioJSON); err != nil || refused != nil {
		return nil, errors.Join(append(refused, err)...)
	}
	title, text, _ := strings.Cut(about, "\n")
	return &Example{Title: title, Text: strings.TrimSpace(text), scenario: scenarioJSON, files: entries}, nil
}

func (e *Example) has(file *archive.Entry) bool { return e != nil && slices.Contains(e.files, file) }

func (s *State) openExample() error {
	if s.Example == nil {
		return errors.New("the example could not be loaded: reload the page to try again")
	}
	arrangement, err := scenario.Parse(s.Example.scenario)
	if err != nil {
		return err
	}
	for _, file := range s.Example.files {
		if own := s.File(file.Name); own != nil && own != file {
			return errors.New("the example has its own " + file.Name + ": remove yours first")
		}
	}
	s.offerUndo("Opened the example in place of your loaders and steps.")
	s.clear()
	s.Files = slices.Concat(s.Example.files, s.Files)
	s.arrange(*arrangement, FromExample)
	return nil
}

// clear leaves the built-in loaders and the user's own files.
func (s *State) clear() {
	s.Files = slices.DeleteFunc(s.Files, s.Example.has)
	s.arrange(scenario.Scenario{}, Blank)
}
