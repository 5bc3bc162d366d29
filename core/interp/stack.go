package interp

import (
	"iter"

	"loaderlab/core/heap"
	"loaderlab/core/interp/op"
	"loaderlab/core/interp/translate"
	"loaderlab/core/loading"
)

// An entry frame stands wherever Go calls Java. It has no method.
const (
	entryPC        = op.FrameCaller // of the frame below
	entryResult    = 8
	entryDistance  = 16 // to the frame below, or 0 at the stack's bottom
	entryUnwinding = 20 // Thread.unwinding for the frame below
	entrySize      = 24
)

const initialStackSize = 8 << 10

// block is a thread's growable piece of raw memory. Nothing in it points into it, so it can move.
type block struct {
	base heap.Addr
	size uint32
}

func (vm *VM) newBlock(size uint32) block { return block{vm.Heap.MustAllocRaw(size), size} }

// resize moves a block into a larger one and returns how far it has moved.
func (vm *VM) resize(b *block, size uint32) (shift heap.Addr) {
	old := *b
	*b = vm.newBlock(size)
	copy(vm.Heap.Range(b.base, old.size), vm.Heap.Range(old.base, old.size))
	vm.Heap.FreeRaw(old.base, old.size)
	return b.base - old.base
}

func (t *Thread) writeEntry(entry heap.Addr, distance uint32) {
	h := t.Heap
	*h.U32(entry + op.FrameMethod), *h.U32(entry + entryPC) = 0, t.pc()
	*h.U32(entry + entryDistance), *h.U32(entry + entryUnwinding) = distance, uint32(heap.Bool(t.unwinding))
	t.unwinding = false
}

func (t *Thread) leaveEntry(entry heap.Addr) {
	h := t.Heap
	t.moveTo(entry-*h.U32(entry + entryDistance), *h.U32(entry + entryPC))
	t.unwinding = *h.U32(entry + entryUnwinding) != 0
}

// reserve makes sure of room above the frame pointer, unless that would pass the thread's limit.
func (t *Thread) reserve(room uint32) bool {
	needed, limit := t.fp()-t.stack.base+room, t.stackLimit
	if needed <= t.stack.size {
		return true
	}
	if limit == 0 {
		limit = t.StackSize
	}
	if needed > limit {
		return false
	}
	*t.Heap.U32(op.FP) += t.resize(&t.stack, min(max(needed, 2*t.stack.size), limit))
	*t.Heap.U32(op.StackLimit) = t.stack.base + t.stack.size
	return true
}

func (t *Thread) growStack() error {
	if !t.reserve(t.stack.base + t.stack.size - t.fp() + 1) {
		return &loading.Throw{Class: loading.StackOverflowError}
	}
	return nil
}

// Frame is one activation of a method.
type Frame struct {
	routine *routine
	release *loading.Release
	fp, pc  heap.Addr
	// handedOver says that the frame is at a call whose arguments the callee has taken.
	handedOver bool
}

// Frames yields a thread's frames, from the innermost on.
func (t *Thread) Frames() iter.Seq[Frame] {
	return func(yield func(Frame) bool) {
		h, f := t.Heap, Frame{release: t.Release, fp: t.saved.fp, pc: t.saved.pc, handedOver: t.unwinding}
		if t == t.current {
			f.fp, f.pc = t.fp(), t.pc()
		}
		for f.fp-t.stack.base < t.stack.size {
			if record := *h.U32(f.fp + op.FrameMethod); record != 0 {
				if f.routine = t.routineAt(record); !yield(f) {
					return
				}
				f.fp, f.pc = t.callerOf(f.fp)
				f.handedOver = true
			} else if distance := *h.U32(f.fp + entryDistance); distance > t.stack.size {
				panic(ErrCorrupt)
			} else if distance != 0 {
				f.pc, f.handedOver = *h.U32(f.fp + entryPC), *h.U32(f.fp + entryUnwinding) != 0
				f.fp -= distance
			} else {
				return
			}
		}
	}
}

// site returns what is known of the frame's instruction, or nil if that does not come from bytecode.
func (f Frame) site() *translate.Site {
	r := f.routine
	if r.code == nil || f.pc-r.address >= uint32(len(r.code.Bytes)) {
		return nil
	}
	return r.code.SiteAt(f.pc - r.address)
}

// Method returns the frame's method.
func (f Frame) Method() *loading.Method { return f.routine.method }

// BCI returns the offset of the bytecode that the frame is at.
func (f Frame) BCI() int {
	if site := f.site(); site != nil && site.BCI != translate.Prologue {
		return int(site.BCI)
	}
	return 0
}

// Place returns the method and the bytecode that the frame is at.
func (f Frame) Place() Place { return Place{f.Method(), f.BCI()} }

// Arguments returns what a frame's method was called with, provided that it never assigns to its parameters.
func (vm *VM) Arguments(f Frame) []heap.Value { return vm.arguments(nil, f.routine, f.fp) }

// traits caches what walks of the stack ask about a method.
type traits byte

const (
	traitsKnown traits = 1 << iota
	hiddenFrame
	reflectiveFrame
)

func (r *routine) has(trait traits, release *loading.Release) bool {
	if r.traits == 0 {
		m := r.method
		r.traits = traitsKnown
		intrinsic := m.Class.Is("java/lang/invoke/MethodHandle") && IsHandleIntrinsic(m.Name)
		if intrinsic || m.Class.Hidden || m.Has(release.HiddenFrame) {
			r.traits |= hiddenFrame
		}
		if intrinsic || m.Class.Is("java/lang/reflect/Method") && m.Name == "invoke" ||
			m.Class.Extends(release.MethodAccessor) || m.Has("Ljava/lang/invoke/LambdaForm$Compiled;") {
			r.traits |= reflectiveFrame
		}
	}
	return r.traits&trait != 0
}

// IsHidden reports whether stack traces leave the frame out.
func (f Frame) IsHidden() bool { return f.routine.has(hiddenFrame, f.release) }

// IsReflective reports whether the frame only carries a reflective call, and so is nobody's caller.
func (f Frame) IsReflective() bool { return f.routine.has(reflectiveFrame, f.release) }
