package deploy

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/classfile"
	"loaderlab/core/classpath"
	"loaderlab/core/launcher"
)

// deepestFolder bounds the search of a folder for jars, and so ends a cycle of links.
const deepestFolder = 8

// application is the inputs, sorted into bundles and the rest.
type application struct {
	shelf
	bundles []*bundle
	loose   []string // jars and folders of classes
	// program is the first input, if that is one jar or folder of classes, or else the program in the only input.
	program string
	// classes is the folder that has taken the class files among the inputs.
	classes string

	unpacker Unpacker
	unpacked map[string][]byte
	visited  int
}

// SplitPath returns the entries of a path, which colons separate unless it has a semicolon, as on Windows.
func SplitPath(list string) []string {
	separator := ':'
	if strings.Contains(list, ";") || hasDrive(list) {
		separator = ';'
	}
	return strings.FieldsFunc(list, func(c rune) bool { return c == separator })
}

func hasDrive(name string) bool {
	return len(name) > 2 && name[1] == ':' && (name[2] == '\\' || name[2] == '/' && 'A' <= name[0] && name[0] <= 'Z')
}

func (a *application) gather(inputs []string, preset *Preset) error {
	var names []string
	for _, input := range inputs {
		if a.exists(input) {
			names = append(names, input)
		} else {
			names = append(names, SplitPath(input)...)
		}
	}
	if len(names) == 0 {
		return errors.New("there are no files to check")
	}
	for i, name := range names {
		launched := i == 0 && (preset == nil && len(names) == 1 || preset != nil && preset.Opens == boot)
		if err := a.addInput(path.Clean(name), launched); err != nil {
			return err
		}
		if i == 0 && len(a.loose) == 1 && (a.loose[0] == path.Clean(name) || a.classes != "") {
			a.program = a.loose[0]
		}
	}
	if len(names) == 1 && a.program == "" && len(a.bundles) == 0 && (preset == nil || preset.Entries.Program) {
		if at := a.programAmong(a.loose); at >= 0 {
			a.program = a.loose[at]
			a.loose = slices.Insert(slices.Delete(a.loose, at, at+1), 0, a.program)
		}
	}
	return nil
}

func (a *application) addInput(name string, launched bool) error {
	switch {
	case a.isFolder(name):
		return a.addFolder(name)
	case a.exists(name):
		return a.addFile(name, launched)
	case !strings.ContainsAny(path.Base(name), "*?"):
		return fmt.Errorf("%s: there is no such file or folder", name)
	}
	siblings, _ := a.files.ReadDir(path.Dir(name)) // then nothing matches
	siblings = slices.DeleteFunc(siblings, func(sibling string) bool { return !matchesWildcard(path.Base(name), sibling) })
	if len(siblings) == 0 {
		return fmt.Errorf("%s: no jar matches it", name)
	}
	for _, sibling := range siblings {
		if err := a.addFile(path.Join(path.Dir(name), sibling), false); err != nil {
			return err
		}
	}
	return nil
}

// matchesWildcard takes a lone star as java does, and any other pattern as a shell does.
func matchesWildcard(pattern, name string) bool {
	if pattern == "*" {
		return launcher.MatchesWildcard(name)
	}
	matches, _ := path.Match(pattern, name) // a malformed one matches nothing
	return matches
}

func (a *application) addLoose(name string) {
	if !slices.Contains(a.loose, name) {
		a.loose = append(a.loose, name)
	}
}

func (a *application) addFile(name string, launched bool) error {
	if hasExtension(name, ".class") {
		return a.addClass(name)
	}
	folder, err := a.unpack(name, launched)
	if folder == "" {
		a.addLoose(name)
		return err
	}
	return a.addBundle(folder)
}

// addClass puts a class file under the name inside it. One that has none goes under its own, for the findings to report.
func (a *application) addClass(name string) error {
	if a.classes == "" {
		a.classes = a.freeName(archive.LooseFolder)
		a.addLoose(a.classes)
	}
	data, member := []byte(a.text(name)), path.Base(name)
	if entries, _ := archive.Arrange([]archive.File{{Path: member, Data: data}}); len(entries) == 1 && len(entries[0].Classes) == 1 {
		member = classfile.Slashed(entries[0].Classes[0]) + ".class"
	}
	if a.exists(a.classes + "/" + member) {
		return nil // the first copy wins
	}
	return a.files.AddFile(a.classes+"/"+member, data)
}

