// Package translate turns a method's bytecode into the register form of package op.
//
// Loads and constants emit nothing: the operand stack is simulated, and each instruction names the
// registers that its operands are already in. The result depends on the class file alone, so VMs can share it.
package translate

import (
	"encoding/binary"
	"fmt"
	"slices"
	"sort"

	"loaderlab/core/classfile"
	"loaderlab/core/interp/op"
)

// Code is a translated method.
type Code struct {
	Bytes []byte
	// Addresses lists where Bytes holds an offset within itself, to which the code's address must be added.
	Addresses []uint32
	// FrameSize includes the header and the arguments of the frames that the method calls.
	FrameSize uint32
	Stack     uint16 // the register of the operand stack's bottom
	Monitor   uint16 // the register that holds a synchronized method's object
	Handlers  []Handler
	Source    classfile.Code

	sites    []Site
	deepRefs map[uint32][]uint16 // by a site's offset, the references in stack slots beyond its mask
	// refLocals is where a method with subroutines keeps its references, apart from its other locals, or 0.
	// A subroutine's callers may disagree on what a local holds, so no map could tell.
	refLocals uint16
	params    []bool // which slots hold references on entry
}

// Handler is an exception handler with the offset of its translation.
type Handler struct {
	classfile.Handler
	Offset uint32
}

// Site describes the frame as it is before one instruction.
type Site struct {
	Offset uint32
	refs   uint32 // the stack slots that hold references
	BCI    uint16 // or Prologue
	kept   uint16 // the stack slots below a call's arguments
}

// Prologue is the BCI of what precedes a method's first bytecode.
const Prologue = 0xffff

// SiteAt returns the site of the instruction at an offset.
func (c *Code) SiteAt(offset uint32) *Site {
	return &c.sites[sort.Search(len(c.sites), func(i int) bool { return c.sites[i].Offset > offset })-1]
}

// Instruction returns the bytecode that a site was translated from.
func (c *Code) Instruction(site *Site) classfile.Instruction {
	in, _ := classfile.Decode(c.Source.Bytecode, int(site.BCI))
	return in
}

// Options asks for more than the bytecode says.
type Options struct {
	Watched bool // report entry and normal return
	// Narrow cuts each int down to the type that it is stored or returned as (JVMS 6.5). A compiler's code does that itself.
	Narrow bool
}

// Translator holds buffers that one translation after another reuses.
type Translator struct {
	*Code
	file    *classfile.File
	method  *classfile.Member
	options Options
	fault   error

	out       []byte
	sites     []Site
	jumps     []jump
	blockAt   []int32 // by bci: 1 + the index in blocks, or 0
	blocks    []block
	unemitted []int // the bcis of blocks that are reached but not yet translated
	stack     []operand
	site      Site     // for the bytecode in hand
	siteDeep  []uint16 // and its references beyond the mask
	next      int      // the bci to translate after it
	callee    int      // the offset of a callee's frame
	widest    int      // the most argument slots of any call
}

// block is a run of bytecode that is entered only at its start. There, every operand is in its own stack slot.
type block struct {
	reached bool
	emitted bool
	offset  uint32
	stack   []operand
}

// jump is an operand that is to hold a block's address.
type jump struct {
	at     uint32
	target int
}

const largestFrame = 0xffff

// Translate translates a method that has code. It fails on bytecode that no verifier would pass.
func (t *Translator) Translate(file *classfile.File, method *classfile.Member, options Options) (*Code, error) {
	source, ok := file.Code(method)
	if !ok || source.Bytecode == "" {
		return nil, fmt.Errorf("it has no code")
	}
	*t = Translator{
		Code: &Code{Source: source, params: ReferenceParameters(method)}, file: file, method: method, options: options,
		out: t.out[:0], sites: t.sites[:0], jumps: t.jumps[:0], blocks: t.blocks[:0], unemitted: t.unemitted[:0], stack: t.stack[:0],
		blockAt: append(t.blockAt[:0], make([]int32, len(source.Bytecode))...),
	}
	t.layOutFrame(t.findBlocks())
	if t.fault != nil {
		return nil, t.fault
	}
	t.prologue()
	t.translateFrom(0)
	for _, h := range source.Handlers {
		t.stack = t.stack[:0]
		t.pushResult('L')
		t.reach(int(h.Target))
	}
	for len(t.unemitted) > 0 && t.fault == nil {
		bci := t.unemitted[0]
		if t.unemitted = t.unemitted[1:]; !t.block(bci).emitted {
			t.stack = append(t.stack[:0], t.block(bci).stack...)
			t.translateFrom(bci)
		}
	}
	if t.fault != nil {
		return nil, t.fault
	}
	return t.finish(), nil
}

// ReferenceParameters tells for each of a method's argument slots, the receiver's included, whether it holds a reference.
func ReferenceParameters(method *classfile.Member) []bool {
	slots := make([]bool, 0, 8)
	if !method.Flags.Has(classfile.Static) {
		slots = append(slots, true)
	}
	for parameter := range classfile.Parameters(method.Descriptor) {
		if slots = append(slots, classfile.IsReference(parameter)); classfile.Slots(parameter) == 2 {
			slots = append(slots, false)
		}
	}
	return slots
}

func (t *Translator) fail(format string, args ...any) {
	if t.fault == nil {
		t.fault = fmt.Errorf(format, args...)
	}
}

