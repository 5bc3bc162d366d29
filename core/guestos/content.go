package guestos

import (
	"errors"
	"io"
)

// readAt reads from a regular file, through host if that is still where its bytes are.
func (n *node) readAt(b []byte, offset int64, host *hostReader) (int, error) {
	if offset >= n.Size {
		return 0, nil
	}
	b = b[:min(int64(len(b)), n.Size-offset)]
	source := n.content
	if n.host != nil {
		source = host
	}
	if source == nil {
		copy(b, n.data[offset:])
		for _, m := range n.mappings {
			if m.writable {
				copyOverlap(b, offset, m.memory, m.offset)
			}
		}
		return len(b), nil
	}
	count, err := source.ReadAt(b, offset)
	if err == io.EOF { // a failure that merely wraps EOF, such as a cut-off download, must pass through
		err = nil
	}
	return count, err
}

// copyOut returns part of a regular file, padded with zeros.
func (n *node) copyOut(offset, size int64) (data []byte, err error) {
	var host *hostReader
	if n.host != nil {
		if host, err = n.host.open(); err != nil {
			return nil, err
		}
	}
	data = make([]byte, size)
	_, err = n.readAt(data, offset, host)
	if host != nil && host.Close() != nil {
		err = errors.Join(err, EIO)
	}
	return data, err
}

// resize gives a regular file a new size, and bytes of its own if it had none.
func (n *node) resize(size int64) error {
	growth := size
	if n.owned {
		growth -= n.Size
	}
	if err := n.fs.charge(growth); err != nil {
		return err
	}
	switch {
	case !n.owned || size < n.Size/2: // shrinking far must really give the memory back
		data, err := n.copyOut(0, size)
		if err != nil {
			n.fs.written -= growth
			return err
		}
		n.data, n.owned, n.host, n.content = data, true, nil, nil
	case growth > 0:
		n.data = append(n.data, make([]byte, growth)...)
	default:
		n.data = n.data[:size]
	}
	n.Size = size
	return nil
}

func (n *node) writeAt(b []byte, offset int64) (int, error) {
	if offset > MaxWritten {
		return 0, ENOSPC
	}
	if err := n.resize(max(n.Size, offset+int64(len(b)))); err != nil {
		return 0, err
	}
	for _, m := range n.mappings {
		copyOverlap(m.memory, m.offset, b, offset)
	}
	return copy(n.data[offset:], b), nil
}
