package guestos

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
)

// hostFile names a file or folder of a mount, which is only ever read.
type hostFile struct {
	fsys fs.FS
	name string
}

// Mount shows the file or folder name of fsys at a guest path, reading it as the guest asks for it.
// A folder is laid under one that is already there, so mount outer folders first.
//
// Symbolic links in the mount become links of the guest. They are resolved among the guest's files,
// so none leads to a host file that is not mounted. Pipes, sockets and devices are left out.
func (f *FS) Mount(guestPath string, fsys fs.FS, name string) error {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return pathError("mount", guestPath, hostErrno(err))
	}
	host := &hostFile{fsys, name}
	switch {
	case info.IsDir():
		dir, err := f.makeDirs(f.lab, guestPath, 0)
		if err == nil {
			dir.host = host
		}
		return pathError("mount", guestPath, err)
	case info.Mode().IsRegular():
		return f.add(guestPath, f.hostNode(host, info))
	}
	return pathError("mount", guestPath, ENODEV)
}

// hostNode returns nil for a file that the guest does not get to see.
func (f *FS) hostNode(host *hostFile, info fs.FileInfo) *node {
	var n *node
	switch perm := Mode(info.Mode().Perm()); {
	case info.IsDir():
		n = f.newNode(TypeDir | perm | 0o700)
		n.host = host
	case info.Mode().IsRegular():
		n = f.newNode(TypeRegular | perm | 0o600)
		n.host, n.Size = host, info.Size()
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := fs.ReadLink(host.fsys, host.name)
		if err != nil {
			return nil
		}
		n = f.newSymlink(target)
	default:
		return nil
	}
	if modified := info.ModTime(); !modified.IsZero() {
		n.Accessed = modified.UnixNano()
		n.touch(n.Accessed)
	}
	return n
}

func (n *node) importChild(name string) (*node, error) {
	host := &hostFile{n.host.fsys, path.Join(n.host.name, name)}
	info, err := fs.Lstat(host.fsys, host.name)
	if err != nil {
		if errno := hostErrno(err); errno != ENOENT {
			return nil, errno
		}
		return nil, nil
	}
	c := n.fs.hostNode(host, info)
	if c != nil {
		n.attach(name, c)
	}
	return c, nil
}

// importAll cuts a folder loose from its mount, so that what the guest then removes stays removed.
func (n *node) importAll() error {
	if n.host == nil {
		return nil
	}
	entries, err := fs.ReadDir(n.host.fsys, n.host.name)
	if err != nil {
		return hostErrno(err)
	}
	for _, entry := range entries {
		if _, err := n.child(entry.Name()); err != nil {
			return err
		}
	}
	n.host = nil
	return nil
}

// hostReader is an open file of a mount.
type hostReader struct {
	io.Closer
	content io.ReaderAt
}

func (h *hostFile) open() (*hostReader, error) {
	file, err := h.fsys.Open(h.name)
	if err != nil {
		return nil, hostErrno(err)
	}
	if content, ok := file.(io.ReaderAt); ok {
		return &hostReader{file, content}, nil
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, hostErrno(errors.Join(err, file.Close()))
	}
	return &hostReader{file, bytes.NewReader(data)}, nil
}

func (r *hostReader) ReadAt(b []byte, offset int64) (int, error) {
	count, err := r.content.ReadAt(b, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return count, hostErrno(err)
	}
	return count, err
}