func (a *application) freeName(wanted string) string {
	name := wanted
	for n := 2; a.exists(name); n++ {
		name = wanted + "-" + strconv.Itoa(n)
	}
	return name
}

// unpack returns the folder that has taken a bundle's files, or "".
func (a *application) unpack(name string, launched bool) (string, error) {
	if !launched && !hasExtension(name, ".war", ".ear") {
		return "", nil
	}
	data, _ := a.files.View(name) // then it is no bundle
	files, err := a.unpacker.Unpack(name, data, launched)
	if files == nil {
		return "", err
	}
	folder := a.freeName(UnpackedName(name))
	if err := addUnder(a.files, folder, files); err != nil {
		return "", &archive.Error{Path: name, Err: err}
	}
	for member, data := range files {
		a.unpacked[folder+"/"+member] = data
	}
	return folder, nil
}

// addFolder takes a folder for a bundle, for the bundles and jars in it or, failing these, for classes and resources.
func (a *application) addFolder(folder string) error {
	var found contents
	if err := a.search(folder, 0, &found); err != nil {
		return err
	}
	if len(found.bundles) == 0 && (found.hasClasses || len(found.jars) == 0) {
		a.addLoose(folder)
		return nil
	}
	for _, name := range found.bundles {
		var err error
		switch exploded := strings.TrimSuffix(name, path.Ext(name)); {
		case a.isFolder(name):
			err = a.addBundle(name)
		case !slices.Contains(found.bundles, exploded): // a server or a build leaves both
			err = a.addFile(name, false)
		}
		if err != nil {
			return err
		}
	}
	for _, jar := range found.jars {
		a.addLoose(jar)
	}
	return nil
}

// contents is what a search has found in a folder.
type contents struct {
	bundles, jars []string
	hasClasses    bool
}

func (a *application) search(folder string, depth int, found *contents) error {
	if a.kindOf(folder) != "" {
		found.bundles = append(found.bundles, folder)
		return nil
	}
	names, _ := a.files.ReadDir(folder) // one that cannot be read holds nothing
	if a.visited += len(names); a.visited > classpath.MaxFolderFiles {
		return fmt.Errorf("%s: the folders hold more than the limit of %d files", folder, classpath.MaxFolderFiles)
	}
	var folders []string
	for _, name := range names {
		switch file := path.Join(folder, name); {
		case strings.HasPrefix(name, "."):
		case hasExtension(name, ".class"):
			found.hasClasses = true
		case a.isFolder(file):
			folders = append(folders, file)
		case hasExtension(name, ".jar"):
			found.jars = append(found.jars, file)
		case hasExtension(name, ".war", ".ear"):
			found.bundles = append(found.bundles, file)
		}
	}
	for _, inner := range folders {
		if depth == deepestFolder {
			break
		} else if err := a.search(inner, depth+1, found); err != nil {
			return err
		}
	}
	return nil
}

// checkUsable refuses inputs that leave nothing to check. A folder without classes has a finding only if one is to be started.
func (a *application) checkUsable(hasMain bool) error {
	isUsable := func(name string) bool {
		e := a.open(name)
		return slices.ContainsFunc(e.Members, func(m *classpath.Member) bool { return hasMain || !e.Folder || m.Class() != "" })
	}
	switch {
	case slices.ContainsFunc(a.bundles, func(b *bundle) bool { return b.kind != ear || len(b.wars)+len(b.path) > 0 }), slices.ContainsFunc(a.loose, isUsable):
		return nil
	case len(a.loose) == 0:
		return fmt.Errorf("%s holds no classes or jars", PackedName(a.bundles[0].folder))
	}
	first := a.open(a.loose[0])
	if first.Err == nil {
		return fmt.Errorf("%s holds no classes or jars", first.Path)
	}
	// These are the page's words for the same file.
	if _, refused := archive.Arrange([]archive.File{{Path: path.Base(first.Path), Data: first.Data}}); refused != nil && first.Data != nil {
		return &archive.Error{Path: first.Path, Err: errors.Unwrap(refused[0])}
	}
	return &archive.Error{Path: first.Path, Err: first.Err}
}
