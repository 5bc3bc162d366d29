package trace

import "sort"

// A Log keeps numbers where it could keep pointers. Go's collector visits every pointer, and in
// WebAssembly it does so on the page's only thread.

// chunkLen is the number of items that a column, or a pool, allocates at a time.
const chunkLen = 1 << 10

// column is a sequence that grows without moving what it holds.
type column[T any] struct {
	chunks []*[chunkLen]T
	len    int32
}

func (c *column[T]) at(i int32) *T { return &c.chunks[uint32(i)/chunkLen][uint32(i)%chunkLen] }

// add returns the new item's index.
func (c *column[T]) add(item T) int32 {
	if c.len%chunkLen == 0 {
		c.chunks = append(c.chunks, new([chunkLen]T))
	}
	*c.at(c.len) = item
	c.len++
	return c.len - 1
}

// table holds a row for some of the numbers of a Strings, in the order in which they were added.
type table[T any] struct {
	column[T]
	rowOf column[int32] // from 1
}

// find returns nil for a name that has no row.
func (t *table[T]) find(name int32) *T {
	if name >= t.rowOf.len || *t.rowOf.at(name) == 0 {
		return nil
	}
	return t.at(*t.rowOf.at(name) - 1)
}

func (t *table[T]) put(name int32, row T) *T {
	for t.rowOf.len <= name {
		t.rowOf.add(0)
	}
	*t.rowOf.at(name) = t.add(row) + 1
	return t.find(name)
}

// pool holds many lists of indexes. Short ones share blocks, and a long one has a block to itself.
type pool[T int | int32] struct {
	blocks       [][]T
	shared, free int32 // the block that short lists are put in, and the room that it has left
}

// list is a place in a pool, with room for the next power of two. The zero list is empty.
type list struct{ block, start, len int32 }

func (p *pool[T]) items(l list) []T {
	if l.len == 0 {
		return nil
	}
	return p.blocks[l.block][l.start : l.start+l.len : l.start+l.len]
}

// before returns the items of an ascending list that are less than n.
func (p *pool[T]) before(l list, n int) []T {
	items := p.items(l)
	return items[:sort.Search(len(items), func(i int) bool { return int(items[i]) >= n })]
}

func (p *pool[T]) add(l *list, item int) {
	if l.len&(l.len-1) == 0 {
		p.grow(l)
	}
	p.blocks[l.block][l.start+l.len] = T(item)
	l.len++
}

func (p *pool[T]) grow(l *list) {
	const short = chunkLen / 16
	items, room := p.items(*l), max(1, 2*l.len)
	switch {
	case l.len > short:
		p.blocks[l.block] = make([]T, room)
	case room > short:
		l.block, l.start, p.blocks = int32(len(p.blocks)), 0, append(p.blocks, make([]T, room))
	default:
		if p.free < room {
			p.shared, p.free, p.blocks = int32(len(p.blocks)), chunkLen, append(p.blocks, make([]T, chunkLen))
		}
		l.block, l.start, p.free = p.shared, chunkLen-p.free, p.free-room
	}
	copy(p.blocks[l.block][l.start:], items)
}
