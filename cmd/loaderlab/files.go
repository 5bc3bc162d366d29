package main

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"loaderlab/core/guestos"
	"loaderlab/core/lab"
	"loaderlab/core/launcher"
)

// hostFiles gives the guest a working folder and named paths, and nothing else of the host.
//
// A file outside the working folder is mounted at its real path. Where the guest would look for it
// elsewhere, as for "../lib/a.jar" or a symbolic link, a link in the guest leads there. Canonical
// paths, and so code sources, are then the ones that java reports.
type hostFiles struct {
	guest   *guestos.FS
	workDir string // absolute, without links
	roots   []*os.Root
	given   []givenPath
	saved   *lab.Lab // if the files are those of a saved lab
}

type givenPath struct {
	named string // as the user wrote it
	real  string // absolute, without links
}

func newHostFiles(workDir string) (*hostFiles, error) {
	workDir, err := filepath.Abs(workDir)
	if err == nil {
		workDir, err = filepath.EvalSymlinks(workDir)
	}
	h := &hostFiles{guest: guestos.NewFS(), workDir: workDir}
	if err == nil {
		err = h.mount(guestos.WorkDir, workDir)
	}
	if err != nil {
		return nil, badInput("the working folder: %w", err)
	}
	return h, nil
}

func (h *hostFiles) close() {
	for _, root := range h.roots {
		_ = root.Close() // it was only read
	}
}

func (h *hostFiles) hostPath(named string) string {
	if filepath.IsAbs(named) {
		return named
	}
	// Join would cancel ".." against a symbolic link.
	return h.workDir + string(filepath.Separator) + named
}

// guestPath returns where a real path is mounted, and whether the working folder covers it.
func (h *hostFiles) guestPath(real string) (guest string, covered bool) {
	if inside, err := filepath.Rel(h.workDir, real); err == nil && filepath.IsLocal(inside) {
		return path.Join(guestos.WorkDir, filepath.ToSlash(inside)), true
	}
	return filepath.ToSlash(real), false
}

// give lets the guest find paths as they are written. It passes over missing ones, as java does.
func (h *hostFiles) give(paths []string) error {
	for _, named := range paths {
		for _, named := range h.expand(named) {
			if real, err := filepath.EvalSymlinks(h.hostPath(named)); err == nil {
				h.given = append(h.given, givenPath{named, real})
			}
		}
	}
	// Outer folders go first, so that they hide nothing that lies in them.
	slices.SortStableFunc(h.given, func(a, b givenPath) int { return cmp.Compare(len(a.real), len(b.real)) })
	for _, given := range h.given {
		if guest, covered := h.guestPath(given.real); !covered {
			if err := h.mount(guest, given.real); err != nil {
				return badInput("%s: %w", given.named, err)
			}
		}
	}
	for _, given := range h.given {
		if err := h.link(given); err != nil {
			return badInput("%s: %w", given.named, err)
		}
	}
	return nil
}

// expand returns the jars of a wildcard, which gives the guest none of the folder's other files.
func (h *hostFiles) expand(named string) []string {
	folder, ok := launcher.WildcardFolder(named)
	if !ok {
		return []string{named}
	}
	var jars []string
	entries, _ := os.ReadDir(h.hostPath(folder)) // java takes an unreadable folder for an empty one
	for _, entry := range entries {
		if launcher.MatchesWildcard(entry.Name()) {
			jars = append(jars, folder+entry.Name())
		}
	}
	return jars
}

func (h *hostFiles) mount(guest, real string) error {
	info, err := os.Stat(real)
	switch {
	case err != nil:
		return err
	case info.Mode().IsRegular():
		return h.guest.Mount(guest, os.DirFS(filepath.Dir(real)), filepath.Base(real))
	case !info.IsDir():
		return nil // a device or a pipe, which the guest does not get
	}
	root, err := os.OpenRoot(real)
	if err != nil {
		return err
	}
	h.roots = append(h.roots, root)
	return h.guest.Mount(guest, root.FS(), ".")
}

// link makes the path as it is written lead to where its file is mounted.
func (h *hostFiles) link(given givenPath) error {
	named := filepath.ToSlash(given.named)
	folder, base := path.Split(strings.TrimRight(named, "/"))
	if clean := path.Clean(named); (base == "." || base == "..") && clean != named {
		return h.link(givenPath{clean, given.real})
	}
	// The folders on the way must exist, even one that ".." leaves again.
	if err := h.guest.AddDir(folder); err != nil {
		return err
	}
	target, _ := h.guestPath(given.real)
	if found, err := h.guest.Realpath(named); err == nil && found == target {
		return nil
	}
	// Some folders, such as "..", are already there in the guest and cannot become links.
	if stat, err := h.guest.Stat(named); err == nil && stat.Mode.IsDir() {
		return h.mount(named, given.real)
	}
	return h.guest.AddSymlink(folder+base, target)
}

// isInput reports whether a file, relative to the current folder, is one of the given paths.
func (h *hostFiles) isInput(name string) bool {
	info, err := os.Stat(name)
	return err == nil && slices.ContainsFunc(h.given, func(given givenPath) bool {
		other, err := os.Stat(given.real)
		return err == nil && os.SameFile(info, other)
	})
}