// findBlocks marks where blocks start, and reports whether the method has subroutines.
func (t *Translator) findBlocks() (hasSubroutines bool) {
	code := t.Source.Bytecode
	mark := func(bci int) {
		if bci < 0 || bci >= len(code) {
			t.fail("a jump leaves the code")
		} else if t.blockAt[bci] == 0 {
			t.blocks = append(t.blocks, block{})
			t.blockAt[bci] = int32(len(t.blocks))
		}
	}
	for bci := 0; bci < len(code); {
		in, ok := classfile.Decode(code, bci)
		if !ok {
			t.fail("the instruction at %d is bad", bci)
			break
		}
		if in.Branches() || in.IsSwitch() {
			for target := range in.Targets(code, bci) {
				mark(target)
			}
		}
		if bci = in.Next; in.Op == classfile.Jsr {
			hasSubroutines = true
			mark(bci)
		}
	}
	for _, h := range t.Source.Handlers {
		mark(int(h.Target))
	}
	return hasSubroutines
}

func (t *Translator) layOutFrame(hasSubroutines bool) {
	const spareSlots = 2 // for swap and an appendix
	locals := 4 * int(t.Source.MaxLocals)
	end := op.FrameLocals + locals
	if hasSubroutines {
		t.refLocals = uint16(end)
		end += locals
	}
	if t.method.Flags.Has(classfile.Synchronized) {
		t.Monitor = uint16(end)
		end += 4
	}
	t.Stack = uint16(end)
	t.callee = end + 4*(int(t.Source.MaxStack)+spareSlots)
	const mostArguments = 4 * 256
	if t.callee+op.FrameLocals+mostArguments > largestFrame {
		t.fail("its frame is larger than the limit of 64 kB")
	}
	if len(t.params) > int(t.Source.MaxLocals) {
		t.fail("its arguments do not fit into its locals")
	}
}

func (t *Translator) block(bci int) *block { return &t.blocks[t.blockAt[bci]-1] }

// reach notes that control gets to a block with the present stack, all of which is in place.
func (t *Translator) reach(bci int) {
	b := t.block(bci)
	if !b.reached {
		b.reached, b.stack = true, slices.Clone(t.stack)
		t.unemitted = append(t.unemitted, bci)
	} else if len(b.stack) != len(t.stack) {
		t.fail("the stack's size at %d is not always the same", bci)
	}
}

// translateFrom translates until control leaves, or meets a block that is translated already.
func (t *Translator) translateFrom(bci int) {
	code := t.Source.Bytecode
	for t.fault == nil {
		if bci >= len(code) {
			t.fail("control falls off the end")
			return
		}
		t.beginSite(bci)
		if t.blockAt[bci] != 0 {
			t.flush()
			t.reach(bci)
			b := t.block(bci)
			if b.emitted {
				t.emitGoto(bci)
				return
			}
			b.emitted, b.offset = true, uint32(len(t.out))
			t.beginSite(bci)
		}
		in, ok := classfile.Decode(code, bci)
		if !ok {
			t.fail("a jump lands within an instruction")
			return
		}
		t.next = in.Next
		t.instruction(in)
		if !in.FallsThrough() || in.Op == classfile.Jsr {
			return
		}
		bci = t.next
	}
}

func (t *Translator) beginSite(bci int) {
	t.site, t.siteDeep = Site{BCI: uint16(bci), kept: uint16(len(t.stack))}, nil
	for slot, o := range t.stack {
		if !o.ref || !t.inPlace(slot) {
			continue
		}
		if slot < 32 {
			t.site.refs |= 1 << slot
		} else {
			t.siteDeep = append(t.siteDeep, uint16(slot))
		}
	}
}

func (t *Translator) emit(code op.Code, a, b, c uint16) {
	t.site.Offset = uint32(len(t.out))
	t.sites = append(t.sites, t.site)
	if t.siteDeep != nil {
		if t.deepRefs == nil {
			t.deepRefs = map[uint32][]uint16{}
		}
		t.deepRefs[t.site.Offset] = t.siteDeep
	}
	t.out = binary.LittleEndian.AppendUint64(t.out, uint64(code)|uint64(a)<<16|uint64(b)<<32|uint64(c)<<48)
}

func (t *Translator) emitK(code op.Code, a uint16, k uint32) {
	t.emit(code, a, uint16(k), uint16(k>>16))
}

func (t *Translator) emitWord(word uint32) { t.out = binary.LittleEndian.AppendUint32(t.out, word) }

// lastWordIs makes the last 32 bits emitted the address of a block, which the present stack reaches.
func (t *Translator) lastWordIs(target int) {
	t.jumps = append(t.jumps, jump{uint32(len(t.out) - 4), target})
	t.reach(target)
}

func (t *Translator) emitTarget(target int) {
	t.emitWord(0)
	t.lastWordIs(target)
}

func (t *Translator) emitGoto(target int) {
	t.emitK(op.Goto, 0, 0)
	t.lastWordIs(target)
}

func (t *Translator) finish() *Code {
	c := t.Code
	c.Addresses = make([]uint32, len(t.jumps))
	for i, j := range t.jumps {
		binary.LittleEndian.PutUint32(t.out[j.at:], t.block(j.target).offset)
		c.Addresses[i] = j.at
	}
	for _, h := range c.Source.Handlers {
		c.Handlers = append(c.Handlers, Handler{h, t.block(int(h.Target)).offset})
	}
	c.Bytes, c.sites = slices.Clone(t.out), slices.Clone(t.sites)
	c.FrameSize = uint32(t.callee + op.FrameLocals + 4*max(t.widest, op.InlineArgs))
	return c
}
