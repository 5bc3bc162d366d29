// Package guestos is the operating system that the guest sees: a POSIX-like file system in memory,
// and a process with descriptors, standard streams, loopback sockets, an environment and a clock.
//
// An FS holds what a job was given. Nothing that the guest does changes the bytes that were added or
// the folders that were mounted: the first write to a file copies it. Nothing here is safe for
// concurrent use, as one Java thread runs at a time.
package guestos

import (
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"strings"
)

// WorkDir is the guest's working folder. Relative paths start here.
const WorkDir = "/lab"

// MaxWritten is how many bytes the guest's own files and its copies may take. Past it, writes fail
// with ENOSPC.
const MaxWritten = 256 << 20

// MaxWhole is the largest file that the host takes into memory at once. The guest reads any file a piece at a time.
const MaxWhole = 1 << 30

// MaxName is the length in bytes of the longest file name.
const MaxName = 255

const (
	// entryCost is what a folder entry counts against MaxWritten, so that empty files are bounded too.
	entryCost = 512
	// addedTime is the time of added files: the start of 2025.
	addedTime = 1_735_689_600 * 1_000_000_000
)

// FS is a tree of files.
type FS struct {
	root, lab *node
	device    int64
	lastInode int64
	written   int64
}

// NewFS returns a file system with empty /lab and /tmp folders, and the usual devices in /dev.
func NewFS() *FS {
	f := &FS{}
	f.root = f.newNode(TypeDir | 0o755)
	f.root.parent, f.root.Links = f.root, 1
	f.lab = f.newNode(TypeDir | 0o755)
	f.root.attach(path.Base(WorkDir), f.lab)
	f.root.attach("tmp", f.newNode(TypeDir|0o1777))
	dev := f.newNode(TypeDir | 0o555)
	f.root.attach("dev", dev)
	for d := devNull; int(d) < len(deviceNames); d++ {
		dev.attach(deviceNames[d], f.newDevice(d))
	}
	return f
}

func (f *FS) newNode(mode Mode) *node {
	f.lastInode++
	n := &node{fs: f, Mode: mode, Inode: f.lastInode, Accessed: addedTime}
	n.touch(addedTime)
	if mode.IsDir() {
		n.children, n.Size = map[string]*node{}, 4096
	}
	return n
}

func (f *FS) newSymlink(target string) *node {
	n := f.newNode(TypeSymlink | 0o777)
	n.target, n.Size = target, int64(len(target))
	return n
}

// AddFile makes a file and the folders above it, replacing a file that is there. It keeps data and
// never writes to it.
func (f *FS) AddFile(path string, data []byte) error {
	n := f.newNode(TypeRegular | 0o644)
	n.data, n.Size = data, int64(len(data))
	return f.add(path, n)
}

// AddReadOnly is like AddFile for a file without write permission that is read on demand. An error
// from content reaches the reader of the file unchanged.
func (f *FS) AddReadOnly(path string, size int64, content io.ReaderAt) error {
	n := f.newNode(TypeRegular | 0o444)
	n.content, n.Size = content, size
	return f.add(path, n)
}

// AddSymlink is like AddFile for a symbolic link.
func (f *FS) AddSymlink(path, target string) error {
	return f.add(path, f.newSymlink(target))
}

// AddDir makes a folder and those above it.
func (f *FS) AddDir(path string) error {
	_, err := f.makeDirs(f.lab, path, 0)
	return pathError("add", path, err)
}

func (f *FS) add(name string, n *node) error {
	folder, base := path.Split(name)
	dir, err := f.makeDirs(f.lab, folder, 0)
	if err != nil {
		return pathError("add", name, err)
	}
	old, err := dir.step(base)
	if err == nil && old != nil && old.Mode.IsDir() {
		err = EISDIR
	}
	if err == nil {
		dir.attach(base, n)
	}
	return pathError("add", name, err)
}

// makeDirs returns the folder at path, making what is missing, behind dangling links too.
func (f *FS) makeDirs(dir *node, path string, links int) (*node, error) {
	if links > maxLinks {
		return nil, ELOOP
	}
	if strings.HasPrefix(path, "/") {
		dir = f.root
	}
	for name := range strings.SplitSeq(path, "/") {
		next, err := dir.step(name)
		switch {
		case err != nil:
		case next == nil:
			next = f.newNode(TypeDir | 0o755)
			dir.attach(name, next)
		case next.Mode.IsSymlink():
			next, err = f.makeDirs(dir, next.target, links+1)
		case !next.Mode.IsDir():
			err = ENOTDIR
		}
		if err != nil {
			return nil, err
		}
		dir = next
	}
	return dir, nil
}

// ReadFile returns a copy of a regular file's bytes.
func (f *FS) ReadFile(path string) ([]byte, error) { return f.ReadPart(path, 0, math.MaxInt64) }

// View is ReadFile without the copy, where the file has not been written to. The bytes must not be changed.
func (f *FS) View(path string) ([]byte, error) {
	if n, err := find(f.lab, path, true); err == nil && !n.owned && n.host == nil && n.content == nil && n.data != nil {
		return n.data, nil
	}
	return f.ReadFile(path)
}

// OnDemand returns the content of a file from AddReadOnly, or else nil.
func (f *FS) OnDemand(path string) io.ReaderAt {
	if n, err := find(f.lab, path, true); err == nil {
		return n.content
	}
	return nil
}

// ReadPart is ReadFile for no more than size bytes, from an offset on.
func (f *FS) ReadPart(path string, offset, size int64) ([]byte, error) {
	n, err := find(f.lab, path, true)
	switch {
	case err != nil:
		return nil, pathError("read", path, err)
	case n.Mode.IsDir():
		return nil, pathError("read", path, EISDIR)
	}
	if size = max(min(size, n.Size-offset), 0); size > MaxWhole {
		return nil, pathError("read", path, fmt.Errorf("it is larger than the limit of %d MB", MaxWhole>>20))
	}
	data, err := n.copyOut(offset, size)
	return data, pathError("read", path, err)
}

// ReadDir returns the names in a folder, in byte order.
func (f *FS) ReadDir(path string) ([]string, error) {
	n, err := find(f.lab, path+"/", true)
	if path == "" {
		err = ENOENT // and not the root
	}
	if err != nil {
		return nil, pathError("list", path, err)
	}
	names, err := n.names()
	return names, pathError("list", path, err)
}

// Stat describes the file at path, following links.
func (f *FS) Stat(path string) (Stat, error) {
	n, err := find(f.lab, path, true)
	if err != nil {
		return Stat{}, pathError("stat", path, err)
	}
	return n.stat(), nil
}

// Realpath returns the absolute path of an existing file, without links, "." or "..".
func (f *FS) Realpath(path string) (string, error) {
	at, err := locate(f.lab, path, true)
	switch {
	case err != nil:
		return "", err
	case at.node == nil:
		return "", ENOENT
	case at.node == f.root:
		return "/", nil
	case at.node.Mode.IsDir():
		return at.node.path(), nil
	}
	return at.dir.path() + "/" + at.name, nil
}

// Free returns how many more bytes the guest may write.
func (f *FS) Free() int64 { return MaxWritten - f.written }

// charge counts more (or fewer) bytes against MaxWritten.
func (f *FS) charge(bytes int64) error {
	if bytes > f.Free() {
		return ENOSPC
	}
	f.written += bytes
	return nil
}

func pathError(op, path string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: op, Path: path, Err: err}
}
