package guestos

import "io"

// OpenFlags are the flags of open(2), with their values on Linux x64. Others are ignored.
type OpenFlags int

// One of the first three, with any of the rest.
const (
	ReadOnly  OpenFlags = 0
	WriteOnly OpenFlags = 1
	ReadWrite OpenFlags = 2
	Create    OpenFlags = 0o100
	Exclusive OpenFlags = 0o200
	Truncate  OpenFlags = 0o1000
	Append    OpenFlags = 0o2000
	NoFollow  OpenFlags = 0o400000
)

func (f OpenFlags) access() Access {
	switch {
	case f&ReadWrite != 0:
		return MayRead | MayWrite
	case f&WriteOnly != 0:
		return MayWrite
	}
	return MayRead
}

// File is an open file. Reading at its end returns 0 and no error, as read(2) does.
type File struct {
	process     *Process
	node        *node
	flags       OpenFlags
	position    int64
	host        *hostReader
	descriptors int
	unread      []string // of a folder that is being listed
	endpoint    endpoint // nil for a file
}

// Open returns a descriptor for path. A file that it creates gets the permissions perm.
func (p *Process) Open(dir int, path string, flags OpenFlags, perm Mode) (int, error) {
	fd, err := p.freeDescriptor()
	if err != nil {
		return -1, err
	}
	mustCreate := flags&Create != 0 && flags&Exclusive != 0
	at, err := p.locate(dir, path, flags&NoFollow == 0 && !mustCreate)
	n := at.node
	switch {
	case err != nil:
	case n == nil && flags&Create == 0:
		err = ENOENT
	case n == nil || mustCreate:
		n = at.dir.fs.newNode(TypeRegular | perm&^umask&permMask)
		err = p.create(at, n)
	default:
		err = p.reopen(n, flags)
	}
	if err != nil {
		return -1, err
	}
	f := &File{process: p, node: n, flags: flags, descriptors: 1}
	if n.host != nil && n.Mode.IsRegular() {
		if f.host, err = n.host.open(); err != nil {
			return -1, err
		}
	}
	n.opens++
	p.files[fd] = f
	return fd, nil
}

// reopen checks that an existing file can be opened with flags, and empties it if they say so.
func (p *Process) reopen(n *node, flags OpenFlags) error {
	writes := flags.access()&MayWrite != 0
	switch {
	case n.Mode.IsSymlink():
		return ELOOP
	case n.Mode&TypeMask == TypeSocket:
		return ENXIO
	case n.Mode.IsDir() && (writes || flags&Create != 0):
		return EISDIR
	case !n.allows(flags.access()):
		return EACCES
	case writes && flags&Truncate != 0 && n.Mode.IsRegular():
		p.modify(n)
		return n.resize(0)
	}
	return nil
}

func (f *File) release() {
	if f.descriptors--; f.descriptors > 0 {
		return
	}
	if f.host != nil {
		_ = f.host.Close() // it was only read, so nothing can be lost
	}
	if f.endpoint != nil {
		f.endpoint.close()
	}
	f.node.opens--
	f.node.freeIfUnused()
}

// Flags returns the flags that the file was opened with.
func (f *File) Flags() OpenFlags { return f.flags }

// Allows reports whether the file was opened with these rights.
func (f *File) Allows(want Access) bool { return f.flags.access()&want == want }

// Stat describes the file.
func (f *File) Stat() Stat { return f.node.stat() }

func (f *File) isPipe() bool { return f.node.Mode&TypeMask == TypePipe }

// Read reads at the file's position and advances it.
func (f *File) Read(b []byte) (int, error) {
	count, err := f.read(b, f.position)
	f.position += int64(count)
	return count, err
}

// Pread reads at offset.
func (f *File) Pread(b []byte, offset int64) (int, error) {
	if err := f.checkOffset(offset); err != nil {
		return 0, err
	}
	return f.read(b, offset)
}

func (f *File) read(b []byte, offset int64) (int, error) {
	switch {
	case !f.Allows(MayRead):
		return 0, EBADF
	case f.node.Mode.IsDir():
		return 0, EISDIR
	case len(b) == 0:
		return 0, nil
	case f.endpoint != nil:
		return f.endpoint.read([][]byte{b})
	case f.node.device != 0:
		return f.process.readDevice(f.node.device, b)
	}
	return f.node.readAt(b, offset, f.host)
}

// Write writes all of b, or nothing, at the file's position and advances it.
func (f *File) Write(b []byte) (int, error) {
	if f.flags&Append != 0 {
		f.position = f.node.Size
	}
	count, err := f.write(b, f.position)
	f.position += int64(count)
	return count, err
}

// Pwrite writes at offset or, as on Linux, at the end of a file that is open for appending.
func (f *File) Pwrite(b []byte, offset int64) (int, error) {
	if err := f.checkOffset(offset); err != nil {
		return 0, err
	}
	if offset+int64(len(b)) < 0 {
		return 0, EINVAL
	}
	if f.flags&Append != 0 {
		offset = f.node.Size
	}
	return f.write(b, offset)
}

func (f *File) write(b []byte, offset int64) (int, error) {
	switch {
	case !f.Allows(MayWrite):
		return 0, EBADF
	case len(b) == 0:
		return 0, nil
	case f.endpoint != nil:
		return f.endpoint.write([][]byte{b})
	case f.node.device != 0:
		return f.process.writeDevice(f.node.device, b)
	}
	f.process.modify(f.node)
	return f.node.writeAt(b, offset)
}

func (f *File) checkOffset(offset int64) error {
	switch {
	case f.isPipe():
		return ESPIPE
	case offset < 0:
		return EINVAL
	}
	return nil
}

// Seek implements io.Seeker.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += f.position
	case io.SeekEnd:
		offset += f.node.Size
	}
	if err := f.checkOffset(offset); err != nil {
		return 0, err
	}
	f.position = offset
	return offset, nil
}

// Truncate cuts the file to size, or extends it with zeros.
func (f *File) Truncate(size int64) error {
	if size < 0 || !f.Allows(MayWrite) || !f.node.Mode.IsRegular() {
		return EINVAL
	}
	f.process.modify(f.node)
	return f.node.resize(size)
}

// Available returns how many bytes can be read without waiting, as far as that is known.
func (f *File) Available() int64 {
	if f.node.device != devStdin {
		return max(0, f.node.Size-f.position)
	}
	if buffered, ok := f.process.job.Stdin.(interface{ Len() int }); ok {
		return int64(buffered.Len())
	}
	return 0
}

// NextName returns the names in an open folder one by one, in byte order, and then "".
func (f *File) NextName() (name string, err error) {
	if !f.node.Mode.IsDir() {
		return "", ENOTDIR
	}
	if f.position == 0 {
		if f.unread, err = f.node.names(); err != nil {
			return "", err
		}
	}
	f.position++
	if len(f.unread) > 0 {
		name, f.unread = f.unread[0], f.unread[1:]
	}
	return name, nil
}
