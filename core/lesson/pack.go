package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"

	"loaderlab/core/guestos"
	"loaderlab/core/lab"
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
	Lesson   Lesson   `json:"lesson"`
	Start    lab.Lab  `json:"start"`
	Solution *lab.Lab `json:"solution,omitempty"`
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
	err := strictjson.Unmarshal(data, &p)
	if err := cmp.Or(lab.CheckVersion(p.Start.Version), err); err != nil {
		return nil, err
	}
	err = errors.Join(p.Lesson.Validate(), p.Start.Check())
	if p.Solution != nil {
		err = errors.Join(err, p.Solution.Check())
	}
	return &p, err
}

// Open reads a saved lab, a packed lesson or a scenario, which gets its files from complete. Only a lesson's Pack has a title.
func Open(name string, data []byte, complete func(*scenario.Scenario) (*lab.Lab, error)) (*Pack, error) {
	var l *lab.Lab
	var keys struct{ Lesson *struct{} }
	var err error
	if lab.IsFile(name, data) {
		l, err = lab.ReadFile(data)
	} else if _ = strictjson.Unmarshal(data, &keys); keys.Lesson != nil { // the reader that is chosen reports any fault
		return Parse(data)
	} else if s, parseErr := scenario.Parse(data); parseErr != nil {
		err = parseErr
	} else if l, err = complete(s); err == nil {
		err = l.Check()
	}
	if err != nil {
		return nil, err
	}
	return &Pack{Start: *l}, nil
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
	start, err := LoadLab(guest, compile)
	if err != nil {
		return nil, err
	}
	p.Start = *start
	if into, file := p.Start.Scenario.SourceAt(p.Lesson.Open); p.Lesson.Open != "" && (into == "" || file == "") {
		return nil, fmt.Errorf(`lesson.json: "open" names %s, which is not a jar or folder of the sources followed by a file of it`, p.Lesson.Open)
	}
	if p.Lesson.Challenge != nil {
		if p.Solution, err = loadSolution(guest, compile); err != nil {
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

func loadSolution(guest *guestos.FS, compile source.Compiler) (*lab.Lab, error) {
	changed, err := source.ReadTree(guest, solutionFolder, lab.MaxBytes, func(string) bool { return true })
	for name, data := range changed {
		err = errors.Join(err, guest.AddFile(name, data))
	}
	if err != nil {
		return nil, err
	}
	return LoadLab(guest, compile)
}

// LoadLab reads and compiles the scenario.json of a working folder.
func LoadLab(guest *guestos.FS, compile source.Compiler) (*lab.Lab, error) {
	data, err := guest.ReadFile("scenario.json")
	if err != nil {
		return nil, err
	}
	s, err := scenario.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("scenario.json: %w", err)
	}
	l, missing, err := lab.Gather(s, guest)
	if err != nil {
		return nil, err
	} else if missing != nil {
		return nil, fmt.Errorf("%s: %s: %w", missing[0].Where, missing[0].Path, fs.ErrNotExist)
	}
	// Classes for Java 8 serve both releases. Where the sources are too new for it, the next build says so, or does better.
	l.Scenario.Java = 8
	_, _ = l.Guest(compile)
	l.Scenario.Java = s.Java
	_, err = l.Guest(compile)
	return l, err
}
