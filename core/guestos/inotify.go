package guestos

import (
	"encoding/binary"
	"maps"
	"slices"
)

// Change is a set of the event bits of inotify(7).
type Change uint32

const (
	changeModified  Change = 0x2
	changeAttribute Change = 0x4
	changeMovedFrom Change = 0x40
	changeMovedTo   Change = 0x80
	changeCreated   Change = 0x100
	changeDeleted   Change = 0x200
	changeOverflow  Change = 0x4000
	changeIgnored   Change = 0x8000
)

// ChangeHeaderSize is the size of a struct inotify_event without its name: watch, change, cookie and the name's length.
const ChangeHeaderSize = 16

// maxQueuedChanges is how many unread events a descriptor holds. Past it, one more says that some were lost.
const maxQueuedChanges = 16384

// An inotify is a queue of the changes in some folders.
type inotify struct {
	watchers
	process   *Process
	queue     []changeEvent
	lastWatch int32
}

type changeEvent struct {
	watch  int32
	change Change
	name   string
}

// A folderWatch feeds an inotify with the changes of one folder's entries.
type folderWatch struct {
	owner  *inotify
	number int32
	folder *node
	want   Change
}

// InotifyInit returns the descriptor of a new queue of changes.
func (p *Process) InotifyInit() (int, error) { return p.install(&inotify{process: p}) }

// InotifyAddWatch watches a folder, or changes what its watch reports, and returns the watch's number.
func (p *Process) InotifyAddWatch(fd int, path string, want Change) (int, error) {
	in, err := endpointAt[*inotify](p, fd, EINVAL)
	if err != nil {
		return -1, err
	}
	at, err := p.locateExisting(AtWorkDir, path+"/", true)
	if err != nil {
		return -1, err
	}
	if !at.node.allows(MayRead) {
		return -1, EACCES
	}
	for _, w := range p.watches {
		if w.owner == in && w.folder == at.node {
			w.want = want
			return int(w.number), nil
		}
	}
	in.lastWatch++
	p.watches = append(p.watches, &folderWatch{in, in.lastWatch, at.node, want})
	return int(in.lastWatch), nil
}

// InotifyRemoveWatch ends a watch.
func (p *Process) InotifyRemoveWatch(fd, number int) error {
	in, err := endpointAt[*inotify](p, fd, EINVAL)
	if err == nil {
		p.endWatches(func(w *folderWatch) bool { return w.owner == in && int(w.number) == number })
	}
	return err
}

func (p *Process) endWatches(chosen func(*folderWatch) bool) {
	p.watches = slices.DeleteFunc(p.watches, func(w *folderWatch) bool {
		ends := chosen(w)
		if ends {
			w.owner.add(changeEvent{watch: w.number, change: changeIgnored})
		}
		return ends
	})
}

// reportEntry tells a folder's watches that an entry has come or gone, and ends those of a folder that has gone.
func (p *Process) reportEntry(at place, change Change) {
	for _, w := range p.watches {
		if w.folder == at.dir && w.want&change != 0 {
			w.owner.add(changeEvent{w.number, change, at.name})
		}
	}
	p.endWatches(func(w *folderWatch) bool { return w.folder.Links == 0 && w.folder.parent != w.folder })
}

// reportFile tells the watches of the folders that hold a file that it has changed.
func (p *Process) reportFile(n *node, change Change) {
	for _, w := range p.watches {
		if w.want&change == 0 {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(w.folder.children)) {
			if w.folder.children[name] == n {
				w.owner.add(changeEvent{w.number, change, name})
			}
		}
	}
}

// modify notes that a file's bytes change.
func (p *Process) modify(n *node) {
	n.touch(p.clock())
	p.reportFile(n, changeModified)
}

// add queues an event, unless it repeats the last unread one.
func (in *inotify) add(e changeEvent) {
	if len(in.queue) >= maxQueuedChanges {
		e = changeEvent{watch: -1, change: changeOverflow}
	}
	if len(in.queue) == 0 || in.queue[len(in.queue)-1] != e {
		in.queue = append(in.queue, e)
		in.notify()
	}
}

func (e changeEvent) encode() []byte {
	padded := (len(e.name) + ChangeHeaderSize) &^ (ChangeHeaderSize - 1)
	data := make([]byte, ChangeHeaderSize+padded)
	for i, word := range []uint32{uint32(e.watch), uint32(e.change), 0, uint32(padded)} {
		binary.LittleEndian.PutUint32(data[4*i:], word)
	}
	copy(data[ChangeHeaderSize:], e.name)
	return data
}

func (in *inotify) read(parts [][]byte) (count int, err error) {
	if len(in.queue) == 0 {
		return 0, EAGAIN
	}
	for ; len(parts) > 0 && len(in.queue) > 0; in.queue = in.queue[1:] {
		data := in.queue[0].encode()
		if len(data) > len(parts[0])-count {
			break
		}
		count += copy(parts[0][count:], data)
	}
	if count == 0 {
		return 0, EINVAL
	}
	return count, nil
}

func (*inotify) write([][]byte) (int, error) { return 0, EBADF }

func (in *inotify) ready() Events {
	if len(in.queue) == 0 {
		return 0
	}
	return Readable
}

func (in *inotify) close() {
	in.process.endWatches(func(w *folderWatch) bool { return w.owner == in })
	in.notify()
}

func (*inotify) describe(Events) string { return "a change in a folder" }
