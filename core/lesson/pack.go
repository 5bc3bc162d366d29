package lesson

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
	"loaderlab/core/source"
	"loaderlab/core/strictjson"
)

// IndexName is the file, beside the packs, that holds the gallery's Listings.
const IndexName = "index.json"

// solutionFolder holds the files that the solution changes or adds.
const solutionFolder = "solution"

// Pack is a lesson in one file, compiled, as the page fetches it.
type Pack struct {
	Lesson   Lesson `json:"lesson"`
	Start    Lab    `json:"start"`
	Solution *Lab   `json:"solution,omitempty"`
}

// Lab is a scenario with the files that it names.
type Lab struct {
	Scenario scenario.Scenario `json:"scenario"`
	Files    map[string][]byte `json:"files,omitempty"`
}

// Listing is a lesson's entry in the gallery.
type Listing struct {
	Name     string `json:"name"`
	Language string `json:"language,omitempty"`
	Title    string `json:"title"`
	Summary  string `json:"summary"`
}

// Parse reads a Pack.
func Parse(data []byte) (*Pack, error) {
	var p Pack
	if err := strictjson.Unmarshal(data, &p); err != nil {
		return nil, err
	}
	err := errors.Join(p.Lesson.Validate(), p.Start.Scenario.Validate())
	if p.Solution != nil {
		err = errors.Join(err, p.Solution.Scenario.Validate())
	}
	return &p, err
}

// Load packs the lesson in a folder. Its translation may lie anywhere in files.
func Load(files fs.FS, folder string, compile source.Compiler) (*Pack, error) {
	var p Pack
	if err := readJSON(files, path.Join(folder, "lesson.json"), &p.Lesson); err != nil {
		return nil, err
	}
	if name := p.Lesson.Translation; name != "" {
		sentences := map[string]string{}
		if err := readJSON(files, path.Join(folder, name), &sentences); err != nil {
			return nil, err
		}
		maps.Copy(sentences, p.Lesson.Sentences)
		p.Lesson.Translation, p.Lesson.Sentences = "", sentences
	}
	if err := p.Lesson.Validate(); err != nil {
		return nil, fmt.Errorf("lesson.json: %w", err)
	}
	guest := guestos.NewFS()
	if err := guest.Mount(guestos.WorkDir, files, folder); err != nil {
		return nil, err
	}
	if err := p.Start.load(guest, compile); err != nil {
		return nil, err
	}
	if into, file := p.Start.Scenario.SourceAt(p.Lesson.Open); p.Lesson.Open != "" && (into == "" || file == "") {
		return nil, fmt.Errorf(`lesson.json: "open" names %s, which is not a jar or folder of the sources followed by a file of it`, p.Lesson.Open)
	}
	if p.Lesson.Challenge != nil {
		p.Solution = new(Lab)
		if err := p.Solution.loadSolution(guest, compile); err != nil {
			return nil, fmt.Errorf("%s: %w", solutionFolder, err)
		}
	}
	return &p, nil
}

func readJSON[T any](files fs.FS, name string, value *T) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	if err := strictjson.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s: %w", path.Base(name), err)
	}
	return nil
}

func everything(string) bool { return true }

func (l *Lab) loadSolution(guest *guestos.FS, compile source.Compiler) error {
	changed, err := source.ReadTree(guest, solutionFolder, archive.MaxFileSize, everything)
	for name, data := range changed {
		err = errors.Join(err, guest.AddFile(name, data))
	}
	if err != nil {
		return err
	}
	return l.load(guest, compile)
}

func (l *Lab) load(guest *guestos.FS, compile source.Compiler) error {
	data, err := guest.ReadFile("scenario.json")
	if err != nil {
		return err
	}
	s, err := scenario.Parse(data)
	if err != nil {
		return fmt.Errorf("scenario.json: %w", err)
	}
	if _, err := source.Read(s, guest); err != nil {
		return err
	}
	l.Scenario, l.Files = *s, map[string][]byte{}
	for _, file := range s.GivenFiles() {
		tree, err := source.ReadTree(guest, file.Path, archive.MaxFileSize, everything)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Where, err)
		}
		for name, data := range tree {
			l.Files[path.Join(file.Path, name)] = data
		}
	}
	_, err = l.Guest(compile)
	return err
}

// RunsJavac reports whether the lab's own program uses the compiler.
func (l *Lab) RunsJavac() bool {
	for _, unit := range l.Scenario.Sources {
		for _, text := range unit.Files {
			if strings.Contains(text, "javax.tools") {
				return true
			}
		}
	}
	return false
}

// Guest returns the files of a run. It compiles what is not up to date.
func (l *Lab) Guest(compile source.Compiler) (*guestos.FS, error) {
	guest := guestos.NewFS()
	for _, name := range slices.Sorted(maps.Keys(l.Files)) {
		if err := errors.Join(scenario.CheckPath(name), guest.AddFile(name, l.Files[name])); err != nil {
			return nil, err
		}
	}
	_, err := source.Prepare(&l.Scenario, guest, compile)
	return guest, err
}
