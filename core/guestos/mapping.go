package guestos

import "slices"

// A Mapping is a copy of part of a file, in the guest's memory, that stays in step with reads and
// writes of the file. Two mappings of the same bytes do not see each other's changes.
type Mapping struct {
	node     *node
	offset   int64
	memory   []byte
	writable bool
}

// Share makes memory, which already holds the file's bytes from offset on, a shared mapping.
func (f *File) Share(offset int64, memory []byte, writable bool) (*Mapping, error) {
	if writable {
		// With a copy of its own, the file has room for whatever comes back.
		if err := f.node.resize(f.node.Size); err != nil {
			return nil, err
		}
		f.node.touch(f.process.clock())
	}
	m := &Mapping{f.node, offset, memory, writable}
	f.node.mappings = append(f.node.mappings, m)
	f.process.mappings = append(f.process.mappings, m)
	return m, nil
}

// Unmap keeps a mapping's changes and lets go of its memory.
func (p *Process) Unmap(m *Mapping) {
	if m.writable {
		copyOverlap(m.node.data, 0, m.memory, m.offset)
	}
	isThis := func(other *Mapping) bool { return other == m }
	m.node.mappings = slices.DeleteFunc(m.node.mappings, isThis)
	p.mappings = slices.DeleteFunc(p.mappings, isThis)
}

// copyOverlap copies between two parts of a file, given their offsets, where they overlap.
func copyOverlap(to []byte, toOffset int64, from []byte, fromOffset int64) {
	start := max(toOffset, fromOffset)
	if start-toOffset < int64(len(to)) && start-fromOffset < int64(len(from)) {
		copy(to[start-toOffset:], from[start-fromOffset:])
	}
}
