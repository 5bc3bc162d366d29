package guestos

import (
	"io"
	"math/rand/v2"
	"slices"
)

// MaxOpen is how many descriptors a process can have. Past it, opening fails with EMFILE.
const MaxOpen = 16384

// The guest runs as one ordinary user, who is alone in a group of the same name and number.
const (
	UserID   = 1000
	UserName = "lab"
)

// Job is what a process is given from outside.
type Job struct {
	Files *FS
	Env   map[string]string
	// Stdin is empty if nil. If it has a method Len() int, that says how much can be read without waiting.
	Stdin io.Reader
	// Stdout and Stderr are dropped if nil.
	Stdout, Stderr io.Writer
}

// Process is one VM's view of the system. Its methods are named after the system calls and fail with
// a bare Errno, except that an error of Stdin or of a file's io.ReaderAt passes through.
type Process struct {
	job      Job
	clock    func() int64
	files    []*File // by descriptor; nil where free
	mappings []*Mapping
	watches  []*folderWatch
	network  network
	random   *rand.ChaCha8
	atExit   []func()
	jobs     int64
}

// NewProcess returns a process with descriptors 0 to 2 open. The clock gives the guest's time, in
// nanoseconds since 1970.
func NewProcess(job Job, clock func() int64) *Process {
	p := &Process{clock: clock}
	p.Attach(job)
	p.files = []*File{
		{process: p, node: job.Files.newDevice(devStdin), flags: ReadOnly, descriptors: 1},
		{process: p, node: job.Files.newDevice(devStdout), flags: WriteOnly, descriptors: 1},
		{process: p, node: job.Files.newDevice(devStderr), flags: WriteOnly, descriptors: 1},
	}
	return p
}

// Attach gives a booted process its job. Descriptors 0 to 2 lead to the new streams, others keep
// their files, and the random devices start over.
func (p *Process) Attach(job Job) {
	p.job = job
	p.random = rand.NewChaCha8([32]byte{})
	// The library caches open jars by device and inode, which must not repeat those of earlier files.
	p.jobs++
	job.Files.device = p.jobs
}

// Files returns the current job's file system.
func (p *Process) Files() *FS { return p.job.Files }

// Env returns the current job's environment.
func (p *Process) Env() map[string]string { return p.job.Env }

// File returns what a descriptor has open.
func (p *Process) File(fd int) (*File, error) {
	if fd < 0 || fd >= len(p.files) || p.files[fd] == nil {
		return nil, EBADF
	}
	return p.files[fd], nil
}

// Dup returns a second descriptor for an open file. The two share a position.
func (p *Process) Dup(fd int) (int, error) {
	f, err := p.File(fd)
	if err != nil {
		return -1, err
	}
	if fd, err = p.freeDescriptor(); err != nil {
		return -1, err
	}
	p.files[fd] = f
	f.descriptors++
	return fd, nil
}

// Close frees a descriptor.
func (p *Process) Close(fd int) error {
	f, err := p.File(fd)
	if err != nil {
		return err
	}
	p.files[fd] = nil
	f.release()
	return nil
}

// AtExit has Exit call a function that frees something which the guest may leave open.
func (p *Process) AtExit(free func()) { p.atExit = append(p.atExit, free) }

// Exit ends every mapping, and closes every descriptor and with them the host's files. The memory of
// the mappings must still be there.
func (p *Process) Exit() {
	for _, free := range p.atExit {
		free()
	}
	for len(p.mappings) > 0 {
		p.Unmap(p.mappings[0])
	}
	for _, f := range p.files {
		if f != nil {
			f.release()
		}
	}
	p.files = nil
}

// freeDescriptor returns the lowest descriptor that is not in use.
func (p *Process) freeDescriptor() (int, error) {
	if fd := slices.Index(p.files, nil); fd >= 0 {
		return fd, nil
	}
	if len(p.files) == MaxOpen {
		return -1, EMFILE
	}
	p.files = append(p.files, nil)
	return len(p.files) - 1, nil
}
