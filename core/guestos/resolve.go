package guestos

import "strings"

const (
	maxLinks = 40
	maxPath  = 4096
)

// A place is where a path ends: a name in a folder, and the file of that name if there is one.
type place struct {
	dir  *node
	name string
	node *node
}

// isEntry is false for a path that ends in "/", "." or "..", which cannot be removed or replaced.
func (p place) isEntry() bool { return p.name != "" && p.name != "." && p.name != ".." }

// step goes one name down from a folder, and returns nil if nothing is there.
func (n *node) step(name string) (*node, error) {
	switch {
	case name == "" || name == ".":
		return n, nil
	case name == "..":
		return n.parent, nil
	case len(name) > MaxName:
		return nil, ENAMETOOLONG
	}
	return n.child(name)
}

// locate follows path from dir as path_resolution(7) describes. Only the last name may be missing,
// and it is followed, if it is a link, only when asked.
func locate(dir *node, path string, follow bool) (place, error) {
	switch {
	case path == "":
		return place{}, ENOENT
	case len(path) >= maxPath:
		return place{}, ENAMETOOLONG
	}
	for links := 0; ; {
		if strings.HasPrefix(path, "/") {
			dir = dir.fs.root
		}
		name, rest, slash := strings.Cut(strings.TrimLeft(path, "/"), "/")
		rest = strings.TrimLeft(rest, "/")
		if !dir.allows(MayExecute) {
			return place{}, EACCES
		}
		n, err := dir.step(name)
		switch {
		case err != nil:
			return place{}, err
		case n == nil && rest != "":
			return place{}, ENOENT
		case n != nil && n.Mode.IsSymlink() && (slash || follow):
			if links++; links > maxLinks {
				return place{}, ELOOP
			}
			if path = n.target; slash {
				path += "/" + rest
			}
		case n != nil && slash && !n.Mode.IsDir():
			return place{}, ENOTDIR
		case rest == "":
			return place{dir, name, n}, nil
		default:
			dir, path = n, rest
		}
	}
}

// find is locate for a file that must exist.
func find(dir *node, path string, follow bool) (*node, error) {
	at, err := locate(dir, path, follow)
	if err == nil && at.node == nil {
		err = ENOENT
	}
	return at.node, err
}
