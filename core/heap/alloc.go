package heap

import (
	"bytes"
	"errors"
	"math/bits"
)

const (
	// DefaultLimit and MaxLimit bound the objects. The rest of the arena is for raw blocks, and for the
	// VM's own objects, whose allocation cannot wait for a collection.
	DefaultLimit = 256 << 20
	MaxLimit     = 400 << 20

	lineSize   = 256      // the collector frees memory in lines
	bufferSize = 32 << 10 // zeroed at a time, so that it is still in the cache when it is used
	minBudget  = 8 << 20  // allocated between collections, at least
)

// ErrExhausted is the panic value when the arena cannot hold something that the VM itself needs.
var ErrExhausted = errors.New("the VM has run out of memory")

type span struct{ start, end Addr }

func (s span) size() uint32 { return s.end - s.start }

// Heap allocates and collects within an Arena.
type Heap struct {
	Arena
	// Locals keeps alive the objects that the running thread's Go code has made or been handed.
	// The interpreter cuts it back when that code is done.
	Locals []Ref
	// Limit bounds the bytes of objects that the guest can allocate.
	Limit uint32
	// ReferentField and NextField are offsets within java.lang.ref.Reference.
	ReferentField, NextField uint32

	layouts    []*Layout
	frontier   Addr // no object has been above it
	smallHoles []span
	largeHoles []span // each holds a buffer
	live       uint32 // bytes after the last collection
	allocated  uint32 // bytes since then

	rawBottom Addr
	rawFree   map[uint32][]Addr

	marks []uint64 // a bit for every 8 bytes, set at the start of each live object
}

// New returns an empty heap in an arena that is new, or whose last heap has been closed.
func New(arena *Arena) *Heap {
	return &Heap{Arena: *arena, Limit: DefaultLimit, frontier: ObjectsBase, rawBottom: Size, rawFree: map[uint32][]Addr{}}
}

// Close zeroes what the heap used, so that another can use the arena.
func (h *Heap) Close() {
	clear(h.bytes[:h.frontier])
	clear(h.bytes[h.rawBottom : Size+Slack/2])
}

// Image is a copy of what a heap has used of its arena.
type Image struct{ bottom, top []byte }

// Save copies the heap's memory, but not its Go values.
func (h *Heap) Save() Image {
	return Image{bytes.Clone(h.bytes[:h.frontier]), bytes.Clone(h.bytes[h.rawBottom:Size])}
}

// Restore copies an image into an arena whose last heap has been closed.
func (h *Heap) Restore(image Image) {
	copy(h.bytes, image.bottom)
	copy(h.bytes[Size-len(image.top):], image.top)
}

// Used returns the bytes that objects fill, live or not.
func (h *Heap) Used() uint32 {
	return h.live + h.allocated - (*h.U32(LimitAddr) - *h.U32(NextAddr))
}

// Committed returns the bytes that objects may fill before the next collection.
func (h *Heap) Committed() uint32 { return max(min(h.live+h.budget(), h.Limit), h.Used()) }

func (h *Heap) budget() uint32 { return max(h.live, minBudget) }

// WantsCollection reports whether enough has been allocated for a collection to be worth its time.
func (h *Heap) WantsCollection() bool { return h.allocated > h.budget() }

// New allocates an instance. Like NewSized and NewArray, it never collects, ignores Limit and adds to Locals.
func (h *Heap) New(t Type) Ref { return h.NewSized(t, *h.U32(Addr(t) + TypeSize)) }

// NewSized allocates an object of a given size, a multiple of 8.
func (h *Heap) NewSized(t Type, size uint32) Ref {
	at := h.take(size, h.rawBottom)
	if at == 0 {
		panic(ErrExhausted)
	}
	*h.U32(at + TypeOffset) = Addr(t)
	return h.Keep(Ref(at))
}

// NewArray allocates an array.
func (h *Heap) NewArray(t Type, length int) Ref {
	array := h.NewSized(t, uint32(min(h.ArraySize(t, length), Size)))
	*h.U32(array.Field(LengthOffset)) = uint32(length)
	return array
}

