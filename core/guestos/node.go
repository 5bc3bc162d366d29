package guestos

import (
	"io"
	"maps"
	"slices"
)

// Mode is st_mode: a file's type and its permission bits.
type Mode uint32

// The types of file.
const (
	TypeMask    Mode = 0o170000
	TypePipe    Mode = 0o010000
	TypeDevice  Mode = 0o020000
	TypeDir     Mode = 0o040000
	TypeRegular Mode = 0o100000
	TypeSymlink Mode = 0o120000
	TypeSocket  Mode = 0o140000
)

// IsDir reports whether the mode is a folder's.
func (m Mode) IsDir() bool { return m&TypeMask == TypeDir }

// IsRegular reports whether the mode is an ordinary file's.
func (m Mode) IsRegular() bool { return m&TypeMask == TypeRegular }

// IsSymlink reports whether the mode is a symbolic link's.
func (m Mode) IsSymlink() bool { return m&TypeMask == TypeSymlink }

// Access is a set of rights, with the bits of access(2). The guest owns every file.
type Access int

// The rights.
const (
	MayExecute Access = 1 << iota
	MayWrite
	MayRead
)

// Stat describes a file. Times are nanoseconds since 1970.
type Stat struct {
	Mode                        Mode
	Device, Inode               int64
	Links                       int
	Size                        int64
	Accessed, Modified, Changed int64
}

// A node is a file, apart from its names.
type node struct {
	Stat
	fs    *FS
	opens int // descriptors that keep it alive

	// A regular file's bytes are in the first of these that is set.
	host    *hostFile // for a folder: where the entries that are not in children yet come from
	content io.ReaderAt
	data    []byte
	owned   bool // data is our copy, and counts against MaxWritten

	mappings []*Mapping

	children map[string]*node
	parent   *node  // of a folder
	name     string // of a folder

	target string // of a symbolic link
	device device
}

func (n *node) stat() Stat {
	s := n.Stat
	s.Device = n.fs.device
	return s
}

func (n *node) allows(want Access) bool { return Access(n.Mode>>6)&want == want }

func (n *node) touch(now int64) { n.Modified, n.Changed = now, now }

// child returns nil if the folder has no such entry.
func (n *node) child(name string) (*node, error) {
	if c := n.children[name]; c != nil || n.host == nil {
		return c, nil
	}
	return n.importChild(name)
}

// names lists a folder in byte order.
func (n *node) names() ([]string, error) {
	if err := n.importAll(); err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(n.children)), nil
}

// attach enters c in the folder, in place of any entry of that name.
func (n *node) attach(name string, c *node) {
	n.children[name] = c
	c.Links++
	if c.Mode.IsDir() {
		c.parent, c.name = n, name
	}
}

// detach removes an entry of a folder whose entries are all imported.
func (n *node) detach(name string) {
	c := n.children[name]
	delete(n.children, name)
	n.fs.written = max(0, n.fs.written-entryCost)
	c.Links--
	c.freeIfUnused()
}

func (n *node) freeIfUnused() {
	if n.Links == 0 && n.opens == 0 && n.owned {
		n.fs.written -= n.Size
		n.data, n.Size = nil, 0
	}
}

// path returns a folder's absolute path, which is empty for the root.
func (n *node) path() string {
	if n.parent == n {
		return ""
	}
	return n.parent.path() + "/" + n.name
}
