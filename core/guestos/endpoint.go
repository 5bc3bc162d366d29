package guestos

import "slices"

// NonBlocking is O_NONBLOCK: a call that would wait fails with EAGAIN.
const NonBlocking OpenFlags = 0o4000

// An endpoint is what a descriptor has open in place of a file: a socket, an end of a pipe, an eventfd or an
// epoll. Its methods never wait. They fail with EAGAIN, and it tells its watchers when to try again.
type endpoint interface {
	read(parts [][]byte) (int, error)
	write(parts [][]byte) (int, error)
	ready() Events
	close()
	// describe names the events for a message, as in "a connection on port 80".
	describe(want Events) string

	watch(changed func()) (stop func())
	notify()
}

// watchers are told of each change of an endpoint, so a thread that waits costs nothing until then.
type watchers struct{ list []*func() }

func (w *watchers) watch(changed func()) (stop func()) {
	w.list = append(w.list, &changed)
	return func() {
		// A copy, because notify may be going through the list.
		w.list = slices.DeleteFunc(slices.Clone(w.list), func(f *func()) bool { return f == &changed })
	}
}

func (w *watchers) notify() {
	for _, changed := range w.list {
		(*changed)()
	}
}

// install gives an endpoint a descriptor.
func (p *Process) install(e endpoint) (int, error) {
	fd, err := p.freeDescriptor()
	if err == nil {
		p.files[fd] = p.fileFor(e)
	}
	return fd, err
}

func (p *Process) fileFor(e endpoint) *File {
	n := p.job.Files.newNode(TypeSocket | 0o777)
	n.opens++
	return &File{process: p, node: n, flags: ReadWrite, descriptors: 1, endpoint: e}
}

// endpointAt returns the endpoint of a descriptor, or fails with otherwise if that is not a T.
func endpointAt[T endpoint](p *Process, fd int, otherwise Errno) (e T, err error) {
	f, err := p.File(fd)
	if err != nil {
		return e, err
	}
	e, ok := f.endpoint.(T)
	if !ok {
		return e, otherwise
	}
	return e, nil
}

// SetBlocking says whether calls on the file wait.
func (f *File) SetBlocking(blocking bool) {
	if f.flags &^= NonBlocking; !blocking {
		f.flags |= NonBlocking
	}
}

// Dup2 makes the open descriptor fd a second one for what source has open. Calls that wait on fd fail with EINTR.
func (p *Process) Dup2(source, fd int) error {
	f, err := p.File(source)
	if err != nil {
		return err
	}
	f.descriptors++
	return p.replace(fd, f)
}

// Revoke closes what a descriptor has open but keeps its number taken, by a socket that is shut down. Calls that
// wait on it fail with EINTR.
func (p *Process) Revoke(fd int) error {
	s := p.network.newSocket(Unix, Stream)
	s.state = ended
	return p.replace(fd, p.fileFor(s))
}

func (p *Process) replace(fd int, f *File) error {
	old, err := p.File(fd)
	if err != nil {
		f.release()
		return err
	}
	p.files[fd] = f
	if old.release(); old.endpoint != nil {
		old.endpoint.notify()
	}
	return nil
}

// Receive reads from an endpoint into the parts in turn. At the end of a stream it returns 0.
func (p *Process) Receive(t Thread, fd int, parts ...[]byte) (count int, err error) {
	err = p.retry(t, fd, Readable, func(e endpoint) (err error) {
		count, err = e.read(parts)
		return err
	})
	return count, err
}

// Send writes the parts to an endpoint. It writes less than all only if it may not wait, or is cut short.
func (p *Process) Send(t Thread, fd int, parts ...[]byte) (total int, err error) {
	parts = slices.Clone(parts)
	err = p.retry(t, fd, Writable, func(e endpoint) error {
		if total > 0 && e.ready()&Failed != 0 {
			return nil // the next call reports it
		}
		count, err := e.write(parts)
		for total += count; len(parts) > 0 && count >= len(parts[0]); parts = parts[1:] {
			count -= len(parts[0])
		}
		if err != nil || len(parts) == 0 {
			return err
		}
		parts[0] = parts[0][count:]
		return EAGAIN
	})
	if total > 0 {
		return total, nil
	}
	return 0, err
}