// Keep adds an object to Locals and returns it.
func (h *Heap) Keep(object Ref) Ref {
	h.Locals = append(h.Locals, object)
	return object
}

// MakeRoom arranges, within Limit, that the next allocation of a size finds its memory in the buffer.
func (h *Heap) MakeRoom(size uint64) bool {
	if size > Size || uint64(h.Used())+size > uint64(h.Limit) {
		return false
	}
	next, limit := h.U32(NextAddr), h.U32(LimitAddr)
	if uint32(size) <= *limit-*next {
		return true
	}
	const ownReserve = 16 << 20
	return h.refill(uint32(size), h.rawBottom-min(h.rawBottom, ownReserve))
}

func (h *Heap) take(size uint32, ceiling Addr) Addr {
	next := h.U32(NextAddr)
	if size > *h.U32(LimitAddr)-*next && !h.refill(size, ceiling) {
		return 0
	}
	*next += size
	return *next - size
}

// refill replaces the buffer by one that holds at least size bytes.
func (h *Heap) refill(size uint32, ceiling Addr) bool {
	buffer, found := h.findSpace(size, ceiling)
	if !found {
		return false
	}
	next, limit := h.U32(NextAddr), h.U32(LimitAddr)
	rest := span{*next, *limit}
	if rest.size() >= lineSize {
		h.smallHoles = append(h.smallHoles, rest)
	}
	h.allocated += buffer.size() - rest.size()
	clear(h.bytes[buffer.start:buffer.end])
	*next, *limit = buffer.start, buffer.end
	return true
}

func (h *Heap) findSpace(size uint32, ceiling Addr) (span, bool) {
	if last := len(h.smallHoles) - 1; last >= 0 && size <= h.smallHoles[last].size() {
		hole := h.smallHoles[last]
		h.smallHoles = h.smallHoles[:last]
		return hole, true
	}
	// While there are small holes to use up, a larger object takes just its own size.
	if len(h.smallHoles) == 0 {
		size = max(size, bufferSize)
	}
	for i := range h.largeHoles {
		hole := &h.largeHoles[i]
		if size > hole.size() {
			continue
		}
		taken := span{hole.start, hole.start + size}
		if hole.start = taken.end; hole.size() < bufferSize {
			if hole.size() >= lineSize {
				h.smallHoles = append(h.smallHoles, *hole)
			}
			*hole = h.largeHoles[0]
			h.largeHoles = h.largeHoles[1:]
		}
		return taken, true
	}
	if uint64(h.frontier)+uint64(size) > uint64(ceiling) {
		return span{}, false
	}
	h.frontier += size
	return span{h.frontier - size, h.frontier}, true
}

// rawClass rounds a size up to a multiple of 8, and by at most an eighth, so that freed blocks get reused.
func rawClass(size uint32) uint32 {
	step := uint32(1) << max(bits.Len32(size)-4, 3)
	return (max(size, 1) + step - 1) &^ (step - 1)
}

// AllocRaw returns a zeroed block that the collector ignores, or 0 if there is no room for it.
func (h *Heap) AllocRaw(size uint64) Addr {
	if size > Size {
		return 0
	}
	class := rawClass(uint32(size))
	var at Addr
	switch free := h.rawFree[class]; {
	case len(free) > 0:
		at, h.rawFree[class] = free[len(free)-1], free[:len(free)-1]
	case class > h.rawBottom-h.frontier:
		return 0
	default:
		h.rawBottom -= class
		at = h.rawBottom
	}
	clear(h.bytes[at : at+class]) // even unused memory may hold what some guest's Unsafe has put there
	return at
}

// MustAllocRaw is AllocRaw for the VM's own needs.
func (h *Heap) MustAllocRaw(size uint32) Addr {
	at := h.AllocRaw(uint64(size))
	if at == 0 {
		panic(ErrExhausted)
	}
	return at
}

// FreeRaw frees a block, given the size that was asked for.
func (h *Heap) FreeRaw(at Addr, size uint32) {
	class := rawClass(size)
	h.rawFree[class] = append(h.rawFree[class], at)
}
