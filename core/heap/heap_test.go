package heap

import (
	"math/rand/v2"
	"testing"
)

const (
	nextField  = FieldsOffset
	valueField = FieldsOffset + 4
)

func newHeap(t *testing.T) (h *Heap, node, bytes Type) {
	arena, err := NewArena()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(arena.Close)
	h = New(arena)
	return h, h.NewType(&Layout{Size: 16, Refs: []uint32{nextField}}), h.NewType(&Layout{Element: 'B'})
}

func TestSurvivorsKeepTheirContentAndMemoryIsReused(t *testing.T) {
	h, node, bytes := newHeap(t)
	random := rand.New(rand.NewPCG(1, 2))
	var roots [64]Ref
	for round := range 40_000 {
		slot := random.IntN(len(roots))
		if old := roots[slot]; old != Null {
			data := h.Bytes(*h.RefAt(old.Field(nextField)))
			if want := byte(*h.U32(old.Field(valueField))); data[0] != want || data[len(data)-1] != want {
				t.Fatalf("round %d: an array was overwritten", round)
			}
		}
		array := h.NewArray(bytes, 1+random.IntN(1<<random.IntN(18)))
		data := h.Bytes(array)
		if data[0] != 0 || data[len(data)-1] != 0 {
			t.Fatalf("round %d: a new array is not zeroed", round)
		}
		data[0], data[len(data)-1] = byte(round), byte(round)
		roots[slot] = h.New(node)
		*h.RefAt(roots[slot].Field(nextField)), *h.U32(roots[slot].Field(valueField)) = array, uint32(round)
		if h.Locals = nil; h.WantsCollection() {
			h.Collect(func(visit func(Ref)) {
				for _, root := range roots {
					visit(root)
				}
			}, false)
		}
	}
	if h.frontier > 3*minBudget {
		t.Errorf("the heap has grown to %d MB for about 1 MB of live data", h.frontier>>20)
	}
}

func TestMakeRoomHonoursTheLimit(t *testing.T) {
	h, _, bytes := newHeap(t)
	h.Limit = 1 << 20
	h.NewArray(bytes, 600_000)
	if h.MakeRoom(600_000) || !h.MakeRoom(300_000) || h.MakeRoom(1<<40) {
		t.Error("only the smallest request fits")
	}
	h.Locals = nil
	if h.Collect(func(func(Ref)) {}, false); !h.MakeRoom(600_000) {
		t.Error("a collection has made no room")
	}
}

func TestRawBlocksAreZeroedAndReused(t *testing.T) {
	h, _, _ := newHeap(t)
	first := h.AllocRaw(1000)
	*h.U64(first + 992) = 7
	h.FreeRaw(first, 1000)
	if again := h.AllocRaw(1001); again != first || *h.U64(again + 992) != 0 {
		t.Errorf("got block %d after freeing %d", again, first)
	}
	if h.AllocRaw(Size-1) != 0 {
		t.Error("a block as large as the arena fits")
	}
}
