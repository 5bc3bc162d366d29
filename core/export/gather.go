package export

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"loaderlab/core/archive"
	"loaderlab/core/guestos"
	"loaderlab/core/scenario"
)

// The limits of what an export holds. They catch a scenario that lies in a folder of unrelated things.
const (
	MaxSize  = 256 << 20
	MaxFiles = 50_000
)

const (
	filesFolder   = "files/"
	outsideFolder = ".outside/" // within filesFolder
)

// A FileError says that the scenario's files cannot be exported.
type FileError struct{ error }

// gatherer copies the guest's files.
type gatherer struct {
	guest  *guestos.FS
	folder Folder
	size   int64
}

// gather copies the working folder, since a program can read any of it, and what the scenario names elsewhere.
// It returns the scenario with the paths of the copies.
func gather(s *scenario.Scenario, guest *guestos.FS) (Folder, *scenario.Scenario, error) {
	g := &gatherer{guest: guest, folder: Folder{}}
	places, err := g.places(s.Files())
	if err == nil {
		err = g.copy(guestos.WorkDir, filesFolder, nil, false)
	}
	moved := s.MapFiles(func(file scenario.File) string {
		if err == nil {
			err = g.copy(file.Path, filesFolder+places[file.Path], nil, path.Clean(places[file.Path]) != ".")
		}
		return places[file.Path]
	})
	if err != nil {
		return nil, nil, FileError{err}
	}
	return g.folder, moved, nil
}

// places gives each named file a path within the working folder. Those from outside it keep their layout among themselves.
func (g *gatherer) places(files []scenario.File) (map[string]string, error) {
	places, outside, common := map[string]string{}, map[string]string{}, ""
	for _, file := range files {
		real, err := g.guest.Realpath(file.Path)
		inside, isInside := strings.CutPrefix(real+"/", guestos.WorkDir+"/")
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s: %s: %w", file.Where, file.Path, err)
		case !path.IsAbs(file.Path) && !slices.Contains(strings.Split(file.Path, "/"), ".."):
			places[file.Path] = file.Path
		case isInside:
			places[file.Path] = path.Clean(inside)
		default:
			outside[file.Path], common = real, cmp.Or(common, path.Dir(real))
			for common != "/" && !strings.HasPrefix(real, common+"/") {
				common = path.Dir(common)
			}
		}
	}
	for named, real := range outside {
		places[named] = path.Join(outsideFolder, strings.TrimPrefix(real, common))
	}
	return places, nil
}

// copy copies a file or a folder, following links. around holds the real paths of the folders that it is within.
// Hidden files and earlier exports are left out, unless they lie in something that the scenario names.
func (g *gatherer) copy(from, to string, around []string, isNamed bool) error {
	if err := archive.CheckStaysInside(to); err != nil {
		return err
	}
	to = path.Clean(to)
	real, err := g.guest.Realpath(from)
	if err != nil || slices.Contains(around, real) {
		return nil // a link that leads nowhere, or back
	}
	stat, err := g.guest.Stat(real)
	if _, copied := g.folder[to]; err != nil || copied {
		return err
	}
	if stat.Mode.IsRegular() {
		g.size += stat.Size
	}
	switch {
	case g.size > MaxSize || len(g.folder) >= MaxFiles:
		return fmt.Errorf("an export holds the scenario's whole folder, and can have up to %d MB and %d files: "+
			"move the scenario to a folder of its own", MaxSize>>20, MaxFiles)
	case stat.Mode.IsRegular():
		g.folder[to], err = g.guest.ReadFile(real)
		return err
	case !stat.Mode.IsDir() || !isNamed && len(around) > 0 && g.isExport(real):
		return nil
	}
	g.folder[to+"/"] = nil
	names, err := g.guest.ReadDir(real)
	for _, name := range names {
		if err == nil && (isNamed || !strings.HasPrefix(name, ".")) {
			err = g.copy(real+"/"+name, to+"/"+name, append(around, real), isNamed)
		}
	}
	return err
}

func (g *gatherer) isExport(folder string) bool {
	jar, err := g.guest.ReadFile(folder + "/" + JarName)
	return err == nil && readInventory(jar) != nil
}
