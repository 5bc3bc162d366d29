package guestos

import "strings"

// AtWorkDir is the dir argument that starts a relative path at WorkDir. Any other is the descriptor
// of an open folder, as for openat(2).
const AtWorkDir = -100

const (
	permMask Mode = 0o7777
	umask    Mode = 0o022
)

func (p *Process) locate(dir int, path string, follow bool) (place, error) {
	if dir == AtWorkDir || strings.HasPrefix(path, "/") {
		return locate(p.job.Files.lab, path, follow)
	}
	f, err := p.File(dir)
	if err != nil {
		return place{}, err
	}
	if !f.node.Mode.IsDir() {
		return place{}, ENOTDIR
	}
	return locate(f.node, path, follow)
}

func (p *Process) locateExisting(dir int, path string, follow bool) (place, error) {
	at, err := p.locate(dir, path, follow)
	if err == nil && at.node == nil {
		err = ENOENT
	}
	return at, err
}

// Inode is a file whose attributes can be read and changed.
type Inode struct {
	process *Process
	node    *node
}

// Lookup returns the file at path. If that is a symbolic link, follow chooses its target instead.
func (p *Process) Lookup(dir int, path string, follow bool) (Inode, error) {
	at, err := p.locateExisting(dir, path, follow)
	return Inode{p, at.node}, err
}

// Inode returns the file that is open.
func (f *File) Inode() Inode { return Inode{f.process, f.node} }

// Stat describes the file.
func (i Inode) Stat() Stat { return i.node.stat() }

// Allows reports whether the file's permissions give the guest these rights.
func (i Inode) Allows(want Access) bool { return i.node.allows(want) }

// Chmod sets the file's permissions.
func (i Inode) Chmod(perm Mode) {
	i.node.Mode = i.node.Mode&TypeMask | perm&permMask
	i.node.Changed = i.process.clock()
	i.process.reportFile(i.node, changeAttribute)
}

// SetTimes sets when the file was last read and last written.
func (i Inode) SetTimes(accessed, modified int64) {
	i.node.Accessed, i.node.Modified, i.node.Changed = accessed, modified, i.process.clock()
	i.process.reportFile(i.node, changeAttribute)
}

// Readlink returns the target of a symbolic link.
func (i Inode) Readlink() (string, error) {
	if !i.node.Mode.IsSymlink() {
		return "", EINVAL
	}
	return i.node.target, nil
}

// Mkdir makes a folder.
func (p *Process) Mkdir(path string, perm Mode) error {
	return p.createAt(path, p.job.Files.newNode(TypeDir|perm&^umask&permMask))
}

// Symlink makes a symbolic link to target.
func (p *Process) Symlink(target, path string) error {
	switch {
	case target == "":
		return ENOENT
	case len(target) >= maxPath:
		return ENAMETOOLONG
	}
	return p.createAt(path, p.job.Files.newSymlink(target))
}

// Link gives an existing file another name.
func (p *Process) Link(existing, path string) error {
	at, err := p.locateExisting(AtWorkDir, existing, false)
	if err != nil {
		return err
	}
	if at.node.Mode.IsDir() {
		return EPERM
	}
	return p.createAt(path, at.node)
}

func (p *Process) createAt(path string, n *node) error {
	at, err := p.locate(AtWorkDir, path, false)
	if err != nil {
		return err
	}
	return p.create(at, n)
}

// create enters n at a place that must be vacant.
func (p *Process) create(at place, n *node) error {
	switch {
	case at.node != nil:
		return EEXIST
	case at.dir.Links == 0:
		return ENOENT
	case !at.dir.allows(MayWrite):
		return EACCES
	}
	if err := n.fs.charge(entryCost); err != nil {
		return err
	}
	now := p.clock()
	if n.Links == 0 {
		n.Accessed = now
		n.touch(now)
	}
	at.dir.attach(at.name, n)
	at.dir.touch(now)
	p.reportEntry(at, changeCreated)
	return nil
}

// Unlink removes a name of a file that is not a folder.
func (p *Process) Unlink(dir int, path string) error { return p.remove(dir, path, false) }

// Rmdir removes an empty folder.
func (p *Process) Rmdir(dir int, path string) error { return p.remove(dir, path, true) }

func (p *Process) remove(dir int, path string, folder bool) error {
	at, err := p.locateExisting(dir, path, false)
	if err != nil {
		return err
	}
	if err := checkRemovable(at, folder); err != nil {
		return err
	}
	at.dir.detach(at.name)
	at.dir.touch(p.clock())
	p.reportEntry(at, changeDeleted)
	return nil
}

// checkRemovable says why the file at a place cannot be removed as a folder, or as something else.
func checkRemovable(at place, folder bool) error {
	switch {
	case folder && !at.node.Mode.IsDir():
		return ENOTDIR
	case !folder && at.node.Mode.IsDir():
		return EISDIR
	case at.name == ".":
		return EINVAL
	case at.name == "..":
		return ENOTEMPTY
	}
	if err := checkMovable(at); err != nil || !folder {
		return err
	}
	if err := at.node.importAll(); err != nil {
		return err
	}
	if len(at.node.children) > 0 {
		return ENOTEMPTY
	}
	return nil
}

func checkMovable(at place) error {
	switch {
	case !at.isEntry():
		return EBUSY
	case !at.dir.allows(MayWrite):
		return EACCES
	}
	return at.dir.importAll()
}

// Rename moves a file, replacing a file or an empty folder at its new path.
func (p *Process) Rename(fromDir int, fromPath string, toDir int, toPath string) error {
	from, err := p.locateExisting(fromDir, fromPath, false)
	if err != nil {
		return err
	}
	to, err := p.locate(toDir, toPath, false)
	if err != nil || to.node == from.node {
		return err
	}
	if err := checkRename(from, to); err != nil {
		return err
	}
	if to.node != nil {
		to.dir.detach(to.name)
	}
	delete(from.dir.children, from.name)
	from.node.Links--
	to.dir.attach(to.name, from.node)
	now := p.clock()
	from.dir.touch(now)
	to.dir.touch(now)
	p.reportEntry(from, changeMovedFrom)
	p.reportEntry(to, changeMovedTo)
	return nil
}

func checkRename(from, to place) error {
	if from.dir.fs != to.dir.fs {
		return EXDEV
	}
	if err := checkMovable(from); err != nil {
		return err
	}
	for dir := to.dir; dir.parent != dir; dir = dir.parent {
		if dir == from.node {
			return EINVAL
		}
	}
	if to.node != nil && to.isEntry() {
		return checkRemovable(to, from.node.Mode.IsDir())
	}
	return checkMovable(to)
}
